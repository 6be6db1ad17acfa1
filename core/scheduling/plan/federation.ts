import { keepableOf, least, raiseInOrder, type Share } from './shares.js'

interface Account {
  readonly share: Share
  /** Running replicas that the cluster kept, and that count against what it is due. */
  credit: bigint
}

/** What each cluster is due in a round that starts with these replicas. */
function duesOf(open: readonly Account[], remaining: bigint): (share: Share) => bigint {
  const totalWeight = open.reduce((sum, { share }) => sum + share.weight, 0n)
  return ({ weight }) => (remaining * weight + totalWeight - 1n) / totalWeight
}

/** Rounds that credit pays in full are all alike, and may be billions, so they are played at once. */
function skipPaidRounds(open: readonly Account[], dueOf: (share: Share) => bigint): void {
  const rounds = open.map(({ share, credit }) => credit / dueOf(share)).reduce(least)
  for (const account of open) account.credit -= rounds * dueOf(account.share)
}

/** Adds replicas within the share's limits, and tells whether the cluster stays open. */
function grant(share: Share, replicas: bigint): boolean {
  const asked = share.assigned + replicas
  const allowed = least(asked, share.maximum)
  share.assigned = least(allowed, share.capacity)
  share.overflow = allowed - share.assigned
  return share.assigned === asked
}

function playRounds(accounts: readonly Account[], replicas: bigint): bigint {
  // A cluster without weight is never due anything.
  let open = accounts.filter(({ share }) => share.weight > 0n)
  let remaining = replicas
  for (let changed = true; changed && remaining > 0n && open.length > 0;) {
    const dueOf = duesOf(open, remaining)
    const stillOpen: Account[] = []
    skipPaidRounds(open, dueOf)
    changed = false
    for (const account of open) {
      const { share } = account
      const before = share.assigned
      const due = least(dueOf(share), remaining)
      const paid = least(due, account.credit)
      account.credit -= paid
      if (grant(share, due - paid)) stillOpen.push(account)
      remaining -= share.assigned - before
      changed ||= paid > 0n || share.assigned > before
    }
    open = stillOpen
  }
  return remaining
}

/** Hands out replicas in rounds, with the results of Kubernetes Federation and KubeFed. */
export function divideByFederation(shares: readonly Share[], replicas: bigint, rebalance: boolean): void {
  const accounts = shares.map((share) => ({ share, credit: -share.assigned }))
  const afterKeeping = rebalance ? replicas : raiseInOrder(shares, replicas, keepableOf)
  for (const account of accounts) account.credit += account.share.assigned
  const leftOver = playRounds(accounts, afterKeeping)
  if (!rebalance) for (const share of shares) share.overflow = least(share.overflow, leftOver)
}
