import { compareText } from '../../objects/json/fields.js'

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
  overflow: 0,
})

export const atMost = (count: number, limit: number | undefined): number =>
  limit !== undefined && limit < count ? limit : count

/** As much of the count as the cluster may be given. */
export const withinLimits = (share: Share, count: number): number =>
  atMost(atMost(count, share.maximum), share.capacity)

/** The part of what a cluster runs that it may go on running. */
export const keepableOf = (share: Share): number => withinLimits(share, share.current)

/** By falling weight and then rising hash. Names settle a collision, so that the order of the input never shows. */
export const byPrecedence = (shares: readonly Share[]): Share[] =>
  shares.toSorted(
    (a, b) =>
      b.weight - a.weight || (hashOf(a) >>> 0) - (hashOf(b) >>> 0) || compareText(a.cluster, b.cluster),
  )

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
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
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
