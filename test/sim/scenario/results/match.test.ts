import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mismatches } from '../../../../sim/scenario/results/match.js'

test('any value matches itself, also with more keys and items around it', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (value, other) => {
      expect(mismatches({ a: [value] }, { a: [other, value], b: other })).toEqual([])
    }),
  )
})

test.each([
  [{ a: null }, {}, true],
  [{ a: { b: null } }, {}, true],
  [{ constructor: null }, {}, true],
  [{ a: null }, { a: false }, false],
  [{ a: {} }, {}, false],
  [{ a: 1 }, { a: '1' }, false],
  [{ a: { b: null } }, { a: 'text' }, false],
  [[1, 3], [1, 2], false],
  [[{ a: 1, b: 2 }], [{ a: 1 }, { b: 2 }], false],
])('%j against %j is %s', (expected, actual, holds) => {
  expect(mismatches(expected, actual).length === 0).toBe(holds)
})

test('a list item is compared with the item of its type', () => {
  const actual = [
    { type: 'Scheduled', status: 'True' },
    { type: 'Synced', status: 'False' },
  ]
  expect(mismatches([{ type: 'Synced', status: 'True' }], actual)).toEqual([
    { path: [1, 'status'], expected: 'True', actual: 'False' },
  ])
})
