import { call, type Controller } from 'fleetwright'
import { simulate } from 'fleetwright/sim'
import { expect, it } from 'vitest'

const disks: Controller = {
  name: 'disks',
  watches: [{ apiVersion: 'v1', kind: 'ConfigMap', labelSelector: 'disk' }],
  *reconcile({ name }) {
    yield* call('ensureDisk', name)
  },
}
const services = () => {
  const made = new Set<unknown>()
  return { made, ensureDisk: (name: unknown) => void made.add(name) }
}

it('makes the disk although the first call fails', () => {
  const fleet = simulate({ controllers: [disks], services, invariants: ['does-not-throw'] })
  fleet.failCalls({ service: 'ensureDisk', times: 1 })
  fleet.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a', labels: { disk: 'yes' } } })
  fleet.settle()
  expect(fleet.services.made).toEqual(new Set(['a']))
})
