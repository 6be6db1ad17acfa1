import { describe, expect, test } from 'vitest'
import { clusterPlacement, config, CONFIG_MAP, placement, world } from './world.js'

const eu = { cluster: 'eu' }
const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace' }
const ofTeam = (team) => ({
  resourceSelectors: [{ ...CONFIG_MAP, labelSelector: { matchLabels: { team } } }],
})
const inTeam = (team) => config('a', { k: 'v' }, { labels: { team } })
const ownerOf = (object) => object?.metadata.annotations?.['fleetwright.dev/placed-by']

function placedBy(first, seed = 1) {
  const started = world(['hub', 'eu'], seed)
  started.fleet.apply([inTeam('x'), first])
  started.synced('True', first)
  const { uid } = started.fleet.get(config('a'), eu).metadata
  const expectOwner = (name) => {
    started.fleet.wait('1m')
    const copy = started.fleet.get(config('a'), eu)
    expect([copy?.metadata.uid, ownerOf(copy)]).toEqual([uid, name])
  }
  return { ...started, expectOwner }
}

describe.each([1, 2, 3])('on seed %i', (seed) => {
  test.each(['Delete', 'Orphan'])(
    'a rename under %s keeps the copy, though the hub watch is late',
    (whenDeleted) => {
      const { fleet, expectOwner } = placedBy(placement({ whenDeleted }), seed)
      fleet.lagWatch('5s')
      fleet.delete(placement())
      fleet.apply(placement({}, 'q'))
      expectOwner('Placement/default/q')
      fleet.expectAbsent(placement())
      fleet.expectEvents({ regarding: { kind: 'ConfigMap', name: 'a' }, reason: 'HandedOver', count: 1 }, eu)
    },
  )

  test('an object that moves to another placement by its label keeps its copy', () => {
    const { fleet, synced, expectOwner } = placedBy(placement(ofTeam('x')), seed)
    fleet.apply(placement(ofTeam('y'), 'q'))
    fleet.settle()
    fleet.apply(inTeam('y'))
    expectOwner('Placement/default/q')
    for (const name of ['p', 'q']) synced('True', placement({}, name))
    fleet.expectEvents({ regarding: { kind: 'Placement', name: 'q' }, type: 'Warning', count: 0 })
  })

  test('of placements made in one second, the first by name gets the object on every member', () => {
    const { fleet } = world(['hub', 'eu', 'us'], seed)
    fleet.apply([config('a'), ...['z', 'm', 'b'].map((name) => placement({}, name))])
    fleet.wait('30s')
    for (const cluster of ['eu', 'us'])
      expect(ownerOf(fleet.get(config('a'), { cluster }))).toBe('Placement/default/b')
  })
})

test.each([1, 2, 3, 4, 5, 6])(
  'a hand-over to a ClusterPlacement survives a crash after write %i',
  (afterWrites) => {
    const { fleet, expectOwner } = placedBy(placement())
    fleet.crash({ afterWrites })
    fleet.apply(clusterPlacement([{ ...CONFIG_MAP, name: 'a' }]))
    fleet.delete(placement())
    expectOwner('ClusterPlacement/p')
  },
)

test('of two heirs, the older gets the copy', () => {
  const { fleet, expectOwner } = placedBy(placement())
  for (const name of ['z', 'b']) {
    fleet.wait('2s')
    fleet.apply(placement({}, name))
  }
  fleet.wait('2s')
  fleet.delete(placement())
  expectOwner('Placement/default/z')
})

test('a copy stays while its heir cannot write, and the status names the heir', () => {
  const { fleet, faults, status, expectOwner } = placedBy(placement())
  faults.refuse = (request, cluster) => cluster === 'eu' && request.verb === 'patch' && 403
  fleet.apply(placement({}, 'q'))
  fleet.delete(placement())
  expectOwner('Placement/default/p')
  expect(status().clusters).toMatchObject([
    { state: 'Pending', reason: 'HandingOver', message: expect.stringContaining('Placement default/q') },
  ])
})

test('a copy stays while the other placements cannot be listed', () => {
  const { fleet, faults, expectOwner } = placedBy(placement())
  faults.refuse = ({ verb, kind }) => verb === 'list' && kind === 'ClusterPlacement' && 500
  fleet.delete(placement())
  expectOwner('Placement/default/p')
  faults.refuse = undefined
  fleet.expectAbsent(config('a'), eu)
})

test('a placement that does not select the member is no heir', () => {
  const { fleet } = placedBy(placement())
  fleet.apply(placement({ clusterSelector: { matchLabels: { none: 'such' } } }, 'q'))
  fleet.delete(placement())
  fleet.expectAbsent(config('a'), eu)
})

test('a placement that is pinned to a revision with the object is an heir', () => {
  const { fleet, expectOwner } = placedBy(placement())
  fleet.apply(placement({ revision: 0 }, 'q'))
  fleet.wait('5s')
  fleet.delete(config('a'))
  expectOwner('Placement/default/q')
})

test.each(['Delete', 'Orphan'])(
  'a shared Namespace is looked after when its first owner goes by %s',
  (whenDeleted) => {
    const { fleet, synced } = world()
    const shop = (tier) => ({ ...NAMESPACE, metadata: { name: 'shop', labels: { tier } } })
    const [p, q] = ['p', 'q'].map((name) =>
      clusterPlacement([{ ...NAMESPACE, name: 'shop' }], { whenDeleted }, name),
    )
    fleet.apply([shop('one'), p, q])
    synced('True', q)
    fleet.expectQuiet('2m')
    fleet.delete(p)
    fleet.expectAbsent(p)
    fleet.patch(shop('edited'), eu)
    fleet.expect(shop('one'), eu)
    expect(ownerOf(fleet.get(shop('one'), eu))).toBe('ClusterPlacement/q')
    fleet.expectEvents({ regarding: { kind: 'ClusterPlacement', name: 'q' }, type: 'Warning', count: 0 })
  },
)
