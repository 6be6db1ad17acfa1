// Runs `start` on three real servers behind bad gateways, with edits throughout, and then checks every copy.
// Usage: npm run soak [-- MINUTES [SEED]]
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { placementCrds } from '../../../core/index.js'
import { seededRandom } from '../../../sim/world/random.js'
import {
  answerAsGateway,
  type Gateway,
  kubeconfigThrough,
  startGateway,
} from '../../adapters/kubernetes/gateway.js'
import { startFrom } from '../../adapters/operator/start-process.js'
import { rawClient } from '../servers/http-client.js'
import { startRealServers } from '../servers/real-servers.js'
import { weather } from './weather.js'

const [minutes = 10, seed = 1] = process.argv.slice(2).map(Number)
assert(minutes > 0 && Number.isInteger(seed), 'usage: npm run soak [-- MINUTES [SEED]]')

const MEMBERS = ['east', 'west']
const PLURALS = { ConfigMap: 'configmaps', Secret: 'secrets' }
const SHOP = '/api/v1/namespaces/shop'
const PLACEMENTS = '/apis/fleetwright.dev/v1alpha1/namespaces/shop/placements'
const EDIT_EVERY_MS = 1_000
/** Secrets change seldom, so that their watches go idle. */
const SECRET_EVERY_EDITS = 100
const OUTAGE_MS = 45_000
const PATIENCE_MS = 180_000

const random = seededRandom(seed, 'edits')
const real = await startRealServers(['hub', ...MEMBERS])
const clients = new Map(real.servers.map((server) => [server.name, rawClient(server)]))
const gateways: Record<string, Gateway> = {}
const counts: Record<string, number> = {}
/** By path. No name is used twice, so no copy is rightly created twice. */
const wanted = new Map<string, string>()
let operator: ReturnType<typeof startFrom> | undefined

async function ask(cluster: string, method: string, path: string, body?: unknown) {
  const contentType = method === 'PATCH' ? 'application/apply-patch+yaml' : undefined
  const response = await clients.get(cluster)!.request(method, path, { body, contentType })
  assert(response.status < 300, `${method} ${path}: ${JSON.stringify(response.body)}`)
  return response.body
}

async function until(what: string, holds: () => Promise<boolean>) {
  const deadlineMs = Date.now() + PATIENCE_MS
  while (!(await holds())) {
    assert(Date.now() < deadlineMs, `gave up waiting until ${what}`)
    await sleep(500)
  }
}

const collectionOf = (kind: string) => `${SHOP}/${PLURALS[kind]}`

async function put(kind: string, name: string, edit: number) {
  const [path, value] = [`${collectionOf(kind)}/${name}`, btoa(`edit ${edit}`)]
  const body = { apiVersion: 'v1', kind, metadata: { name, labels: { placed: 'yes' } }, data: { value } }
  await ask('hub', 'PATCH', `${path}?fieldManager=soak`, body)
  wanted.set(path, value)
}

async function edit(number: number) {
  if (number % SECRET_EVERY_EDITS === 0) return put('Secret', 'key', number)
  const maps = [...wanted.keys()].filter((path) => path.includes(PLURALS.ConfigMap))
  const [path, drawn] = [maps[Math.floor(random() * maps.length)], random()]
  if (!path || drawn < 0.1 || maps.length < 10) return put('ConfigMap', `map-${number}`, number)
  if (drawn > 0.2) return put('ConfigMap', path.split('/').at(-1)!, number)
  wanted.delete(path)
  await ask('hub', 'DELETE', path)
}

async function isRight(member: string) {
  const held = new Map()
  for (const collection of Object.keys(PLURALS).map(collectionOf)) {
    const { items } = await ask(member, 'GET', collection)
    for (const { metadata, data } of items) held.set(`${collection}/${metadata.name}`, data.value)
  }
  return isDeepStrictEqual(held, wanted)
}

async function converged() {
  const { items } = await ask('hub', 'GET', PLACEMENTS)
  const synced = items.every(({ status }) =>
    status?.conditions?.some((each) => each.type === 'Synced' && each.status === 'True'),
  )
  return synced && (await Promise.all(MEMBERS.map(isRight))).every(Boolean)
}

