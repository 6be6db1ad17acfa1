import { expect, test } from 'vitest'
import { simulate } from '../../../../sim/index.js'

const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' } }
const flags = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'flags' } }
const placement = {
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind: 'Placement',
  metadata: { name: 'both' },
  spec: { resourceSelectors: [secret, flags].map(({ apiVersion, kind }) => ({ apiVersion, kind })) },
}
const eu = { cluster: 'eu' }

test('a throttled write waits as long as it is told to, and holds up no other of its placement', () => {
  const fleet = simulate({ clusters: ['hub', 'eu'] })
  fleet.failRequests({ verb: 'patch', kind: 'Secret', status: 429, retryAfter: '30s', times: 1 }, eu)
  fleet.apply([secret, flags, placement])
  fleet.wait('2s')
  fleet.patch({ ...flags, data: { colour: 'red' } })
  fleet.wait('2s')
  expect(fleet.get(flags, eu)).toMatchObject({ data: { colour: 'red' } })
  fleet.wait('25s')
  expect(fleet.get(secret, eu)).toBeUndefined()
  fleet.wait('5s')
  expect(fleet.get(secret, eu)).toBeDefined()
})
