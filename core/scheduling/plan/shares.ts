import { groupBy } from '../../objects/group-by.js'
import { codeAt } from '../../objects/text/code-at.js'

/** A hash has 32 of the 53 bits that a number holds. */
const MAX_PACKED = 2 ** 21

/** One cluster while a plan is made. No count passes the replicas, so only products and sums of weights can round. */
export interface Share {
  readonly cluster: string
  readonly key: string
  /** Only ties need it. Read it with `hashOf`. */
  hash: number | undefined
  weight: number
  minimum: number
  maximum: number | undefined
  capacity: number | undefined
  current: number
  assigned: number
  /** Running replicas that the cluster kept, and that count against what `Federation` owes it. */
  credit: number
  overflow: number
}

export const emptyShare = (cluster: string, key: string): Share => ({
  cluster,
  key,
  hash: undefined,
  weight: 0,
  minimum: 0,
  maximum: 0,
  capacity: undefined,
  current: 0,
  assigned: 0,
  credit: 0,
  overflow: 0,
})

export const atMost = (count: number, limit: number | undefined): number =>
  limit !== undefined && limit < count ? limit : count

/** As much of the count as the cluster may be given. */
export const withinLimits = (share: Share, count: number): number =>
  atMost(atMost(count, share.maximum), share.capacity)

/** The part of what a cluster runs that it may go on running. */
export const keepableOf = (share: Share): number => withinLimits(share, share.current)

/** Stable. Numbers are sorted several times faster than objects, so each stands for a hash and a place. */
export function byHash(shares: readonly Share[]): readonly Share[] {
  const count = shares.length
  if (count > MAX_PACKED) return shares.toSorted((a, b) => (hashOf(a) >>> 0) - (hashOf(b) >>> 0))
  const packed = new Float64Array(count)
  for (let place = 0; place < count; place++)
    packed[place] = (hashOf(shares[place] as Share) >>> 0) * MAX_PACKED + place
  packed.sort()
  return shares.map((_, index) => shares[(packed[index] as number) & (MAX_PACKED - 1)] as Share)
}

/** The shares of each weight, the heaviest first. */
export const byWeight = (shares: readonly Share[]): [weight: number, equals: Share[]][] =>
  [...groupBy(shares, ({ weight }) => weight)].sort(([a], [b]) => b - a)

/** Of shares in the order of their names, which settles a collision: by falling weight and then rising hash. */
export function byPrecedence(shares: readonly Share[]): Share[] {
  const ordered: Share[] = []
  for (const [, equals] of byWeight(byHash(shares))) for (const share of equals) ordered.push(share)
  return ordered
}

/** Raises each share toward its target, by precedence, and returns the replicas that then remain. */
export function raiseInOrder(
  shares: readonly Share[],
  replicas: number,
  targetOf: (share: Share) => number,
): number {
  let wanted = 0
  for (const share of shares) wanted += Math.max(0, targetOf(share) - share.assigned)
  let remaining = replicas
  for (const share of wanted <= replicas ? shares : byPrecedence(shares)) {
    const gain = Math.min(targetOf(share) - share.assigned, remaining)
    if (gain <= 0) continue
    share.assigned += gain
    remaining -= gain
  }
  return remaining
}

const FNV_BASIS = 0x811c9dc5 | 0
const fnvStep = (hash: number, byte: number): number => Math.imul(hash, 0x01000193) ^ byte

/** Undefined unless the text is ASCII. */
function fnvOfAscii(start: number | undefined, text: string): number | undefined {
  if (start === undefined) return undefined
  let hash = start
  for (let index = 0, { length } = text; index < length; index++) {
    const code = codeAt(text, index)
    if (code >= 0x80) return undefined
    hash = fnvStep(hash, code)
  }
  return hash
}

const encoder = new TextEncoder()

/** The 32-bit FNV-1 hash of the cluster's name followed by the key. It is signed, which V8 holds without a box. */
export const hashOf = (share: Share): number =>
  (share.hash ??=
    // Encoding allocates a buffer, which most names can do without.
    fnvOfAscii(fnvOfAscii(FNV_BASIS, share.cluster), share.key) ??
    encoder.encode(share.cluster + share.key).reduce(fnvStep, FNV_BASIS))
