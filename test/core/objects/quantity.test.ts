import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  canonicalQuantity,
  compareQuantities,
  roundQuantityUpToMilli,
} from '../../../core/objects/quantity.js'

const vectors: { input: string; canonical: string | null }[] = readFileSync(
  new URL('fixtures/quantities.jsonl', import.meta.url),
  'utf8',
)
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

const nanosPerUnit = {
  n: 1n,
  m: 10n ** 6n,
  '': 10n ** 9n,
  e2: 10n ** 11n,
  k: 10n ** 12n,
  Ki: 1024n * 10n ** 9n,
}
const quantities = fc
  .tuple(fc.bigInt(-3000n, 3000n), fc.constantFrom(...Object.entries(nanosPerUnit)))
  .map(([count, [suffix, nanos]]) => ({ text: `${count}${suffix}`, nanos: count * nanos }))

test('every vector matches', () => {
  expect(vectors.length).toBeGreaterThan(300)
  expect(vectors.map(({ input }) => ({ input, canonical: canonicalQuantity(input) ?? null }))).toEqual(
    vectors,
  )
})

test('the canonical form has the same amount and is its own canonical form', () => {
  fc.assert(
    fc.property(quantities, ({ text, nanos }) => {
      const canonical = canonicalQuantity(text)!
      expect(compareQuantities(canonical, `${nanos}n`)).toBe(0)
      expect(canonicalQuantity(canonical)).toBe(canonical)
    }),
  )
})

test('quantities compare as their amounts do', () => {
  fc.assert(
    fc.property(quantities, quantities, (left, right) => {
      expect(compareQuantities(left.text, right.text)).toBe(Math.sign(Number(left.nanos - right.nanos)))
    }),
  )
  expect(compareQuantities('9007199254740993', '9007199254740992')).toBe(1)
  expect(compareQuantities('1', '1GB')).toBeUndefined()
})

test.each([
  ['0.0001', '1m'],
  ['1500u', '2m'],
  ['-1500u', '-2m'],
  ['999999u', '1'],
  ['1e-9', '1e-3'],
  ['0.5Gi', '512Mi'],
  ['0', '0'],
  ['1 Mi', undefined],
])('%s rounds up to %s', (text, rounded) => expect(roundQuantityUpToMilli(text)).toBe(rounded))

test('huge exponents are never expanded', () => {
  expect(canonicalQuantity('1e2000000000')).toBe('100e1999999998')
  expect(canonicalQuantity('1e-2000000000')).toBe('1e-9')
  expect(canonicalQuantity(`1e${'9'.repeat(30)}`)).toBeUndefined()
  expect(compareQuantities('1e2000000000', '9e1999999999')).toBe(1)
})
