import type { SchedulingAdapter, SchedulingCluster, SchedulingInput } from './adapter.js'
import { type Layout, layoutOf, rowOf, type Rows, runningOn, shareIn, withRows } from './tables.js'

const PATIENCE_MS = 300_000
/** Each offer of its own takes a plan. More members than this share one. */
const MAX_OWN_OFFERS = 8

/** By member, since when it has refused an object or had a conflict on it, in seconds. */
export type Refusals = ReadonlyMap<string, number>

export const patienceEndMsOf = (sinceSeconds: number): number => sinceSeconds * 1000 + PATIENCE_MS

/** Users' adapters were promised that only a member which does not answer is lost. */
export const heedsRefusals = (adapter: SchedulingAdapter): boolean => layoutOf(adapter) !== undefined

interface ScheduleAroundRefusals {
  /** The schedule to store. */
  readonly schedule: unknown
  /** The schedule to shape the copies by. It gives no member less than the stored one. */
  readonly asked: unknown
  /** The members whose shares the others have taken. */
  readonly displaced: readonly string[]
}

/** Replicas keep running where they are until the members that are to run them have accepted them. */
function keptRows(
  input: SchedulingInput<unknown>,
  schedule: unknown,
  layout: Layout,
  overdue: ReadonlySet<string>,
): Rows {
  const members = input.clusters
    .filter(({ observed }) => observed !== 'unknown')
    .map((cluster) => ({
      name: cluster.name,
      share: shareIn(rowOf(schedule, layout, cluster.name)),
      running: layout.map(([, field]) => runningOn(cluster, field)),
    }))
    // Those that have long refused come first, since they may go on running their replicas in any case.
    .sort((left, right) => Number(overdue.has(right.name)) - Number(overdue.has(left.name)))
  let missing = members.reduce((sum, { share, running }) => sum + Math.max(0, share - shareIn(running)), 0)
  const rows: Rows = new Map()
  for (const { name, share, running } of members) {
    const extra = Math.min(missing, shareIn(running) - share)
    if (extra <= 0) continue
    missing -= extra
    rows.set(
      name,
      running.map((count) => Math.min(count, share + extra)),
    )
  }
  return rows
}

/**
 * Gives the shares of members that have refused for 5 minutes to those that do not refuse. Such a member
 * is still asked for what it would get once repaired. Accepting a smaller share would prove nothing,
 * and the replicas would go back and forth. Nor does a new refusal change what its own member is asked for.
 * `isStored` is false for a later revision's schedule, which each pass derives anew from the stored one.
 */
export function scheduleAroundRefusals(
  adapter: SchedulingAdapter,
  input: SchedulingInput<unknown>,
  { refusals, nowMs, isStored }: { refusals: Refusals; nowMs: number; isStored: boolean },
): ScheduleAroundRefusals {
  const layout = refusals.size > 0 ? layoutOf(adapter) : undefined
  const overdue = new Set(
    [...refusals].filter(([, since]) => nowMs >= patienceEndMsOf(since)).map(([x]) => x),
  )
  const hasTakerWith = (isTrusted: (name: string) => boolean): boolean =>
    input.clusters.some(
      ({ name, state }) => state === 'reachable' && (isTrusted(name) || !refusals.has(name)),
    )
  const hasTaker = hasTakerWith(() => false)
  const scheduleWith = (isTrusted: (name: string) => boolean, previous: unknown): unknown => {
    const displaces = hasTakerWith(isTrusted)
    const seenAs = (cluster: SchedulingCluster): SchedulingCluster => {
      if (cluster.state === 'lost' || isTrusted(cluster.name) || !refusals.has(cluster.name)) return cluster
      return { ...cluster, state: displaces && overdue.has(cluster.name) ? 'lost' : 'unreachable' }
    }
    return adapter.schedule({ ...input, previous, clusters: input.clusters.map(seenAs) })
  }
  const schedule =
    layout && overdue.size > 0 ? scheduleWith(() => false, input.previous) : adapter.schedule(input)
  if (!layout || schedule === undefined) return { schedule, asked: schedule, displaced: [] }

  const rows = keptRows(input, schedule, layout, overdue)
  const recent = [...refusals.keys()].filter((name) => !overdue.has(name))
  if (refusals.size === 1 || overdue.size > 0) for (const name of recent) rows.delete(name)
  const next = isStored ? schedule : input.previous
  const offersWith = (isTrusted: (name: string) => boolean): ((name: string) => readonly number[]) => {
    const offered = scheduleWith(isTrusted, next)
    const kept = keptRows(input, offered, layout, overdue)
    return (name) => (overdue.has(name) ? undefined : kept.get(name)) ?? rowOf(offered, layout, name)
  }
  const offerTo = (names: readonly string[], isShared: boolean): void => {
    const shared = isShared || names.length > MAX_OWN_OFFERS ? offersWith(() => true) : undefined
    for (const name of names) {
      const offer = (shared ?? offersWith((other) => other === name))(name)
      if (shareIn(offer) > shareIn(rows.get(name) ?? rowOf(schedule, layout, name))) rows.set(name, offer)
    }
  }
  if (overdue.size > 0) {
    // Members that all refuse may all be repaired at once, and must not each start the whole count.
    offerTo([...overdue], isStored && !hasTaker)
    offerTo(recent, false)
  }
  const displaced = [...overdue].filter((name) => hasTaker && shareIn(rowOf(schedule, layout, name)) === 0)
  return { schedule, asked: withRows(schedule, layout, rows), displaced }
}
