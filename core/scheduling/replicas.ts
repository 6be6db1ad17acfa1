import { type Decoded, integer, mapOf, struct } from '../objects/codecs.js'
import { own } from '../objects/json/fields.js'
import type { SchedulingAdapter, SchedulingCluster, SchedulingInput } from './adapter.js'
import { holdersFirst } from './held-shares.js'
import { planReplicas } from './plan/plan-replicas.js'
import { keyOf, planInputOf, statedPreferenceOf } from './planner-input.js'
import type { ReplicaPolicy } from './policy.js'
import { replicasOf, sumWorkloadStatus, withReplicas, WORKLOAD_KINDS } from './workload.js'

const schedule = struct({ plan: mapOf(integer(0)) }, { overflow: mapOf(integer(0)) })

export type ReplicaSchedule = Decoded<typeof schedule>
type Counts = ReplicaSchedule['plan']
type Input = SchedulingInput<ReplicaSchedule>

const total = (counts: Counts): number => Object.values(counts).reduce((sum, count) => sum + count, 0)

export const placedBy = ({ plan }: ReplicaSchedule): number => total(plan)

/** Without a stored plan, what members run will do, unless it is more than there is to divide. */
function currentCounts({ object, clusters, previous }: Input): Counts {
  if (schedule.is(previous)) return previous.plan
  const running = Object.fromEntries(
    clusters.map(({ name, observed }) => [name, typeof observed === 'object' ? replicasOf(observed) : 0]),
  )
  return total(running) <= replicasOf(object) ? running : {}
}

function divide(
  { object, policy }: Input,
  current: Counts,
  clusters: readonly SchedulingCluster[],
  preferences = policy.preferences,
): ReplicaSchedule {
  const { plan, overflow } = planReplicas({
    ...planInputOf(object, clusters, preferences),
    method: policy.method,
    rebalance: policy.rebalance,
    current,
  })
  return total(overflow) > 0 ? { plan, overflow } : { plan }
}

/** Preferences that hold these members at their shares, or at most at them while the count falls. */
function pinned(
  { object, policy: { preferences } }: Input,
  current: Counts,
  clusters: readonly SchedulingCluster[],
): ReplicaPolicy['preferences'] {
  const shrinking = replicasOf(object) < total(current)
  const pins = clusters.flatMap(({ name }) => {
    const preference = statedPreferenceOf(preferences, name)
    if (preference === undefined) return []
    const maxReplicas = Math.min(own(current, name) ?? 0, preference.maxReplicas ?? Infinity)
    const minReplicas = shrinking ? Math.min(preference.minReplicas ?? 0, maxReplicas) : maxReplicas
    return [[name, { weight: preference.weight, minReplicas, maxReplicas }] as const]
  })
  return { ...preferences, ...Object.fromEntries(pins) }
}

const isUnreachable = ({ state }: SchedulingCluster): boolean => state === 'unreachable'

/** Places as many as `free` does, on the members to which that gives more, and takes nothing from any. */
function toppedUp({ object }: Input, held: ReplicaSchedule, free: ReplicaSchedule): ReplicaSchedule {
  const shares = Object.entries(held.plan)
  const gains = shares.map(([name, share]) => {
    const gain = Math.max(0, (own(free.plan, name) ?? 0) - share)
    return [name, { weight: gain, maxReplicas: gain }] as const
  })
  const { plan: more } = planReplicas({
    key: keyOf(object),
    replicas: placedBy(free) - placedBy(held),
    clusters: Object.keys(held.plan),
    preferences: Object.fromEntries(gains),
  })
  const plan = Object.fromEntries(shares.map(([name, share]) => [name, share + (own(more, name) ?? 0)]))
  return { ...free, plan }
}

/** Lost members get nothing. Unreachable ones keep their shares, and get only what fits nowhere else. */
function divideAroundOutages(input: Input, current: Counts): ReplicaSchedule {
  const usable = input.clusters.filter(({ state }) => state !== 'lost')
  const unreachable = usable.filter(isUnreachable)
  const free = divide(input, current, usable)
  if (unreachable.every(({ name }) => own(free.plan, name) === (own(current, name) ?? 0))) return free
  const holding = holdersFirst(input, pinned(input, current, unreachable), isUnreachable)
  const held = divide(input, current, usable, holding)
  return placedBy(held) >= placedBy(free) ? held : toppedUp(input, held, free)
}

/** Divides the replicas of Deployments, ReplicaSets and StatefulSets. */
export const replicaAdapter: SchedulingAdapter<ReplicaSchedule> = {
  kinds: WORKLOAD_KINDS,
  schedule(input) {
    if (input.policy.mode !== 'Divide') return undefined
    const current = currentCounts(input)
    const divided = divideAroundOutages(input, current)
    if (placedBy(divided) >= replicasOf(input.object)) return divided
    // What an unreachable member keeps says nothing for the preferences, which would stop all the others.
    const roomy = input.clusters.map((cluster) => ({ ...cluster, capacity: undefined }))
    if (placedBy(divide(input, current, roomy)) === 0)
      throw new Error('spec.replicas.preferences gives no replica to any selected member')
    if (placedBy(divided) > 0) return divided
    // With nobody to take over, lost members are better left running.
    return divide(input, current, input.clusters)
  },
  shape: (object, { plan, overflow }, cluster) =>
    withReplicas(object, (own(plan, cluster) ?? 0) + (own(overflow, cluster) ?? 0)),
  sumStatus: sumWorkloadStatus,
}
