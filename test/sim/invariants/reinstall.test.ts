import { expect, test } from 'vitest'
import { placementCrds } from '../../../core/index.js'
import { runScenario } from '../../../sim/index.js'

const shop = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }
const all = {
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind: 'ClusterPlacement',
  metadata: { name: 'all' },
  spec: { resourceSelectors: [{ apiVersion: 'v1', kind: 'Namespace', name: 'shop' }] },
}

test.each([5, 8, 9, 10])('kinds that are found again one by one raise no alarm, on seed %i', (seed) => {
  const steps = [
    { apply: shop },
    { delete: placementCrds },
    { wait: '40s' },
    { apply: placementCrds.filter(({ spec }) => spec.names.kind !== 'FleetMember') },
    { apply: all },
    { wait: '15s' },
    { wait: '70s' },
    { expect: shop, cluster: 'eu' },
  ]
  const scenario = {
    version: 1,
    name: 'a reinstall',
    invariants: ['plan-tells-truth', 'no-needless-reads'],
    clusters: [{ name: 'hub' }, { name: 'eu' }],
    steps,
  }
  expect(runScenario(scenario, { seed }).failure).toBeUndefined()
})
