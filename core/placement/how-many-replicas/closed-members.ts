import { isFields, valueAt } from '../../objects/json/fields.js'
import { omit } from '../../objects/json/omit.js'
import type { SchedulingAdapter, SchedulingCluster, SchedulingInput } from '../../scheduling/adapter.js'
import type { ReplicaPreference } from '../../scheduling/plan/input.js'
import { holdersFirst } from '../../scheduling/held-shares.js'
import { preferenceOf, statedPreferenceOf } from '../../scheduling/planner-input.js'
import { replicaAdapter } from '../../scheduling/replicas.js'
import {
  type Layout,
  layoutOf,
  rowOf,
  type Rows,
  runningOn,
  shareIn,
  withRows,
} from '../../scheduling/tables.js'
import { autoscalersByTarget, replicasOf, withReplicas } from '../../scheduling/workload.js'
import {
  type Divide,
  type Division,
  drainAutoscaler,
  isDrained,
  isSuspended,
  keptReplicas,
  shownWith,
  sum,
} from './draining.js'
import type { Site } from './sites.js'

/** Drained members that still have a share. */
export interface Undrained {
  readonly members: readonly string[]
  /** No other member has room for it. */
  readonly isStuck: boolean
}

/** Why a plan is refused that would stop a workload on every member. */
export const STOPS_EVERYWHERE = 'spec.replicas.preferences gives no replica to any member that can run one'

const isClosed = (site: Site): boolean => site.goal.closure !== undefined || isSuspended(site)

/** The stored schedule of the object with this identity. */
export type ScheduleOf = (identity: string) => unknown

/**
 * By member, its row in the stored schedule, or without one, what it runs. A new autoscaler starts from its
 * workload, or where that cannot be read, from the workload's share.
 */
function rowsSoFar(
  { object, previous, clusters }: SchedulingInput<unknown>,
  layout: Layout,
  sites: readonly Site[],
  scheduleOf: ScheduleOf,
): Rows {
  if (layout.every(([table]) => isFields(valueAt(previous, table))))
    return new Map(clusters.map(({ name }) => [name, rowOf(previous, layout, name)]))
  const [target = ''] = autoscalersByTarget([object]).keys()
  const workloads = new Map(sites.map(({ name, copies }) => [name, copies?.get(target)]))
  const workloadSchedule = scheduleOf(target)
  const workloadCountOn = ({ name, observed }: SchedulingCluster): number | undefined => {
    const workload = observed === undefined && workloads.get(name)
    const share = observed === 'unknown' && valueAt(workloadSchedule, 'plan', name)
    return workload ? replicasOf(workload) : typeof share === 'number' ? share : undefined
  }
  return new Map(
    clusters.map((cluster) => [
      cluster.name,
      layout.map(([, field]) => workloadCountOn(cluster) ?? runningOn(cluster, field)),
    ]),
  )
}

const atMost = (
  { weight, minReplicas = 0, maxReplicas = Infinity }: ReplicaPreference,
  limit: number,
): ReplicaPreference => ({
  weight,
  minReplicas: Math.min(minReplicas, limit),
  maxReplicas: Math.min(maxReplicas, limit),
})

const takesAny = ({ weight, minReplicas = 0, maxReplicas = Infinity }: ReplicaPreference): boolean =>
  minReplicas > 0 || (weight > 0 && maxReplicas > 0)

/** A suspended member keeps its share, as one that does not answer would. A cordoned one gets no more. */
function withLimits(
  adapter: SchedulingAdapter,
  input: SchedulingInput<unknown>,
  sites: readonly Site[],
  suspended: ReadonlySet<string>,
  soFar: Rows,
): SchedulingInput<unknown> {
  const { preferences } = input.policy
  const limited = sites.flatMap((site) => {
    const share = shareIn(soFar.get(site.name))
    const wish = preferenceOf(preferences, site.name)
    const limit = site.goal.closure ? atMost(wish, share) : wish
    if (!isSuspended(site)) return isClosed(site) ? [[site.name, limit] as const] : []
    // An autoscaler's preferred minimum is about its own minimum, not its share.
    const minReplicas = adapter === replicaAdapter ? share : limit.minReplicas
    return [
      [
        site.name,
        { ...limit, minReplicas, maxReplicas: Math.max(limit.maxReplicas ?? Number.MAX_SAFE_INTEGER, share) },
      ] as const,
    ]
  })
  const held = withPreferences(input, limited)
  if (adapter !== replicaAdapter || suspended.size === 0) return held
  // The adapter takes all that do not answer alike, and would put another's minimum before a suspended share.
  const fitted = holdersFirst(held, held.policy.preferences, ({ name }) => suspended.has(name))
  return withPreferences(input, Object.entries(fitted))
}

const withPreferences = (
  input: SchedulingInput<unknown>,
  entries: readonly (readonly [string, ReplicaPreference])[],
): SchedulingInput<unknown> => ({
  ...input,
  policy: { ...input.policy, preferences: { ...input.policy.preferences, ...Object.fromEntries(entries) } },
})

const hasRoom = ({ clusters, policy: { preferences } }: SchedulingInput<unknown>): boolean =>
  clusters.some(({ name }) => takesAny(preferenceOf(preferences, name)))

