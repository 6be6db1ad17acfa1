import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { main } from '../../adapters/cli/program.js'
import { hubManifests } from '../../adapters/install/manifests.js'
import { EVERYTHING } from '../../adapters/install/rbac.js'
import { untilServed } from './servers/custom-kinds.js'
import { type RawClient, rawClient } from './servers/http-client.js'
import { findProgram } from './servers/programs.js'
import { type RealServers, startRealServers } from './servers/real-servers.js'
import { builtCommand } from '../built-package.js'

const MEMBERS = ['eu', 'us']
const API = 'fleetwright.dev/v1alpha1'
const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions'
const RBAC = 'rbac.authorization.k8s.io'
const NAMED = `secrets,deployments.apps,roles.${RBAC},rolebindings.${RBAC}`
const PATIENCE = { timeout: 90_000, interval: 100 }

let real: RealServers
let clients: Record<string, RawClient>
const fileNamed = (name) => join(dirname(real.kubeconfig), name)

beforeAll(async () => {
  real = await startRealServers(['hub', ...MEMBERS])
  clients = Object.fromEntries(real.servers.map((server) => [server.name, rawClient(server)]))
})

afterAll(async () => {
  for (const client of Object.values(clients ?? {})) client.close()
  await real?.stop()
})

async function fleetwright(...argv) {
  let out = ''
  const write = (text) => (out += text)
  const status = await main(argv, { workingFolder: '.', env: {}, isTerminal: false, out: write, err: write })
  expect(status, out).toBe(0)
  return out
}

function kubectl(cluster, args, input) {
  const flags = ['--kubeconfig', real.kubeconfig, '--context', cluster, '--cache-dir', fileNamed('cache')]
  return execFileSync(findProgram('kubectl'), [...flags, '--warnings-as-errors', ...args], {
    input,
    encoding: 'utf8',
  })
}

async function send(cluster, method, path, body?, contentType?) {
  const response = await clients[cluster].request(method, path, { body, contentType })
  expect(response.status, `${cluster} ${path}: ${JSON.stringify(response.body)}`).toBeLessThan(300)
  return response.body
}

const pathOf = ({ apiVersion, kind, metadata: { namespace, name } }) =>
  `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${kind.toLowerCase()}s/${name}`
const read = (cluster, object) => send(cluster, 'GET', pathOf(object))
const apply = (object, cluster = 'hub') =>
  send(cluster, 'PATCH', `${pathOf(object)}?fieldManager=user`, object, 'application/apply-patch+yaml')
const exists = async (cluster, object) =>
  (await clients[cluster].request('GET', pathOf(object))).status === 200

/** The servers' own count of what they refused, whether or not the client mentioned it. */
async function refusals() {
  const pages = await Promise.all(Object.keys(clients).map((name) => send(name, 'GET', '/metrics')))
  const counter =
    /^(?:authorization_attempts_total\{result="(?!allowed)|apiserver_request_total\{code="403").* (\d+)$/gm
  return [...pages.join('\n').matchAll(counter)].reduce((sum, [, count]) => sum + Number(count), 0)
}

/** Installs, and writes a configuration whose only credentials are the printed accounts' tokens. */
async function install(flags) {
  const users = []
  for (const { name } of real.servers) {
    const [role, account] = name === 'hub' ? [[], 'fleetwright'] : [['--member'], 'fleetwright-member']
    kubectl(
      name,
      ['apply', '--server-side', '--validate=false', '-f', '-'],
      await fleetwright('manifests', ...role, ...flags),
    )
    const path = `/api/v1/namespaces/fleetwright-system/serviceaccounts/${account}/token`
    users.push({ name, user: { token: (await send(name, 'POST', path, { spec: {} })).status.token } })
  }
  const contexts = users.map(({ name }) => ({ name, context: { cluster: name, user: name } }))
  const { clusters } = JSON.parse(readFileSync(real.kubeconfig, 'utf8'))
  writeFileSync(
    fileNamed('accounts'),
    JSON.stringify({ apiVersion: 'v1', kind: 'Config', clusters, users, contexts }),
  )
  const members = MEMBERS.map((context) => ({ context }))
  const config = {
    version: 1,
    kubeconfig: 'accounts',
    hub: { context: 'hub' },
    members,
    listen: '127.0.0.1:0',
  }
  writeFileSync(fileNamed('fleet.yaml'), JSON.stringify(config))
  await untilServed(clients.hub, (await send('hub', 'GET', CRDS)).items)
  // The authorizer reads roles from a cache, which may not have the new ones yet.
  for (const [index, server] of real.servers.entries()) {
    const account = rawClient({ ...server, token: users[index].user.token })
    await expect
      .poll(() => account.request('GET', '/api/v1/secrets'), PATIENCE)
      .toMatchObject({ status: 200 })
    account.close()
  }
  return users[0].user.token
}

function start() {
  const args = [builtCommand(), 'start', '--config', fileNamed('fleet.yaml')]
  const child = spawn(process.execPath, args)
  const closed = once(child, 'close')
  let log = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text))
  onTestFinished(({ task }) => {
    child.kill('SIGKILL')
    if (task.result?.state === 'fail') console.error(log)
  })
  return async () => {
    child.kill('SIGTERM')
    return { status: (await closed)[0], log }
  }
}

