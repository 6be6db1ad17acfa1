import { apply, attempt, call, type Controller, counter, gauge, get, log, randomText } from 'fleetwright'
import { simulate } from 'fleetwright/sim'
import { describe, expect, it } from 'vitest'
import { traceRun } from '../../../adapters/report/trace.js'
import { eventually, servedFleet } from './served-fleet.js'

const map = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, labels: { placed: 'yes' } } })
const onMaps = (reconcile): Controller => ({
  name: 'mine',
  watches: [{ apiVersion: 'v1', kind: 'ConfigMap', labelSelector: 'placed' }],
  reconcile,
})
const passes = counter({ name: 'map_passes_total', help: 'Passes.' })
const sizes = gauge({ name: 'map_size', help: 'Keys,\nper map.', labels: ['name'] })

function simulated(reconcile) {
  const fleet = simulate({ controllers: [onMaps(reconcile)] })
  fleet.apply(map('a'))
  fleet.wait('1s')
  return fleet
}

it('serves metrics and logs fields from start', async () => {
  const fleet = await servedFleet()
  await fleet.addMap('a')
  const circle = { self: {} }
  circle.self = circle
  const controller = onMaps(function* () {
    yield* passes.add(2)
    yield* sizes.set(-1.5, { name: 'a"\\\n' })
    yield* call('works')
    yield* attempt(call('missing'))
    const fields = {
      id: 2n ** 60n + 1n,
      err: new Error('no'),
      nested: { a: [1] },
      level: 3,
      msg: 'x',
      circle,
    }
    yield* log('info', 'done %s', fields)
  })
  const config = {
    version: 1,
    hub: { context: 'hub' },
    members: [],
    controllers: ['mine'],
    lease: { namespace: 'default' },
    listen: '127.0.0.1:0',
  }
  const running = await fleet.start({ config, controllers: [controller], services: { works: () => 1 } })
  await eventually(running.log).toContain('done')

  const line = running
    .log()
    .split('\n')
    .find((each) => each.includes('done'))
  expect(line).toContain('"id":1152921504606846977')
  expect(JSON.parse(line)).toMatchObject({
    ...{ level: 'info', msg: 'done %s', controller: 'mine', target: { name: 'a' } },
    ...{ err: 'Error: no', nested: { a: [1] }, 'fields.level': 3, 'fields.msg': 'x', circle: '(not JSON)' },
  })
  expect((await running.page('/metrics')).split('\n')).toEqual(
    expect.arrayContaining([
      '# TYPE map_passes_total counter',
      'map_passes_total 2',
      '# HELP map_size Keys,\\nper map.',
      'map_size{name="a\\"\\\\\\n"} -1.5',
      'fleetwright_reconcile_duration_seconds_bucket{le="+Inf",controller="mine"} 1',
      'fleetwright_call_duration_seconds_count{service="works",result="succeeded"} 1',
      'fleetwright_call_duration_seconds_count{service="missing",result="failed"} 1',
    ]),
  )
})

describe('metrics in a simulation', () => {
  it('adds up, follows removals, and starts anew after a crash', () => {
    const fleet = simulated(function* (target) {
      yield* passes.add(1)
      const { name } = target
      yield* (yield* get(target)) ? sizes.set(name.length, { name }) : sizes.remove({ name })
    })
    fleet.apply(map('bb'))
    fleet.settle()
    expect([fleet.metric('map_size'), fleet.metric('map_size', { name: 'bb' })]).toEqual([3, 2])
    fleet.delete(map('bb'))
    fleet.settle()
    expect([fleet.metric('map_size', { name: 'bb' }), fleet.metric('map_passes_total')]).toEqual([
      undefined,
      3,
    ])
    fleet.crash('now')
    fleet.settle()
    expect(fleet.metric('map_passes_total')).toBe(1)
  })

  it('bounds the series of a metric, and says so once', () => {
    const fleet = simulated(function* () {
      for (let index = 0; index < 10_005; index++) yield* sizes.set(1, { name: String(index) })
    })
    expect(fleet.metric('map_size')).toBe(10_000)
    expect(fleet.logs()).toMatchObject([
      { message: 'gauge map_size has 10000 series, so new ones are dropped' },
    ])
  })

  it.each([
    [
      () => counter({ name: 'my-total', help: 'h' }),
      /counter: .*name: must be letters, digits and underscores/s,
    ],
    [() => gauge({ name: 'fleetwright_leader', help: 'h' }), /must not start with fleetwright_/],
    [() => gauge({ name: 'a', help: 'h', labels: ['__name__'] }), /labels\[0\]: must not start with __/],
    [() => gauge({ name: 'a', help: 'h', labels: ['b', 'b'] }), /must not name a label twice/],
    [() => passes.add(-1).next(), /map_passes_total: amount must be a finite number, 0 or more, not -1/],
    [() => passes.add(1, { a: 'b' }).next(), /labels must be none/],
    [() => sizes.set(NaN, { name: 'a' }).next(), /value must be a finite number/],
    [() => sizes.set(1, { nmae: 'a' }).next(), /map_size: labels must be a text for just these: name/],
  ])('refuses mistake %#', (mistake, message) => expect(mistake).toThrow(message))

  it('refuses two shapes under one name', () => {
    const fleet = simulated(function* () {
      yield* sizes.set(1, { name: 'a' })
      yield* counter({ name: 'map_size', help: 'h' }).add(1)
    })
    expect(fleet.logs()[0].message).toContain('the name is taken by a gauge with the labels [name]')
  })
})

describe('fields in a simulation', () => {
  it('are kept as they were, without the values of Secrets, and shown with a failure', () => {
    const fleet = simulated(function* () {
      const password = yield* randomText(20)
      const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { namespace: 'default', name: 'a' } }
      yield* apply({ ...secret, stringData: { password } })
      const fields = { kind: 'Secret', tries: [1], url: `db://${password}` }
      yield* log('warn', 'slow', fields)
      fields.tries.push(2)
    })
    expect(fleet.logs()).toMatchObject([{ fields: { kind: 'Secret', tries: [1], url: 'db://(hidden)' } }])
    expect(() => fleet.expectAbsent(map('a'))).toThrow('{"kind":"Secret","tries":[1],"url":"db://(hidden)"}')
  })

  it('are in a trace', () => {
    const lines = []
    const trace = traceRun('run', (line) => lines.push(JSON.parse(line)))
    trace({ type: 'randomText', atMs: 0, text: 'abcd1234' })
    trace({ type: 'log', atMs: 0, level: 'info', message: 'made', fields: { size: 2, key: 'abcd1234' } })
    expect(lines.at(-1).fields).toEqual({ size: 2, key: '(hidden)' })
  })
})
