import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { planReplicas } from '../../../../core/index.js'
import { fnv1, inputs, start, sum } from './reference.js'

const valid = { key: 'web', replicas: 6, clusters: ['a', 'b'], preferences: { '*': { weight: 1 } } }

describe.each(['Webster', 'Federation'] as const)('%s', (method) => {
  const anyInput = fc
    .oneof(inputs(), inputs(fc.maxSafeNat(), fc.nat(20), fc.maxSafeNat()))
    .map((input) => ({ ...input, method }))

  test('any plan lists every cluster, within its limits and the replicas', () => {
    fc.assert(
      fc.property(anyInput, (input) => {
        const { plan } = planReplicas(input)
        const { rows } = start(input)
        expect(Object.keys(plan).sort()).toEqual(input.clusters.toSorted())
        expect(sum(Object.values(plan))).toBeLessThanOrEqual(input.replicas)
        for (const name of input.clusters) {
          const row = rows.find((each) => each.name === name)
          expect(plan[name]).toBeGreaterThanOrEqual(row?.count ?? 0)
          expect(plan[name]).toBeLessThanOrEqual(row?.limit ?? 0)
        }
      }),
      { numRuns: 500 },
    )
  })

  test('the order of the clusters never matters', () => {
    fc.assert(
      fc.property(anyInput, (input) => {
        const reordered = { ...input, clusters: input.clusters.toSorted() }
        expect(JSON.stringify(planReplicas(reordered))).toBe(JSON.stringify(planReplicas(input)))
      }),
      { numRuns: 300 },
    )
  })

  test('nor does it when hashes collide', () => {
    expect(fnv1(`creamwove${valid.key}`)).toBe(fnv1(`quists${valid.key}`))
    const clusters = ['creamwove', 'quists']
    const planFor = (order: string[]) => planReplicas({ ...valid, method, replicas: 1, clusters: order })
    expect(planFor(clusters)).toEqual(planFor(clusters.toReversed()))
  })

  test('names that objects inherit are ordinary names', () => {
    const clusters = ['*', '__proto__', 'constructor']
    const { plan } = planReplicas({ ...valid, method, clusters, current: {}, capacity: {} })
    expect(Object.entries(plan)).toEqual(clusters.map((name) => [name, 2]))
  })
})

test.each([
  [{ replicas: -1 }, 'replicas must be a whole number'],
  [{ replicas: 1.5 }, 'replicas must be a whole number'],
  [{ replicas: NaN }, 'replicas must be a whole number'],
  [{ replicas: 2 ** 53 }, 'replicas must be a whole number'],
  [{ key: undefined }, 'key must be a string'],
  [{ method: 'webster' }, 'method must be Webster or Federation, not "webster"'],
  [{ rebalance: 'false' }, 'rebalance must be true or false'],
  [{ clusters: 'a' }, 'clusters must be a list'],
  [{ clusters: ['a', 1] }, 'clusters[1] must be a string'],
  [{ clusters: ['a', 'b', 'a'] }, 'clusters names "a" twice'],
  [{ preferences: undefined }, 'preferences must be an object'],
  [{ preferences: { a: null } }, 'preferences["a"] must be an object'],
  [{ preferences: { a: { weight: -1 } } }, 'preferences["a"].weight must be'],
  [{ preferences: { a: { weight: 1, minReplicas: 0.5 } } }, 'preferences["a"].minReplicas must be'],
  [{ preferences: { a: { weight: 1, maxReplicas: NaN } } }, 'preferences["a"].maxReplicas must be'],
  [
    { preferences: { z: { weight: 1, minReplicas: 3, maxReplicas: 2 } } },
    'preferences["z"].minReplicas must be at most its maxReplicas of 2, not 3',
  ],
  [{ current: { a: -1 } }, 'current["a"] must be'],
  [{ capacity: { b: 0.1 } }, 'capacity["b"] must be'],
  [{ capacity: new Map([['a', 1]]) }, 'capacity must be an object'],
])('%o is a mistake that names the argument', (change, message) => {
  expect(() => planReplicas({ ...valid, ...change } as never)).toThrow(`planReplicas: ${message}`)
})
