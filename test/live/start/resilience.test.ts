import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { placementCrds } from 'fleetwright'
import { afterAll, beforeAll, expect, it } from 'vitest'
import type { Answer } from '../../adapters/operator/served-fleet.js'
import { startProcess } from '../../adapters/operator/start-process.js'
import { untilServed } from '../servers/custom-kinds.js'
import { holdConfigMapCreate } from '../servers/held-create.js'
import { type RawClient, rawClient } from '../servers/http-client.js'
import { type RealServers, startRealServers } from '../servers/real-servers.js'

const MAPS = '/api/v1/namespaces/shop/configmaps'
const PLACEMENTS = '/apis/fleetwright.dev/v1alpha1/namespaces/shop/placements'
const LEASE = '/apis/coordination.k8s.io/v1/namespaces/fleetwright-system/leases/fleetwright'
/** Longer than a request, a watch and the Lease last. */
const FREEZE_MS = 16_000
const MEMBERS = ['east', 'west']

let real: RealServers
let processes: ReturnType<typeof startProcess>[] = []
const clients = new Map<string, RawClient>()
/** What the hub holds, and so what each member must come to hold. */
const wanted = new Map<string, string>()
/** By member and name. A copy that was deleted and made again has another. */
const firstUids = new Map<string, unknown>()

const eventually = <A>(read: () => A) => expect.poll(read, { timeout: 90_000, interval: 100 })

async function ask(cluster: string, method: string, path: string, body?: unknown) {
  const contentType = method === 'PATCH' ? 'application/apply-patch+yaml' : undefined
  const response = await clients.get(cluster)!.request(method, path, { body, contentType })
  expect(response.status, JSON.stringify(response.body)).toBeLessThan(300)
  return response.body as Answer
}

const copiesIn = async (member: string) => (await ask(member, 'GET', MAPS)).items

const valuesIn = async (member: string) =>
  new Map((await copiesIn(member)).map(({ metadata, data }) => [metadata.name, data.value]))

async function put(name: string, value: string) {
  const body = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name, labels: { set: 'first' } },
    data: { value },
  }
  await ask('hub', 'PATCH', `${MAPS}/${name}?fieldManager=test`, body)
  wanted.set(name, value)
}

const place = (set: string) =>
  ask('hub', 'POST', PLACEMENTS, {
    apiVersion: 'fleetwright.dev/v1alpha1',
    kind: 'Placement',
    metadata: { name: set },
    spec: {
      resourceSelectors: [{ apiVersion: 'v1', kind: 'ConfigMap', labelSelector: { matchLabels: { set } } }],
    },
  })

const synced = async (name: string) =>
  (await ask('hub', 'GET', `${PLACEMENTS}/${name}`)).status?.conditions.find(({ type }) => type === 'Synced')
    ?.status

async function expectSameCopies(member: string) {
  for (const { metadata } of await copiesIn(member)) {
    const key = `${member}/${metadata.name}`
    if (!firstUids.has(key)) firstUids.set(key, metadata.uid)
    expect(metadata.uid, key).toBe(firstUids.get(key))
  }
}

async function expectConverged(placement = 'first') {
  for (const member of MEMBERS) {
    await eventually(() => valuesIn(member)).toEqual(wanted)
    await expectSameCopies(member)
  }
  await eventually(() => synced(placement)).toBe('True')
  expect(processes.flatMap(({ lines }) => lines.filter(({ msg }) => msg.includes('threw')))).toEqual([])
}

const roles = () => Promise.all(processes.map(({ page }) => page('/readyz').then((text) => text.trim())))

async function leader() {
  let found: string[] = []
  await eventually(async () => (found = await roles()).toSorted()).toEqual(['leader', 'standby'])
  return processes[found.indexOf('leader')]!
}

