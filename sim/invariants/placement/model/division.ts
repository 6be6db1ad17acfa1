// Shares depend on the past, and ties on a hash, so the model states what every right division has in common.

import { type Counts, shareIn, sumOf } from './ledger.js'
import { type Placement, preferenceOf } from './placement.js'

/** One member's part in a division. */
interface Claim {
  readonly name: string
  readonly share: number
  readonly weight: number
  readonly minimum: number
  /** Its maximum, or its capacity if that is lower. */
  readonly limit: number
  /** What it ran before, as far as it may keep that. */
  readonly kept: number
}

interface Division {
  readonly placement: Placement
  readonly total: number
  /** The members that can take replicas, each with its capacity. */
  readonly capacities: ReadonlyMap<string, number>
  readonly shares: Counts
  /** The plan before this one. Without it, any share may be one that was kept. */
  readonly previous?: Counts
}

function claimsIn({ placement, capacities, shares, previous = shares }: Division): Claim[] {
  return [...capacities].map(([name, capacity]) => {
    const {
      weight,
      minReplicas = 0,
      maxReplicas = Infinity,
    } = preferenceOf(placement, name) ?? { weight: 0, maxReplicas: 0 }
    const limit = Math.min(maxReplicas, capacity)
    const kept = placement.spec.replicas?.rebalance ? 0 : Math.min(shareIn(previous, name), limit)
    return { name, share: shareIn(shares, name), weight, minimum: Math.min(minReplicas, limit), limit, kept }
  })
}

const sum = (claims: readonly Claim[], count: (claim: Claim) => number): number =>
  claims.reduce((total, each) => total + count(each), 0)

/** Whether the taker's next replica ranks above the giver's last, by `weight / (2 × assigned + 1)`. */
const outranks = (taker: Claim, giver: Claim): boolean =>
  taker.share < taker.limit && taker.weight * (2 * giver.share - 1) > giver.weight * (2 * taker.share + 1)

function departureFromWebster(claims: readonly Claim[], total: number): string | undefined {
  const floorOf = ({ minimum, kept }: Claim): number => Math.max(minimum, kept)
  const moved = sum(claims, floorOf) <= total && claims.find(({ share, kept }) => share < kept)
  if (moved) return `${moved.name} goes from ${moved.kept} running replicas to ${moved.share} without need`
  for (const giver of claims.filter((claim) => claim.share > floorOf(claim))) {
    const taker = claims.find((claim) => claim !== giver && outranks(claim, giver))
    if (taker) return `${giver.name} has a replica that is due to ${taker.name}`
  }
  return undefined
}

/** What is wrong with the shares, if anything. */
export function flawIn(division: Division): string | undefined {
  const { placement, total, shares, capacities } = division
  const claims = claimsIn(division)
  const outsider = Object.keys(shares).find((name) => shareIn(shares, name) > 0 && !capacities.has(name))
  if (outsider !== undefined) return `${outsider} has a share that it cannot run`
  const excess = claims.find(({ share, limit }) => share > limit)
  if (excess) return `${excess.name} has ${excess.share} replicas, above its limit of ${excess.limit}`
  const hasRoom = claims.some(({ share, limit, weight, minimum }) => share < (weight > 0 ? limit : minimum))
  const placed = sumOf(shares)
  if (placed > total || (placed < total && hasRoom)) return `the shares add up to ${placed}, not ${total}`
  const starved =
    sum(claims, ({ minimum }) => minimum) <= total && claims.find(({ share, minimum }) => share < minimum)
  if (starved) return `${starved.name} has ${starved.share} replicas, below its minimum of ${starved.minimum}`
  return placement.spec.replicas?.method === 'Federation' ? undefined : departureFromWebster(claims, total)
}
