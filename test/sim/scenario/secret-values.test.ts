import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SecretValues } from '../../../sim/scenario/results/secret-values.js'

const text = (maxLength) =>
  fc
    .array(fc.constantFrom('a', 'b', 'ab', 'aaaa', '(', ')', 'hid', 'den', 'é', '\u0161'), { maxLength })
    .map((parts) => parts.join(''))

test('values are hidden as by replacing each in turn, the longest first and then the oldest', () => {
  fc.assert(
    fc.property(fc.array(text(4)), fc.array(fc.oneof(fc.nat(), text(3))), (added, parts) => {
      const values = new SecretValues()
      for (const value of added) values.add(value)
      const shown = parts
        .map((part) => (typeof part === 'string' ? part : added[part % added.length]))
        .join('')
      const inTurn = added
        .filter((value, index) => value.length >= 4 && added.lastIndexOf(value) === index)
        .sort((left, right) => right.length - left.length)
      expect(values.hideIn(shown)).toBe(
        inTurn.reduce((rest, value) => rest.replaceAll(value, '(hidden)'), shown),
      )
    }),
    { seed: 1, numRuns: 2000 },
  )
})

test('past 10,000 values, the one that was written longest ago gives way', () => {
  const values = new SecretValues()
  for (const index of [...Array(10_000).keys(), 0, 10_000]) values.add(`<${index}>.`)
  expect(values.hideIn('<0>. <1>. <2>. <10000>.')).toBe('(hidden) <1>. (hidden) (hidden)')
})
