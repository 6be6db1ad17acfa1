import { expect, test } from 'vitest'
import { placementCrds } from '../../../../core/index.js'
import { clusterPlacement, config, CONFIG_MAP, named, placement, world } from './world.js'

const eu = { cluster: 'eu' }
const HOME = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'fleetwright-system' } }
const secret = { ...named({ apiVersion: 'v1', kind: 'Secret' }, 's'), stringData: { k: 'v' } }
const inHome = config('h', { k: 'v' }, { namespace: 'fleetwright-system' })
const objects = [config('a'), secret, inHome]
const placements = [
  placement(),
  clusterPlacement([{ apiVersion: 'v1', kind: 'Secret', name: 's' }]),
  placement({}, 'home', { namespace: 'fleetwright-system' }),
]

function installed(seed = 1) {
  const started = world(['hub', 'eu'], seed)
  const { fleet } = started
  fleet.apply([HOME, ...objects, ...placements])
  for (const each of placements) started.synced('True', each)
  const uids = (of = objects) => of.map((object) => fleet.get(object, eu)?.metadata.uid)
  return { ...started, uids }
}

const orders = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((x) => orders(items.filter((y) => y !== x)).map((rest) => [x, ...rest]))

test.each(orders([0, 1, 2, 3]).map((order) => [order]))(
  'removing the CRDs in the order %j deletes no copy',
  (order) => {
    const { fleet, uids } = installed()
    const before = uids()
    for (const index of order.toSpliced(order[0], 0, 4)) {
      fleet.delete(placementCrds[index])
      fleet.wait('3s')
    }
    fleet.expectAbsent(placementCrds)
    expect(uids()).toEqual(before)
    expect(fleet.list(CONFIG_MAP, { ...eu, labelSelector: 'fleetwright.dev/placed-by' })).toEqual([])
  },
)

test.each([1, 2, 3, 4, 5])(
  'after an uninstall with a crash at write %i, a reinstall takes the same copies back',
  (afterWrites) => {
    const { fleet, synced, uids } = installed(afterWrites)
    const before = uids()
    fleet.crash({ afterWrites })
    fleet.delete([HOME, ...placementCrds])
    fleet.expectAbsent([HOME, ...placementCrds])
    fleet.apply([HOME, ...placementCrds])
    fleet.apply([inHome, ...placements])
    for (const each of placements) synced('True', each)
    expect(uids()).toEqual(before)
    fleet.delete(placements[0])
    fleet.expectAbsent(config('a'), eu)
  },
)

test("deleting Fleetwright's namespace deletes no copy of a placement in it", () => {
  const { fleet, uids } = installed()
  const before = uids()
  fleet.delete(HOME)
  fleet.expectAbsent(HOME)
  expect(uids()).toEqual(before)
})

test('nothing is deleted while the CRD cannot be read', () => {
  const { fleet, faults, uids } = installed()
  const before = uids()
  faults.refuse = ({ kind }) => kind === 'CustomResourceDefinition' && 500
  fleet.delete(placements[0])
  fleet.wait('5m')
  expect(uids()).toEqual(before)
})

test('a placement is deleted as usual by a controller that may not read CRDs', () => {
  const { fleet, faults } = installed()
  faults.refuse = ({ kind }) => kind === 'CustomResourceDefinition' && 403
  fleet.delete(placements[0])
  fleet.expectAbsent(config('a'), { ...eu, within: '10s' })
})

test('an uninstall deletes nothing, and leaves no error behind, when the controller may not read CRDs', () => {
  const { fleet, faults, uids } = installed()
  const before = uids()
  faults.refuse = ({ kind }) => kind === 'CustomResourceDefinition' && 403
  fleet.delete(placementCrds)
  fleet.expectAbsent(placementCrds)
  fleet.wait('5m')
  expect(uids()).toEqual(before)
  expect(fleet.logs().filter(({ message }) => message.includes('could not get Placement'))).toEqual([])
})
