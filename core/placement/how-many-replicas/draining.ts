import type { KubeObject } from '../../objects/object.js'
import type { SchedulingInput } from '../../scheduling/adapter.js'
import { type Layout, type Rows, shareIn, withRows } from '../../scheduling/tables.js'
import { autoscalersByTarget, numberAt, readyReplicasOf, replicasOf } from '../../scheduling/workload.js'
import type { Site } from './sites.js'

/** A schedule to store, and one to shape the copies by. */
export interface Division {
  readonly schedule: unknown
  readonly asked: unknown
}

export const isSuspended = ({ goal }: Site): boolean => goal.hold === 'suspended'
export const isDrained = (site: Site): boolean => site.goal.closure === 'drained' && !isSuspended(site)

export const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0)

/** Pods above a member's count are on their way out. */
function readyOn({ copies }: Site, identity: string | undefined): number {
  const copy = copies?.get(identity ?? '')
  return copy ? Math.min(readyReplicasOf(copy), replicasOf(copy)) : 0
}

/** What each drained member keeps: the replicas that are not yet ready elsewhere, its ready ones first. */
export function keptReplicas(
  identity: string,
  count: number,
  sites: readonly Site[],
  held: (name: string) => number,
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
      const share = Math.max(held(site.name), ready)
      const copy = site.copies?.get(identity)
      // Replicas that it has shed are no unready pods, or it would get them back and shed them again.
      const running = Math.min(share, copy ? replicasOf(copy) : 0)
      return { name: site.name, share, running, ready, needed: take(ready), isRead: !!site.copies }
    })
  const unready = missing
  const kept = ({ share, running, ready, needed, isRead }: (typeof drained)[number]): number => {
    // Its pods may be ready or not, so it neither takes from the other drained members nor yields to their unready ones.
    if (!isRead) return Math.min(share, unready)
    // A StatefulSet sheds its highest pods, ready or not, so the unready ones stay beside those that are needed.
    return needed > 0 ? Math.min(count, needed + running - ready + take(share - running)) : take(share)
  }
  return new Map(drained.map((each) => [each.name, [kept(each)]]))
}

export type Divide<D> = (input: SchedulingInput<unknown>) => D

export const shownWith = <D extends Division>(division: D, layout: Layout, rows: Rows): D => ({
  ...division,
  schedule: withRows(division.schedule, layout, rows),
  asked: withRows(division.asked, layout, rows),
})

/**
 * The others' minima rise to what ran when the drain began, and the drained members keep their autoscalers
 * until that many are ready elsewhere.
 */
export function drainAutoscaler<D extends Division>(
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
