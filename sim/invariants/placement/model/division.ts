// The rules leave Webster's ties to a hash, so the model states what every right division has in common.

import type { KubeObject } from '../../../../core/objects/object.js'
import { type Bidder, federationPlan, inOrder } from './federation.js'
import { type Counts, isWorkload, shareIn, sumOf, totalOf } from './ledger.js'
import { type Placement, preferenceOf } from './placement.js'

interface Claim extends Bidder {
  readonly share: number
  /** Its maximum, or its capacity if that is lower. */
  readonly limit: number
}

export interface Division {
  readonly placement: Placement
  readonly resource: KubeObject
  /** The members that can take replicas, each with its capacity. */
  readonly capacities: ReadonlyMap<string, number>
  readonly shares: Counts
  readonly overflow?: Counts
  /** The plan before this one. Without it, any share may be one that was kept. */
  readonly previous?: Counts
}

function claimsIn({ placement, resource, capacities, shares, previous = shares }: Division): Claim[] {
  const claims = [...capacities].map(([name, capacity]) => {
    const {
      weight,
      minReplicas = 0,
      maxReplicas = Infinity,
    } = preferenceOf(placement, name) ?? { weight: 0, maxReplicas: 0 }
    const limit = Math.min(maxReplicas, capacity)
    const kept = placement.spec.replicas?.rebalance ? 0 : Math.min(shareIn(previous, name), limit)
    const minimum = Math.min(minReplicas, limit)
    return {
      name,
      share: shareIn(shares, name),
      weight,
      minimum,
      maximum: maxReplicas,
      capacity,
      limit,
      kept,
    }
  })
  return inOrder(claims, `${resource.metadata.namespace}/${resource.metadata.name}`)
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

/**
 * With `rebalance`, Webster's rule alone divides an autoscaler's minimum: each holder gets at least 1, and at most its
 * maximum. `maxima` has the holders to compare.
 */
export function unfairMinimum(placement: Placement, minima: Counts, maxima: Counts): string | undefined {
  const { rebalance, method } = placement.spec.replicas ?? {}
  if (!rebalance || method === 'Federation') return undefined
  const claims = Object.keys(maxima).map((name): Claim => {
    const { weight = 0, minReplicas = 0 } = preferenceOf(placement, name) ?? {}
    const [share, limit] = [shareIn(minima, name), shareIn(maxima, name)]
    const minimum = Math.max(1, minReplicas)
    return { name, share, weight, minimum, maximum: limit, capacity: Infinity, limit, kept: 0 }
  })
  const flaw = departureFromWebster(claims, Infinity)
  return flaw && `of the minimum, ${flaw}`
}

/** There can be a round for each replica. */
const MAX_PLAYED_REPLICAS = 10_000

function departureFromFederation(division: Division, claims: readonly Claim[]): string | undefined {
  const { placement, resource, shares, overflow } = division
  if (totalOf(resource) > MAX_PLAYED_REPLICAS) return undefined
  for (const due of federationPlan(claims, totalOf(resource), !!placement.spec.replicas?.rebalance)) {
    const [share, surplus] = [shareIn(shares, due.name), shareIn(overflow, due.name)]
    if (share !== due.share) return `${due.name} has ${share} replicas, and is due ${due.share}`
    if (isWorkload(resource) && surplus !== due.overflow)
      return `${due.name} has an overflow of ${surplus}, and is due ${due.overflow}`
  }
  return undefined
}

const hasRoom = ({ share, limit, weight, minimum }: Claim): boolean => share < (weight > 0 ? limit : minimum)

/** Whether one of the members could be given a replica. */
export const canTakeAny = (division: Omit<Division, 'shares'>): boolean =>
  claimsIn({ ...division, shares: {} }).some(hasRoom)

/** Whether a right division of a count below the sum of `shares`, which follows from them, can leave the member none. */
export function mayGetNone(division: Division, member: string): boolean {
  const [claims, total] = [claimsIn(division), totalOf(division.resource)]
  const { method, rebalance = false } = division.placement.spec.replicas ?? {}
  if (method === 'Federation')
    return !federationPlan(claims, total, rebalance).some(({ name, share }) => name === member && share > 0)
  const position = claims.findIndex(({ name }) => name === member)
  const own = claims[position]
  if (!own || own.limit === 0) return true
  if (own.minimum > 0) return sum(claims.slice(0, position), ({ minimum }) => minimum) >= total
  // A tie may fall either way, so each replica counts that ranks no lower than the member's first.
  const ahead = ({ weight, minimum, limit, kept }: Claim): number => {
    const ranking = own.weight > 0 ? Math.floor((weight / own.weight + 1) / 2) : Infinity
    return Math.max(minimum, Math.min(ranking, rebalance ? limit : kept))
  }
  return sum(claims.toSpliced(position, 1), ahead) >= total
}

/** What is wrong with the shares, if anything. */
export function flawIn(division: Division): string | undefined {
  const { placement, resource, shares, capacities } = division
  const [claims, total] = [claimsIn(division), totalOf(resource)]
  const outsider = Object.keys(shares).find((name) => shareIn(shares, name) > 0 && !capacities.has(name))
  if (outsider !== undefined) return `${outsider} has a share that it cannot run`
  const excess = claims.find(({ share, limit }) => share > limit)
  if (excess) return `${excess.name} has ${excess.share} replicas, above its limit of ${excess.limit}`
  const placed = sumOf(shares)
  if (placed > total || (placed < total && claims.some(hasRoom)))
    return `the shares add up to ${placed}, not ${total}`
  const starved = claims.find(
    ({ share, minimum }, i) =>
      share < Math.min(minimum, total - sum(claims.slice(0, i), (each) => each.minimum)),
  )
  if (starved) return `${starved.name} has ${starved.share} replicas, below its minimum of ${starved.minimum}`
  return placement.spec.replicas?.method === 'Federation'
    ? departureFromFederation(division, claims)
    : departureFromWebster(claims, total)
}
