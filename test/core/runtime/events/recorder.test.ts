import { expect, test } from 'vitest'
import { get, recordEvent } from '../../../../core/index.js'
import { simulate } from '../../../../sim/index.js'
import { CONFIG_MAP, failure, item, rig } from '../rig.js'

const EVENT = { apiVersion: 'events.k8s.io/v1', kind: 'Event' }
const regarding = { kind: 'ConfigMap', name: 'c' }
const warning = (reason, note = '') => ({ type: 'Warning' as const, reason, note })
const controllerOf = (play) => ({
  name: 'noisy',
  watches: [{ ...CONFIG_MAP, labelSelector: 'zone' }],
  *reconcile(target) {
    yield* play(yield* get(target))
  },
})
const routing = {
  home: { name: 'hub' },
  remotes: ['a', 'late'].map((name) => ({ name, labels: { zone: name }, kinds: ['v1/ConfigMap'] })),
  routers: [{ kind: 'v1/ConfigMap', label: 'zone', clusterLabel: 'zone' }],
}

/** `trigger` runs the program once, with an object of that zone. */
function recording(play, options = {}) {
  const fleet = simulate({ clusters: ['hub', 'a'], controllers: [controllerOf(play)], ...options })
  let round = 0
  const trigger = (zone = 'a', namespace = 'default') => {
    const metadata = { name: 'c', namespace, labels: { zone } }
    fleet.apply({ ...CONFIG_MAP, metadata, data: { round: `${round++}` } })
    fleet.settle()
  }
  return { fleet, trigger, stored: (cluster = 'hub') => fleet.list(EVENT, { cluster }) }
}
const once = (object) => recordEvent(object, warning('Broken'))

test('an event goes where its object is routed, and waits for a cluster to join', () => {
  const { fleet, trigger, stored } = recording(once, { routing })
  trigger('late')
  trigger('a')
  fleet.wait('10m')
  fleet.join({ name: 'late' })
  fleet.expectEvents({ regarding, count: 1 }, { cluster: 'late' })
  expect([stored('a').length, stored().length, fleet.eventCounts().fallbacks]).toEqual([1, 0, 0])
})

test.each([
  ['has no route', once, /nowhere/],
  ['is missing', () => once(undefined), /the object is missing/],
])('an event whose object %s goes home, logged and counted', (_, play, cause) => {
  const { fleet, trigger } = recording(play, { routing })
  trigger('nowhere')
  fleet.expectEvents({ regarding, count: 1 })
  expect(fleet.eventCounts().fallbacks).toBe(1)
  expect(fleet.logs()).toMatchObject([{ level: 'warn', message: expect.stringMatching(cause) }])
})

test('repeats become one series, which ends after six idle minutes', () => {
  const { fleet, trigger, stored } = recording(once)
  for (let i = 0; i < 100; i++) trigger()
  fleet.expectEvents({ regarding, count: 100 })
  expect(stored()).toHaveLength(1)
  expect(fleet.eventCounts().written).toBeLessThan(15)
  fleet.wait('6m')
  trigger()
  expect(stored()).toHaveLength(2)
})

test('a series whose event was deleted is created again', () => {
  const { fleet, trigger, stored } = recording(once)
  trigger()
  fleet.delete({ ...EVENT, metadata: { name: stored()[0].metadata.name } })
  trigger()
  fleet.expectEvents({ regarding, count: 2 })
})

test('a flood is limited, and silences no other reason', () => {
  const { fleet, trigger } = recording(function* (object) {
    for (let i = 0; i < 5000; i++) yield* recordEvent(object, warning('Noise', `${i}`))
    yield* once(object)
  })
  trigger()
  fleet.expectEvents({ regarding, reason: 'Noise', count: 25 })
  fleet.expectEvents({ regarding, reason: 'Broken', count: 1 })
  expect(fleet.eventCounts()).toMatchObject({ recorded: 5001, written: 26, droppedAsFlood: 4975 })
})

