import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { inspect, isDeepStrictEqual } from 'node:util'
import fc from 'fast-check'
import { exactInteger, hashResources, parseJson, stringifyJson } from 'fleetwright'
import { describe, expect, test } from 'vitest'

const near = (centre: bigint) => fc.bigInt(centre - 2000n, centre + 2000n)
const int64 = fc
  .oneof(
    fc.bigInt(-(2n ** 63n), 2n ** 63n),
    ...[2n ** 53n, -(2n ** 53n), 10n ** 18n, 2n ** 63n, -(2n ** 63n)].map(near),
  )
  .filter((value) => value >= -(2n ** 63n) && value < 2n ** 63n)
/** Text that resembles what the parser and the printer look for. */
const lookalike = fc
  .tuple(fc.constantFrom('', '#', '##', '"#', '\\', '":', ' '), int64, fc.constantFrom('', ',', '"', '\\'))
  .map((parts) => parts.join(''))
const text = fc.oneof(fc.string(), lookalike, fc.constant('__proto__'))
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(int64, text, fc.double({ noNaN: true, min: 0, max: 1e15 }), fc.constantFrom(null, true)),
    fc.array(tie('tree'), { maxLength: 4 }),
    fc.array(fc.tuple(text, tie('tree')), { maxLength: 4 }).map(Object.fromEntries),
  ),
}))

function written(value, gap = ''): string {
  if (typeof value === 'bigint') return `${gap}${value}${gap}`
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  if (Array.isArray(value)) return `[${value.map((item) => written(item, gap))}]`
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${written(item, gap)}`)}}`
}

test('any integer of 64 bits survives parsing, cloning and printing, wherever it stands', () => {
  fc.assert(
    fc.property(tree, fc.constantFrom('', ' ', '\r\n', '\t'), (value, gap) => {
      const parsed = parseJson(written(value, gap))
      for (const form of [value, parsed, structuredClone(parsed), parseJson(stringifyJson(parsed, 2))])
        expect(stringifyJson(form)).toBe(written(value))
    }),
    { numRuns: 500 },
  )
})

test('all other JSON is read and printed as the engine does it', () => {
  const others = '[0.1234567890123456789,1234567890123456789.5,1234567890123456789e-3,1e-1234567890123456789'
  const beyond = ',9223372036854775808,-9223372036854775809,123456789012345678901234567890'
  expect((parseJson(`${others}${beyond},9007199254740993]`) as unknown[]).slice(0, -1)).toEqual(
    JSON.parse(`${others}${beyond}]`),
  )
  fc.assert(
    fc.property(fc.json(), (json) => {
      expect(parseJson(json)).toEqual(JSON.parse(json))
      expect(stringifyJson(JSON.parse(json), 1)).toBe(JSON.stringify(JSON.parse(json), null, 1))
    }),
  )
  expect(() => parseJson('{1234567890123456789:1}')).toThrow(SyntaxError)
})

describe('a large integer in a program that expects numbers', () => {
  const json = '{"id":1234567890123456789}'
  const read = () => parseJson(json) as { id: number }

  test('is identical to its equal, and unequal to its neighbour', () => {
    expect(read().id).toBe(read().id)
    expect(read().id).toBe(exactInteger(1234567890123456789n))
    expect(read()).not.toEqual({ id: exactInteger('1234567890123456788') })
    expect(isDeepStrictEqual(read(), { id: exactInteger('1234567890123456788') })).toBe(false)
  })

  test('computes as the nearest double, and shows its digits as text', () => {
    const { id } = read()
    const nearest = JSON.parse(json).id
    expect([id + 1, id / 1000, Math.min(id, 5), id > 9]).toEqual([nearest + 1, nearest / 1000, 5, true])
    expect([`${id}`, inspect(id)]).toEqual(['1234567890123456789', '1234567890123456789'])
    expect(JSON.parse(JSON.stringify(read()))).toEqual({ id: nearest })
  })

  test('can be compared and serialised after structuredClone', () => {
    const clone = structuredClone(read())
    expect([clone.id > 9, JSON.stringify(clone)]).toEqual([true, '{"id":"1234567890123456789"}'])
  })

  test('keeps its digits in JSON.stringify where the engine has JSON.rawJSON', () => {
    const flags = 'rawJSON' in JSON ? [] : ['--harmony-json-parse-with-source']
    const script = `import { parseJson, stringifyJson } from './core/objects/json/json-text.ts'
      console.log(JSON.stringify(parseJson('${json}')), stringifyJson(parseJson('${json}')))`
    const args = [...flags, '--import', 'tsx', '--input-type=module', '-e', script]
    expect(execFileSync(process.execPath, args, { encoding: 'utf8' })).toBe(`${json} ${json}\n`)
  })
})

test('exactInteger gives a plain number where one will do, and refuses what it cannot hold', () => {
  expect([exactInteger(5n), exactInteger('1234567890123456800')]).toEqual([5, 1234567890123456800])
  expect(() => exactInteger(2n ** 63n)).toThrow('exactInteger: value must fit 64 bits')
  for (const wrong of ['', '1.5', 5])
    expect(() => exactInteger(wrong as string)).toThrow('exactInteger: value must be')
})

describe('hashResources', () => {
  const topic = (spec) => ({
    apiVersion: 'example.com/v1',
    kind: 'Topic',
    metadata: { name: 'orders' },
    spec,
  })
  const sha256 = (input: string) => createHash('sha256').update(input).digest('hex')

  test('hashes every digit', () => {
    fc.assert(
      fc.property(int64, (id) => {
        const json = `{"apiVersion":"example.com/v1","kind":"Topic","metadata":{"name":"orders"},"spec":{"id":${id}}}`
        for (const form of [id, exactInteger(id), structuredClone(exactInteger(id))])
          expect(hashResources([topic({ id: form })])).toBe(sha256(sha256(json)))
      }),
    )
  })

  test('gives the hash of 0.1.0 for the rounded values that it stored', () => {
    const stored = parseJson('{"channel":1234567890123456800,"retentionMs":9223372036854776000}')
    expect(hashResources([topic(stored)])).toBe(
      '24efb7eb0a8edbcc083eb5e2e96d93927f8eaefe5cff0284e8233257d3c52b78',
    )
  })
})
