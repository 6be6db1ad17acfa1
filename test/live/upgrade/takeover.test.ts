import { expect, test } from 'vitest'
import { upgradeFleet } from './upgrade-fleet.js'

const members = ['eu', 'us']
const metadata = { name: 'web', namespace: 'shop' }
const labels = { app: 'web' }
const home = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }
const settings = { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { colour: 'blue' } }
const web = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata,
  spec: {
    replicas: 2,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web:1' }] } },
  },
}
const placed = [settings, web]
const placement = {
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind: 'Placement',
  metadata,
  spec: { resourceSelectors: placed.map(({ apiVersion, kind }) => ({ apiVersion, kind })) },
}

test("today's start takes over the copies of 0.1.0 without a write", async () => {
  const fleet = await upgradeFleet({
    release: '0.1.0',
    members,
    memberControllers: ['deployment', 'replicaset'],
  })
  const copies = (objects) =>
    Promise.all(members.flatMap((member) => objects.map((object) => fleet.read(member, object))))
  const uids = async () => (await copies([home, ...placed])).map((copy) => copy.metadata.uid)

  for (const object of [home, ...placed, placement]) await fleet.apply('hub', object)
  const stopRelease = fleet.startRelease()
  await fleet.untilSynced(placement)
  // The members' own controllers leave marks on a copy, which must not pass for drift.
  await fleet.until(async () => {
    for (const copy of await copies([web])) expect(copy.status.replicas).toBe(2)
  })
  await stopRelease()
  const before = { uids: await uids(), writes: fleet.memberWrites() }

  // A generation that the release never saw, and that changes no copy, shows when today's pass is over.
  await fleet.apply('hub', { ...placement, spec: { ...placement.spec, revisionHistoryLimit: 7 } })
  const stopToday = fleet.startToday()
  await fleet.untilSynced(placement)
  expect({ uids: await uids(), writes: fleet.memberWrites() }).toEqual(before)

  await fleet.apply('hub', { ...settings, data: { colour: 'green' } })
  await fleet.until(async () => {
    for (const copy of await copies([settings])) expect(copy.data).toEqual({ colour: 'green' })
  })
  await stopToday()
  expect(await uids()).toEqual(before.uids)
  for (const [member, writes] of Object.entries(fleet.memberWrites()))
    expect(writes).toEqual([...before.writes[member], 'patch /api/v1/namespaces/shop/configmaps/web'])
})
