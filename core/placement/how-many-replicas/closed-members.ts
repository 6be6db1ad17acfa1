import { isFields, own, valueAt } from '../../objects/json/fields.js'
import { omit } from '../../objects/json/omit.js'
import type { KubeObject } from '../../objects/object.js'
import type { SchedulingAdapter, SchedulingInput } from '../../scheduling/adapter.js'
import type { ReplicaPreference } from '../../scheduling/plan/input.js'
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
import { autoscalersByTarget, numberAt, readyReplicasOf, replicasOf } from '../../scheduling/workload.js'
import type { Site } from './sites.js'

/** A schedule to store, and one to shape the copies by. */
interface Division {
  readonly schedule: unknown
  readonly asked: unknown
}

/** Drained members that still have a share. */
export interface Undrained {
  readonly members: readonly string[]
  /** No other member has room for it. */
  readonly isStuck: boolean
}

const isSuspended = ({ goal }: Site): boolean => goal.hold === 'suspended'
const isDrained = (site: Site): boolean => site.goal.closure === 'drained' && !isSuspended(site)
const isClosed = (site: Site): boolean => site.goal.closure !== undefined || isSuspended(site)

const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0)

/** By member, its row in the stored schedule, or without one, what it runs. */
function rowsSoFar({ previous, clusters }: SchedulingInput<unknown>, layout: Layout): Rows {
  const isStored = layout.every(([table]) => isFields(valueAt(previous, table)))
  return new Map(
    clusters.map((cluster) => [
      cluster.name,
      isStored ? rowOf(previous, layout, cluster.name) : layout.map(([, field]) => runningOn(cluster, field)),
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
  soFar: Rows,
): SchedulingInput<unknown> {
  const { preferences } = input.policy
  const limited = sites.flatMap((site) => {
    const share = shareIn(soFar.get(site.name))
    const wish = own(preferences, site.name) ?? own(preferences, '*') ?? { weight: 0 }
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
  return withPreferences(input, limited)
}

const withPreferences = (
  input: SchedulingInput<unknown>,
  entries: readonly (readonly [string, ReplicaPreference])[],
): SchedulingInput<unknown> => ({
  ...input,
  policy: { ...input.policy, preferences: { ...input.policy.preferences, ...Object.fromEntries(entries) } },
})

/** Pods above a member's count are on their way out. */
function readyOn({ copies }: Site, identity: string | undefined): number {
  const copy = copies?.get(identity ?? '')
  return copy ? Math.min(readyReplicasOf(copy), replicasOf(copy)) : 0
}

/** What each drained member keeps: the replicas that are not yet ready elsewhere, its ready ones first. */
function keptReplicas(
  identity: string,
  count: number,
  sites: readonly Site[],
  soFar: Rows,
  next: (name: string) => number,
): Rows {
  const others = sites.filter((site) => !isDrained(site))
  let missing = Math.max(
    0,
    count - sum(others.map((site) => Math.min(readyOn(site, identity), next(site.name)))),
  )
  const take = (most: number): number => {
    const taken = Math.min(most, missing)
    missing -= taken
    return taken
  }
  const drained = sites
    .filter((site) => isDrained(site) && site.state !== 'lost')
    .map((site) => {
      // A shrinking that was planned may not have reached the member, which then runs more than its share.
      const ready = readyOn(site, identity)
      const share = Math.max(shareIn(soFar.get(site.name)), ready)
      return { name: site.name, share, ready, needed: take(ready) }
    })
  // A StatefulSet sheds its highest pods, ready or not, so the unready ones stay beside those that are needed.
  return new Map(
    drained.map(({ name, share, ready, needed }) => [
      name,
      [needed > 0 ? Math.min(count, needed + share - ready) : take(share)],
    ]),
  )
}

type Divide<D> = (input: SchedulingInput<unknown>) => D

const shownWith = <D extends Division>(division: D, layout: Layout, rows: Rows): D => ({
  ...division,
  schedule: withRows(division.schedule, layout, rows),
  asked: withRows(division.asked, layout, rows),
})

/**
 * The others' minima rise to what ran when the drain began, and the drained members keep their autoscalers
 * until that many are ready elsewhere.
 */
function drainAutoscaler<D extends Division>(
  input: SchedulingInput<unknown>,
  {
    sites,
    soFar,
    layout,
    storedFloor,
  }: { sites: readonly Site[]; soFar: Rows; layout: Layout; storedFloor: unknown },
  divide: Divide<D>,
): D {
  const { object } = input
  const [target] = autoscalersByTarget([object]).keys()
  const readyOf = (some: readonly Site[]): number => sum(some.map((site) => readyOn(site, target)))
  const holding = sites.filter((x) => isDrained(x) && x.state !== 'lost' && shareIn(soFar.get(x.name)) > 0)
  const began = typeof storedFloor === 'number' ? storedFloor : readyOf(sites)
  const floor = Math.min(began, numberAt(object, 'spec', 'maxReplicas') ?? 0)
  const isRead = holding.every(({ copies }) => copies)
  if (holding.length === 0 || (isRead && readyOf(sites.filter((site) => !isDrained(site))) >= floor))
    return divide(input)
  const minReplicas = Math.max(floor, numberAt(object, 'spec', 'minReplicas') ?? 1)
  const raised: KubeObject = { ...object, spec: { ...(object.spec as object), minReplicas } }
  const rows: Rows = new Map(holding.map(({ name }) => [name, soFar.get(name) ?? []]))
  const held = shownWith(divide({ ...input, object: raised }), layout, rows)
  return isRead || storedFloor !== undefined
    ? { ...held, schedule: { ...(held.schedule as object), floor } }
    : held
}

/**
 * Divides an object of a built-in adapter among members of which some are suspended, cordoned or drained.
 * Another adapter's schedule is its own, and is only told that a suspended member must keep its share.
 */
export function divideAroundClosures<D extends Division>(
  { adapter, identity }: { readonly adapter: SchedulingAdapter; readonly identity: string },
  given: SchedulingInput<unknown>,
  sites: readonly Site[],
  divide: Divide<D>,
): D & { readonly undrained?: Undrained } {
  const layout = layoutOf(adapter)
  const storedFloor = layout && valueAt(given.previous, 'floor')
  const previous = storedFloor === undefined ? given.previous : omit(given.previous, ['floor'])
  if (!sites.some(isClosed)) return divide({ ...given, previous })
  const suspended = new Set(sites.filter(isSuspended).map(({ name }) => name))
  const clusters = given.clusters.map((x) =>
    suspended.has(x.name) ? { ...x, state: 'unreachable' as const } : x,
  )
  const seen = { ...given, previous, clusters }
  if (!layout || given.policy.mode !== 'Divide') return divide(seen)

  const soFar = rowsSoFar(seen, layout)
  const input = withLimits(adapter, seen, sites, soFar)
  const { preferences } = input.policy
  const drained = sites.filter(isDrained).map(({ name }) => name)
  const hasTaker = sites.some((site) => {
    const preference = own(preferences, site.name) ?? own(preferences, '*')
    return !isDrained(site) && site.state !== 'lost' && preference && takesAny(preference)
  })
  const shareBy = ({ schedule }: Division, name: string): number => shareIn(rowOf(schedule, layout, name))
  const reported = (division: D, isStuck: boolean): D & { undrained?: Undrained } => {
    const members = drained.filter((name) => shareBy(division, name) > 0)
    return members.length > 0 ? { ...division, undrained: { members, isStuck } } : division
  }
  const count = replicasOf(given.object)
  const withKept = (division: D): D =>
    shownWith(
      division,
      layout,
      keptReplicas(identity, count, sites, soFar, (name) => shareBy(division, name)),
    )
  if (drained.length === 0 || !hasTaker)
    return reported(adapter === replicaAdapter ? withKept(divide(input)) : divide(input), true)

  const moving = withPreferences(
    {
      ...input,
      previous: withRows({}, layout, new Map([...soFar].filter(([name]) => !drained.includes(name)))),
    },
    drained.map((name) => [name, { weight: 0, maxReplicas: 0 }]),
  )
  if (adapter !== replicaAdapter)
    return reported(drainAutoscaler(moving, { sites, soFar, layout, storedFloor }, divide), false)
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
