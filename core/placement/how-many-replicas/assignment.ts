import { stringifyJson } from '../../objects/json/json-text.js'
import { describeRef, type KubeObject } from '../../objects/object.js'
import type { SchedulingAdapter, SchedulingCluster } from '../../scheduling/adapter.js'
import { autoscalerAdapter } from '../../scheduling/autoscaler.js'
import { type Estimate, expiryMsOf, nextEstimate } from '../../scheduling/capacity.js'
import type { ReplicaPolicy } from '../../scheduling/policy.js'
import { heedsRefusals, type Refusals, scheduleAroundRefusals } from '../../scheduling/refusals.js'
import { placedBy, replicaAdapter, type ReplicaSchedule } from '../../scheduling/replicas.js'
import { replicasOf } from '../../scheduling/workload.js'
import { isSecret } from '../../snapshots/format.js'
import type { Copy } from '../../sync/copy.js'
import type { Owner } from '../../sync/marks.js'
import { fitMessage, NOTE_BYTES } from '../api/messages.js'
import type { MemberProblem } from '../api/problems.js'
import { type Memory, NO_MEMORY, parseStored } from './ledger.js'
import { type Shares, sharesOf } from './shares.js'
import type { Site } from './sites.js'

/** An object of a kind that has an adapter. */
export interface Subject {
  readonly identity: string
  readonly object: KubeObject
  readonly adapter: SchedulingAdapter
}

/** What scheduling made of one object. */
export interface Assignment extends Subject {
  readonly before: Memory
  readonly estimates: ReadonlyMap<string, Estimate>
  readonly refusals: Refusals
  /** The members that have lost their shares by refusing them. */
  readonly displaced: readonly string[]
  /** The schedule to store. */
  readonly json?: string
  /** Undefined where the object has no schedule, and is copied as it is. */
  readonly shares?: Shares
  /** Replicas that fit nowhere. */
  readonly leftOut: number
  readonly failure?: MemberProblem
}

/** What one object is scheduled from. */
interface Round {
  readonly owner: Owner
  readonly policy: ReplicaPolicy
  /** The members that get a share of it. */
  readonly sites: readonly Site[]
  readonly before: Memory
  readonly earlier: Shares | undefined
  readonly nowMs: number
}

function estimatesOf(identity: string, { sites, before, nowMs }: Round): Map<string, Estimate> {
  const estimates = new Map<string, Estimate>()
  for (const { name, copies, crowding } of sites) {
    const copy = copies?.get(identity)
    const previous = before.estimates.get(name)
    const estimate = copy ? nextEstimate(previous, copy, crowding?.get(identity), nowMs) : previous
    if (estimate) estimates.set(name, estimate)
  }
  return estimates
}

function scheduled(blank: Assignment, round: Round): Assignment {
  const { object, adapter, identity, before } = blank
  const { owner, policy, sites, nowMs } = round
  const estimates = estimatesOf(identity, round)
  const clusters = sites.map(({ name, goal, state, copies }): SchedulingCluster => {
    const estimate = estimates.get(name)
    return {
      name,
      labels: goal.member.labels,
      state,
      observed: copies ? copies.get(identity) : 'unknown',
      ...(estimate && nowMs < expiryMsOf(estimate) && { capacity: estimate[0] }),
    }
  })
  const refusals = new Map(
    [...before.refusals].filter(([name]) => heedsRefusals(adapter) && sites.some((x) => x.name === name)),
  )
  const input = { object, policy, clusters, previous: parseStored(before.json) }
  const { schedule, asked, displaced } = scheduleAroundRefusals(adapter, input, refusals, nowMs)
  if (schedule === undefined) return blank
  const json = stringifyJson(schedule) as string | undefined
  if (json === undefined || schedule instanceof Promise) throw new Error('the schedule is not JSON')
  const bases = new Map<string, Copy>()
  for (const { name, goal } of sites) {
    const base = goal.wanted.copies.get(identity)
    if (base) bases.set(name, base)
  }
  const shares = sharesOf(
    { owner, adapter, json: asked === schedule ? json : stringifyJson(asked) },
    bases,
    round.earlier,
  )
  // A workload is stopped where its autoscaler is withdrawn, so this would stop it everywhere.
  const isAutoscaler = adapter === autoscalerAdapter && bases.size === sites.length
  if (isAutoscaler && ![...shares.byMember.values()].some(({ copy }) => copy))
    throw new Error('spec.replicas.preferences gives no replica to any member that can run one')
  const leftOut = adapter === replicaAdapter ? replicasOf(object) - placedBy(schedule as ReplicaSchedule) : 0
  return { ...blank, estimates, refusals, displaced, json, shares, leftOut }
}

/** An adapter may quote what it was given, so its words about a Secret are left out. */
export function describeThrown(object: KubeObject, thrown: unknown): string {
  const words = thrown instanceof Error ? thrown.message : String(thrown)
  const cause = isSecret(object) ? 'the adapter threw' : words
  return fitMessage(`${describeRef(object)}: ${cause}`, NOTE_BYTES)
}

/** The object's copies then stay as they are, and its last schedule stays on record. */
export function failedAssignment(assignment: Assignment, cause: unknown): Assignment {
  const message = describeThrown(assignment.object, cause)
  const failure = { state: 'Failed', reason: 'SchedulingFailed', message } as const
  return { ...assignment, ...NO_MEMORY, displaced: [], shares: undefined, leftOut: 0, failure }
}

/** Asks the object's adapter for a schedule, and for each member's copy under it. */
export function assign(subject: Subject, round: Round): Assignment {
  const blank: Assignment = { ...subject, ...NO_MEMORY, before: round.before, displaced: [], leftOut: 0 }
  try {
    return round.sites.length === 0 ? blank : scheduled(blank, round)
  } catch (thrown) {
    return failedAssignment(blank, thrown)
  }
}
