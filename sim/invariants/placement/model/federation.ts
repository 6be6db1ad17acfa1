// The `Federation` method, round by round, as the rule words it.

/** One member's part in a division. */
export interface Bidder {
  readonly name: string
  readonly weight: number
  readonly minimum: number
  readonly maximum: number
  readonly capacity: number
  /** What it ran before, as far as it may keep that. */
  readonly kept: number
}

function fnv1(text: string): number {
  return new TextEncoder()
    .encode(text)
    .reduce((hash, byte) => (Math.imul(hash, 16_777_619) ^ byte) >>> 0, 2_166_136_261)
}

/** By falling weight, and then by the rising hash of the member's name and the object's key. */
export const inOrder = <A extends Bidder>(bidders: readonly A[], key: string): A[] =>
  bidders.toSorted(
    (left, right) => right.weight - left.weight || fnv1(left.name + key) - fnv1(right.name + key),
  )

interface Account extends Bidder {
  share: number
  credit: number
  overflow: number
  isOpen: boolean
}

/** Gives whether anything changed. */
function playRound(accounts: readonly Account[], remaining: () => number): boolean {
  const open = accounts.filter(({ isOpen }) => isOpen)
  const [atStart, weights] = [remaining(), open.reduce((sum, { weight }) => sum + weight, 0)]
  let hasChanged = false
  for (const account of weights > 0 ? open : []) {
    const { share, credit, weight, maximum, capacity } = account
    const due = Math.min(Math.ceil((atStart * weight) / weights), remaining())
    const paid = Math.min(due, credit)
    const asked = share + due - paid
    account.credit -= paid
    account.share = Math.min(asked, maximum, capacity)
    account.overflow = Math.min(asked, maximum) - account.share
    account.isOpen = account.share === asked
    hasChanged ||= paid > 0 || account.share > share
  }
  return hasChanged
}

/** The bidders are in order. */
export function federationPlan(
  bidders: readonly Bidder[],
  total: number,
  rebalance: boolean,
): readonly Pick<Account, 'name' | 'share' | 'overflow'>[] {
  const accounts = bidders.map((bidder) => ({ ...bidder, share: 0, credit: 0, overflow: 0, isOpen: true }))
  const remaining = (): number => accounts.reduce((rest, { share }) => rest - share, total)
  for (const account of accounts) account.share = Math.min(account.minimum, remaining())
  for (const account of accounts) {
    account.credit = Math.max(0, Math.min(account.kept - account.share, remaining()))
    account.share += account.credit
  }
  while (remaining() > 0 && playRound(accounts, remaining));
  return accounts.map(({ name, share, overflow }) => ({
    name,
    share,
    overflow: rebalance ? overflow : Math.min(overflow, remaining()),
  }))
}
