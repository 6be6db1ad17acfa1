import { Secret, StatefulSet } from 'fleetwright/kinds'
import { simulate } from 'fleetwright/sim'
import { expect, it } from 'vitest'
import { databases } from './controller.js'
import { Database } from './database.js'

const orders = { ...Database, metadata: { name: 'orders' } }
const password = { ...Secret, metadata: { name: 'orders-password' } }
const servers = { ...StatefulSet, metadata: { name: 'orders' } }

function fleetWithOrders() {
  const clusters = [{ name: 'hub', nodes: 2 }]
  const fleet = simulate({ clusters, controllers: [databases], invariants: ['does-not-throw'] })
  fleet.apply({ ...orders, spec: { version: '17', replicas: 2 } })
  fleet.expect({ ...orders, status: { readyReplicas: 2, conditions: [{ type: 'Ready', status: 'True' }] } })
  return fleet
}

it('keeps the password through a crash, and repairs the servers', () => {
  const fleet = fleetWithOrders()
  const data = fleet.get(password)?.data
  expect(fleet.metric('database_passwords_total')).toBe(1)
  fleet.crash('now')
  fleet.delete(servers)
  fleet.expect({ ...servers, spec: { replicas: 2 } })
  expect(fleet.get(password)?.data).toEqual(data)
})

it('leaves nothing behind', () => {
  const fleet = fleetWithOrders()
  fleet.delete(orders)
  fleet.expectAbsent([password, servers])
})
