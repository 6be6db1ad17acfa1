import { expect, it } from 'vitest'
import { all, apply, attempt, get } from '../../../core/index.js'
import { Runtime } from '../../../core/runtime/runtime.js'
import { simulate } from '../../../sim/index.js'
import { CONFIG_MAP, failure, item, page, rig } from './rig.js'

const secret = (name) => ({ apiVersion: 'v1', kind: 'Secret', namespace: 'default', name: `${name}` })
const secrets = (count) => Array.from({ length: count }, (_, index) => secret(index))
const LEASE = { ...secret('lease'), apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' }
const FOUND = { status: 200, body: {} }
const later = (retryAfterMs, status = 429) => ({ ...failure(status), retryAfterMs })

function reading(references) {
  const results = []
  const world = rig({
    name: 'reader',
    watches: [CONFIG_MAP],
    *reconcile() {
      if (results.length > 0) return
      const answers = yield* all(references.map((each) => attempt(get(each))))
      results.push(...answers.map(({ left }) => left?.status ?? 200))
    },
  })
  world.sync([item('a', 2)], 9)
  world.pass(1)
  return { ...world, results }
}

it('sends 16 requests at once, the rest in order, and a Lease past them', () => {
  const { pending, next } = reading([...secrets(18), LEASE])
  expect(pending.map(({ request }) => request.name)).toEqual([...secrets(16), LEASE].map(({ name }) => name))
  next().reply(FOUND)
  expect([pending.length, pending.at(-1).request.name]).toEqual([17, '16'])
})

it.each([429, 503])('waits out the Retry-After of a %i, five tries in all', (status) => {
  const { next, results, runtime } = reading(secrets(1))
  const times = Array.from({ length: 5 }, () => {
    const sent = next()
    expect(results).toEqual([])
    sent.reply(later(2_000, status))
    return sent.atMs
  })
  expect(times).toEqual([1, 2_001, 4_001, 6_001, 8_001])
  expect([results, runtime.busy()]).toEqual([[status], false])
})

it.each([failure(429), later(1_000, 500), later(60_001)])('does not try again after %j', (response) => {
  const { next, results } = reading(secrets(1))
  next().reply(response)
  expect(results).toEqual([response.status])
})

it('delays only the request that was told to wait', () => {
  const { next, pending, pass } = reading(secrets(17))
  const sent = Array.from({ length: 16 }, next)
  sent.forEach(({ reply }, index) => reply([later(3_600_000), later(30_000)][index] ?? FOUND))
  expect(next()).toMatchObject({ request: { name: '16' }, atMs: 1 })
  pass(29_999)
  expect(pending).toEqual([])
  pass(1)
  expect(pending.map(({ request }) => request.name)).toEqual(['1'])
})

it('is busy while a list waits out a pause', () => {
  const { next, runtime } = rig({ name: 'idle', watches: [CONFIG_MAP], *reconcile() {} })
  next().reply(later(1_000))
  expect(runtime.busy()).toBe(true)
})

it('fails what is queued behind a request that gets no answer, without sending it', () => {
  const { next, pending, results } = reading(secrets(20))
  Array.from({ length: 16 }, next).forEach(({ reply }, index) => reply(index === 0 ? failure(0) : FOUND))
  expect(pending).toEqual([])
  expect(results).toEqual([0, ...Array(15).fill(200), 0, 0, 0, 0])
})

it.each([
  [9_000, FOUND, 1],
  [11_000, FOUND, 0],
  [11_000, later(0), 0],
])('%i ms after the last renewal, the answer %j lets %i queued requests go', (nowMs, response, count) => {
  const controller = {
    name: 'reader',
    watches: [CONFIG_MAP],
    reconcile: () => all(secrets(5).map((each) => get(each))),
  }
  const lease = { namespace: 'default', name: 'lead' }
  const runtime = new Runtime(
    { hub: 'hub', instance: 'a', controllers: [controller], lease, concurrency: 1 },
    0,
  )
  const reply = (atMs, { id }, value) => runtime.step(atMs, { type: 'reply', id, value })
  const about = (kind, outputs) => outputs.filter(({ request }) => request?.kind === kind)
  runtime.step(0, { type: 'join', cluster: 'hub', labels: {} })
  const [read] = runtime.step(0, { type: 'tick' })
  const [claim] = reply(0, read, failure(404, 'NotFound'))
  const [list] = about('ConfigMap', reply(0, claim, { status: 201, body: claim.request.body }))
  reply(0, list, page([item('a', 2)], 9))
  const [first] = about('Secret', runtime.step(1, { type: 'tick' }))
  const outputs = [...reply(nowMs, first, response), ...runtime.step(nowMs + 1, { type: 'tick' })]
  expect(about('Secret', outputs)).toHaveLength(count)
})

it.each([
  [4, ['Right']],
  [5, ['Left']],
])("meets the simulator's 429 %i times, and the program sees %j", (times, expected) => {
  const seen = []
  const copy = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'copy', namespace: 'default' } }
  const controller = {
    name: 'writer',
    watches: [{ ...CONFIG_MAP, labelSelector: 'go' }],
    *reconcile() {
      seen.push((yield* attempt(apply(copy)))._tag)
    },
  }
  const fleet = simulate({ clusters: ['hub'], controllers: [controller] })
  fleet.failRequests({ kind: 'Secret', status: 429, times })
  fleet.apply({ ...CONFIG_MAP, metadata: { name: 'a', labels: { go: 'yes' } } })
  fleet.wait('10s')
  expect(seen).toEqual(expected)
})
