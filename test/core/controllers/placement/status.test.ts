import { expect, test } from 'vitest'
import { placementCrds } from '../../../../core/index.js'
import { autoscaler, limitedWorld, placed, web } from './workloads.js'
import { config, placement, world } from './world.js'

const eu = { cluster: 'eu' }
const revisions = (status) => status().clusters.map(({ revision }) => revision)

test('a member has a revision only while it has some of it', () => {
  const { fleet, status, faults } = world(['hub', 'eu', 'us'])
  fleet.apply(config('a'), eu)
  fleet.apply([config('a'), placement()])
  fleet.settle()
  expect([revisions(status), status().syncedClusters]).toEqual([[undefined, 0], '1/2'])
  fleet.apply(config('b'))
  fleet.settle()
  expect(revisions(status)).toEqual([1, 1])
  faults.refuse = ({ verb }, cluster) => verb === 'patch' && cluster === 'us' && 403
  fleet.delete([config('a'), config('b')], { cluster: 'us' })
  fleet.settle()
  expect([revisions(status), status().syncedClusters]).toEqual([[1, undefined], '0/2'])
})

test.each([
  ['halted', ({ fleet }) => fleet.apply(placement({ revision: 9 }))],
  ['being deleted', ({ fleet }) => (fleet.partition('eu'), fleet.delete(placement()))],
])('a placement that is %s does not go on reporting success', (_, step) => {
  const { fleet, status, condition, synced } = world()
  fleet.apply([config('a'), placement()])
  synced()
  step({ fleet })
  fleet.wait('10s')
  expect([condition('Available')?.status, status().syncedClusters]).toEqual(['Unknown', undefined])
})

test('a revision that a member cannot be asked about is not available', () => {
  const { fleet, faults, condition } = limitedWorld([{ name: 'eu', nodes: 1 }])
  fleet.apply([web(1), placed({})])
  fleet.wait('1m')
  expect(condition('Available')?.status).toBe('True')
  faults.refuse = (_, cluster) => cluster === 'eu' && 403
  fleet.apply(web(1, 'web:2'))
  fleet.wait('1m')
  expect(condition('Available')?.status).toBe('Unknown')
})

test('in a large fleet the condition and its one Warning keep what the entries have no room for', () => {
  const members = Array.from({ length: 200 }, (_, index) => `m${index}`)
  const { fleet, status, condition } = world(['hub', ...members])
  const path = `/${'no such key '.repeat(60)}x`
  const overrides = [{ target: { kind: 'ConfigMap' }, patch: [{ op: 'remove', path }] }]
  fleet.apply([config('a'), placement({ overrides })])
  fleet.settle()
  const { message } = condition('Synced')!
  expect(message).toContain(path)
  expect(message).toMatch(/ConfigMap default\/a: .* on m0; .*199 members more$/)
  expect(status().clusters![0]!.message).toMatch(/^spec.overrides.* ConfigMap default\/a: .*\.\.\.$/)
  fleet.expectEvents({
    regarding: { kind: 'Placement', name: 'p' },
    type: 'Warning',
    note: message,
    count: 1,
  })
})

test('CRDs that prune the count cause no further write, and a refusal is still timed across a restart', () => {
  const { fleet, limits, maxima, status, writes } = limitedWorld()
  const older = JSON.parse(JSON.stringify(placementCrds[0]))
  delete older.spec.versions[0].schema.openAPIV3Schema.properties.status.properties.syncedClusters
  fleet.patch(older)
  limits.eu = -1
  fleet.apply([web(4), autoscaler(2, 8), placed({ mode: 'Divide' })])
  fleet.wait('2m')
  expect(status().syncedClusters).toBeUndefined()
  writes.length = 0
  fleet.crash('now')
  fleet.wait('2m')
  expect(writes.filter((write) => write.startsWith('hub'))).toEqual([])
  fleet.wait('70s')
  expect(maxima()).toEqual([undefined, 8])
})
