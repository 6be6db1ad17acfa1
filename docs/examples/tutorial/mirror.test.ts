import { simulate } from 'fleetwright/sim'
import { it } from 'vitest'
import { controllers } from './mirror.js'

const metadata = { name: 'flags', labels: { share: 'yes' } }
const flags = { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { dark: 'on' } }

it('copies a shared ConfigMap, and removes the copy with it', () => {
  const fleet = simulate({ clusters: ['hub', 'eu'], controllers })
  fleet.apply(flags)
  fleet.expect(flags, { cluster: 'eu' })
  fleet.delete(flags)
  fleet.expectAbsent(flags, { cluster: 'eu' })
})
