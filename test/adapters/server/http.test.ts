import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import { text } from 'node:stream/consumers'
import fc from 'fast-check'
import { serve } from 'fleetwright/node'
import { afterAll, expect, it } from 'vitest'
import { configMap } from './samples.js'

const logged: string[] = []
const fleet = await serve({ log: (line) => logged.push(line) })
afterAll(() => fleet.close())
const MAPS = '/api/v1/namespaces/default/configmaps'

async function open(method, path, body?, headers = {}) {
  const sent = request(fleet.url, { method, path, headers, agent: false })
  sent.end(typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body)
  const [response] = await once(
    sent.on('error', () => undefined),
    'response',
  )
  return response as IncomingMessage
}

async function ask(method, path, body?, headers = {}) {
  const response = await open(method, path, body, headers)
  const raw = await text(response)
  const isJson = response.headers['content-type'] === 'application/json'
  return { status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(raw) : raw }
}

const events = async (path) =>
  (await text(await open('GET', path)))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

it.each([
  [{ host: 'localhost:1' }, 200],
  [{ origin: fleet.url }, 200],
  [{ host: 'example.com' }, 403],
  [{ host: '127.0.0.1.example.com' }, 403],
  [{ origin: 'http://example.com' }, 403],
  [{ origin: 'http://127.0.0.1:1' }, 403],
  [{ origin: 'null' }, 403],
])('answers %j with %d', async (headers, status) => {
  expect((await ask('GET', '/version', undefined, headers)).status).toBe(status)
})

it.each([{}, { 'transfer-encoding': 'chunked' }])('takes 3 MiB and no more, with %j', async (framing) => {
  const headers = { ...framing, connection: 'keep-alive' }
  const padded = (size) => JSON.stringify(configMap('padded')).padEnd(size)
  expect((await ask('POST', `${MAPS}?dryRun=All`, padded(3 * 2 ** 20), headers)).status).toBe(201)
  expect((await ask('POST', MAPS, padded(3 * 2 ** 20 + 1), headers)).body).toMatchObject({ code: 413 })
})

it('reads YAML, names the manager after the user agent, and warns in UTF-8', async () => {
  const yaml = 'metadata: {name: yaml}\ndata: {a: b}\ngröße: 1'
  const { body, headers } = await ask('POST', MAPS, yaml, {
    'content-type': 'application/yaml',
    'user-agent': 'operator/1.0',
  })
  expect(body).toMatchObject({ data: { a: 'b' }, metadata: { managedFields: [{ manager: 'operator' }] } })
  expect(Buffer.from(headers.warning!, 'latin1').toString()).toBe('299 - "unknown field \\"größe\\""')
})

it.each(['exec', 'log', 'portforward', 'proxy/a/b'])('says that %s is not modelled', async (subresource) => {
  const { status, body } = await ask('GET', `/api/v1/namespaces/default/pods/a/${subresource}`, undefined, {
    accept: 'text/plain',
  })
  expect([status, body.message]).toEqual([501, expect.stringContaining('not modelled')])
})

it('marks the end of the initial events, and ends a watch at its timeout', async () => {
  const options =
    'sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true&timeoutSeconds=1'
  expect(
    await events(`/api/v1/namespaces?watch=1&fieldSelector=metadata.name=default&${options}`),
  ).toMatchObject([
    { type: 'ADDED', object: { metadata: { name: 'default' } } },
    { type: 'BOOKMARK', object: { metadata: { annotations: { 'k8s.io/initial-events-end': 'true' } } } },
  ])
})

it('cuts off a watcher that does not read, but sends a large backlog to one that does', async () => {
  const stuck = await open('GET', `${MAPS}?watch=true`)
  for (let index = 0; index < 40; index++) {
    await ask('POST', MAPS, configMap(`large-${index}`, { a: 'x'.repeat(1e6) }, { labels: { large: '' } }))
  }
  await expect(text(stuck)).rejects.toThrow('aborted')
  expect(await events(`${MAPS}?watch=true&labelSelector=large&timeoutSeconds=1`)).toHaveLength(40)
  await ask('DELETE', `${MAPS}?labelSelector=large`)
})

it('collects garbage as real time passes', async () => {
  const { uid } = (await ask('POST', MAPS, configMap('owner'))).body.metadata
  const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid }]
  await ask('POST', MAPS, configMap('owned', {}, { ownerReferences }))
  await ask('DELETE', `${MAPS}/owner`)
  await expect.poll(async () => (await ask('GET', `${MAPS}/owned`)).status, { timeout: 30_000 }).toBe(404)
})

it('never fails on a malformed request', async () => {
  const paths = [
    MAPS,
    `${MAPS}/a`,
    '/apis/constructor/__proto__',
    '/%zz',
    '/openapi/v3/x',
    '/clusters/x',
    '/apis/apps/v1/watch',
  ]
  const queries = ['', 'limit=x', 'dryRun', 'continue=%00', 'force=&fieldManager=m', 'gracePeriodSeconds=-']
  const types = ['json', 'yaml', 'apply-patch+yaml', 'json-patch+json', 'vnd.kubernetes.protobuf']
  const envelope = Buffer.from('k8s\0\x0a\x09\x0a\x02v1\x12\x03Pod\x12', 'latin1')
  const bodies = fc.oneof(
    fc.json(),
    fc.string(),
    fc.constant('['.repeat(50_000) + ']'.repeat(50_000)),
    fc.uint8Array().map((bytes) => Buffer.concat([envelope, Buffer.of(bytes.length), bytes])),
  )
  const [method, path, query, type] = [['POST', 'PUT', 'PATCH', 'DELETE', 'GET'], paths, queries, types].map(
    (pool) => fc.constantFrom(...pool),
  )
  await fc.assert(
    fc.asyncProperty(method!, path!, query!, type!, bodies, async (method, path, query, type, body) => {
      const headers = {
        'content-type': `application/${type}`,
        'content-length': Buffer.byteLength(body),
        connection: 'keep-alive',
      }
      expect((await ask(method, `${path}?${query}`, body, headers)).body.reason).not.toBe('InternalError')
    }),
    { numRuns: 300 },
  )
  expect(logged).toEqual([])
})
