import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { placementCrds } from 'fleetwright'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { startProcess } from '../../adapters/operator/start-process.js'
import { untilServed } from '../servers/custom-kinds.js'
import { type RawClient, rawClient } from '../servers/http-client.js'
import { findProgram } from '../servers/programs.js'
import { type RealServers, startRealServers } from '../servers/real-servers.js'

const WEB = '/apis/apps/v1/namespaces/default/deployments/web'
const APP = '/apis/fleetwright.dev/v1alpha1/namespaces/default/placements/app'
const STAGES = ['lab', 'eu', 'us']

let real: RealServers
let processes: ReturnType<typeof startProcess>[] = []
const clients = new Map<string, RawClient>()

const eventually = <A>(read: () => A) => expect.poll(read, { timeout: 60_000, interval: 100 })
const read = async (cluster: string, path: string) => (await clients.get(cluster)!.request('GET', path)).body
const write = (cluster: string, path: string, body: unknown) =>
  clients.get(cluster)!.request('PATCH', `${path}?fieldManager=test&force=true`, {
    body,
    contentType: 'application/apply-patch+yaml',
  })

const deployment = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' } }
const placement = (spec: object) => ({
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind: 'Placement',
  metadata: { name: 'app' },
  spec: { resourceSelectors: [{ apiVersion: 'apps/v1', kind: 'Deployment' }], ...spec },
})

/** No controller manager runs here. */
async function makeReady(member: string) {
  await eventually(async () => (await read(member, WEB)).kind).toBe('Deployment')
  const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1 }
  expect((await write(member, `${WEB}/status`, { ...deployment, status })).status).toBe(200)
}

const progress = async () => (await read('hub', APP)).status?.rollout
const roles = () => Promise.all(processes.map(({ page }) => page('/readyz').then((text) => text.trim())))

function table(kind: string) {
  const args = ['--kubeconfig', real.kubeconfig, '--context', 'hub', 'get', kind]
  const cache = ['--cache-dir', join(dirname(real.kubeconfig), 'cache')]
  return spawnSync(findProgram('kubectl'), [...args, ...cache], { encoding: 'utf8' }).stdout
}

beforeAll(async () => {
  real = await startRealServers(['hub', ...STAGES])
  for (const server of real.servers) clients.set(server.name, rawClient(server))
  const hub = clients.get('hub')!
  await hub.request('POST', '/api/v1/namespaces', { body: { metadata: { name: 'fleetwright-system' } } })
  for (const body of placementCrds)
    await hub.request('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', { body })
  await untilServed(hub, placementCrds)
  const file = join(dirname(real.kubeconfig), 'fleet.json')
  const members = STAGES.map((context) => ({
    context,
    name: context === 'us' ? 'gke_shop_US' : context,
    labels: { ring: context },
  }))
  const config = {
    version: 1,
    kubeconfig: 'kubeconfig',
    hub: { context: 'hub' },
    members,
    listen: '127.0.0.1:0',
  }
  writeFileSync(file, JSON.stringify(config))
  processes = [startProcess('--config', file), startProcess('--config', file)]
})

afterAll(async () => {
  await Promise.all(processes.map(({ end }) => end('SIGKILL')))
  for (const client of clients.values()) client.close()
  await real?.stop()
})

it.each([
  { pick: { count: -1 } },
  { rollout: { stages: [{ name: 'a', maxConcurrent: 0 }] } },
  { rollout: { stages: [{ name: 'a', maxConcurrent: '150%' }] } },
  { rollout: { stages: [{ name: 'a', soak: 'soon' }] } },
  { rollout: { approved: { a: -1 } } },
])('the CRD refuses %j', async (spec) => {
  expect((await write('hub', APP, placement(spec))).status).toBe(422)
})

it('a rollout through three stages completes, though its leader is killed in the second', async () => {
  const labels = { app: 'web' }
  const template = { metadata: { labels }, spec: { containers: [{ name: 'main', image: 'web:1' }] } }
  await write('hub', WEB, { ...deployment, spec: { selector: { matchLabels: labels }, template } })
  const stages = STAGES.map((name) => ({
    name,
    clusterSelector: { matchLabels: { ring: name } },
    soak: '1s',
    maxConcurrent: name === 'eu' ? '50%' : 1,
  }))
  expect((await write('hub', APP, placement({ rollout: { stages } }))).status).toBe(201)
  await eventually(progress).toMatchObject({ stage: 'lab', unavailable: [{ members: ['lab'] }] })
  expect((await read('eu', WEB)).code).toBe(404)

  await makeReady('lab')
  await eventually(progress).toMatchObject({ stage: 'eu', unavailable: [{ members: ['eu'] }] })
  expect(table('placements')).toMatch(/STAGE +ROLLOUT.*\n.* 2\/3 .* eu +Progressing/)
  await eventually(async () => (await roles()).toSorted()).toEqual(['leader', 'standby'])
  const [leader] = processes.splice((await roles()).indexOf('leader'), 1)
  await leader!.end('SIGKILL')
  await eventually(roles).toEqual(['leader'])
  expect((await read('us', WEB)).code).toBe(404)

  await makeReady('eu')
  await makeReady('us')
  await eventually(progress).toMatchObject({ revision: 0, state: 'Complete' })
  for (const member of STAGES) expect((await read(member, WEB)).metadata.generation).toBe(1)
})

it('kubectl shows the fleet, and why a member is down', async () => {
  const { gitVersion } = await read('eu', '/version')
  await real.kill('eu')
  await eventually(() => table('fleetmembers')).toMatch(/^eu +false .* refused/m)
  expect(table('fleetmembers').split('\n')).toEqual([
    expect.stringMatching(/^NAME +REACHABLE +VERSION +CORDON +DRAIN +MESSAGE +AGE$/),
    expect.stringContaining(gitVersion),
    expect.stringMatching(/^gke-shop-us-\w{8} +true /),
    expect.stringMatching(/^lab +true /),
    '',
  ])
})
