import { createPlacementController } from 'fleetwright'
import { simulate } from 'fleetwright/sim'
import { expect, it } from 'vitest'
import { controllers, oneMember } from './one-member.js'

const backup = { apiVersion: 'batch/v1', kind: 'CronJob', metadata: { name: 'backup' } }
const placement = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'Placement', metadata: { name: 'backup' } }
const pod = { restartPolicy: 'Never', containers: [{ name: 'backup', image: 'backup:1' }] }
const manifests = [
  { ...backup, spec: { schedule: '@daily', jobTemplate: { spec: { template: { spec: pod } } } } },
  { ...placement, spec: { resourceSelectors: [{ apiVersion: 'batch/v1', kind: 'CronJob' }] } },
]
const clusters = ['hub', 'eu', 'us']

it('moves a CronJob off a lost member, and withdraws it there on its return', () => {
  const fleet = simulate({ clusters, controllers })
  fleet.apply(manifests)
  fleet.expect(backup, { cluster: 'eu' })
  fleet.expectAbsent(backup, { cluster: 'us' })
  fleet.partition('eu')
  fleet.expect(backup, { cluster: 'us', within: '6m' })
  fleet.heal('eu')
  fleet.expectAbsent(backup, { cluster: 'eu' })
  fleet.crash('now')
  fleet.expectQuiet('10m')
})

it.each(['schedule', 'shape'] as const)('shows an error in %s, and withdraws nothing', (method) => {
  const fragile = {
    ...oneMember,
    [method]: (first, ...rest) => {
      if ((first.object ?? first).spec.suspend) throw new Error('cannot suspend')
      return oneMember[method](first, ...rest)
    },
  }
  const fleet = simulate({ clusters, controllers: [createPlacementController({ adapters: [fragile] })] })
  fleet.apply(manifests)
  fleet.expect(backup, { cluster: 'eu' })
  fleet.patch({ ...backup, spec: { suspend: true } })
  const message = 'CronJob default/backup: cannot suspend'
  fleet.expect({ ...placement, status: { conditions: [{ type: 'Scheduled', status: 'False', message }] } })
  fleet.expectQuiet('10m')
  fleet.expect({ ...backup, spec: { suspend: false } }, { cluster: 'eu' })
  fleet.expectAbsent(backup, { cluster: 'us' })
})

it.each([
  ['an async schedule', { schedule: async () => ({ member: 'eu' }) }, 'the schedule is not JSON'],
  ['a function as the schedule', { schedule: () => () => 'eu' }, 'the schedule is not JSON'],
  [
    'another name',
    { shape: (x) => ({ ...x, metadata: { ...x.metadata, name: 'other' } }) },
    'shape is refused',
  ],
])('writes no copy for an adapter that gives %s', (_, flaw, cause) => {
  const adapters = [{ ...oneMember, ...flaw }]
  const fleet = simulate({ clusters, controllers: [createPlacementController({ adapters })] })
  fleet.apply(manifests)
  fleet.expect({ ...placement, status: { conditions: [{ type: 'Scheduled', status: 'False' }] } })
  expect(JSON.stringify(fleet.get(placement).status.conditions)).toContain(cause)
  fleet.settle()
  expect(fleet.list({ apiVersion: 'batch/v1', kind: 'CronJob' }, { cluster: 'eu' })).toEqual([])
})

it('refuses an adapter that lacks a function', () => {
  const adapters = [{ ...oneMember, shape: undefined }]
  expect(() => createPlacementController({ adapters })).toThrow('createPlacementController: adapters[0]')
})
