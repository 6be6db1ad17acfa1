import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { accessFromFile } from '../../../adapters/kubernetes/access/kubeconfig.js'
import { serve } from '../../../adapters/server/scripting/serve.js'
import {
  clientWith,
  connect,
  found,
  GET,
  MAPS,
  messageOf,
  mockServer,
  movableClock,
  reply,
  resources,
  scratchFolder,
  watched,
} from './mock-server.js'

const SLOW = { timeout: 20_000 }
const WIDGET = {
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  namespace: 'default',
  name: 'a',
  verb: 'get',
} as const
const groups = (...names) => ({
  kind: 'APIGroupList',
  groups: names.map((groupVersion) => ({ versions: [{ groupVersion }] })),
})

test('a served simulator is written to, watched, and its new and deleted CRDs are noticed', async () => {
  const fleet = await serve()
  onTestFinished(() => fleet.close())
  const file = join(scratchFolder(), 'kubeconfig')
  writeFileSync(file, fleet.kubeconfig)
  const client = clientWith(await accessFromFile(file, 'hub'))
  const names = []
  client.watch(MAPS, (event) => names.push(event.object?.metadata.name))
  await client.request({
    ...MAPS,
    verb: 'create',
    body: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } },
  })
  await expect.poll(() => names, SLOW).toContain('a')
  const reasonOf = (verb) => async () => (await client.request({ ...WIDGET, verb })).body.reason
  expect(await reasonOf('get')()).toBe('UnknownKind')
  const crd = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }
  const name = 'widgets.example.com'
  const versions = [
    { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } },
  ]
  const spec = {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets' },
    versions,
  }
  for (const verb of ['get', 'discover']) {
    await client.request({ ...crd, verb: 'create', body: { ...crd, metadata: { name }, spec } })
    await expect.poll(reasonOf('get'), SLOW).toBe('NotFound')
    await client.request({ ...crd, verb: 'delete', name })
    await expect.poll(reasonOf(verb), SLOW).toBe('UnknownKind')
  }
})

test('a kind that comes back with another scope is found at its new path', async () => {
  let namespaced = true
  const server = await mockServer((request, response) => {
    if (request.url === '/apis/example.com/v1')
      return reply(response, 200, resources(['widgets', 'Widget', namespaced]))
    return request.url.includes('/namespaces/') === namespaced
      ? found(request, response)
      : reply(response, 404, '404 page not found')
  })
  const client = await connect(server.cluster)
  expect((await client.request(WIDGET)).status).toBe(200)
  namespaced = false
  expect((await client.request(WIDGET)).status).toBe(200)
})

test.each([
  [404, '<html>SECRET</html>'],
  [404, '404 page not found'],
  [404, { reason: 'NotFound', details: { name: 'SECRET' } }],
  [404, { kind: 'Status', reason: 'NotFound' }],
  [403, { message: 'Bearer SECRET' }],
  [200, '<html>SECRET</html>'],
  [200, { items: [] }],
  [302, ''],
])("a proxy's %i %j is neither absence nor success", async (status, body) => {
  const client = await connect((await mockServer((_, response) => reply(response, status, body))).cluster)
  const [end] = await watched(client)
  for (const response of [await client.request(GET), await client.request(WIDGET), end.response]) {
    expect(response.body.reason).toBe('BadAnswer')
    expect(JSON.stringify(response)).not.toContain('SECRET')
  }
})

test('a 404 for a group is absence only if the server does not list the group', async () => {
  const server = await mockServer(({ url }, response) =>
    url === '/apis'
      ? reply(response, 200, groups('example.com/v1'))
      : reply(response, 404, '404 page not found'),
  )
  const client = await connect(server.cluster)
  expect((await client.request(WIDGET)).body.reason).toBe('BadAnswer')
  expect((await client.request({ ...WIDGET, apiVersion: 'example.com/v2' })).body.reason).toBe('UnknownKind')
})

