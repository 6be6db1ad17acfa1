import { simulate } from 'fleetwright/sim'
import { it } from 'vitest'
import { historian } from './snapshots.js'

const SNAPSHOT = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'PlacementSnapshot' }
const labels = { app: 'web' }
const flags = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'flags', labels } }
const web = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' } }
const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web:1' }] } }

it('keeps the latest revision and the one before, until the owner is deleted', () => {
  const fleet = simulate({ controllers: [historian] })
  fleet.apply({ ...web, spec: { selector: { matchLabels: labels }, template } })
  for (const [index, colour] of ['red', 'green', 'blue'].entries()) {
    fleet.apply({ ...flags, data: { colour } })
    fleet.expect({ ...web, metadata: { name: 'web', annotations: { config: `revision ${index}: flags` } } })
  }
  fleet.expectCount({ ...SNAPSHOT, count: 2 })
  fleet.expectQuiet('10m')
  fleet.delete(web)
  fleet.expectCount({ ...SNAPSHOT, count: 0 })
})
