import { compareText, own } from '../../objects/json/fields.js'
import { utf8Length } from '../../objects/text/utf8.js'
import type { PlanInput } from './input.js'

/** One cluster while a plan is made. Counts are bigints, as their products pass 2^53. */
export interface Share {
  readonly cluster: string
  /** The 32-bit FNV-1 hash of the cluster's name followed by the key. */
  readonly hash: number
  readonly weight: bigint
  readonly minimum: bigint
  readonly maximum: bigint
  readonly capacity: bigint
  readonly current: bigint
  assigned: bigint
  overflow: bigint
}

/** More than any share, even with a whole round added that its capacity then refuses. */
const unlimited = 2n ** 54n

/** Each bigint is an allocation, and those of a large plan live long enough for the collector to copy them. */
const smallCounts = Array.from({ length: 1024 }, (_, count) => BigInt(count))

const countOf = (value: number | undefined, absent: bigint): bigint =>
  value === undefined ? absent : (smallCounts[value] ?? BigInt(value))

export const least = (left: bigint, right: bigint): bigint => (left < right ? left : right)

export const compareCounts = (left: bigint, right: bigint): number =>
  left === right ? 0 : left < right ? -1 : 1

/** The most that a cluster may be given. */
export const limitOf = (share: Share): bigint => least(share.maximum, share.capacity)

/** The part of what a cluster runs that it may go on running. */
export const keepableOf = (share: Share): bigint => least(share.current, limitOf(share))

/** Raises each share in order toward its target, and returns the replicas that then remain. */
export function raiseInOrder(
  shares: readonly Share[],
  replicas: bigint,
  targetOf: (share: Share) => bigint,
): bigint {
  let remaining = replicas
  for (const share of shares) {
    const gain = least(targetOf(share) - share.assigned, remaining)
    if (gain <= 0n) continue
    share.assigned += gain
    remaining -= gain
  }
  return remaining
}

const encoder = new TextEncoder()

function fnv1(text: string): number {
  let hash = 0x811c9dc5
  // Encoding allocates a buffer, which most names can do without.
  const bytes = utf8Length(text) === text.length ? undefined : encoder.encode(text)
  for (let index = 0; index < (bytes ?? text).length; index++) {
    hash = Math.imul(hash, 0x01000193) ^ (bytes?.[index] ?? text.charCodeAt(index))
  }
  return hash >>> 0
}

/** An empty share for each cluster that has a preference, by falling weight and then rising hash. */
export function orderedShares({ key, clusters, preferences, current, capacity }: PlanInput): Share[] {
  const shares: Share[] = []
  for (const cluster of clusters) {
    const preference = own(preferences, cluster) ?? own(preferences, '*')
    if (!preference) continue
    shares.push({
      cluster,
      hash: fnv1(cluster + key),
      weight: countOf(preference.weight, 0n),
      minimum: countOf(preference.minReplicas, 0n),
      maximum: countOf(preference.maxReplicas, unlimited),
      capacity: countOf(own(capacity, cluster), unlimited),
      current: countOf(own(current, cluster), 0n),
      assigned: 0n,
      overflow: 0n,
    })
  }
  // Names settle a collision of hashes, so that the order of the input never shows.
  return shares.sort(
    (a, b) => compareCounts(b.weight, a.weight) || a.hash - b.hash || compareText(a.cluster, b.cluster),
  )
}
