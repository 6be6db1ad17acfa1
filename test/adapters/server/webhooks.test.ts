import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test, vi } from 'vitest'
import { serve } from '../../../adapters/server/scripting/serve.js'
import { WebhookClient } from '../../../adapters/server/webhooks/webhook-client.js'
import { rawClient } from '../../live/servers/http-client.js'
import { authority } from '../envtest/certificates.js'
import { listening } from '../kubernetes/mock-server.js'
import {
  base64,
  configurations,
  convertWidgets,
  rule,
  startWebhooks,
  webhook,
  widgetDefinition,
} from './webhook-server.js'

const MAPS = '/api/v1/namespaces/default/configmaps'
const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions'
const PATIENCE = { timeout: 30_000 }
const ALLOWED = { allowed: true }
const widgets = (version) => `/apis/example.com/${version}/namespaces/default/widgets`

const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
afterAll(() => rmSync(folder, { recursive: true }))
const issuer = authority(folder, 'issuer')
const serving = issuer.server('serving')

async function start(respond, { certificate = serving, ...options } = {}) {
  const fleet = await serve(options)
  const hooks = await startWebhooks(certificate, respond)
  const client = rawClient(fleet)
  onTestFinished(() => (client.close(), hooks.close(), fleet.close()))
  const post = (path, body) => client.request('POST', path, { body })
  const guard = (clientConfig = hooks.clientConfig('check'), rules = [rule(['configmaps'])]) =>
    post(configurations('Validating'), {
      metadata: { generateName: 'a' },
      webhooks: [webhook('check', clientConfig, rules)],
    })
  const create = (name, more = {}) => post(MAPS, { metadata: { name, ...more } })
  const statusOf = async (path) => (await client.request('GET', path)).status
  return { fleet, hooks, client, post, guard, create, statusOf }
}

/** Records where sockets would connect to from now on, and lets none of them. */
function blockedConnections() {
  const spy = vi.spyOn(Socket.prototype, 'connect').mockImplementation(function () {
    return this.destroy(new Error('blocked'))
  })
  onTestFinished(() => spy.mockRestore())
  return spy
}

test.each([
  { service: { namespace: 'default', name: 'hook' } },
  ...[
    'hook.invalid',
    '192.0.2.1',
    '0.0.0.0',
    'localhost.invalid',
    '127.0.0.1.invalid',
    '[2001:db8::1]',
    '[::]',
  ].map((host) => ({
    url: `https://${host}/`,
  })),
])('%j is stored with a warning, and no connection is attempted', async (clientConfig) => {
  const { guard, post, create, statusOf } = await start(() => ALLOWED)
  await statusOf('/healthz')
  const connect = blockedConnections()
  expect(await guard(clientConfig)).toMatchObject({
    status: 201,
    warnings: [expect.stringMatching(/check\.example\.com.*does not enforce.*loopback/)],
  })
  expect((await post(DEFINITIONS, widgetDefinition(clientConfig))).warnings).toEqual([
    expect.stringContaining('loopback'),
  ])
  expect((await create('a')).status).toBe(201)
  expect(
    (await post(widgets('v2'), { apiVersion: 'example.com/v2', kind: 'Widget', metadata: { name: 'a' } }))
      .status,
  ).toBe(201)
  expect(connect).not.toHaveBeenCalled()
})

test('the client itself refuses a host that is not on loopback', async () => {
  const connect = blockedConnections()
  const reply = await new WebhookClient().call({
    host: '192.0.2.1',
    port: 443,
    path: '/',
    timeoutSeconds: 1,
    body: '',
  })
  expect(reply).toEqual({ failure: '192.0.2.1 is not on loopback' })
  expect(connect).not.toHaveBeenCalled()
})

test('localhost is called without a warning or a proxy, under the bundle of its authority', async () => {
  const proxy = createServer()
  const reached = vi.fn()
  await listening(proxy.on('connection', reached))
  vi.stubEnv('HTTPS_PROXY', `http://127.0.0.1:${proxy.address().port}`)
  onTestFinished(() => vi.unstubAllEnvs())
  const { hooks, guard, create } = await start(() => ({ allowed: false }))
  expect(
    (await guard({ url: `https://localhost:${hooks.port}/a`, caBundle: base64(issuer.cert) })).warnings,
  ).toEqual([])
  expect((await create('a')).body.message).toContain('denied the request')
  expect(reached).not.toHaveBeenCalled()
})

test.each([
  ['has no bundle', serving, '127.0.0.1', undefined],
  ['has a bundle that is no PEM', serving, '127.0.0.1', base64('none')],
  [
    'names another address',
    issuer.server('other', 'subjectAltName=IP:127.0.0.2'),
    '127.0.0.1',
    base64(issuer.cert),
  ],
  [
    'has only a common name',
    issuer.server('common', 'keyUsage=digitalSignature'),
    'localhost',
    base64(issuer.cert),
  ],
])('no review goes to a webhook that %s', async (_, certificate, host, caBundle) => {
  const { hooks, guard, create } = await start(() => ALLOWED, { certificate })
  await guard({ url: `https://${host}:${hooks.port}/a`, caBundle })
  expect((await create('a')).body.message).toContain('failed to verify certificate')
  expect(hooks.calls).toEqual([])
})

test('a redirect is a failure', async () => {
  const { hooks, guard, create } = await start((name, _, response) =>
    name === 'moved' ? ALLOWED : void response.writeHead(307, { Location: '/moved' }).end(),
  )
  await guard()
  expect(await create('a')).toMatchObject({
    status: 500,
    body: { message: expect.stringContaining('no redirect') },
  })
  expect(hooks.calls.map(({ name }) => name)).toEqual(['check'])
})

