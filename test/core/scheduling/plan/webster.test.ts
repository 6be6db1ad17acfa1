import fc from 'fast-check'
import { expect, test } from 'vitest'
import { planReplicas } from '../../../../core/index.js'
import type { PlanInput } from '../../../../core/scheduling/plan/input.js'
import { hugeInputs, inputs, start, sum, websterOneAtATime } from './reference.js'

const anyInput = fc.oneof(inputs(), hugeInputs)
const fromScratch = anyInput.map((input) => ({ ...input, current: {} }))
const forAll = (arbitrary: fc.Arbitrary<PlanInput>, check: (input: PlanInput) => void) =>
  fc.assert(fc.property(arbitrary, check), { numRuns: 500 })

function planned(input: PlanInput) {
  const { plan } = planReplicas(input)
  return start(input).rows.map((row) => ({ ...row, floor: row.count, count: plan[row.name]! }))
}

test('any plan equals one made a replica at a time', () => {
  forAll(fc.oneof(inputs(), inputs(fc.nat(60), fc.nat(1000), fc.nat(150))), (input) => {
    expect(Object.entries(planReplicas(input).plan).sort()).toEqual(
      Object.entries(websterOneAtATime(input)).sort(),
    )
  })
})

test('at any size, no replica has a better claim on another cluster', () => {
  forAll(fromScratch, (input) => {
    const rows = planned(input)
    for (const giver of rows.filter(({ count, floor }) => count > floor)) {
      for (const taker of rows.filter(({ count, limit }) => count < limit)) {
        const last = BigInt(giver.weight) * (2n * BigInt(taker.count) + 1n)
        expect(last).toBeGreaterThanOrEqual(BigInt(taker.weight) * (2n * BigInt(giver.count) - 1n))
      }
    }
  })
})

test('replicas are left out only when every cluster with weight is full, and never overflow', () => {
  forAll(anyInput, (input) => {
    const rows = planned(input)
    const hasRoom = rows.some(({ weight, count, limit }) => weight > 0 && count < limit)
    if (hasRoom) expect(sum(rows.map(({ count }) => count))).toBe(BigInt(input.replicas))
    expect(planReplicas(input).overflow).toEqual({})
  })
})

test('weight 0 gets nothing beyond its minimum and what it runs', () => {
  forAll(anyInput, (input) => {
    for (const { count, floor, keepable } of planned(input).filter(({ weight }) => weight === 0)) {
      expect(count).toBeLessThanOrEqual(Math.max(floor, input.rebalance ? 0 : keepable))
    }
  })
})

test('from scratch, equal weights differ by at most one unless a limit binds', () => {
  forAll(fromScratch, (input) => {
    const rows = planned(input)
    for (const high of rows.filter(({ count, floor }) => count > floor)) {
      for (const low of rows.filter((row) => row.weight === high.weight && row.count < row.limit)) {
        expect(high.count - low.count).toBeLessThanOrEqual(1)
      }
    }
  })
})

test('from scratch, one more replica never takes any away', () => {
  forAll(fromScratch, (input) => {
    const { plan } = planReplicas({ ...input, replicas: Math.max(0, input.replicas - 1) })
    for (const { name, count } of planned(input)) expect(count).toBeGreaterThanOrEqual(plan[name]!)
  })
})

test('without rebalance, a running replica moves only for a limit or a minimum', () => {
  forAll(anyInput, (input) => {
    const rows = planned({ ...input, rebalance: false })
    const allFit = sum(rows.map((row) => Math.max(row.floor, row.keepable))) <= input.replicas
    for (const { count, floor, keepable } of rows) {
      if (allFit) expect(count).toBeGreaterThanOrEqual(keepable)
      else expect(count).toBeLessThanOrEqual(Math.max(floor, keepable))
    }
  })
})

test('a plan that runs is planned again', () => {
  forAll(anyInput, (input) => {
    const { plan } = planReplicas(input)
    expect(Object.entries(planReplicas({ ...input, current: plan }).plan)).toEqual(Object.entries(plan))
  })
})

test.each([
  [2 ** 31, { a: 2 ** 29, b: 3 * 2 ** 29 }],
  [2 ** 53 - 1, { a: 2 ** 51, b: 3 * 2 ** 51 - 1 }],
])('%d replicas are divided exactly', (replicas, plan) => {
  const preferences = { a: { weight: 1 }, b: { weight: 3 } }
  expect(planReplicas({ key: 'web', replicas, clusters: ['a', 'b'], preferences }).plan).toEqual(plan)
})

test.each([[[...'abc']], [[...'0123456789'].map((digit) => `member-${digit}`)]])(
  'leftovers spread evenly over similar keys on %j',
  (clusters) => {
    const wins = new Map(clusters.map((name) => [name, 0]))
    for (let index = 0; index < 500 * clusters.length; index++) {
      const input = { key: `shop/web-${index}`, replicas: 1, clusters, preferences: { '*': { weight: 1 } } }
      const { plan } = planReplicas(input)
      for (const name of clusters) wins.set(name, wins.get(name)! + plan[name]!)
    }
    // Four standard deviations of a fair draw.
    for (const count of wins.values()) expect(Math.abs(count - 500)).toBeLessThan(4 * Math.sqrt(500))
  },
)
