import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze, own } from '../../../core/objects/json/fields.js'
import type { SchedulingCluster } from '../../../core/scheduling/adapter.js'
import { autoscalerAdapter } from '../../../core/scheduling/autoscaler.js'
import { type ReplicaSpec, replicaPolicyOf } from '../../../core/scheduling/policy.js'

type Input = Parameters<typeof autoscalerAdapter.schedule>[0]
type Bounds = { minReplicas?: number; maxReplicas: number }

const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }
const autoscaler = (bounds: Bounds, apiVersion = 'autoscaling/v2') => ({
  apiVersion,
  kind: 'HorizontalPodAutoscaler',
  metadata: { name: 'web', namespace: 'shop' },
  spec: { scaleTargetRef, ...bounds },
})
const member = (name: string, state: SchedulingCluster['state'] = 'reachable'): SchedulingCluster => ({
  name,
  labels: {},
  state,
  observed: state === 'reachable' ? undefined : 'unknown',
})
const inputFor = (bounds: Bounds, spec: ReplicaSpec = {}, clusters = [member('a'), member('b')]): Input => ({
  object: autoscaler(bounds),
  policy: replicaPolicyOf({ mode: 'Divide', ...spec }),
  clusters,
  previous: undefined,
})

/** The autoscalers that members get, as `[member, minimum, maximum]`. */
function placed(input: Input) {
  const schedule = autoscalerAdapter.schedule(input)!
  return input.clusters.flatMap(({ name }) => {
    const spec = autoscalerAdapter.shape(input.object, schedule, name)?.spec as Required<Bounds> | undefined
    return spec ? [[name, spec.minReplicas, spec.maxReplicas] as const] : []
  })
}

const names = ['__proto__', 'a', 'b', 'c', 'constructor', 'd']
const byName = <A>(value: fc.Arbitrary<A>) =>
  fc.array(fc.tuple(fc.constantFrom(...names), value)).map((entries) => Object.fromEntries(entries))
const preference = fc
  .tuple(fc.nat(4), fc.nat(5), fc.option(fc.nat(8), { freq: 2 }))
  .map(([weight, minReplicas, room]) => ({
    weight,
    minReplicas,
    ...(room !== null && { maxReplicas: minReplicas + room }),
  }))

/** `open` has no limit and is never lost, so the whole maximum always fits. */
const inputs = fc
  .record({
    minimum: fc.integer({ min: 1, max: 30 }),
    headroom: fc.nat(20),
    method: fc.constantFrom('Webster', 'Federation'),
    rebalance: fc.boolean(),
    preferences: byName(preference),
    members: fc.subarray(names),
    states: byName(fc.constantFrom('reachable', 'unreachable', 'lost')),
    previous: fc.option(fc.record({ minima: byName(fc.nat(9)), maxima: byName(fc.nat(20)) }), {
      nil: undefined,
    }),
  })
  .map(({ minimum, headroom, members, states, previous, preferences, ...spec }) => {
    const clusters = [...members, 'open'].map((name) => member(name, own(states, name)))
    const bounds = { minReplicas: minimum, maxReplicas: minimum + headroom }
    const input = inputFor(
      bounds,
      { ...spec, preferences: { ...preferences, open: { weight: 1 } } },
      clusters,
    )
    return deepFreeze({ input: { ...input, previous }, ...bounds })
  })

test('any division sums to the maximum, and to the minimum as far as floors of 1 allow', () => {
  fc.assert(
    fc.property(inputs, ({ input, minReplicas, maxReplicas }) => {
      const copies = placed(input)
      expect(copies.reduce((sum, [, , high]) => sum + high, 0)).toBe(maxReplicas)
      expect(copies.reduce((sum, [, low]) => sum + low, 0)).toBe(Math.max(minReplicas, copies.length))
      for (const [name, low, high] of copies) {
        expect(low).toBeGreaterThanOrEqual(1)
        expect(low).toBeLessThanOrEqual(high)
        expect(high).toBeLessThanOrEqual(own(input.policy.preferences, name)!.maxReplicas ?? Infinity)
        expect(input.clusters.find((each) => each.name === name)?.state).not.toBe('lost')
      }
    }),
    { numRuns: 400 },
  )
})

