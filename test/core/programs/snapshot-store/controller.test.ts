import { expect, test } from 'vitest'
import { apply, get } from '../../../../core/programs/client.js'
import { snapshotIfOutdated } from '../../../../core/programs/snapshot-store/write.js'
import { readRevision } from '../../../../core/programs/snapshot-store/read.js'
import { pruneRevisions } from '../../../../core/programs/snapshot-store/prune.js'
import { selectResources } from '../../../../core/programs/snapshot-store/select.js'
import { simulate } from '../../../../sim/index.js'
import { configMap, secret } from '../../snapshots/resources.js'

const ACCOUNT = { apiVersion: 'v1', kind: 'ServiceAccount' }
const SECRET = { apiVersion: 'v1', kind: 'Secret' }
const SNAPSHOT = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'PlacementSnapshot' }
const account = { ...ACCOUNT, metadata: { name: 'backup', namespace: 'shop' } }

/** Keeps revisions of the Secrets beside an account, and reports on the latest in a ConfigMap. */
const backup = {
  name: 'backup',
  watches: [ACCOUNT],
  *reconcile(target) {
    const owner = yield* get(target)
    if (owner?.metadata.name !== 'backup') return
    const selected = yield* selectResources([SECRET], { namespace: target.namespace })
    const { index } = (yield* snapshotIfOutdated(owner, selected.right)).right
    yield* pruneRevisions(owner, { limit: 1 })
    const revision = yield* readRevision(owner, index)
    yield* apply(configMap('report', revision.left?._tag ?? `${revision.right.resources.length} in ${index}`))
  },
}

function start() {
  const fleet = simulate({ controllers: [backup] })
  fleet.apply([{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }, account])
  fleet.expect(configMap('report', '0 in 0'))
  fleet.apply(secret('password', 'a'))
  fleet.expect(configMap('report', '1 in 1'))
  return fleet
}

test("a controller's revisions follow its selection, and are collected with their owner", () => {
  const fleet = start()
  fleet.apply(secret('password', 'b'))
  fleet.expect(configMap('report', '1 in 2'))
  fleet.expectQuiet('10m')
  expect(fleet.list(SNAPSHOT).map(({ spec }) => spec.index)).toEqual([1, 2])

  fleet.delete(account)
  fleet.expectCount({ ...SNAPSHOT, count: 0 }, { namespace: 'shop' })
  fleet.expectCount({ ...SECRET, count: 1 }, { namespace: 'shop' })
})

test('the controller hears of a damaged revision', () => {
  const fleet = start()
  fleet.delete(fleet.list(SECRET).filter(({ type }) => type === 'fleetwright.dev/snapshot'))
  fleet.expect(configMap('report', 'PartMissing'))
})
