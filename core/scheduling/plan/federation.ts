import { atMost, byPrecedence, keepableOf, raiseInOrder, type Share } from './shares.js'

interface Account {
  readonly share: Share
  /** Running replicas that the cluster kept, and that count against what it is due. */
  credit: number
}

/** What each cluster is due in a round that starts with these replicas: its part by weight, rounded up. */
function duesOf(open: readonly Account[], remaining: number): (share: Share) => number {
  const totalWeight = open.reduce((sum, { share }) => sum + share.weight, 0)
  if (Number.isSafeInteger(remaining * totalWeight))
    return ({ weight }) => Math.ceil((remaining * weight) / totalWeight)
  const exactTotal = open.reduce((sum, { share }) => sum + BigInt(share.weight), 0n)
  return ({ weight }) => Number((BigInt(remaining) * BigInt(weight) + exactTotal - 1n) / exactTotal)
}

/** Rounds that credit pays in full are all alike, and may be billions, so they are played at once. */
function skipPaidRounds(open: readonly Account[], dueOf: (share: Share) => number): void {
  const rounds = open.reduce(
    (fewest, { share, credit }) => Math.min(fewest, Math.floor(credit / dueOf(share))),
    Infinity,
  )
  if (rounds > 0) for (const account of open) account.credit -= rounds * dueOf(account.share)
}

/** Adds replicas within the share's limits, and tells whether the cluster stays open. */
function grant(share: Share, replicas: number): boolean {
  const asked = share.assigned + replicas
  const allowed = atMost(asked, share.maximum)
  share.assigned = atMost(allowed, share.capacity)
  share.overflow = allowed - share.assigned
  return share.assigned === asked
}

function playRounds(accounts: readonly Account[], replicas: number): number {
  // A cluster without weight is never due anything.
  let open = accounts.filter(({ share }) => share.weight > 0)
  let remaining = replicas
  for (let changed = true; changed && remaining > 0 && open.length > 0;) {
    const dueOf = duesOf(open, remaining)
    const stillOpen: Account[] = []
    skipPaidRounds(open, dueOf)
    changed = false
    for (const account of open) {
      const { share } = account
      const before = share.assigned
      const due = Math.min(dueOf(share), remaining)
      const paid = Math.min(due, account.credit)
      account.credit -= paid
      if (grant(share, due - paid)) stillOpen.push(account)
      remaining -= share.assigned - before
      changed ||= paid > 0 || share.assigned > before
    }
    open = stillOpen
  }
  return remaining
}

/** Hands out replicas in rounds, with the results of Kubernetes Federation and KubeFed. */
export function divideByFederation(shares: readonly Share[], replicas: number, rebalance: boolean): void {
  const accounts = byPrecedence(shares).map((share) => ({ share, credit: 0 - share.assigned }))
  const afterKeeping = rebalance ? replicas : raiseInOrder(shares, replicas, keepableOf)
  for (const account of accounts) account.credit += account.share.assigned
  const leftOver = playRounds(accounts, afterKeeping)
  if (!rebalance) for (const share of shares) share.overflow = Math.min(share.overflow, leftOver)
}
