import { expect, test } from 'vitest'
import { upgradeFleet } from './upgrade-fleet.js'

const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions'
const metadata = { name: 'web', namespace: 'default' }
const service = {
  apiVersion: 'v1',
  kind: 'Service',
  metadata,
  spec: { type: 'LoadBalancer', ports: [{ port: 80 }] },
}
const claim = {
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata,
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
}
const secret = { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { k: 'v' } }
const placing = (kind, named, ...objects) => ({
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind,
  metadata: named,
  spec: { resourceSelectors: objects.map(({ apiVersion, kind }) => ({ apiVersion, kind, ...metadata })) },
})
const placements = [
  placing('Placement', metadata, service, claim),
  placing('ClusterPlacement', { name: 'web' }, secret),
]
const definitions = ['placements', 'clusterplacements'].map((plural) => `${CRDS}/${plural}.fleetwright.dev`)

test('an uninstall and a reinstall leave every copy with its uid', async () => {
  const fleet = await upgradeFleet({
    release: '0.1.0',
    members: ['eu'],
    hubControllers: ['namespace', 'garbagecollector'],
    memberControllers: ['garbagecollector', 'pvc-protection'],
    resources: 'services,persistentvolumeclaims,secrets',
  })
  const copies = () =>
    Promise.all([service, claim, secret].map(async (x) => (await fleet.read('eu', x)).metadata))
  const identities = async () =>
    (await copies()).map(({ uid, deletionTimestamp }) => [uid, deletionTimestamp])
  const untilGone = (paths) =>
    fleet.until(async () =>
      expect(await Promise.all(paths.map((path) => fleet.exists('hub', path)))).not.toContain(true),
    )
  async function place() {
    for (const placement of placements) await fleet.apply('hub', placement)
    for (const placement of placements) await fleet.untilSynced(placement)
  }
  for (const object of [service, claim, secret]) await fleet.apply('hub', object)
  let stop = fleet.startToday()
  await place()
  const before = await identities()

  // These permissions do not reach the CRDs, so discovery has to tell of the uninstall.
  for (const path of definitions) await fleet.send('hub', 'DELETE', path)
  await untilGone(definitions)
  expect(await identities()).toEqual(before)
  expect((await copies()).map(({ labels }) => labels)).toEqual([undefined, undefined, undefined])
  await fleet.installToday()
  await place()
  expect(await identities()).toEqual(before)

  // The controller loses its account half-way, as it would lose its pod.
  await fleet.kubectlWithManifests('delete --wait=false')
  await untilGone(['/api/v1/namespaces/fleetwright-system'])
  await stop()
  expect(await identities()).toEqual(before)

  // The first reinstall lets go of the placements that were left, and the second brings the CRDs back.
  await fleet.kubectlWithManifests('apply --server-side --force-conflicts')
  await fleet.renewAccounts()
  stop = fleet.startToday()
  await fleet.until(async () => {
    for (const path of definitions) {
      if (await fleet.exists('hub', path))
        expect((await fleet.send('hub', 'GET', path)).metadata.deletionTimestamp).toBeUndefined()
    }
  })
  await fleet.installToday()
  await place()
  expect(await identities()).toEqual(before)
  await stop()
})