beforeAll(async () => {
  real = await startRealServers(['hub', ...MEMBERS])
  for (const server of real.servers) clients.set(server.name, rawClient(server))
  const file = join(dirname(real.kubeconfig), 'fleet.json')
  const config = {
    version: 1,
    kubeconfig: 'kubeconfig',
    hub: { context: 'hub' },
    members: MEMBERS.map((context) => ({ context })),
    listen: '127.0.0.1:0',
    limits: { requestTimeout: '3s', watchTimeout: '3s', concurrency: 2 },
  }
  writeFileSync(file, JSON.stringify(config))
  processes = [startProcess('--config', file), startProcess('--config', file)]
})

afterAll(async () => {
  await Promise.all(processes.map(({ end }) => end('SIGKILL')))
  for (const client of clients.values()) client.close()
  await real?.stop()
})

it('names what the hub lacks, and carries on once it is there', async () => {
  await eventually(roles).toEqual(
    processes.map(() => expect.stringContaining('no namespace fleetwright-system')),
  )
  for (const name of ['fleetwright-system', 'shop'])
    await ask('hub', 'POST', '/api/v1/namespaces', { metadata: { name } })
  await eventually(roles).toContainEqual(expect.stringContaining('lacks the CRDs of Placement'))
  for (const crd of placementCrds)
    await ask('hub', 'POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd)
  await untilServed(clients.get('hub')!, placementCrds)
  await leader()
  for (const name of ['kept', 'changed', 'dropped']) await put(name, 'one')
  await place('first')
  await expectConverged()
})

it("converges after a member's server is killed and restarted", async () => {
  await real.kill('east')
  await put('changed', 'two')
  await put('added', 'two')
  await ask('hub', 'DELETE', `${MAPS}/dropped`)
  wanted.delete('dropped')
  await eventually(() => valuesIn('west')).toEqual(wanted)
  await eventually(() => synced('first')).not.toBe('True')
  await real.restart('east')
  await expectConverged()
})

it("converges after the hub's server is frozen for longer than every time-out", async () => {
  const { lines } = await leader()
  const earlier = lines.length
  real.signal('hub', 'SIGSTOP')
  try {
    await sleep(FREEZE_MS)
    await eventually(() => lines.slice(earlier).map(({ msg }) => msg)).toContainEqual(
      expect.stringContaining('stops writing'),
    )
    for (const member of MEMBERS) expect(await valuesIn(member)).toEqual(wanted)
    expect(await roles()).not.toContain('leader')
    expect(await processes[0]!.page('/healthz')).toBe('ok\n')
  } finally {
    real.signal('hub', 'SIGCONT')
  }
  await put('changed', 'three')
  await expectConverged()
})

it('converges after the leader is killed in mid-rollout', async () => {
  const before = wanted.size
  for (let i = 0; i < 100; i++) {
    const metadata = { name: `many-${i}`, labels: { set: 'second' } }
    await ask('hub', 'POST', MAPS, { metadata, data: { value: 'four' } })
    wanted.set(metadata.name, 'four')
  }
  // However late the signal comes, the rollout cannot be over by then.
  const east = real.servers.find(({ name }) => name === 'east')!
  const endHold = await holdConfigMapCreate(east, 'many-50')
  const victim = await leader()
  await place('second')
  for await (const event of clients.get('east')!.stream(`${MAPS}?watch=true&labelSelector=set%3Dsecond`)) {
    if (event) break
  }
  await victim.end('SIGKILL')
  const arrived = (await copiesIn('east')).length
  await endHold()
  expect(arrived).toBeGreaterThan(before)
  expect(arrived).toBeLessThan(wanted.size)
  for (const member of MEMBERS) await expectSameCopies(member)
  await expectConverged('second')

  const survivor = processes.find((each) => each !== victim)!
  expect((await ask('hub', 'GET', LEASE)).spec.holderIdentity).toBe(survivor.lines[0]!.instance)
  expect(await survivor.end('SIGTERM')).toBe(0)
  expect((await ask('hub', 'GET', LEASE)).spec.holderIdentity).toBe('')
  expect(JSON.stringify(processes.map(({ lines }) => lines))).not.toContain(real.servers[0]!.token)
})
