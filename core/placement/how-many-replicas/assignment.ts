import { stringifyJson } from '../../objects/json/json-text.js'
import { describeRef, type KubeObject } from '../../objects/object.js'
import type { SchedulingAdapter, SchedulingCluster } from '../../scheduling/adapter.js'
import { autoscalerAdapter } from '../../scheduling/autoscaler.js'
import { type Estimate, expiryMsOf, nextEstimate } from '../../scheduling/capacity.js'
import type { ReplicaPolicy } from '../../scheduling/policy.js'
import { heedsRefusals, type Refusals, scheduleAroundRefusals } from '../../scheduling/refusals.js'
import { placedBy, replicaAdapter, type ReplicaSchedule } from '../../scheduling/replicas.js'
import { replicasOf } from '../../scheduling/workload.js'
import { isConfidential } from '../../snapshots/provenance.js'
import type { Revision } from '../../snapshots/revision.js'
import type { Owner } from '../../sync/marks.js'
import { fitMessage, NOTE_BYTES } from '../api/messages.js'
import type { MemberProblem } from '../api/problems.js'
import {
  divideAroundClosures,
  limitsOf,
  type ScheduleOf,
  STOPS_EVERYWHERE,
  type Undrained,
} from './closed-members.js'
import { type Memory, NO_MEMORY, parseStored } from './ledger.js'
import { type Order, type Shares, sharesOf } from './shares.js'
import type { Site } from './sites.js'
import { valueText } from '../../objects/errors/value-text.js'

/** An object of a kind that has an adapter. */
export interface Subject {
  readonly identity: string
  /** As the oldest revision in use has it. The stored schedule is about this one. */
  readonly object: KubeObject
  /** As later revisions have it. Their schedules follow from the stored one. */
  readonly later: ReadonlyMap<Revision | undefined, KubeObject>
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
  /** Without shares, the most replicas that each cordoned member may run. */
  readonly limits?: ReadonlyMap<string, number>
  readonly undrained?: Undrained
  /** Replicas that fit nowhere. */
  readonly leftOut: number
  readonly failure?: MemberProblem
}

/** What one object is scheduled from. */
interface Round {
  readonly owner: Owner
  readonly policy: ReplicaPolicy
  /** It is divided among all of them, also those whose revision has yet to give them their share. */
  readonly sites: readonly Site[]
  readonly getsShare: (site: Site) => boolean
  readonly before: Memory
  readonly scheduleOf: ScheduleOf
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

function textOf(schedule: unknown): string {
  const json = stringifyJson(schedule) as string | undefined
  if (json === undefined || schedule instanceof Promise) throw new Error('the schedule is not JSON')
  return json
}

function limited(blank: Assignment, { sites, getsShare }: Round, previous: unknown): Assignment {
  const limits =
    blank.adapter === replicaAdapter && limitsOf(blank.identity, sites.filter(getsShare), previous)
  return limits && limits.size > 0
    ? { ...blank, limits, json: textOf({ limits: Object.fromEntries(limits) }) }
    : blank
}

function scheduled(blank: Assignment, round: Round): Assignment {
  const { object, later, adapter, identity, before } = blank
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
  const previous = parseStored(before.json)
  const divide = (
    of: KubeObject,
    from: unknown,
  ): ReturnType<typeof scheduleAroundRefusals> & { undrained?: Undrained } =>
    divideAroundClosures(blank, { object: of, policy, clusters, previous: from }, round, (input) =>
      scheduleAroundRefusals(adapter, input, { refusals, nowMs, isStored: of === object }),
    )
  const { schedule, asked, displaced, undrained } = divide(object, previous)
  if (schedule === undefined) return limited(blank, round, previous)
  const json = textOf(schedule)
  const texts = new Map([[object, asked === schedule ? json : textOf(asked)]])
  let laterUndrained: Undrained | undefined
  const orders = new Map<string, Order>()
  for (const { name, goal } of sites.filter(round.getsShare)) {
    const base = goal.wanted.copies.get(identity)
    const own = later.get(goal.wanted.revision) ?? object
    if (!texts.has(own)) {
      const derived = divide(own, parseStored(json))
      laterUndrained ??= derived.undrained
      texts.set(own, derived.asked === undefined ? '' : textOf(derived.asked))
    }
    const text = texts.get(own)
    if (base && text) orders.set(name, { base, json: text })
  }
  const shares = sharesOf({ owner, adapter }, orders, round.earlier)
  // A workload is stopped where its autoscaler is withdrawn.
  const isAutoscaler = adapter === autoscalerAdapter && orders.size === sites.length
  if (isAutoscaler && ![...shares.byMember.values()].some(({ copy }) => copy))
    throw new Error(STOPS_EVERYWHERE)
  const unplaced = adapter === replicaAdapter ? replicasOf(object) - placedBy(schedule as ReplicaSchedule) : 0
  const leftOut = Math.max(0, unplaced)
  return {
    ...blank,
    estimates,
    refusals,
    displaced,
    json,
    shares,
    leftOut,
    undrained: undrained ?? laterUndrained,
  }
}

/** An adapter may quote what it was given, so its words about a Secret are left out. */
export function describeThrown(object: KubeObject, thrown: unknown): string {
  const words = thrown instanceof Error ? thrown.message : valueText(thrown)
  const cause = isConfidential(object) ? 'the adapter threw' : words
  return fitMessage(`${describeRef(object)}: ${cause}`, NOTE_BYTES)
}

/** The object's copies then stay as they are, and its last schedule stays on record. */
export function failedAssignment(assignment: Assignment, cause: unknown): Assignment {
  const message = describeThrown(assignment.object, cause)
  const failure = { state: 'Failed', reason: 'SchedulingFailed', message } as const
  return {
    ...assignment,
    ...NO_MEMORY,
    displaced: [],
    shares: undefined,
    limits: undefined,
    leftOut: 0,
    failure,
  }
}

/** Asks the object's adapter for a schedule, and for each member's copy under it. */
export function assign(subject: Subject, round: Round): Assignment {
  const blank: Assignment = { before: round.before, displaced: [], leftOut: 0, ...subject, ...NO_MEMORY }
  try {
    return round.sites.some(round.getsShare) ? scheduled(blank, round) : blank
  } catch (thrown) {
    return failedAssignment(blank, thrown)
  }
}
