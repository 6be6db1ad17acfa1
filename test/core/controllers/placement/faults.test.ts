import { expect, test } from 'vitest'
import { config, CONFIG_MAP, named, placement, SNAPSHOT, world } from './world.js'

const eu = { cluster: 'eu' }
const SECRET = { apiVersion: 'v1', kind: 'Secret' }
const secret = { ...named(SECRET, 's'), stringData: { word: 'hunter2' } }
const both = placement({ resourceSelectors: [CONFIG_MAP, SECRET] })

test('a crash after any write of a rollout, an edit and a deletion changes no outcome', () => {
  for (let writes = 1, crashed = true; crashed; writes++) {
    const { fleet, synced, held } = world(['hub', 'eu', 'us'], writes)
    fleet.crash({ afterWrites: writes })
    fleet.apply([config('a'), config('b'), secret, both])
    synced()
    fleet.apply([config('a', { k: 'new' }), placement()])
    fleet.delete(config('b'))
    fleet.wait('30s')
    for (const cluster of ['eu', 'us']) {
      expect([
        fleet.get(config('a'), { cluster })?.data,
        held(cluster),
        fleet.list(SECRET, { cluster }),
      ]).toEqual([{ k: 'new' }, ['a'], []])
    }
    fleet.delete(placement())
    fleet.expectAbsent(placement())
    expect([held('eu'), held('us')]).toEqual([[], []])
    crashed = fleet.unfiredFaults().length === 0
    if (!crashed) expect(writes).toBeGreaterThan(20)
  }
})

test('a placement that is deleted right after any crash of its rollout leaves nothing', () => {
  for (let writes = 1; writes <= 8; writes++) {
    const { fleet, held } = world(['hub', 'eu', 'us'], writes)
    fleet.crash({ afterWrites: writes })
    fleet.apply([config('a'), secret, both])
    while (fleet.unfiredFaults().length > 0) fleet.wait('1ms')
    fleet.delete(placement())
    fleet.expectAbsent(placement())
    fleet.wait('30s')
    expect([held('eu'), held('us'), fleet.list(SECRET, eu)]).toEqual([[], [], []])
  }
})

test('caches that go back in time after a restart cause no write', () => {
  const { fleet, synced, writes } = world()
  fleet.apply([config('a'), placement()])
  synced()
  fleet.wait('1m')
  fleet.apply([config('a', { k: 'new' }), config('b')])
  fleet.expect([config('a', { k: 'new' }), config('b')], eu)
  fleet.staleReads('30s')
  fleet.staleReads('30s', eu)
  fleet.crash('now')
  writes.length = 0
  fleet.patch(placement({}, 'p', { labels: { poke: 'yes' } }))
  fleet.wait('1m')
  expect(writes).toEqual([])
})

test('nothing is deleted while the hub cannot confirm it', () => {
  const { fleet, faults, synced, held } = world()
  fleet.apply([config('a'), config('b'), placement()])
  synced()
  faults.refuse = ({ verb, kind }, cluster, live) =>
    cluster === 'hub' && live && verb === 'list' && kind === 'ConfigMap' && 500
  fleet.delete(config('a'))
  fleet.wait('5m')
  expect(held()).toEqual(['a', 'b'])
  faults.refuse = undefined
  fleet.expectAbsent(config('a'), eu)
})

test('a refused write holds up nothing, backs off, hides a Secret, and stays False until it lands', () => {
  const { fleet, faults, synced, held, writes, status, condition } = world()
  faults.refuse = ({ verb, kind }, cluster) =>
    cluster === 'eu' && verb === 'patch' && kind === 'Secret' && 422
  fleet.apply([config('a'), secret, both])
  synced('False')
  const since = condition('Synced')
  writes.length = 0
  fleet.wait('2m')
  expect(held()).toEqual(['a'])
  expect(writes).toEqual(Array(6).fill('eu: apply Secret default/s'))
  expect(status().clusters).toMatchObject([{ state: 'Failed', reason: 'WriteRefused' }])
  expect(JSON.stringify([status(), fleet.list(SNAPSHOT), fleet.logs()])).not.toMatch(/hunter2|aHVudGVyMg/)
  fleet.apply(config('b'))
  fleet.expect(config('b'), eu)
  expect(condition('Synced')).toEqual(since)
  faults.refuse = undefined
  synced()
})

test('a server error is progress at first and a failure if it lasts, which a restart does not undo', () => {
  const { fleet, faults, condition, status } = world()
  faults.refuse = ({ verb }, cluster) => cluster === 'eu' && verb === 'patch' && 500
  fleet.apply([config('a'), placement()])
  fleet.wait('2s')
  expect(condition('Synced')?.status).toBe('Unknown')
  fleet.wait('1m')
  expect(condition('Synced')?.status).toBe('False')
  const before = status()
  fleet.crash('now')
  for (let second = 0; second < 90; second++) {
    fleet.wait('1s')
    expect(status()).toEqual(before)
  }
})

test('a member that refuses its only copy causes no further status writes', () => {
  const { fleet, faults, synced, writes } = world()
  faults.refuse = ({ verb }, cluster) => cluster === 'eu' && verb === 'patch' && 403
  fleet.apply([config('a'), placement()])
  synced('False')
  writes.length = 0
  fleet.wait('10s')
  expect(writes).toEqual(Array(3).fill('eu: apply ConfigMap default/a'))
})

test('a copy that still differs after our own write is not written again and again', () => {
  const { fleet, synced, writes } = world()
  fleet.mutate({ kind: 'ConfigMap', patch: { data: null } }, eu)
  fleet.apply([config('a'), placement()])
  synced()
  fleet.expectQuiet('5m')
  expect(writes.filter((x) => x.startsWith('eu'))).toHaveLength(1)
})

test('a webhook that changes our digest causes no write when others change the copy, or after an outage', () => {
  const { fleet, synced, writes } = world()
  const annotations = { 'fleetwright.dev/placed-digest': 'other' }
  fleet.mutate({ kind: 'ConfigMap', patch: { metadata: { annotations } } }, eu)
  fleet.apply([config('a'), placement()])
  synced()
  for (const beat of ['1', '2', '3']) {
    fleet.patch(config('a', {}, { annotations: { beat } }), eu)
    fleet.wait('1s')
  }
  fleet.partition('eu')
  synced('False')
  fleet.heal('eu')
  synced()
  expect(writes.filter((x) => x.startsWith('eu'))).toHaveLength(1)
  fleet.patch(config('a', { k: 'edited' }), eu)
  fleet.expect(config('a'), eu)
})