async function setUp() {
  for (const name of ['fleetwright-system', 'shop'])
    await ask('hub', 'POST', '/api/v1/namespaces', { metadata: { name } })
  for (const crd of placementCrds)
    await ask('hub', 'POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd)
  await until(
    'the CRDs are served',
    async () => (await clients.get('hub')!.request('GET', PLACEMENTS)).status === 200,
  )
  for (const [kind, name] of Object.entries(PLURALS)) {
    const resourceSelectors = [{ apiVersion: 'v1', kind, labelSelector: { matchLabels: { placed: 'yes' } } }]
    const placement = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'Placement', metadata: { name } }
    await ask('hub', 'POST', PLACEMENTS, { ...placement, spec: { resourceSelectors } })
  }
  for (const server of real.servers) {
    const gateway = (gateways[server.name] = await startGateway(server))
    gateway.handle = weather(
      seededRandom(seed, server.name),
      server.name === 'west' ? 'silence' : 'reset',
      counts,
    )
  }
  const folder = dirname(real.kubeconfig)
  const members = MEMBERS.map((context) => ({ context }))
  const config = {
    version: 1,
    kubeconfig: 'gateways',
    hub: { context: 'hub' },
    members,
    listen: '127.0.0.1:0',
  }
  writeFileSync(join(folder, 'gateways'), kubeconfigThrough(gateways))
  writeFileSync(join(folder, 'fleet.json'), JSON.stringify(config))
  return startFrom('dist/adapters/cli/main.js', '--config', join(folder, 'fleet.json'))
}

async function cutOff(gateway: Gateway) {
  const { handle } = gateway
  gateway.handle = (call) => answerAsGateway(call, 503)
  gateway.cutConnections()
  await sleep(OUTAGE_MS)
  gateway.handle = handle
}

const pathsAnswered = ({ calls }: Gateway, status: number) =>
  calls
    .filter(({ answer, isWatch }) => answer?.statusCode === status && !isWatch)
    .map(({ url }) => url.split('?')[0]!)

/** Judged by what the servers answered, whether or not the answer arrived. */
function checkCreatedOnce(member: string) {
  const created = pathsAnswered(gateways[member]!, 201).filter((path) => path.startsWith(`${SHOP}/`))
  for (const path of new Set([...wanted.keys(), ...created]))
    assert.equal(created.filter((each) => each === path).length, 1, `creations of ${path} in ${member}`)
}

async function report(edits: number, settledMs: number) {
  const calls = Object.values(gateways).flatMap((gateway) => gateway.calls)
  const metrics = await operator!.page('/metrics')
  const relists = [...metrics.matchAll(/^fleetwright_relists_total\S+ (\d+)$/gm)].map(([, n]) => Number(n))
  // Caches list across namespaces, and so do some of the controller's live reads.
  const lists: Record<string, number> = {}
  for (const [name, gateway] of Object.entries(gateways))
    for (const path of pathsAnswered(gateway, 200))
      if (/^\/(api|apis\/[^/]+)\/v\w+\/\w+$/.test(path)) lists[name + path] = (lists[name + path] ?? 0) + 1
  console.log({
    ...counts,
    edits,
    requests: calls.length,
    watches: calls.filter(({ isWatch }) => isWatch).length,
    'terms as leader': operator!.lines.filter(({ msg }) => msg.endsWith('is the leader')).length,
    'seconds to converge after the last edit': settledMs / 1000,
    'lists across namespaces that the servers answered': lists,
  })
  console.log(`All ${wanted.size * MEMBERS.length} copies are right, and none was re-created.`)
  console.log(`Relists: ${relists.reduce((sum, each) => sum + each)}`)
}

try {
  operator = await setUp()
  const durationMs = minutes * 60_000
  const endMs = Date.now() + durationMs
  const outage = sleep(durationMs / 2).then(() => cutOff(gateways['east']!))
  let edits = 0
  for (; Date.now() < endMs; edits++) await Promise.all([edit(edits), sleep(EDIT_EVERY_MS)])
  await outage
  await until('every copy is right', converged)
  MEMBERS.forEach(checkCreatedOnce)
  assert.deepEqual(
    operator.lines.filter(({ level }) => level === 'error'),
    [],
  )
  await report(edits, Date.now() - endMs)
} catch (error) {
  console.error(operator?.lines.slice(-30).map(({ msg }) => msg))
  throw error
} finally {
  await operator?.end('SIGKILL')
  for (const each of [...Object.values(gateways), ...clients.values()]) each.close()
  await real.stop()
}
