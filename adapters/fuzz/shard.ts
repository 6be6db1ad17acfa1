export interface Shard {
  readonly index: number
  readonly count: number
}

export const WHOLE: Shard = { index: 0, count: 1 }

/**
 * The number of a shard's history at a position. Each shard takes one of every `count` in a row, and not
 * always the same one: generators take turns too, and a shard should meet them all.
 */
export const historyAt = ({ index, count }: Shard, position: number): number =>
  position * count + ((index + position) % count)

/** How many of the first `runs` histories are the shard's. */
export function shareOf(shard: Shard, runs: number): number {
  const rounds = Math.floor(runs / shard.count)
  return rounds + (historyAt(shard, rounds) < runs ? 1 : 0)
}
