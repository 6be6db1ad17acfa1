import { expect, test } from 'vitest'
import { convertWidgets, rule, webhook, widgetDefinition } from '../../../adapters/server/webhook-server.js'
import { startServer } from '../server-under-test.js'

const LOCAL = { url: 'https://127.0.0.1:1/hook' }
const MAPS = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default' }
const widgets = (version) => ({ apiVersion: `example.com/${version}`, kind: 'Widget', namespace: 'default' })
const allow = () => ({ allowed: true })

/** A server whose calls wait until the test answers them. */
function withWebhooks(options, more) {
  const started = startServer(options)
  const waiting = []
  started.server.callWebhooks((call, reply) => waiting.push({ review: JSON.parse(call.body), reply }))
  const registration = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
  }
  const webhooks = [webhook('a', LOCAL, [rule(['configmaps', 'services'])], more)]
  started.send('create', { ...registration, body: { metadata: { name: 'a' }, webhooks } })
  started.send('create', {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    body: widgetDefinition(LOCAL),
  })
  return {
    ...started,
    waiting,
    submit(request) {
      const outcome = {}
      started.server.submit({ ...MAPS, ...request }, (response) => Object.assign(outcome, response))
      return outcome
    },
    answer(respond) {
      const { review, reply } = waiting.shift()
      const response = { uid: review.request.uid, ...respond(review.request) }
      reply({ status: 200, body: JSON.stringify({ ...review, response }) })
      return review.request
    },
    createWidget: (name, spec = {}) =>
      started.send('create', { ...widgets('v1'), body: { ...widgets('v1'), metadata: { name }, spec } }),
  }
}

test('nothing is stored until the webhook has answered, and then just what it was shown', () => {
  const { server, clock, submit, answer, waiting } = withWebhooks()
  const version = server.resourceVersion()
  const body = { metadata: { generateName: 'web-' }, spec: { type: 'NodePort', ports: [{ port: 80 }] } }
  const outcome = submit({ verb: 'create', kind: 'Service', body })
  clock.nowMs += 5000
  expect([outcome, server.resourceVersion()]).toEqual([{}, version])
  const { object } = answer(allow)
  expect(waiting).toEqual([])
  const { resourceVersion, ...metadata } = outcome.body.metadata
  expect({ ...outcome.body, metadata }).toEqual(object)
})

test('a request whose webhook changes the object every time is given up after 34 s', () => {
  const { clock, create, merge, submit, answer, waiting } = withWebhooks()
  create('a')
  const outcome = submit({ verb: 'patch', name: 'a', patchType: 'merge', body: { data: { mine: '' } } })
  let calls = 0
  while (waiting.length > 0 && calls < 100) {
    clock.nowMs += 1000
    merge('a', { data: { count: String(++calls) } })
    answer(allow)
  }
  expect([calls, outcome.status]).toEqual([34, 504])
})

test('a condition that cannot be evaluated is named in a warning, and the webhook is called', () => {
  const expression = "!authorizer.group('').resource('pods').check('get').allowed()"
  const { submit, answer } = withWebhooks({}, { matchConditions: [{ name: 'outsiders', expression }] })
  const outcome = submit({ verb: 'create', body: { metadata: { name: 'a' } } })
  answer(allow)
  expect(outcome).toMatchObject({
    status: 201,
    warnings: [expect.stringMatching(/cannot evaluate.*"outsiders"/)],
  })
})

test('a disabled plugin calls nothing', () => {
  const { submit } = withWebhooks({ disabledPlugins: ['ValidatingAdmissionWebhook'] })
  expect(submit({ verb: 'create', body: { metadata: { name: 'a' } } }).status).toBe(201)
})

test.each([{ verb: 'get', name: 'a' }, { verb: 'list' }])(
  'a converted $verb is not chased by writes',
  (request) => {
    const { createWidget, merge, submit, answer } = withWebhooks()
    createWidget('a', { size: 2 })
    const outcome = submit({ ...widgets('v2'), ...request })
    merge('a', { spec: { size: 3 } }, widgets('v1'))
    answer(convertWidgets)
    expect((outcome.body.items?.[0] ?? outcome.body).spec).toEqual({ replicas: 2 })
  },
)

test('a long list is converted in a few reviews of bounded size', () => {
  const { createWidget, submit, answer, waiting } = withWebhooks()
  for (let index = 0; index < 25; index++) createWidget(`w${index}`, { note: 'n'.repeat(110_000) })
  const outcome = submit({ ...widgets('v2'), verb: 'list' })
  const sizes = []
  while (waiting.length > 0) sizes.push(answer(convertWidgets).objects.length)
  expect(sizes).toEqual([10, 10, 5])
  expect(outcome.body.items.map(({ spec }) => spec.replicas)).toEqual(Array(25).fill(1))
})

test('a request is answered even if what a webhook gave overwhelms the server', () => {
  const { createWidget, submit, waiting } = withWebhooks()
  createWidget('a')
  const outcome = submit({ ...widgets('v2'), verb: 'get', name: 'a' })
  const [{ review, reply }] = waiting
  const response = { uid: review.request.uid, ...convertWidgets(review.request) }
  const deep = '['.repeat(50_000) + ']'.repeat(50_000)
  const body = JSON.stringify({ ...review, response }).replace('"replicas":1', `"replicas":${deep}`)
  try {
    reply({ status: 200, body })
  } catch {
    // The caller reports it.
  }
  expect(outcome.status).toBe(500)
})

test('a bookmark does not overtake the events that wait for conversion', () => {
  const { server, createWidget, watch, answer, waiting } = withWebhooks()
  const { seen } = watch({ ...widgets('v2'), allowWatchBookmarks: true })
  createWidget('a')
  server.maintain()
  createWidget('b')
  expect(seen()).toEqual([])
  while (waiting.length > 0) answer(convertWidgets)
  expect(seen()).toEqual(['ADDED a', 'BOOKMARK', 'ADDED b'])
})
