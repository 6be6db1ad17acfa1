import { expect, test } from 'vitest'
import { clusterPlacement, config, CONFIG_MAP, named, placement, world } from './world.js'

const eu = { cluster: 'eu' }

test('a copy costs one write, and a settled fleet none', () => {
  const { fleet, writes, synced } = world(['hub', 'eu', 'us'])
  fleet.apply([config('a'), config('b'), placement()])
  synced()
  expect(writes.filter((x) => !x.startsWith('hub')).sort()).toEqual(
    ['eu', 'us'].flatMap((cluster) =>
      ['a', 'b'].map((name) => `${cluster}: apply ConfigMap default/${name}`),
    ),
  )
  expect(writes.findIndex((x) => x.endsWith('/status'))).toBeLessThan(
    writes.findIndex((x) => !x.startsWith('hub')),
  )
  fleet.expectQuiet('10m')
})

test("an edit is reverted, a dropped field goes, and another manager's stays", () => {
  const { fleet, synced } = world()
  fleet.apply([config('a', { k: 'v', old: '1' }), placement()])
  synced()
  fleet.patch(config('a', { k: 'edited', theirs: '1' }), { ...eu, manager: 'local' })
  fleet.expect(config('a', { k: 'v', theirs: '1' }), eu)
  fleet.apply(config('a', { k: 'v' }))
  fleet.expect(config('a', { k: 'v', theirs: '1', old: null }), eu)
  const { labels, uid } = fleet.get(config('a'), eu)!.metadata
  fleet.patch(config('a', {}, { labels: null }), eu)
  fleet.expect(config('a', {}, { labels, uid }), eu)
  fleet.delete(config('a'), eu)
  fleet.expect(config('a'), eu)
  fleet.expectQuiet('1m')
})

test('a conflict is reported, costs no writes while it lasts, and ends by itself', () => {
  const { fleet, synced, status, held } = world()
  fleet.apply(config('a', { mine: '1' }), { ...eu, manager: 'local' })
  const foreign = fleet.get(config('a'), eu)
  fleet.apply([config('a'), config('b'), placement()])
  synced('False')
  expect(status().clusters).toMatchObject([
    { state: 'Conflict', message: expect.stringContaining('ConfigMap default/a') },
  ])
  expect(held()).toEqual(['a', 'b'])
  fleet.crash('now')
  fleet.expectQuiet('5m')
  expect(fleet.get(config('a'), eu)).toEqual(foreign)
  fleet.delete(config('a'), eu)
  synced()
  fleet.expect(config('a', { k: 'v', mine: null }), eu)
})

test('Adopt takes a foreign object in place', () => {
  const { fleet, synced } = world()
  fleet.apply(config('a', { k: 'theirs' }), { ...eu, manager: 'local' })
  const { uid } = fleet.get(config('a'), eu)!.metadata
  fleet.apply([config('a'), placement({ whenExists: 'Adopt' })])
  synced()
  fleet.expect(config('a', { k: 'v' }, { uid }), eu)
})

test.each([1, 2, 3])(
  'of two placements that would adopt, one keeps the object until it lets go (seed %i)',
  (seed) => {
    const { fleet, synced, condition } = world(undefined, seed)
    const both = ['p', 'q'].map((name) => placement({ whenExists: 'Adopt' }, name))
    fleet.apply([config('a'), ...both])
    fleet.wait('5s')
    fleet.expectQuiet('5m')
    const [winner, loser] = condition('Synced', both[0])?.status === 'True' ? both : both.toReversed()
    expect(condition('Synced', loser)).toMatchObject({
      status: 'False',
      message: expect.stringContaining(`belongs to Placement default/${winner!.metadata.name}`),
    })
    fleet.patch({ ...winner!, spec: { resourceSelectors: [] } })
    synced('True', loser)
    fleet.expect(config('a'), eu)
  },
)

test.each(['update', 'delete'])(
  'a stale cache causes no %s of an object that has changed hands',
  (change) => {
    const { fleet, synced } = world()
    fleet.apply([config('a'), config('b'), placement()])
    synced()
    fleet.lagWatch('30s', eu)
    fleet.patch(config('a', {}, { labels: null, annotations: null }), eu)
    const foreign = fleet.get(config('a'), eu)
    if (change === 'update') fleet.apply(config('a', { k: 'new' }))
    else fleet.delete(config('a'))
    fleet.wait('1m')
    expect(fleet.get(config('a'), eu)).toEqual(foreign)
  },
)

test('a missing namespace is created, can be claimed, and is never deleted', () => {
  const { fleet, synced } = world()
  const shop = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }
  const inner = placement({}, 'p', { namespace: 'shop' })
  fleet.apply([shop, config('a', undefined, { namespace: 'shop' }), inner])
  synced('True', inner)
  const outer = clusterPlacement([{ apiVersion: 'v1', kind: 'Namespace', name: 'shop' }])
  fleet.apply(outer)
  synced('True', outer)
  fleet.delete([outer, shop])
  fleet.expectAbsent([outer, inner, shop])
  fleet.expectAbsent(config('a', undefined, { namespace: 'shop' }), eu)
  fleet.expect({ ...shop, metadata: { name: 'shop', deletionTimestamp: null } }, eu)
})

test('a CRD is placed together with its resources, and outlives them', () => {
  const { fleet, synced } = world()
  const pumps = { apiVersion: 'example.com/v1', kind: 'Pump' }
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } }
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'pumps.example.com' },
  }
  const versions = [{ name: 'v1', served: true, storage: true, schema }]
  fleet.apply({
    ...crd,
    spec: { group: 'example.com', scope: 'Namespaced', names: { kind: 'Pump', plural: 'pumps' }, versions },
  })
  const both = clusterPlacement([
    pumps,
    { apiVersion: crd.apiVersion, kind: crd.kind, name: crd.metadata.name },
  ])
  const pump = { ...named(pumps, 'a'), spec: { rate: 1 } }
  fleet.apply([pump, both])
  synced('True', both)
  fleet.patch({ ...pump, spec: { rate: 2 } }, eu)
  fleet.expect(pump, eu)
  fleet.expectQuiet('1m')
  fleet.delete(both)
  fleet.expectAbsent(both)
  fleet.expectAbsent(pump, eu)
  fleet.expect(crd, eu)
})

test('a child that inherited the marks is neither deleted nor waited for', () => {
  const { fleet, synced, held } = world()
  fleet.apply([config('a'), placement()])
  synced()
  const { labels, annotations } = fleet.get(config('a'), eu)!.metadata
  fleet.apply(named(CONFIG_MAP, 'child', { labels, annotations }), eu)
  fleet.delete(placement())
  fleet.expectAbsent(placement())
  expect(held()).toEqual(['child'])
})
