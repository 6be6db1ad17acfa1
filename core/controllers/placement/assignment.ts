import { describeRef, identityOf, type KubeObject, refOf } from '../../objects/object.js'
import { truncateUtf8 } from '../../objects/text/utf8.js'
import type { SchedulingAdapter, SchedulingCluster } from '../../scheduling/adapter.js'
import { autoscalerAdapter } from '../../scheduling/autoscaler.js'
import { type Estimate, expiryMsOf, nextEstimate } from '../../scheduling/capacity.js'
import type { ReplicaPolicy } from '../../scheduling/policy.js'
import { placedBy, replicaAdapter, type ReplicaSchedule } from '../../scheduling/replicas.js'
import { replicasOf } from '../../scheduling/workload.js'
import { isSecret } from '../../snapshots/format.js'
import type { Copy } from '../../sync/copy.js'
import type { Owner } from '../../sync/marks.js'
import { type LedgerWriter, type Memory, parseStored } from './ledger.js'
import type { Problem } from './problems.js'
import { Shares } from './shares.js'
import type { Site } from './survey.js'

/** An object of a kind that has an adapter. */
export interface Subject {
  readonly object: KubeObject
  readonly adapter: SchedulingAdapter
  /** A workload whose count is left to the members, and so has no schedule. */
  readonly loose: boolean
}

/** What scheduling made of one object. */
export interface Assignment extends Subject {
  readonly identity: string
  readonly before: Memory
  readonly estimates: ReadonlyMap<string, Estimate>
  readonly shares?: Shares
  /** By member, where there is a schedule. Undefined withdraws the object. */
  readonly copies?: ReadonlyMap<string, Copy | undefined>
  /** Replicas that fit nowhere. */
  readonly leftOut: number
  readonly failure?: Problem
}

/** What all objects of one pass are scheduled from. */
export interface Round {
  readonly owner: Owner
  readonly policy: ReplicaPolicy
  readonly sites: readonly Site[]
  readonly memories: ReadonlyMap<string, Memory>
  readonly earlierShares: ReadonlyMap<string, Shares> | undefined
  readonly ledger: LedgerWriter
  readonly nowMs: number
}

function estimatesOf(identity: string, before: Memory, { sites, nowMs }: Round): Map<string, Estimate> {
  const estimates = new Map<string, Estimate>()
  for (const { name, copies, crowding } of sites) {
    const copy = copies?.get(identity)
    const previous = before.estimates.get(name)
    const estimate = copy ? nextEstimate(previous, copy, crowding?.get(identity), nowMs) : previous
    if (estimate) estimates.set(name, estimate)
  }
  return estimates
}

const clustersOf = ({ identity, estimates }: Assignment, { sites, nowMs }: Round): SchedulingCluster[] =>
  sites.map(({ name, goal, state, copies }) => {
    const estimate = estimates.get(name)
    return {
      name,
      labels: goal.member.labels,
      state,
      observed: copies ? copies.get(identity) : 'unknown',
      ...(estimate && nowMs < expiryMsOf(estimate) && { capacity: estimate[0] }),
    }
  })

function scheduled(blank: Assignment, round: Round): Assignment {
  const { object, adapter, identity, before, estimates } = blank
  const clusters = clustersOf(blank, round)
  const schedule = adapter.schedule({
    object,
    policy: round.policy,
    clusters,
    previous: parseStored(before.json),
  })
  if (schedule === undefined) return { ...blank, estimates: new Map() }
  const json = JSON.stringify(schedule) as string | undefined
  if (json === undefined || schedule instanceof Promise) throw new Error('the schedule is not JSON')
  const earlier = round.earlierShares?.get(identity)
  const shares = earlier?.json === json ? earlier : new Shares(round.owner, adapter, json)
  const copies = new Map<string, Copy | undefined>()
  for (const { name, goal } of round.sites) {
    const base = goal.wanted.copies.get(identity)
    if (base) copies.set(name, shares.copyFor(name, base))
  }
  // A workload is stopped where its autoscaler is withdrawn, so this would stop it everywhere.
  if (adapter === autoscalerAdapter && copies.size === clusters.length && ![...copies.values()].some(Boolean))
    throw new Error('spec.replicas.preferences gives no replica to any member that can run one')
  if (!round.ledger.add(refOf(object), { json, estimates }))
    throw new Error('the status has no room for its schedule; split the placement')
  const leftOut = adapter === replicaAdapter ? replicasOf(object) - placedBy(schedule as ReplicaSchedule) : 0
  return { ...blank, shares, copies, leftOut }
}

/** An adapter may quote what it was given, so its words about a Secret are left out. */
export function describeThrown(object: KubeObject, thrown: unknown): string {
  const cause = isSecret(object)
    ? 'the adapter threw'
    : thrown instanceof Error
      ? thrown.message
      : String(thrown)
  return truncateUtf8(`${describeRef(object)}: ${cause}`.toWellFormed(), 1024, '...')
}

/** Schedules one object and notes the result in the ledger. After a failure, the last schedule stays there. */
export function assign(subject: Subject, round: Round): Assignment {
  const identity = identityOf(subject.object)
  const before = round.memories.get(identity) ?? { estimates: new Map<string, Estimate>() }
  const blank: Assignment = { ...subject, identity, before, estimates: new Map(), leftOut: 0 }
  if (subject.loose || round.sites.length === 0) return blank
  try {
    return scheduled({ ...blank, estimates: estimatesOf(identity, before, round) }, round)
  } catch (thrown) {
    round.ledger.add(refOf(subject.object), before)
    const message = describeThrown(subject.object, thrown)
    return { ...blank, failure: { state: 'Failed', reason: 'SchedulingFailed', message } }
  }
}
