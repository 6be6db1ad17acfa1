import { simulate } from 'fleetwright/sim'
import { it } from 'vitest'
import { copier } from './copier.js'

const flags = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'flags' }, data: { dark: 'on' } }

it('copies a shared ConfigMap, also to a member that joins later', () => {
  const fleet = simulate({ clusters: ['hub', 'eu'], controllers: [copier] })
  fleet.apply({ ...flags, metadata: { name: 'flags', labels: { share: 'yes' } } })
  fleet.expect(flags, { cluster: 'eu' })
  fleet.wait('1h')
  fleet.join({ name: 'us' })
  fleet.expect(flags, { cluster: 'us' })
  fleet.expectQuiet('10m')
})
