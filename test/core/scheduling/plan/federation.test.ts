import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { planReplicas } from '../../../../core/index.js'
import type { PlanInput } from '../../../../core/scheduling/plan/input.js'
import { federationRoundByRound, inputs } from './reference.js'

const federation = (input: PlanInput) => planReplicas({ ...input, method: 'Federation' })
const sorted = (counts: object) => Object.entries(counts).sort()
const even = { key: 'shop/web', preferences: { '*': { weight: 1 } } }

test('every vector matches', () => {
  const lines = readFileSync(new URL('fixtures/federation-plans.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n')
  expect(lines).toHaveLength(1000)
  for (const { input, plan, overflow } of lines.map((line) => JSON.parse(line))) {
    expect(federation(input)).toEqual({ plan, overflow })
  }
})

test('any plan equals one made round by round', () => {
  fc.assert(
    fc.property(inputs(), (input) => {
      const [actual, expected] = [federation(input), federationRoundByRound(input)]
      expect(sorted(actual.plan)).toEqual(sorted(expected.plan))
      expect(sorted(actual.overflow)).toEqual(sorted(expected.overflow))
    }),
    { numRuns: 1000 },
  )
})

test('11 replicas on 10 equal clusters leave four empty', () => {
  const { plan } = federation({ ...even, replicas: 11, clusters: [...'abcdefghij'] })
  expect(Object.values(plan).sort()).toEqual([0, 0, 0, 0, 1, 2, 2, 2, 2, 2])
})

test('a due is exact where floating point would round', () => {
  // With R = W + 1, the due is ceil(weight + weight / W), which is weight + 1.
  const preferences = { a: { weight: 2 ** 52 + 1 }, b: { weight: 2 ** 52 - 3 } }
  const { plan } = federation({ key: '', replicas: 2 ** 53 - 1, clusters: ['a', 'b'], preferences })
  expect(plan).toEqual({ a: 2 ** 52 + 2, b: 2 ** 52 - 3 })
})

test('one more replica on a huge running count does not take a round for each that runs', () => {
  const current = { a: 2 ** 51, b: 2 ** 50 }
  const { plan } = federation({ ...even, replicas: current.a + current.b + 1, clusters: ['a', 'b'], current })
  expect(plan).toEqual({ a: current.a, b: current.b + 1 })
})
