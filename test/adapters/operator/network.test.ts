import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { serve } from 'fleetwright/node'
import { expect, it, onTestFinished } from 'vitest'
import { plan } from '../../../adapters/cli/plan.js'
import { answerAsGateway, answerAsServer, kubeconfigThrough, startGateway } from '../kubernetes/gateway.js'
import { connect, GET, MAPS, mockServer, reply } from '../kubernetes/mock-server.js'
import { eventually, HEAD, servedFleet } from './served-fleet.js'

const PLACEMENT = '/apis/fleetwright.dev/v1alpha1/namespaces/default/placements/maps'
const isIdentityRead = ({ url }) => url.endsWith('/namespaces/kube-system')

/** A hub and `east`, and a context `gate` that leads through a gateway to one of them. */
async function gatedFleet(behind: string) {
  const fleet = await servedFleet('east')
  const [hub, east] = fleet.served.clusters
  const gateway = await startGateway({ hub, east }[behind])
  onTestFinished(() => gateway.close())
  writeFileSync(fleet.kubeconfig, kubeconfigThrough({ hub, east, gate: gateway }))
  const file = join(fleet.folder, 'fleet.yaml')
  const list = (...contexts: string[]) => {
    const members = contexts.map((context) => ({ context, labels: { env: 'prod' } }))
    writeFileSync(file, `${HEAD}members: ${JSON.stringify(members)}\n`)
    return file
  }
  async function planOf(config: string) {
    let errors = ''
    const io = { workingFolder: fleet.folder, env: {}, out() {}, err: (text) => (errors += text) }
    return [await plan({ config, kubeconfig: fleet.kubeconfig }, io), errors]
  }
  const entry = async () =>
    (await fleet.ask('hub', PLACEMENT)).status?.clusters?.find(({ name }) => name === 'gate')
  await fleet.addMap('a')
  await fleet.place()
  return { ...fleet, hub, gateway, list, planOf, entry }
}

it.each([
  ['hub', 'the hub "hub"'],
  ['east', 'member "east"'],
])('start and plan refuse a second address of %s', async (behind, twin) => {
  const { start, list, planOf, gateway } = await gatedFleet(behind)
  const config = list('east', 'gate')
  const message = `members[1].context: "gate" is the same cluster as ${twin}`
  await expect(start({ config })).rejects.toThrow(message)
  expect(await planOf(config)).toEqual([2, expect.stringContaining(message)])
  expect(gateway.writes()).toEqual([])
})

it('gives no write to a second name that an edit adds, or that answers later', async () => {
  const { start, list, gateway, entry, addMap, names } = await gatedFleet('east')
  const { handle } = gateway
  gateway.handle = (call) => answerAsGateway(call, 502)
  const running = await start({ config: list('east') })
  list('gate', 'east')
  await eventually(entry).toMatchObject({
    state: 'Unreachable',
    message: expect.stringContaining('status 502'),
  })
  expect(await running.page('/metrics')).toContain('cluster_outage{cluster="gate",cause="gateway"} 1')
  gateway.handle = handle
  await eventually(entry).toMatchObject({
    reason: 'DuplicateCluster',
    message: expect.stringContaining('"east"'),
  })
  await addMap('b')
  await eventually(() => names('east')).toEqual(['a', 'b'])
  expect(gateway.writes()).toEqual([])
})

it('resumes cut watches, and stops writing once an address leads to the hub', async () => {
  const { start, list, gateway, entry, hub, addMap } = await gatedFleet('east')
  const running = await start({ config: list('gate') })
  await eventually(entry).toMatchObject({ state: 'Synced' })
  const watches = () => gateway.calls.filter(({ isWatch, answer }) => isWatch && answer).length
  await eventually(watches).toBe(1)
  gateway.cutConnections()
  await eventually(watches).toBe(2)
  expect(await running.page('/metrics')).toContain('relists_total{cluster="gate"} 0')

  gateway.upstream = hub
  gateway.calls.length = 0
  gateway.cutConnections()
  await eventually(entry).toMatchObject({ reason: 'DuplicateCluster' })
  await addMap('b')
  await eventually(async () => (await running.page('/metrics')).includes('cause="duplicate"')).toBe(true)
  await running.stop()
  expect(gateway.writes()).toEqual([])
})

it('warns once of a forbidden identity and goes on, and notices that the CRDs have gone', async () => {
  const { start, list, gateway, planOf, names, ask } = await gatedFleet('east')
  gateway.handle = (call) => (isIdentityRead(call) ? answerAsServer(call, 403, 'Forbidden') : call.forward())
  const warning = 'cannot tell whether cluster gate is listed twice'
  expect(await planOf(list('gate'))).toEqual([0, expect.stringContaining(warning)])
  const running = await start({ config: list('gate') })
  await eventually(() => names('east')).toEqual(['a'])
  await eventually(() => running.page('/readyz')).toBe('200 leader')
  const crd = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions/clusterplacements.fleetwright.dev'
  await ask('hub', crd, undefined, 'DELETE')
  await eventually(() => running.page('/readyz')).toMatch(/^503 the hub lacks the CRDs of ClusterPlacement/)
  expect(running.log().split(warning)).toHaveLength(2)
})

it('serves clusters of one name and seed under distinct identities', async () => {
  const uidOfNew = async () => {
    const served = await serve()
    onTestFinished(() => served.close())
    return (await (await fetch(`${served.url}/api/v1/namespaces/kube-system`)).json()).metadata.uid
  }
  expect(await uidOfNew()).not.toBe(await uidOfNew())
})

it.each([502, 503, 504])('takes a %i for no answer, unless it is a Status', async (code) => {
  const bodies = ['upstream failed', { message: 'upstream failed' }, { kind: 'Status', code }]
  const client = await connect(
    (await mockServer((_, response) => reply(response, code, bodies.shift()))).cluster,
  )
  const answers = [await client.request(GET), await client.request(GET), await client.request(GET)]
  expect(answers).toMatchObject([
    { status: 0, cause: 'gateway' },
    { status: 0, cause: 'gateway' },
    { status: code },
  ])
})

it('asks for gzip on a list, and takes one that is cut off for no answer', async () => {
  const packed = gzipSync(JSON.stringify({ kind: 'ConfigMapList', items: [] }))
  const bodies = [packed, packed.subarray(0, -12)]
  const server = await mockServer((_, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(bodies.shift()),
  )
  const client = await connect(server.cluster)
  expect((await client.request({ ...MAPS, verb: 'list' })).body).toEqual({ kind: 'ConfigMapList', items: [] })
  expect((await client.request({ ...MAPS, verb: 'list' })).status).toBe(0)
  expect(server.seen[0].headers['accept-encoding']).toBe('gzip')
})
