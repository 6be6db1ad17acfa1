import { compareText } from '../../objects/json/fields.js'
import { compareCounts, keepableOf, least, limitOf, raiseInOrder, type Share } from './shares.js'

// Picture a level that rises from 0. A cluster that has `n` replicas gets its next one at the level
// `(n + 1/2) / weight`, which is Webster's order. It thus holds `level × weight` replicas, rounded
// and kept within its limits. Without the rounding the total is piecewise linear in the level and
// can be solved for; rounding moves it by at most half a replica a cluster. Only the replicas within
// that margin need to be ranked one by one.

/** The exact fraction `count / weight`. */
interface Level {
  readonly count: bigint
  readonly weight: bigint
}

/** A cluster that can take more, up to `limit`. */
interface Taker {
  readonly share: Share
  readonly limit: bigint
}

/** Where a cluster starts or stops growing with the level. */
interface Bend extends Level {
  readonly starts: boolean
}

interface Claim extends Level {
  readonly share: Share
  readonly lot: number
}

const compareLevels = (a: Level, b: Level): number =>
  a.weight === b.weight
    ? compareCounts(a.count, b.count)
    : compareCounts(a.count * b.weight, b.count * a.weight)

/** FNV alone ranks similar names alike under most keys. These are MurmurHash3's mixing constants. */
function lotOf({ hash }: Share): number {
  const once = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35)
  return twice ^ (twice >>> 16)
}

/** Equal bends count as one with their sums, which lies at the same level. Few then remain to be sorted. */
function mergedBends(takers: readonly Taker[], countOf: (taker: Taker) => bigint, starts: boolean): Bend[] {
  const repeatsByWeight = new Map<bigint, Map<bigint, number>>()
  for (const taker of takers) {
    const count = countOf(taker)
    const repeats = repeatsByWeight.get(taker.share.weight) ?? new Map<bigint, number>()
    repeatsByWeight.set(taker.share.weight, repeats.set(count, (repeats.get(count) ?? 0) + 1))
  }
  const bends: Bend[] = []
  for (const [weight, repeats] of repeatsByWeight) {
    for (const [count, times] of repeats)
      bends.push({ count: count * BigInt(times), weight: weight * BigInt(times), starts })
  }
  return bends
}

/** A limit that leaves room for all of `replicas` is never met. */
function bendsOf(takers: readonly Taker[], replicas: bigint): Bend[] {
  const starts = mergedBends(takers, ({ share }) => share.assigned, true)
  const limited = takers.filter(({ share, limit }) => limit - share.assigned < replicas)
  const stops = mergedBends(limited, ({ limit }) => limit, false)
  return starts.concat(stops).sort(compareLevels)
}

/** The level at which the unrounded gains sum to `replicas`; undefined if they never do. */
function levelFor(bends: readonly Bend[], replicas: bigint): Level | undefined {
  if (replicas <= 0n) return { count: 0n, weight: 1n }
  let level = { count: replicas, weight: 0n }
  for (const bend of bends) {
    if (level.weight > 0n && compareLevels(level, bend) <= 0) return level
    level = bend.starts
      ? { count: level.count + bend.count, weight: level.weight + bend.weight }
      : { count: level.count - bend.count, weight: level.weight - bend.weight }
  }
  return level.weight > 0n ? level : undefined
}

function countAt({ share, limit }: Taker, level: Level | undefined): bigint {
  if (!level) return limit
  const rounded = (2n * level.count * share.weight + level.weight) / (2n * level.weight)
  return rounded < share.assigned ? share.assigned : least(rounded, limit)
}

/** One pass of Webster's rule. Returns the replicas that fit nowhere. */
function apportion(shares: readonly Share[], replicas: bigint, limitFor: (share: Share) => bigint): bigint {
  if (replicas === 0n) return 0n
  const takers = shares
    .map((share) => ({ share, limit: limitFor(share) }))
    .filter(({ share, limit }) => share.weight > 0n && share.assigned < limit)
  const margin = BigInt(Math.ceil(takers.length / 2))
  const bends = bendsOf(takers, replicas + margin)
  const certain = levelFor(bends, replicas - margin)
  const possible = levelFor(bends, replicas + margin)
  const claims: Claim[] = []
  let remaining = replicas
  for (const taker of takers) {
    const { share } = taker
    const [from, to] = [countAt(taker, certain), countAt(taker, possible)]
    remaining -= from - share.assigned
    share.assigned = from
    for (let held = from; held < to; held++) {
      claims.push({ count: 2n * held + 1n, weight: share.weight, share, lot: lotOf(share) })
    }
  }
  claims.sort((a, b) => compareLevels(a, b) || a.lot - b.lot || compareText(a.share.cluster, b.share.cluster))
  const granted = claims.slice(0, Number(remaining))
  for (const { share } of granted) share.assigned++
  return remaining - BigInt(granted.length)
}

/** Hands out replicas by Webster's method. Without `rebalance`, those that run are served first. */
export function divideByWebster(shares: readonly Share[], replicas: bigint, rebalance: boolean): void {
  let remaining = replicas
  if (!rebalance) {
    const weightless = shares.filter(({ weight }) => weight === 0n)
    remaining = raiseInOrder(weightless, apportion(shares, remaining, keepableOf), keepableOf)
  }
  apportion(shares, remaining, limitOf)
}
