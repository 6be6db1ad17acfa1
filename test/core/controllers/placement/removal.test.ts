import { expect, test } from 'vitest'
import { config, CONFIG_MAP, named, placement, SNAPSHOT, world } from './world.js'

const eu = { cluster: 'eu' }
const ACCOUNT = { apiVersion: 'v1', kind: 'ServiceAccount' }

function placed(spec = {}) {
  const started = world([
    'hub',
    { name: 'eu', labels: { env: 'prod' } },
    { name: 'us', labels: { env: 'prod' } },
  ])
  started.fleet.apply([config('a'), named(ACCOUNT, 'robot'), placement(spec)])
  started.synced()
  return started
}

test('a kind that is dropped while a member is offline is removed on its return', () => {
  const { fleet, status, synced } = placed({ resourceSelectors: [CONFIG_MAP, ACCOUNT] })
  fleet.partition('eu')
  fleet.apply(placement())
  fleet.expectAbsent(named(ACCOUNT, 'robot'), { cluster: 'us' })
  fleet.crash('now')
  fleet.heal('eu')
  fleet.expectAbsent(named(ACCOUNT, 'robot'), eu)
  synced()
  expect(status().kinds).toEqual([CONFIG_MAP])
})

test('a member that is deselected while offline is pending until it has been emptied', () => {
  const { fleet, status, synced, held } = placed({
    clusterSelector: { matchLabels: { env: 'prod' } },
  })
  fleet.partition('eu')
  fleet.relabel({}, eu)
  fleet.expectQuiet('1m')
  synced()
  expect(status().clusters).toMatchObject([{ name: 'eu', state: 'Pending' }, { state: 'Synced' }])
  fleet.heal('eu')
  fleet.wait('35s')
  expect([held(), status().clusters?.map(({ name }) => name)]).toEqual([[], ['us']])
})

test('deletion waits for an offline member, without its snapshots, until Orphan abandons it', () => {
  const { fleet, status, held } = placed()
  fleet.partition('eu')
  fleet.delete([placement(), named(SNAPSHOT, 'p-resource-snapshot-0')])
  fleet.wait('10m')
  expect([held('us'), status().clusters]).toMatchObject([[], [{ name: 'eu', state: 'Pending' }]])
  fleet.patch(placement({ whenDeleted: 'Orphan' }))
  fleet.expectAbsent(placement())
  expect(held()).toEqual(['a'])
})

test('deletion does not wait for a member that was never reached', () => {
  const { fleet, synced } = world()
  fleet.partition('eu')
  fleet.apply([config('a'), placement()])
  synced('False')
  fleet.delete(placement())
  fleet.expectAbsent(placement())
})

test("deletion waits for a copy's own finalizer, and names it", () => {
  const { fleet, status } = placed()
  fleet.patch(config('a', {}, { finalizers: ['example.com/hold'] }), eu)
  fleet.delete(placement())
  fleet.expectQuiet('1m')
  expect(status().clusters).toMatchObject([
    { state: 'Pending', message: expect.stringContaining('example.com/hold') },
  ])
  fleet.patch(config('a', {}, { finalizers: null }), eu)
  fleet.expectAbsent(placement())
})

test('Orphan re-creates no missing copy, and a new placement of the name leaves the orphans alone', () => {
  const { fleet, held } = placed({ whenDeleted: 'Orphan' })
  fleet.delete(config('a'), { cluster: 'us' })
  fleet.delete(placement())
  fleet.expectAbsent(placement())
  expect([held(), held('us')]).toEqual([['a'], []])
  fleet.apply([config('b'), placement({ resourceSelectors: [{ ...CONFIG_MAP, name: 'b' }] })])
  fleet.expect([config('a'), config('b')], eu)
})

test('a member that leaves keeps its copies and blocks no deletion', () => {
  const { fleet, held } = placed()
  fleet.leave('eu')
  fleet.delete(placement())
  fleet.expectAbsent(placement())
  expect([held(), held('us')]).toEqual([['a'], []])
})