async function plan() {
  const text = await fleetwright('plan', '--config', fileNamed('fleet.yaml'), '--json')
  expect(text).not.toMatch(/swordfish|c3dvcmRmaXNo/)
  return JSON.parse(text).members.flatMap(({ name, changes }) =>
    changes.map((change) => ({ cluster: name, ...change })),
  )
}

function applicationIn(namespace) {
  const metadata = { name: 'web', namespace }
  const labels = { app: 'web' }
  const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web:1' }] } }
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { password: 'swordfish' } }
  const web = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata,
    spec: { replicas: 6, selector: { matchLabels: labels }, template },
  }
  // Neither account may update anything of this kind, so a member takes these only with escalate and bind.
  const role = {
    apiVersion: `${RBAC}/v1`,
    kind: 'Role',
    metadata,
    rules: [{ apiGroups: [''], resources: ['configmaps'], verbs: ['update'] }],
  }
  const binding = {
    apiVersion: `${RBAC}/v1`,
    kind: 'RoleBinding',
    metadata,
    roleRef: { apiGroup: RBAC, kind: 'Role', name: 'web' },
    subjects: [{ kind: 'ServiceAccount', ...metadata }],
  }
  const selecting = (...objects) => objects.map(({ apiVersion, kind }) => ({ apiVersion, kind, ...metadata }))
  const replicas = { mode: 'Divide', preferences: { eu: { weight: 2 }, us: { weight: 1 } } }
  const placements = [
    {
      apiVersion: API,
      kind: 'Placement',
      metadata,
      spec: {
        resourceSelectors: selecting(web, role, binding),
        replicas,
        mirrorStatus: true,
        revisionHistoryLimit: 0,
      },
    },
    {
      apiVersion: API,
      kind: 'ClusterPlacement',
      metadata: { name: namespace },
      spec: { resourceSelectors: selecting(secret), revisionHistoryLimit: 0 },
    },
  ]
  const home = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }
  return { home, secret, web, objects: [secret, web, role, binding], placements }
}

test('kubectl reads the output as it was meant, and its pods meet the restricted standard', async () => {
  const labels = { 'pod-security.kubernetes.io/warn': 'restricted' }
  await apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'fleetwright-system', labels } })
  kubectl('hub', ['apply', '--server-side', '-f', '-'], await fleetwright('manifests'))
  for (const namespace of ['no', '1e3']) {
    const text = await fleetwright('manifests', '--namespace', namespace, '--image', '0o17')
    const json = kubectl(
      'hub',
      ['create', '--dry-run=client', '--validate=false', '-o', 'json', '-f', '-'],
      text,
    )
    expect(json.split(/^(?=\{)/m).map((x) => JSON.parse(x))).toEqual(
      hubManifests({ namespace, placeable: EVERYTHING }, '0o17'),
    )
  }
})

