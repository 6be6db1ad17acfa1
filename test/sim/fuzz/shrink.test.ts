import fc from 'fast-check'
import { attempt, call, patch } from 'fleetwright'
import { fuzz } from 'fleetwright/fuzz'
import { runScenario } from 'fleetwright/sim'
import { expect, test } from 'vitest'
import { investigate } from '../../../sim/fuzz/campaign.js'
import { shrink } from '../../../sim/fuzz/shrink.js'
import { controllers, generators, invariants, services } from '../../adapters/fuzz/fixtures/tally.js'

const setting = { version: 1, name: 'story', clusters: [{ name: 'hub' }, { name: 'spare' }], instances: 2 }

test('only the steps that the failure needs are left, in their order', () => {
  const waits = Array.from({ length: 30 }, (_, i) => `${i}s`)
  fc.assert(
    fc.property(fc.subarray(waits, { minLength: 1, maxLength: 5 }), (needed) => {
      const steps = waits.map((wait) => ({ wait, afterRequests: 3 }))
      const shrunk = shrink({ ...setting, steps }, ({ steps }) => {
        const places = needed.map((wait) => steps.findIndex((step) => step.wait === wait))
        return places.includes(-1) ? undefined : Math.max(...places) + 1
      })
      expect(shrunk.steps).toEqual(needed.map((wait) => ({ wait })))
      expect(shrunk).not.toHaveProperty('instances')
    }),
    { numRuns: 30 },
  )
})

test('the hub stays the hub, also where the failure would come without it', () => {
  const clusters = [{ name: 'hub' }, { name: 'eu' }, { name: 'us' }]
  const needsEu = ({ clusters }) => (clusters?.some(({ name }) => name === 'eu') ? 1 : undefined)
  const shrunk = shrink({ ...setting, clusters, steps: [{ wait: '1s' }] }, needsEu)
  expect(shrunk.clusters).toEqual([{ name: 'hub' }, { name: 'eu' }])
})

test('a finding is one step long, and its YAML breaks the same invariant', () => {
  const run = { controllers, invariants, services }
  const [finding] = fuzz({ ...run, generators }).findings
  expect(finding.scenario.steps).toMatchObject([{ apply: { data: { n: '13' } } }])
  expect(runScenario(finding.yaml, run).failure).toMatchObject({ invariant: 'doubles/are even' })
})

const tally = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, labels: { tally: 'on' } } })

test.each([
  { delete: tally('missing'), afterRequests: 50, optional: true },
  { patch: { ...tally('b'), data: { n: '2' } }, afterRequests: 50 },
  { expect: tally('missing'), optional: true },
])('a sound controller passes a finding whose last step the failure cut short: %#', (last) => {
  const guessing = {
    ...controllers[0],
    *reconcile(target) {
      if ((yield* attempt(call('double', '1'))).left) yield* patch(target, { data: { double: '1' } })
    },
  }
  // The fault ends with the story, so the last step is needed, though only for the time that it takes.
  const steps = [{ failCalls: { service: 'double', times: 1 } }, { apply: [tally('b'), tally('a')] }, last]
  const history = () => ({
    ...setting,
    instances: 1,
    controllers: ['tally'],
    invariants: ['doubles/are even'],
    steps,
  })
  const run = { controllers: [guessing], invariants, services }
  const { yaml } = investigate({ run, branches: [], history }, 0)
  expect(runScenario(yaml, run).failure).toMatchObject({ invariant: 'doubles/are even', step: { number: 3 } })
  expect(runScenario(yaml, { ...run, controllers }).failure, yaml).toBeUndefined()
})

test.each([
  [{ controllers }, 'controllers need generators or a scenario'],
  [{ generators, scenario: '' }, 'not both'],
  [{ generators: [] }, 'at least one generator'],
  [{ invariants: [{ name: 'empty' }] }, 'needs afterWrite'],
])('fuzz refuses bad options: %#', (options, cause) => expect(() => fuzz(options)).toThrow(cause))

test('fuzz takes a scenario as text, and placements by default', () => {
  const scenario = '{ version: 1, name: s, clusters: [{ name: hub }], steps: [{ wait: 1s }] }'
  expect(fuzz({ scenario, runs: 2 })).toMatchObject({ histories: 2, findings: [] })
  expect(fuzz({ runs: 2 })).toMatchObject({ histories: 2, findings: [] })
})
