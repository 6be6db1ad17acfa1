import fc from 'fast-check'
import { expect, test } from 'vitest'
import { replicaPolicyOf } from '../../../core/scheduling/policy.js'
import { replicaAdapter } from '../../../core/scheduling/replicas.js'

const site = fc.record({
  state: fc.constantFrom('reachable', 'unreachable', 'lost'),
  share: fc.nat(8),
  weight: fc.integer({ min: 1, max: 4 }),
  minReplicas: fc.constantFrom(0, 0, 2, 5),
  maxReplicas: fc.constantFrom(undefined, undefined, 8, 10),
})

/** The count has not fallen, and no share is beyond its member's maximum. */
const fleets = fc.record({
  sites: fc
    .array(site, { minLength: 1, maxLength: 4 })
    .map((all) => all.map((each, i) => ({ ...each, name: `m${i}` }))),
  more: fc.integer({ min: 1, max: 9 }),
  method: fc.constantFrom('Webster', 'Federation'),
  rebalance: fc.boolean(),
})

const sum = (counts) => counts.reduce((total, count) => total + count, 0)

function inputFor({ sites, more, ...spec }) {
  const byName = (valueOf) => Object.fromEntries(sites.map((each) => [each.name, valueOf(each)]))
  const preferences = byName(({ weight, minReplicas, maxReplicas }) => ({ weight, minReplicas, maxReplicas }))
  return {
    object: {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'web', namespace: 'shop' },
      spec: { replicas: sum(sites.map(({ share }) => share)) + more },
    },
    policy: replicaPolicyOf({ mode: 'Divide', preferences, ...spec }),
    clusters: sites.map(({ name, state }) => ({ name, state, labels: {}, observed: 'unknown' })),
    previous: { plan: byName(({ share }) => share) },
  }
}

const RUNS = { numRuns: 1000 }

test('a member that does not answer keeps its share, and gains only when those that answer are full', () => {
  fc.assert(
    fc.property(fleets, (fleet) => {
      const { plan } = replicaAdapter.schedule(inputFor(fleet))
      const inState = (wanted) => fleet.sites.filter(({ state }) => state === wanted)
      const hasRoom = inState('reachable').some(
        ({ name, maxReplicas = Infinity }) => plan[name] < maxReplicas,
      )
      for (const { name, share } of inState('unreachable')) {
        expect(plan[name]).toBeGreaterThanOrEqual(share)
        if (hasRoom) expect(plan[name]).toBe(share)
      }
    }),
    RUNS,
  )
})

test('all that fits is placed during an outage, and the schedule is made again', () => {
  fc.assert(
    fc.property(fleets, (fleet) => {
      const usable = fleet.sites.filter(({ state }) => state !== 'lost')
      fc.pre(usable.length > 0)
      const input = inputFor(fleet)
      const schedule = replicaAdapter.schedule(input)
      const room = sum(usable.map(({ maxReplicas = Infinity }) => maxReplicas))
      expect(sum(Object.values(schedule.plan))).toBe(Math.min(room, input.object.spec.replicas))
      expect(replicaAdapter.schedule({ ...input, previous: schedule })).toEqual(schedule)
    }),
    RUNS,
  )
})
