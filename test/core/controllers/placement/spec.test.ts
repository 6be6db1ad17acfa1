import { expect, test } from 'vitest'
import { hashResources } from '../../../../core/index.js'
import { config, CONFIG_MAP, named, placement, SNAPSHOT, world } from './world.js'

const eu = { cluster: 'eu' }
const regions = ['hub', { name: 'eu', labels: { region: 'eu' } }, 'us']
const inEurope = { matchLabels: { region: 'eu' } }
const override = (path: string, value: unknown) => ({
  overrides: [
    {
      clusterSelector: inEurope,
      target: { ...CONFIG_MAP, name: 'a' },
      patch: [{ op: 'replace', path, value }],
    },
  ],
})

test('an override reaches its members and follows their labels', () => {
  const { fleet } = world(regions)
  fleet.apply([config('a'), config('b'), placement(override('/data/k', 'eu'))])
  fleet.expect([config('a', { k: 'eu' }), config('b')], eu)
  fleet.expect(config('a'), { cluster: 'us' })
  fleet.relabel({}, eu)
  fleet.expect(config('a'), eu)
})

test.each([
  ['/metadata/namespace', 'kube-system'],
  ['/metadata/name', 'other'],
  ['/kind', 'Secret'],
  ['/metadata/labels', 'text'],
  ['/no/such/path', 'x'],
])('an override of %s fails for that object alone, and its copy stays', (path, value) => {
  const { fleet, synced, status } = world(regions)
  fleet.apply([config('a'), placement()])
  synced()
  const before = fleet.get(config('a'), eu)
  fleet.apply([config('b'), placement(override(path, value))])
  synced('False')
  fleet.expect(config('b'), eu)
  expect(status().clusters).toMatchObject([
    { state: 'Failed', reason: 'OverrideFailed' },
    { state: 'Synced' },
  ])
  expect(fleet.get(config('a'), eu)).toEqual(before)
})

test('a pinned revision is rolled back to, keeps what the hub has lost, and is not pruned', () => {
  const { fleet, synced, held } = world()
  fleet.apply([config('a', { k: '0' }), config('b'), placement({ revisionHistoryLimit: 1 })])
  synced()
  fleet.apply(config('a', { k: '1' }))
  fleet.expect(config('a', { k: '1' }), eu)
  fleet.apply(placement({ revisionHistoryLimit: 1, revision: 0 }))
  fleet.delete(config('b'))
  for (const k of ['2', '3', '4']) {
    fleet.apply(config('a', { k }))
    fleet.wait('5s')
  }
  fleet.expect([config('a', { k: '0' }), config('b')], eu)
  expect(fleet.list(SNAPSHOT)).toHaveLength(3)
  fleet.apply(placement({ revisionHistoryLimit: 1 }))
  fleet.expect(config('a', { k: '4' }), eu)
  expect([held(), fleet.list(SNAPSHOT).length]).toEqual([['a'], 2])
})

test('the revision that an offline member runs is not pruned', () => {
  const { fleet, synced } = world()
  fleet.apply([config('a'), placement({ revisionHistoryLimit: 0 })])
  synced()
  fleet.partition('eu')
  fleet.apply(config('a', { k: 'new' }))
  synced('False')
  fleet.expect(named(SNAPSHOT, 'p-resource-snapshot-0'))
  fleet.heal('eu')
  fleet.expectAbsent(named(SNAPSHOT, 'p-resource-snapshot-0'))
})

test.each([
  ['an unknown kind', { resourceSelectors: [{ apiVersion: 'example.com/v1', kind: 'Nope' }] }, 'Snapshotted'],
  [
    'a bad resource selector',
    { resourceSelectors: [{ ...CONFIG_MAP, labelSelector: { matchLabels: { '!': '' } } }] },
    'Snapshotted',
  ],
  ['another namespace', { resourceSelectors: [{ ...CONFIG_MAP, namespace: 'kube-system' }] }, 'Snapshotted'],
  ['a missing revision', { revision: 9 }, 'Snapshotted'],
  [
    'a bad cluster selector',
    { clusterSelector: { matchExpressions: [{ key: 'a', operator: 'In' }] } },
    'Scheduled',
  ],
])('%s shows in the status, withdraws nothing, and blocks no deletion', (_, spec, type) => {
  const { fleet, synced, held, condition } = world()
  fleet.apply([config('a'), placement()])
  synced()
  fleet.apply(placement(spec))
  fleet.expectQuiet('1m')
  expect([condition(type)?.status, condition('Synced')?.status, held()]).toEqual(['False', 'Unknown', ['a']])
  fleet.delete(placement())
  fleet.expectAbsent(placement())
  expect(held()).toEqual([])
})

test('the status of 1,000 failing members with long names can be stored', () => {
  const members = Array.from({ length: 1000 }, (_, index) => `${'m'.repeat(59)}${index}`)
  const { fleet, synced, status } = world(['hub', ...members])
  const overrides = [{ target: CONFIG_MAP, patch: [{ op: 'remove', path: `/${'<'.repeat(5000)}` }] }]
  fleet.apply([config('a'), placement({ overrides })])
  synced('False')
  expect(status().clusters?.filter(({ state }) => state === 'Failed')).toHaveLength(1000)
  expect(JSON.stringify(status()).replaceAll('<', '\\u003c').length).toBeLessThan(2 ** 20)
})

test.each([
  ['a cluster-scoped object', 'rbac.authorization.k8s.io/v1', 'ClusterRole', undefined],
  [
    'a cluster-scoped object that claims its namespace',
    'rbac.authorization.k8s.io/v1',
    'ClusterRole',
    'default',
  ],
  ['an object in another namespace', 'v1', 'ConfigMap', 'kube-system'],
])('a forged snapshot does not let a Placement write %s', (_, apiVersion, kind, namespace) => {
  const { fleet, synced, condition } = world()
  fleet.apply([config('a'), placement()])
  synced()
  const object = { apiVersion, kind, metadata: { name: 'forged', ...(namespace && { namespace }) } }
  const part = fleet.list(SNAPSHOT)[0]!
  const { hash } = part.spec as { hash: string }
  const resources = [object]
  const forged = JSON.parse(
    JSON.stringify(part).replaceAll(hash.slice(0, 32), hashResources(resources).slice(0, 32)),
  )
  fleet.apply(config('a', { k: 'new' }))
  fleet.expect(config('a', { k: 'new' }), eu)
  fleet.delete(part)
  fleet.apply({ ...forged, spec: { ...forged.spec, hash: hashResources(resources), resources } })
  fleet.apply(placement({ revision: 0, whenExists: 'Adopt' }))
  fleet.wait('1m')
  expect(fleet.get(object, eu)).toBeUndefined()
  expect(condition('Synced')?.message).toMatch(/cluster-scoped|namespace/)
})
