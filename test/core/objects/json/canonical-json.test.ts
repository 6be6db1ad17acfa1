import fc from 'fast-check'
import { expect, test } from 'vitest'
import { canonicalJson } from '../../../../core/objects/json/canonical-json.js'
import { deepFreeze } from '../../../../core/objects/json/fields.js'

test('keys sort by UTF-16 code unit, those that look like numbers too', () => {
  const keys = ['\r', '1', '10', '9', '__proto__', 'constructor', '\u0080', 'ö', '€', '😀', '\ufb33']
  const value = Object.fromEntries(keys.toReversed().map((key) => [key, 0]))
  expect(canonicalJson([{ a: value }])).toBe(
    `[{"a":{${keys.map((key) => `${JSON.stringify(key)}:0`).join(',')}}}]`,
  )
})

test('numbers and strings take their shortest form', () => {
  expect(canonicalJson([1e30, 4.5, 2e-3, 1e-27, -0, '€\u000f\n"/'])).toBe(
    '[1e+30,4.5,0.002,1e-27,0,"€\\u000f\\n\\"/"]',
  )
})

test('an undefined field is absent, and a null stays', () => {
  expect(canonicalJson({ b: null, a: undefined })).toBe('{"b":null}')
  expect(canonicalJson({ 1: null, a: undefined })).toBe('{"1":null}')
})

test.each([NaN, { a: [Infinity] }, { 1: 0, a: NaN }, undefined])('%o is refused', (value) => {
  expect(() => canonicalJson(value)).toThrow(/canonicalJson: value/)
})

test('any value keeps its content, whatever the order of its keys', () => {
  const reversed = (_key, value) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).reverse())
      : value
  fc.assert(
    fc.property(fc.json(), (json) => {
      const canonical = canonicalJson(deepFreeze(JSON.parse(json)))
      expect(JSON.parse(canonical)).toEqual(JSON.parse(json))
      expect(canonicalJson(JSON.parse(json, reversed))).toBe(canonical)
    }),
  )
})

test('a key is written the same when it comes again, among very many and wherever it falls', () => {
  const keys = Array.from({ length: 6000 }, (_, index) => `${'é"\n😀k'.repeat(index % 17)}${index}`)
  const items = [...keys, ...keys].map((key) => ({ [key]: 0 }))
  expect(canonicalJson(items)).toBe(JSON.stringify(items))
  for (let length = 16_360; length < 16_390; length++) {
    const list = ['x'.repeat(length), items[1], items[0]]
    expect(canonicalJson(list)).toBe(JSON.stringify(list))
  }
})