test('any stored schedule is made again', () => {
  fc.assert(
    fc.property(inputs, ({ input }) => {
      const stored = JSON.stringify(autoscalerAdapter.schedule(input))
      expect(JSON.stringify(autoscalerAdapter.schedule({ ...input, previous: JSON.parse(stored) }))).toBe(
        stored,
      )
    }),
    { numRuns: 400 },
  )
})

test.each(['autoscaling/v2', 'autoscaling/v1'])('both bounds of %s follow the weights', (apiVersion) => {
  const bounds = { minReplicas: 4, maxReplicas: 12 }
  const input = inputFor(bounds, { preferences: { a: { weight: 3 }, b: { weight: 1 } } })
  const object = autoscaler(bounds, apiVersion)
  const schedule = autoscalerAdapter.schedule({ ...input, object })!
  expect(['a', 'b'].map((name) => autoscalerAdapter.shape(object, schedule, name))).toEqual([
    autoscaler({ minReplicas: 3, maxReplicas: 9 }, apiVersion),
    autoscaler({ minReplicas: 1, maxReplicas: 3 }, apiVersion),
  ])
})

test('a member without a share of the maximum gets no autoscaler', () => {
  expect(placed(inputFor({ maxReplicas: 1 }))).toEqual([[expect.any(String), 1, 1]])
})

test("a preferred minimum raises a member's minimum, but leaves the others their floor", () => {
  const preferences = { a: { weight: 1 }, b: { weight: 1, minReplicas: 5 } }
  expect(placed(inputFor({ minReplicas: 4, maxReplicas: 12 }, { preferences }))).toEqual([
    ['a', 1, 6],
    ['b', 3, 6],
  ])
})

test('a minimum of 0 stays 0', () => {
  expect(placed(inputFor({ minReplicas: 0, maxReplicas: 4 }))).toEqual([
    ['a', 0, 2],
    ['b', 0, 2],
  ])
})

test('an unreachable member keeps its share, and a lost one gives it up', () => {
  const input = inputFor({ minReplicas: 4, maxReplicas: 10 })
  const previous = autoscalerAdapter.schedule(input)
  const during = (a: SchedulingCluster['state'], b: SchedulingCluster['state']) =>
    placed({ ...input, previous, clusters: [member('a', a), member('b', b)] })
  expect(during('reachable', 'unreachable')).toEqual(placed(input))
  expect(during('reachable', 'lost')).toEqual([['a', 4, 10]])
  expect(during('lost', 'lost')).toEqual(placed(input))
})

test.each(['Duplicate', 'Member'] as const)('%s copies the autoscaler as it is', (mode) => {
  expect(autoscalerAdapter.schedule(inputFor({ maxReplicas: 4 }, { mode }))).toBeUndefined()
})

test('status sums the replicas and keeps the latest time of scaling', () => {
  const copies = [
    { currentReplicas: 2, desiredReplicas: 3, lastScaleTime: '2025-01-02T00:00:00Z' },
    { currentReplicas: 4, desiredReplicas: 4, lastScaleTime: '2025-01-01T00:00:00Z' },
    undefined,
  ].map((status) => ({ ...autoscaler({ maxReplicas: 4 }), status }))
  expect(autoscalerAdapter.sumStatus?.(copies)).toEqual({
    currentReplicas: 6,
    desiredReplicas: 7,
    lastScaleTime: '2025-01-02T00:00:00Z',
  })
})

test('preferences that leave out every member are refused', () => {
  expect(() => placed(inputFor({ maxReplicas: 4 }, { preferences: { c: { weight: 1 } } }))).toThrow(
    'spec.replicas.preferences',
  )
})

test('a damaged stored schedule is made afresh', () => {
  const input = inputFor({ minReplicas: 2, maxReplicas: 4 })
  expect(placed({ ...input, previous: { minima: { a: -1 }, maxima: { a: 4 } } })).toEqual([
    ['a', 1, 2],
    ['b', 1, 2],
  ])
})
