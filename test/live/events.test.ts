import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { buildEvent } from '../../core/events/build.js'
import { requestFor } from '../../core/runtime/events/series.js'
import { type RawClient, rawClient } from './servers/http-client.js'
import { type RealServers, startRealServers } from './servers/real-servers.js'

let real: RealServers
let client: RawClient
let sequence = 0

beforeAll(async () => {
  real = await startRealServers(['hub'])
  client = rawClient(real.servers[0])
})

afterAll(async () => {
  client?.close()
  await real?.stop()
})

const nextId = () => `${sequence++}`.padStart(16, '0')

function send(series) {
  const { verb, namespace, name, fieldManager, body } = requestFor(series)
  const path = `/apis/events.k8s.io/v1/namespaces/${namespace}/events`
  const query = `?fieldValidation=Strict&fieldManager=${encodeURIComponent(fieldManager)}`
  return verb === 'create'
    ? client.request('POST', path + query, { body })
    : client.request('PATCH', `${path}/${name}${query}`, {
        body,
        contentType: 'application/merge-patch+json',
      })
}

const piece = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom(
    '😀',
    '👨‍👩‍👧',
    '\ud83d',
    '\ude00',
    '%s',
    '%!d',
    '\0',
    '\n',
    ' ',
    '\u2028',
    '<',
    'İ',
    '.',
    '-',
    '/',
  ),
)
const short = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''))
const atCut = fc
  .tuple(fc.constantFrom(63, 128, 236, 253, 1024), fc.integer({ min: 0, max: 8 }), short)
  .map(([limit, less, tail]) => `${'a'.repeat(limit - less)}${tail}😀😀`)
const huge = piece.map((each) => `${each}x`.repeat(100_000).slice(0, 100_000))
const anyText = fc.oneof(short, atCut, huge)
const name = fc.oneof(
  anyText,
  fc.constantFrom('n'.repeat(253), `${'a.'.repeat(126)}a`, `${'a'.repeat(235)}-b`, 'system:Node', '10.0.0.1'),
)
const controller = fc.oneof(
  anyText,
  fc.constantFrom('example.com/machines', `${'a.'.repeat(126)}a/${'b'.repeat(63)}`, 'a/b/c', '_a', 'A.b_c'),
)

test('a server accepts any event that is built, and its series', async () => {
  const inputs = fc.record({
    regarding: fc.record({
      apiVersion: fc.constant('example.com/v1'),
      kind: fc.constant('Machine'),
      name,
      namespace: fc.constantFrom(undefined, '', 'default', 'kube-system', 'Not a namespace'),
    }),
    content: fc.record({
      type: fc.constantFrom('Normal' as const, 'Warning' as const),
      reason: anyText,
      note: anyText,
      action: anyText,
    }),
    reporter: fc.record({ controller, instance: anyText }),
    count: fc.integer({ min: 1, max: 3 }),
  })
  await fc.assert(
    fc.asyncProperty(inputs, async ({ regarding, content, reporter, count }) => {
      const event = buildEvent(regarding, content, reporter, Date.now(), nextId())
      const created = await send({ event, count, lastMs: Date.now(), stored: 0 })
      expect(created.status, created.body.message).toBe(201)
      expect(created.body.note ?? '').toBe(event.note)
      const patched = await send({ event, count: count + 1, lastMs: Date.now(), stored: count })
      expect(patched.status, patched.body.message).toBe(200)
      expect(patched.body.series.count).toBe(count + 1)
    }),
    { numRuns: 300 },
  )
}, 120_000)

test('an event whose namespace is missing is refused there, and accepted in default', async () => {
  const regarding = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'absent', name: 'c' }
  const reporter = { controller: 'c', instance: 'i' }
  const event = buildEvent(regarding, { type: 'Normal', reason: 'R' }, reporter, Date.now(), nextId())
  const series = { count: 1, lastMs: Date.now(), stored: 0 }
  expect(await send({ ...series, event })).toMatchObject({ status: 404, body: { reason: 'NotFound' } })
  const moved = { ...event, metadata: { ...event.metadata, namespace: 'default' } }
  expect(await send({ ...series, event: moved })).toMatchObject({ status: 201, body: { regarding } })
  expect(await send({ ...series, event: moved, count: 2, stored: 1 })).toMatchObject({ status: 200 })
})
