import { apply, type Controller, get } from 'fleetwright'
import { simulate } from 'fleetwright/sim'
import { test } from 'vitest'

const flags = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'flags', namespace: 'default' } }
const mirror: Controller = {
  name: 'mirror',
  watches: [{ apiVersion: 'v1', kind: 'ConfigMap' }],
  *reconcile() {
    const source = yield* get(flags)
    if (source) yield* apply({ ...flags, data: source.data }, { cluster: 'eu' })
  },
}

test('flags reach eu', () => {
  const fleet = simulate({ clusters: ['hub', 'eu'], controllers: [mirror] })
  fleet.apply({ ...flags, data: { dark: 'on' } })
  fleet.expect({ ...flags, data: { dark: 'on' } }, { cluster: 'eu' })
})