test('an answer without end is cut off', async () => {
  const { guard, create } = await start((_name, _request, response) => {
    const pour = () => response.write(Buffer.alloc(2 ** 20, ' '), (failure) => failure || pour())
    pour()
  })
  await guard()
  expect((await create('a')).body.message).toContain('larger than 16 MiB')
})

test('a webhook is reached after it has dropped its connections, and says so when it is gone', async () => {
  const { hooks, guard, create } = await start(() => ALLOWED)
  await guard()
  await create('a')
  hooks.server.closeAllConnections()
  expect((await create('b')).status).toBe(201)
  hooks.close()
  expect((await create('c')).body.message).toContain('connection refused')
})

test('a write is not made if its client leaves while the webhook is being called', async () => {
  let release
  const held = new Promise((resolve) => (release = () => resolve(ALLOWED)))
  const { fleet, hooks, guard, create, statusOf } = await start((_, { name }) =>
    name === 'left' ? held : ALLOWED,
  )
  await guard()
  const leaver = rawClient(fleet)
  const request = leaver.request('POST', MAPS, { body: { metadata: { name: 'left' } } })
  await vi.waitUntil(() => hooks.calls.length === 1, PATIENCE)
  leaver.close()
  await expect(request).rejects.toThrow()
  await create('meanwhile')
  release()
  await create('later')
  expect(await statusOf(`${MAPS}/left`)).toBe(404)
})

test('patches that race through a webhook all land, each judged against what it replaced', async () => {
  const { client, hooks, guard, create } = await start(() => ALLOWED)
  await create('a')
  await guard()
  const keys = [...'abcdef']
  const contentType = 'application/merge-patch+json'
  const answers = await Promise.all(
    keys.map((key) => client.request('PATCH', `${MAPS}/a`, { body: { data: { [key]: '' } }, contentType })),
  )
  expect(answers.map(({ body }) => Object.keys(body.data).length).sort()).toEqual([1, 2, 3, 4, 5, 6])
  const judged = hooks.calls.map(({ review }) => review.request.object.data)
  for (const { body } of answers) expect(judged).toContainEqual(body.data)
})

test('the garbage collector is held back by a webhook, and goes on once that gives way', async () => {
  let allowed = false
  const { client, hooks, guard, create, statusOf } = await start(
    (_, { name }) => ({ allowed: allowed || name === 'owner' }),
    { log() {} },
  )
  const { uid } = (await create('owner')).body.metadata
  await create('dependent', {
    ownerReferences: [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid }],
  })
  await guard()
  await client.request('DELETE', `${MAPS}/owner`)
  await vi.waitUntil(() => hooks.calls.length > 2, PATIENCE)
  expect(await statusOf(`${MAPS}/dependent`)).toBe(200)
  allowed = true
  await expect.poll(() => statusOf(`${MAPS}/dependent`), PATIENCE).toBe(404)
})

test('the state of a converted watch comes before the bookmark that ends it, and a failure ends the watch', async () => {
  let isBroken = false
  const { client, hooks, post } = await start((_, request) => (isBroken ? {} : convertWidgets(request)), {
    collect: false,
  })
  await post(DEFINITIONS, widgetDefinition(hooks.clientConfig('convert')))
  const create = (name) =>
    post(widgets('v1'), {
      apiVersion: 'example.com/v1',
      kind: 'Widget',
      metadata: { name },
      spec: { size: 2 },
    })
  for (const name of ['a', 'b']) await create(name)
  expect(hooks.calls).toEqual([])
  const seen = []
  const query = 'watch=1&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true'
  for await (const { type, object } of client.stream(`${widgets('v2')}?${query}`)) {
    seen.push([type, object.spec?.replicas ?? object.code])
    isBroken = type === 'BOOKMARK'
    if (isBroken) await create('c')
  }
  expect(seen).toEqual([
    ['ADDED', 2],
    ['ADDED', 2],
    ['BOOKMARK', undefined],
    ['ERROR', 500],
  ])
})

test('objects are collected although their storage version is not served', async () => {
  const { hooks, post, statusOf } = await start((_, request) => convertWidgets(request))
  const definition = widgetDefinition(hooks.clientConfig('convert'))
  definition.spec.versions[0].served = false
  await post(DEFINITIONS, definition)
  const metadata = {
    name: 'a',
    ownerReferences: [{ apiVersion: 'v1', kind: 'Secret', name: 'none', uid: 'none' }],
  }
  expect((await post(widgets('v2'), { apiVersion: 'example.com/v2', kind: 'Widget', metadata })).status).toBe(
    201,
  )
  await expect.poll(() => statusOf(`${widgets('v2')}/a`), PATIENCE).toBe(404)
})

test('deleting a definition marks its objects without converting them', async () => {
  const { client, hooks, post } = await start((_, request) => convertWidgets(request), { collect: false })
  await post(DEFINITIONS, widgetDefinition(hooks.clientConfig('convert'), 'v2'))
  const metadata = { name: 'a', finalizers: ['example.com/hold'] }
  await post(widgets('v1'), { apiVersion: 'example.com/v1', kind: 'Widget', metadata, spec: { size: 2 } })
  await client.request('DELETE', `${DEFINITIONS}/widgets.example.com`)
  expect((await client.request('GET', `${widgets('v1')}/a`)).body).toMatchObject({
    metadata: { deletionTimestamp: expect.any(String) },
    spec: { size: 2 },
  })
})