test.each([
  ['every', []],
  ['named', ['--resources', NAMED]],
])(
  'start does what plan said, with only the printed permissions for %s resources',
  async (namespace, flags) => {
    const hubToken = await install(flags)
    const { home, secret, web, objects, placements } = applicationIn(namespace)
    for (const object of [home, ...objects, ...placements]) await apply(object)
    const refusedBefore = await refusals()

    const planned = await plan()
    expect(
      planned.map(({ cluster, action, object }) => `${cluster} ${action} ${object.kind}`).sort(),
    ).toEqual(
      MEMBERS.flatMap((member) => [home, ...objects].map(({ kind }) => `${member} create ${kind}`)).sort(),
    )
    expect(
      planned.flatMap(({ fields }) =>
        fields.filter(({ path }) => path === 'spec.replicas').map((x) => x.after),
      ),
    ).toEqual([4, 2])
    expect(await exists('eu', home)).toBe(false)
    expect((await read('hub', placements[0])).metadata.finalizers).toBeUndefined()

    const stop = start()
    const synced = {
      status: {
        conditions: expect.arrayContaining([expect.objectContaining({ type: 'Synced', status: 'True' })]),
      },
    }
    for (const placement of placements)
      await vi.waitFor(async () => expect(await read('hub', placement)).toMatchObject(synced), PATIENCE)
    for (const member of MEMBERS) for (const object of [home, ...objects]) await read(member, object)
    for (const [member, replicas] of [
      ['eu', 4],
      ['us', 2],
    ]) {
      const copy = await read(member, web)
      expect(copy.spec.replicas).toBe(replicas)
      await send(member, 'PUT', `${pathOf(web)}/status`, {
        ...copy,
        status: { replicas, observedGeneration: 1 },
      })
    }
    await vi.waitFor(async () => expect((await read('hub', web)).status.replicas).toBe(6), PATIENCE)
    expect(await plan()).toEqual([])
    const lease = await send(
      'hub',
      'GET',
      '/apis/coordination.k8s.io/v1/namespaces/fleetwright-system/leases/fleetwright',
    )
    expect(lease.spec.holderIdentity).toMatch(/./)

    // A new revision prunes the old one's Secret, and a Secret that is in the way gives an event.
    await apply({ ...secret, stringData: { password: 'new' } })
    await vi.waitFor(async () => expect((await read('us', secret)).data.password).toBe(btoa('new')), PATIENCE)
    const local = { ...secret, metadata: { name: 'local', namespace } }
    for (const cluster of ['eu', 'hub']) await apply(local, cluster)
    const rival = {
      apiVersion: API,
      kind: 'Placement',
      metadata: local.metadata,
      spec: { resourceSelectors: [{ apiVersion: 'v1', kind: 'Secret', name: 'local' }] },
    }
    await apply(rival)
    await vi.waitFor(async () => {
      const { items } = await send('hub', 'GET', `/apis/events.k8s.io/v1/namespaces/${namespace}/events`)
      expect(items.map(({ reason }) => reason)).toContain('Conflict')
    }, PATIENCE)

    for (const placement of [...placements, rival]) await send('hub', 'DELETE', pathOf(placement))
    for (const placement of [...placements, rival])
      await vi.waitFor(async () => expect(await exists('hub', placement)).toBe(false), PATIENCE)
    for (const member of MEMBERS)
      for (const object of objects) expect(await exists(member, object)).toBe(false)
    expect(await stop()).toEqual({ status: 0, log: expect.not.stringMatching(/forbidden/i) })
    expect(await refusals()).toBe(refusedBefore)

    const account = rawClient({ ...real.servers[0], token: hubToken })
    expect((await account.request('DELETE', pathOf(web))).status).toBe(403)
    account.close()
    expect(await refusals()).toBe(refusedBefore + 1)
  },
)
