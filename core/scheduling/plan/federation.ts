import { atMost, byHash, byWeight, keepableOf, raiseInOrder, type Share } from './shares.js'

/** The open clusters of one weight, which are all due the same. */
interface Tier {
  readonly weight: number
  shares: readonly Share[]
  isByHash: boolean
}

/** What each cluster is due in a round that starts with these replicas: its part by weight, rounded up. */
function duesOf(open: readonly Tier[], remaining: number): (tier: Tier) => number {
  const totalWeight = open.reduce((sum, { weight, shares }) => sum + weight * shares.length, 0)
  if (Number.isSafeInteger(remaining * totalWeight))
    return ({ weight }) => Math.ceil((remaining * weight) / totalWeight)
  const exactTotal = open.reduce(
    (sum, { weight, shares }) => sum + BigInt(weight) * BigInt(shares.length),
    0n,
  )
  return ({ weight }) => Number((BigInt(remaining) * BigInt(weight) + exactTotal - 1n) / exactTotal)
}

/** Rounds that credit pays in full are all alike, and may be billions, so they are played at once. */
function skipPaidRounds(open: readonly Tier[], dueOf: (tier: Tier) => number): void {
  let rounds = Infinity
  for (const tier of open) {
    const leastCredit = tier.shares.reduce((least, { credit }) => Math.min(least, credit), Infinity)
    rounds = Math.min(rounds, Math.floor(leastCredit / dueOf(tier)))
    if (rounds === 0) return
  }
  for (const tier of open) for (const share of tier.shares) share.credit -= rounds * dueOf(tier)
}

/** Adds replicas within the share's limits, and tells whether the cluster stays open. */
function grant(share: Share, replicas: number): boolean {
  const asked = share.assigned + replicas
  const allowed = atMost(asked, share.maximum)
  share.assigned = atMost(allowed, share.capacity)
  share.overflow = allowed - share.assigned
  return share.assigned === asked
}

/** Returns the replicas that then remain. */
function payTier(tier: Tier, dueEach: number, replicas: number): number {
  // Who goes first matters only where the replicas may run out.
  if (!tier.isByHash && dueEach * tier.shares.length > replicas) {
    tier.shares = byHash(tier.shares)
    tier.isByHash = true
  }
  const stillOpen: Share[] = []
  let remaining = replicas
  for (const share of tier.shares) {
    const before = share.assigned
    const due = Math.min(dueEach, remaining)
    const paid = Math.min(due, share.credit)
    share.credit -= paid
    if (grant(share, due - paid)) stillOpen.push(share)
    remaining -= share.assigned - before
  }
  tier.shares = stillOpen
  return remaining
}

/** In each round a cluster spends credit, gains a replica or closes, so the rounds end. */
function playRounds(shares: readonly Share[], replicas: number): number {
  let open = byWeight(shares)
    .filter(([weight]) => weight > 0)
    .map(([weight, equals]): Tier => ({ weight, shares: equals, isByHash: false }))
  let remaining = replicas
  while (remaining > 0 && open.length > 0) {
    const dueOf = duesOf(open, remaining)
    skipPaidRounds(open, dueOf)
    for (const tier of open) if (remaining > 0) remaining = payTier(tier, dueOf(tier), remaining)
    open = open.filter((tier) => tier.shares.length > 0)
  }
  return remaining
}

/** Hands out replicas in rounds, with the results of Kubernetes Federation and KubeFed. */
export function divideByFederation(shares: readonly Share[], replicas: number, rebalance: boolean): void {
  for (const share of shares) share.credit -= share.assigned
  const afterKeeping = rebalance ? replicas : raiseInOrder(shares, replicas, keepableOf)
  for (const share of shares) share.credit += share.assigned
  const leftOver = playRounds(shares, afterKeeping)
  if (!rebalance) for (const share of shares) share.overflow = Math.min(share.overflow, leftOver)
}