test('no name changes a path', async () => {
  const server = await mockServer()
  const client = await connect(server.cluster)
  const remove = async (change) => (await client.request({ ...GET, verb: 'delete', ...change })).status
  for (const word of ['.', '..', 'a/b', '%2e%2e', '\ud800']) {
    for (const field of ['name', 'namespace', 'subresource'])
      expect(await remove({ [field]: word })).toBe(400)
    expect(await remove({ apiVersion: `${word}/v1` })).toBe(404)
  }
  for (const change of [
    { name: '' },
    { name: undefined },
    { namespace: '' },
    { kind: 'Namespace', subresource: 'pods' },
  ])
    expect(await remove(change)).toBe(400)
  await remove({ name: 'a?b#c d', labelSelector: 'x&dryRun=y' })
  expect(server.seen.map(({ url }) => url)).toEqual([
    '/api/v1/namespaces/default/configmaps/a%3Fb%23c%20d?labelSelector=x%26dryRun%3Dy',
  ])
})

test.each([
  ['says nothing', () => undefined],
  ['stops in the body', (_, response) => response.write('{')],
  [
    'trickles for ever',
    (_, response) => {
      const timer = setInterval(() => response.write(' '), 10)
      response.on('close', () => clearInterval(timer))
    },
  ],
])('a request to a server that %s ends, and so does its connection', async (_, handle) => {
  const pass = movableClock()
  const server = await mockServer(handle)
  const answer = (await connect(server.cluster, { requestTimeoutMs: 500 })).request(GET)
  const hurry = setInterval(() => pass(1_000), 50)
  onTestFinished(() => clearInterval(hurry))
  expect(messageOf(await answer)).toMatch(/no answer within|too slowly/)
  await expect.poll(() => server.sockets.every(({ destroyed }) => destroyed), SLOW).toBe(true)
})

test('a watch joins split events, and ends when the server stays silent', async () => {
  const line = Buffer.from(`${JSON.stringify({ type: 'ADDED', object: { metadata: { name: 'é' } } })}\n`)
  const cut = line.indexOf('é') + 1
  const server = await mockServer((_, response) =>
    response.write(line.subarray(0, cut), () => response.write(line.subarray(cut))),
  )
  expect(
    await watched(await connect(server.cluster, { requestTimeoutMs: 1_000, watchTimeoutMs: 100 })),
  ).toMatchObject([{ object: { metadata: { name: 'é' } } }, { type: 'END', response: { status: 0 } }])
  expect(server.seen[0].url).toContain('timeoutSeconds=1')
})

test('Retry-After is waited out, a bounded number of times', async () => {
  const times = []
  let seconds = '1'
  const server = await mockServer((request, response) =>
    times.push(performance.now()) === 2
      ? found(request, response)
      : reply(response, 429, 'later', { 'retry-after': seconds }),
  )
  const client = await connect(server.cluster)
  expect((await client.request(GET)).status).toBe(200)
  expect(times[1] - times[0]).toBeGreaterThan(900)
  seconds = '0'
  expect([(await client.request(GET)).status, times.length]).toEqual([429, 7])
  seconds = '3600'
  expect(await client.request(GET)).toMatchObject({ status: 429, retryAfterMs: 3_600_000 })
})

test('requests beyond the limit wait, but a Lease and its discovery do not', async () => {
  const held = []
  const server = await mockServer((request, response) => {
    if (request.url.endsWith('k8s.io/v1')) return reply(response, 200, resources(['leases', 'Lease']))
    return request.url.includes('leases') ? found(request, response) : held.push(response)
  })
  const client = await connect(server.cluster, { concurrency: 3 })
  const answers = Array.from({ length: 9 }, () => client.request(GET))
  for (let round = 0; round < 3; round++) {
    await expect.poll(() => held.length, SLOW).toBe(3)
    expect(
      (await client.request({ ...GET, apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' })).status,
    ).toBe(200)
    expect(held).toHaveLength(3)
    for (const response of held.splice(0)) found(undefined, response)
  }
  expect((await Promise.all(answers)).map(({ status }) => status)).toEqual(Array(9).fill(200))
  expect(server.sockets).toHaveLength(4)
})

test.each([
  ['get', 200, 2],
  ['update', 0, 1],
  ['delete', 0, 1],
])('when a kept connection breaks, a %s gives %i after %i sendings', async (verb, status, sendings) => {
  const server = await mockServer((request, response) =>
    server.seen.length === 1 ? request.socket.destroy() : found(request, response),
  )
  const response = await (await connect(server.cluster)).request({ ...GET, verb })
  expect([response.status, server.seen.length]).toEqual([status, sendings])
})
