import fc from 'fast-check'
import { expect, test } from 'vitest'
import { historyAt, shareOf } from '../../../adapters/fuzz/shard.js'

const upTo = (length: number) => Array.from({ length }, (_, i) => i)

test('shards play each history once, each in rising order', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 12 }), fc.nat(100), (count, runs) => {
      const shares = upTo(count).map((index) =>
        upTo(shareOf({ index, count }, runs)).map((position) => historyAt({ index, count }, position)),
      )
      for (const share of shares) expect(share).toEqual(share.toSorted((a, b) => a - b))
      expect(shares.flat().sort((a, b) => a - b)).toEqual(upTo(runs))
    }),
  )
})

test('one of three shards meets each of three generators', () => {
  expect(new Set(upTo(3).map((position) => historyAt({ index: 1, count: 3 }, position) % 3)).size).toBe(3)
})
