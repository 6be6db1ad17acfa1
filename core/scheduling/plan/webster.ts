import { compareText } from '../../objects/json/fields.js'
import { hashOf, keepableOf, raiseInOrder, type Share, withinLimits } from './shares.js'

// Picture a level that rises from 0. A cluster that has `n` replicas gets its next one at the level
// `(n + 1/2) / weight`, which is Webster's order. It thus holds `level × weight` replicas, rounded
// and kept within its limits. A search in floating point closes in on the level at which the replicas
// run out. Only those between its two bounds need to be ranked one by one, which is done exactly.

/** Wider than the rounding errors of a level and of its product with a weight. */
const SLACK = 4 * Number.EPSILON
/** The search ends once the bounds differ by this part of a replica for the heaviest cluster. */
const PRECISION = 1 / 32

/** A cluster that can take more, up to `limit`. */
interface Taker {
  readonly share: Share
  readonly limit: number
}

/** A cluster's claim to one more replica than it holds. */
interface Claim {
  readonly share: Share
  readonly held: number
  readonly lot: number
}

function compareLevels(a: Claim, b: Claim): number {
  const [left, right] = [(2 * a.held + 1) * b.share.weight, (2 * b.held + 1) * a.share.weight]
  if (Math.max(left, right) <= Number.MAX_SAFE_INTEGER) return left - right
  const exactly = ({ held }: Claim, { share }: Claim): bigint =>
    (2n * BigInt(held) + 1n) * BigInt(share.weight)
  return Number(exactly(a, b) - exactly(b, a))
}

/** FNV alone ranks similar names alike under most keys. These are MurmurHash3's mixing constants. */
function lotOf(share: Share): number {
  const hash = hashOf(share)
  const once = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35)
  return twice ^ (twice >>> 16)
}

const countAt = ({ share, limit }: Taker, level: number): number =>
  Math.max(share.assigned, Math.min(Math.round(level * share.weight), limit))

function gainsAt(takers: readonly Taker[], level: number): number {
  let gains = 0
  for (const taker of takers) gains += countAt(taker, level) - taker.share.assigned
  return gains
}

/** A level that hands out no more than the replicas, and one that hands out all that fit. */
function boundsFor(takers: readonly Taker[], replicas: number): readonly [number, number] {
  if (gainsAt(takers, Infinity) <= replicas) return [Infinity, Infinity]
  const heaviest = takers.reduce((most, { share }) => Math.max(most, share.weight), 0)
  let [low, high] = [0, Math.ceil(replicas / takers.length) / heaviest]
  while (gainsAt(takers, high) < replicas) [low, high] = [high, 2 * high]
  while (high - low > Math.max(PRECISION / heaviest, high * SLACK)) {
    const middle = (low + high) / 2
    if (gainsAt(takers, middle) < replicas) low = middle
    else high = middle
  }
  return [low * (1 - SLACK), high * (1 + SLACK)]
}

/** One pass of Webster's rule. Returns the replicas that fit nowhere. */
function apportion(shares: readonly Share[], replicas: number, limitFor: (share: Share) => number): number {
  if (replicas === 0) return 0
  const takers: Taker[] = []
  for (const share of shares) {
    const limit = limitFor(share)
    if (share.weight > 0 && share.assigned < limit) takers.push({ share, limit })
  }
  const [certain, possible] = boundsFor(takers, replicas)
  const claims: Claim[] = []
  let remaining = replicas
  for (const taker of takers) {
    const { share } = taker
    const from = countAt(taker, certain)
    const to = countAt(taker, possible)
    remaining -= from - share.assigned
    share.assigned = from
    for (let held = from; held < to; held++) claims.push({ share, held, lot: lotOf(share) })
  }
  claims.sort((a, b) => compareLevels(a, b) || a.lot - b.lot || compareText(a.share.cluster, b.share.cluster))
  const granted = claims.slice(0, remaining)
  for (const { share } of granted) share.assigned++
  return remaining - granted.length
}

/** Hands out replicas by Webster's method. Without `rebalance`, those that run are served first. */
export function divideByWebster(shares: readonly Share[], replicas: number, rebalance: boolean): void {
  let remaining = replicas
  if (!rebalance) {
    const weightless = shares.filter(({ weight }) => weight === 0)
    remaining = raiseInOrder(weightless, apportion(shares, remaining, keepableOf), keepableOf)
  }
  apportion(shares, remaining, (share) => withinLimits(share, share.assigned + remaining))
}
