import { expect, test } from 'vitest'
import { simulate } from '../../../sim/index.js'

const API = 'fleetwright.dev/v1alpha1'
const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const SECRET = { apiVersion: 'v1', kind: 'Secret' }
const SNAPSHOT = { apiVersion: API, kind: 'PlacementSnapshot' }
const app = { apiVersion: API, kind: 'Placement', metadata: { name: 'app' } }
const secondPart = { ...SNAPSHOT, metadata: { name: 'app-resource-snapshot-0-1' } }
const config = (name, data = {}) => ({ ...CONFIG_MAP, metadata: { name }, data })

function placeTwoParts() {
  const fleet = simulate({ clusters: ['hub', 'eu'] })
  fleet.apply(Array.from({ length: 51 }, (_, i) => config(`c${i}`, { k: 'v' })))
  fleet.apply({ ...SECRET, metadata: { name: 'login' }, stringData: { password: 'open sesame' } })
  fleet.apply({ ...app, spec: { resourceSelectors: [CONFIG_MAP, SECRET], revisionHistoryLimit: 0 } })
  fleet.expect({ ...app, status: { conditions: [{ type: 'Synced', status: 'True' }] } })
  return fleet
}

const copies = (fleet) => [CONFIG_MAP, SECRET].flatMap((kind) => fleet.list(kind, { cluster: 'eu' }))
const snapshotted = (fleet) => fleet.get(app).status.conditions.find(({ type }) => type === 'Snapshotted')
const snapshotSecrets = (fleet) =>
  fleet.list(SECRET).filter(({ type }) => type === 'fleetwright.dev/snapshot')

function replace(fleet, object, change) {
  fleet.delete(object)
  fleet.apply({ ...object, ...change })
}

test.each([
  ['a missing part', 'PartMissing', secondPart.metadata.name, (fleet) => fleet.delete(secondPart)],
  ['a missing Secret', 'PartMissing', 'Secret', (fleet) => fleet.delete(snapshotSecrets(fleet))],
  [
    'a part that has lost its resources',
    'PartCorrupt',
    'hash',
    (fleet) => {
      const part = fleet.get(secondPart)
      replace(fleet, part, { spec: { ...part.spec, resources: [] } })
    },
  ],
  [
    'a garbled Secret',
    'PartCorrupt',
    'Secret',
    (fleet) => replace(fleet, snapshotSecrets(fleet)[0], { data: { resources: btoa('[{"open sesame') } }),
  ],
])('%s shows in status and deletes nothing, until the next revision', (_, reason, words, damage) => {
  const fleet = placeTwoParts()
  const before = copies(fleet)
  expect(before.length).toBeGreaterThanOrEqual(52)
  damage(fleet)
  const failed = { ...app, status: { conditions: [{ type: 'Snapshotted', status: 'False', reason }] } }
  fleet.expect(failed)
  fleet.crash('now')
  fleet.expectQuiet('10m')
  expect(snapshotted(fleet).message).toContain(words)
  expect(JSON.stringify([fleet.get(app), fleet.logs()])).not.toContain('sesame')
  expect(copies(fleet)).toEqual(before)

  fleet.apply(config('c0', { k: 'w' }))
  fleet.expect(config('c0', { k: 'w' }), { cluster: 'eu' })
  expect(snapshotted(fleet).status).toBe('True')
})

test('an oversized resource is named in status, and the members keep what they have', () => {
  const fleet = placeTwoParts()
  const before = copies(fleet)
  // Within a ConfigMap's 1 MiB, but a third larger as base64.
  const huge = { ...config('huge'), binaryData: { blob: btoa('x'.repeat(1_000_000)) } }
  fleet.apply(huge)
  fleet.expectQuiet('10m')
  expect(snapshotted(fleet)).toMatchObject({ status: 'False', reason: 'ResourceTooLarge' })
  expect(snapshotted(fleet).message).toContain('ConfigMap default/huge')
  expect(copies(fleet)).toEqual(before)

  fleet.delete(huge)
  fleet.expect({ ...app, status: { revision: 0, conditions: [{ type: 'Snapshotted', status: 'True' }] } })
})