/** Where only cordons leave no room, the members keep what they may and the rest is left out. */
function withinCordons(
  free: SchedulingInput<unknown>,
  limited: SchedulingInput<unknown>,
  soFar: Rows,
): SchedulingInput<unknown> {
  if (hasRoom(limited) || !hasRoom(free)) return limited
  const { object, policy } = limited
  const count = Math.min(replicasOf(object), sum([...soFar.values()].map(shareIn)))
  const keepsAny = ([name, row]: readonly [string, readonly number[]]): boolean => {
    const preference = statedPreferenceOf(policy.preferences, name)
    return shareIn(row) > 0 && !!preference && preference.maxReplicas !== 0
  }
  if (count > 0 && ![...soFar].some(keepsAny)) throw new Error(STOPS_EVERYWHERE)
  return { ...limited, object: withReplicas(object, count), policy: { ...policy, rebalance: false } }
}

/** Without a taker the autoscaler is divided among the drained members, and none of them is stopped. */
function keepingAutoscalers(
  input: SchedulingInput<unknown>,
  layout: Layout,
  soFar: Rows,
  drained: readonly string[],
): SchedulingInput<unknown> {
  return withPreferences(
    { ...input, previous: withRows({}, layout, soFar) },
    drained.map((name) => {
      const { weight, minReplicas = 0, maxReplicas = 0 } = preferenceOf(input.policy.preferences, name)
      return [name, { weight, minReplicas: minReplicas || Math.min(1, maxReplicas), maxReplicas }]
    }),
  )
}

/**
 * Divides an object of a built-in adapter among members of which some are suspended, cordoned or drained.
 * Another adapter's schedule is its own, and is only told that a suspended member must keep its share.
 */
export function divideAroundClosures<D extends Division>(
  { adapter, identity }: { readonly adapter: SchedulingAdapter; readonly identity: string },
  given: SchedulingInput<unknown>,
  { sites, scheduleOf }: { readonly sites: readonly Site[]; readonly scheduleOf: ScheduleOf },
  divide: Divide<D>,
): D & { readonly undrained?: Undrained } {
  const layout = layoutOf(adapter)
  const storedFloor = layout && valueAt(given.previous, 'floor')
  const previous = storedFloor === undefined ? given.previous : omit(given.previous, ['floor'])
  if (!sites.some(isClosed)) return divide({ ...given, previous })
  const suspended = new Set(sites.filter(isSuspended).map(({ name }) => name))
  const clusters = given.clusters.map((x) =>
    suspended.has(x.name) ? { ...x, state: 'unreachable' as const, capacity: undefined } : x,
  )
  const seen = { ...given, previous, clusters }
  if (!layout || given.policy.mode !== 'Divide') return divide(seen)

  // It throws if the preferences leave no place, which a closed member's share would hide.
  if (!hasRoom(seen)) divide({ ...given, previous })
  const soFar = rowsSoFar(seen, layout, sites, scheduleOf)
  const input = withLimits(adapter, seen, sites, suspended, soFar)
  const { preferences } = input.policy
  const drained = sites.filter(isDrained).map(({ name }) => name)
  const hasTaker = clusters.some(
    ({ name, state }) =>
      !drained.includes(name) && state !== 'lost' && takesAny(preferenceOf(preferences, name)),
  )
  const shareBy = ({ schedule }: Division, name: string): number => shareIn(rowOf(schedule, layout, name))
  const reported = (division: D, isStuck: boolean): D & { undrained?: Undrained } => {
    const members = drained.filter((name) => shareBy(division, name) > 0)
    return members.length > 0 ? { ...division, undrained: { members, isStuck } } : division
  }
  const count = replicasOf(given.object)
  // Beside its share, a member holds the replicas that one which refuses has yet to accept.
  const heldIn =
    ({ asked }: Division) =>
    (name: string): number =>
      Math.max(shareIn(soFar.get(name)), shareIn(rowOf(asked, layout, name)))
  const withKept = (division: D): D =>
    shownWith(
      division,
      layout,
      keptReplicas(identity, count, sites, heldIn(division), (name) => shareBy(division, name)),
    )
  const underWay = { sites, soFar, layout, storedFloor }
  // A drain that loses its last taker still has nothing ready to replace what it holds.
  if (!hasTaker && storedFloor !== undefined) return reported(drainAutoscaler(input, underWay, divide), true)
  if (adapter === replicaAdapter && (drained.length === 0 || !hasTaker))
    return reported(withKept(divide(withinCordons(seen, input, soFar))), true)
  if (drained.length === 0 || !hasRoom(input)) return reported(divide(input), true)
  if (!hasTaker) return reported(divide(keepingAutoscalers(input, layout, soFar, drained)), true)

  const moving = withPreferences(
    {
      ...input,
      previous: withRows({}, layout, new Map([...soFar].filter(([name]) => !drained.includes(name)))),
    },
    drained.map((name) => [name, { weight: 0, maxReplicas: 0 }]),
  )
  if (adapter !== replicaAdapter) return reported(drainAutoscaler(moving, underWay, divide), false)
  const moved = divide(moving)
  return reported(withKept(moved), sum(sites.map(({ name }) => shareBy(moved, name))) < count)
}

/** Where each member runs the hub's count, the most that a cordoned one may run: no more than it did last. */
export function limitsOf(identity: string, sites: readonly Site[], previous: unknown): Map<string, number> {
  const limits = new Map<string, number>()
  for (const { name, goal, copies } of sites) {
    const wanted = goal.closure && goal.wanted.copies.get(identity)
    if (!wanted) continue
    const stored = valueAt(previous, 'limits', name)
    const copy = copies?.get(identity)
    const limit = typeof stored === 'number' ? stored : copies && (copy ? replicasOf(copy) : 0)
    if (limit !== undefined) limits.set(name, Math.min(limit, replicasOf(wanted.content)))
  }
  return limits
}