test.each([
  { status: 504, applied: true },
  { status: 500 },
  { status: 429 },
  { status: 409 },
  { status: 404 },
])('retries after %j lose and repeat nothing', (fault) => {
  const { fleet, trigger, stored } = recording(once)
  for (const [index, verb] of (['create', 'patch'] as const).entries()) {
    fleet.failRequests({ verb, kind: 'Event', times: 1, ...fault })
    trigger()
    fleet.wait('1m')
    fleet.expectEvents({ regarding, count: index + 1 })
  }
  expect(stored()).toHaveLength(1)
  expect(fleet.eventCounts()).toMatchObject({ written: 2, droppedAsFailed: 0 })
})

test.each([
  [403, 1],
  [500, 12],
])('an event that meets %i %i times is dropped, and the next goes out', (status, times) => {
  const { fleet, trigger, stored } = recording(function* (object) {
    yield* recordEvent(object, warning('First'))
    yield* recordEvent(object, warning('Second'))
  })
  fleet.failRequests({ kind: 'Event', status, times })
  trigger()
  fleet.wait('10m')
  expect(stored().map(({ reason }) => reason)).toEqual(['Second'])
  expect(fleet.eventCounts().droppedAsFailed).toBe(1)
})

test('a lost cluster queues 1,000 events and delays no other', () => {
  const { fleet, trigger, stored } = recording(function* (object) {
    for (let i = 0; i < 1010; i++) yield* recordEvent(object, warning(`R${i}`), { cluster: 'a' })
    yield* once(object)
  })
  fleet.partition('a')
  trigger()
  expect(stored()).toHaveLength(1)
  expect(fleet.eventCounts().droppedAsOverflow).toBe(10)
  fleet.wait('20m')
  fleet.heal('a')
  fleet.wait('2m')
  expect(stored('a')).toHaveLength(1000)
})

test('an event for a cluster that never joins is dropped after an hour', () => {
  const { fleet, trigger } = recording(once, { routing })
  trigger('late')
  fleet.wait('61m')
  expect(fleet.eventCounts().droppedAsFailed).toBe(1)
})

test('an event whose namespace is missing in its cluster goes in default', () => {
  const { fleet, trigger, stored } = recording(once, { routing })
  fleet.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } })
  trigger('a', 'shop')
  trigger('a', 'shop')
  expect(stored('a')).toMatchObject([
    { metadata: { namespace: 'default' }, regarding: { namespace: 'shop' }, series: { count: 2 } },
  ])
})

function bare(play) {
  const bench = rig(controllerOf(play))
  bench.sync([item('c', 1, { labels: { zone: 'a' } })], 1)
  bench.pass(1000)
  return bench
}
const OK = { status: 200, body: {} }

test('a series that keeps growing holds up no other event', () => {
  const { next } = bare(function* (object) {
    for (const reason of ['Hot', 'Other', 'Hot']) yield* recordEvent(object, warning(reason))
  })
  next().reply(OK)
  expect(next().request.body.reason).toBe('Other')
})

test('a stop waits for queued events, and counts those that it cannot deliver', () => {
  const { next, feed, pending, runtime, now } = bare(function* (object) {
    for (let i = 0; i < 30; i++) yield* once(object)
    yield* recordEvent(object, warning('Away'), { cluster: 'absent' })
  })
  const startMs = now()
  feed({ type: 'stop' })
  expect(pending.map(({ type }) => type)).toEqual(['send'])
  next().reply(OK)
  const last = next()
  expect(last.request.body.series.count).toBe(30)
  last.reply(OK)
  expect(next()).toMatchObject({ type: 'stopped', atMs: startMs })
  expect(runtime.statistics().events.droppedAsFailed).toBe(1)
})

test('a failing server holds up a stop for ten seconds', () => {
  const { next, feed, runtime, now } = bare(function* (object) {
    for (let i = 0; i < 50; i++) yield* recordEvent(object, warning(`R${i}`))
  })
  const startMs = now()
  feed({ type: 'stop' })
  for (let output = next(); output.type !== 'stopped'; output = next()) output.reply(failure(500))
  expect(now() - startMs).toBe(10_000)
  expect(runtime.statistics().events.droppedAsFailed).toBe(50)
})
