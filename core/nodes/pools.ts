import * as E from 'fp-ts/lib/Either.js'
import { blockSize, type Cidr, endOf, type Family, parseCidr } from '../objects/text/ip.js'

/** A range from which each node gets one block. */
export interface Pool {
  readonly range: Cidr
  readonly maskSize: number
}

type MaskSizes = { readonly [F in Family]?: number }

const DEFAULT_MASK_SIZES: Readonly<Record<Family, number>> = { IPv4: 24, IPv6: 64 }

/** The pools for one range, or for one of each family; or else what is wrong with the ranges. */
export function poolsOf(
  ranges: readonly string[],
  maskSizes: MaskSizes = {},
): E.Either<string, readonly Pool[]> {
  const pools: Pool[] = []
  for (const written of ranges) {
    const range = parseCidr(written)
    if (!range) return E.left(`${JSON.stringify(written)} is not a range such as 10.244.0.0/16 or fd00::/48`)
    const maskSize = maskSizes[range.family] ?? DEFAULT_MASK_SIZES[range.family]
    if (range.prefixLength > maskSize) return E.left(`${written} is smaller than one node's /${maskSize}`)
    if (pools.some((pool) => pool.range.family === range.family)) {
      return E.left(`${written} is a second ${range.family} range; give at most one of each family`)
    }
    pools.push({ range, maskSize })
  }
  return pools.length > 0 ? E.right(pools) : E.left('needs at least one range')
}

/**
 * Up to `count` of the pool's blocks that overlap nothing taken, from an address to the end and then from the start.
 * It steps over what is taken, so its time does not grow with the size of the range.
 */
export function freeBlocks(
  { range, maskSize }: Pool,
  taken: readonly Cidr[],
  from: bigint,
  count: number,
): Cidr[] {
  const { family } = range
  const size = blockSize(family, maskSize)
  const obstacles = taken.filter((each) => each.family === family).sort((a, b) => Number(a.first - b.first))
  const blocks: Cidr[] = []
  function collect(start: bigint, end: bigint): void {
    let first = start
    for (const obstacle of [...obstacles, undefined]) {
      const limit = obstacle && obstacle.first < end ? obstacle.first : end
      for (; first + size <= limit && blocks.length < count; first += size)
        blocks.push({ family, first, prefixLength: maskSize })
      const after = obstacle ? ((endOf(obstacle) + size - 1n) / size) * size : end
      if (after > first) first = after
    }
  }
  const start = from > range.first && from < endOf(range) ? from - (from % size) : range.first
  collect(start, endOf(range))
  collect(range.first, start)
  return blocks
}
