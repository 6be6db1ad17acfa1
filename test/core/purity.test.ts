import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import * as api from '../../core/index.js'
import { deepFreeze } from '../../core/objects/json/fields.js'
import { asWireJson, isDeepFrozen } from '../../core/objects/json/wire-value.js'

const sent = (value) => JSON.parse(JSON.stringify(value))
const widget = (spec) => ({ apiVersion: 'v1', kind: 'Widget', metadata: { name: 'a' }, spec })
const gvk = { group: '', version: 'v1', kind: 'Widget' }
const configFor = (router, zone) => ({
  home: { name: 'hub' },
  remotes: [{ name: 'eu', labels: { zone }, kinds: ['v1/Widget'] }],
  routers: [{ kind: 'v1/Widget', clusterLabel: 'zone', ...router }],
})

describe('a value counts as JSON.stringify would send it', () => {
  const anything = fc.anything({
    withDate: true,
    withBoxedValues: true,
    withSparseArray: true,
    withMap: true,
    withNullPrototype: true,
    withTypedArray: true,
  })

  test('in a hash, and plain JSON is neither copied nor frozen', () => {
    fc.assert(
      fc.property(anything, (value) => {
        const [object, plain] = [widget({ value }), sent(widget({ value }))]
        expect(asWireJson(object)).toEqual(plain)
        expect(asWireJson(plain)).toBe(plain)
        expect(api.hashResources([object])).toBe(api.hashResources([plain]))
        expect(Object.isFrozen(plain.spec)).toBe(false)
      }),
    )
    expect(api.hashResources([widget(new Date(1))])).not.toBe(api.hashResources([widget(new Date(2))]))
  })

  test('before it is cleaned', () => {
    const object = { ...widget(), metadata: { toJSON: () => ({ name: 'a', uid: '1' }) } }
    expect(api.hashResources([object])).toBe(api.hashResources([widget()]))
  })

  test.each([{ field: 'spec.at' }, { value: ({ spec }) => spec.at }])('in a route by %o', (router) => {
    const table = api.routingTable(configFor(router, '1970-01-01T00:00:00.000Z')).right
    expect(api.routeForGVK(table, gvk, widget({ at: new Date(0) })).right).toBe('eu')
  })

  test('in conditions and labels', () => {
    const failed = (ms) => [{ type: 'Ready', status: 'False', reason: new Date(ms), message: new Date(ms) }]
    expect(api.diffConditions(failed(0), failed(0))).toEqual([])
    expect(api.conditionEvents(api.diffConditions(failed(1), failed(0)))).toEqual([
      { type: 'Warning', reason: '1970-01-01T00:00:00.000Z', note: '1970-01-01T00:00:00.000Z' },
    ])
    const env = { toJSON: () => 'prod' }
    expect(api.matchesSelector(api.compileLabelSelector({ matchLabels: { env } }).right, { env })).toBe(true)
  })
})

test('only plain data that is frozen throughout cannot change', () => {
  expect(isDeepFrozen(deepFreeze(widget({ list: [{}] })))).toBe(true)
  const getter = Object.defineProperty({}, 'a', { get: () => 1, enumerable: true })
  for (const spec of [{ a: {} }, [[]], new Date(0), new Map(), getter, { toJSON: () => 1 }])
    expect(isDeepFrozen(Object.freeze({ spec: Object.freeze(spec) }))).toBe(false)
})

test('a routing table does not follow later edits of its configuration', () => {
  const config = configFor({ field: 'spec.zone' }, 'a')
  const table = api.routingTable(config).right
  config.remotes[0].labels.zone = 'b'
  config.routers[0].field = 'spec.other'
  expect(api.routeForGVK(table, gvk, widget({ zone: 'a' })).right).toBe('eu')
})

test.each([undefined, null])('%s means no conditions', (absent) => {
  const ready = { type: 'Ready', status: 'True' }
  expect(api.diffConditions(absent, [ready])).toEqual([{ type: 'Ready', after: ready }])
  expect(api.diffConditions([ready], absent)).toEqual([{ type: 'Ready', before: ready }])
})

describe('a mistake names the function and the argument', () => {
  const circle = widget({})
  circle.spec.self = circle

  test.each([
    ['hashResources: resources[1] has no metadata', () => api.hashResources([widget(), { kind: 'A' }])],
    ['hashResources: resources must be a list, not an object', () => api.hashResources({ items: [] })],
    ['hashResources: resources[0] cannot be sent as JSON', () => api.hashResources([circle])],
    ['diffConditions: after[0] must be an object, not null', () => api.diffConditions([], [null])],
    ['routeForGVK: table must be', () => api.routeForGVK(api.routingTable({ home: { name: 'a' } }), gvk)],
  ])('%s', (message, call) => expect(call).toThrow(message))

  const bad = { type: 'Ready', status: 'False', reason: 'Down', message: 'down' }
  const service = {
    ...widget({ ports: [{ port: 80 }] }),
    kind: 'Service',
    metadata: { name: 'a', annotations: {}, managedFields: [{ fieldsV1: {} }] },
  }
  const selector = [{ key: 'a', operator: 'In', values: ['b'] }]
  const calls = {
    truncateUtf8: ['too long', 3, '.'],
    snapshotName: ['a'.repeat(253), 1, 1],
    hashResources: [[service]],
    diffConditions: [[bad], [bad]],
    conditionEvents: [[{ type: 'Ready', before: bad, after: bad }], { badWhenTrue: [], summary: undefined }],
    routingTable: [configFor({ field: 'spec.zone' }, 'a')],
    routeForGVK: [api.routingTable(configFor({ field: 'spec' }, 'a')).right, gvk, widget('a')],
    planReplicas: [{ key: 'a', replicas: 1, clusters: ['a'], preferences: { a: { weight: 1 } } }],
    parseLabelSelector: ['a=b'],
    compileLabelSelector: [{ matchLabels: { a: 'b' }, matchExpressions: selector }],
    formatSelector: [selector],
    matchesSelector: [selector, { a: 'b' }],
    renderError: [{ _tag: 'DecodeError', problems: [{ path: [], message: 'no' }] }],
  }

  /** The value with one of its parts, at any depth, replaced by something of another sort. */
  function* spoiled(value) {
    for (const [key, part] of typeof value === 'object' ? Object.entries(value) : []) {
      for (const other of [undefined, null, 7, true, 'text', [], {}, ...spoiled(part)])
        yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: other })
    }
  }

  test.each(Object.entries(calls))('whatever part of a call of %s is spoiled', (name, sound) => {
    api[name](...sound)
    const unnamed = [...spoiled(sound)].flatMap((args) => {
      try {
        api[name](...args)
        return []
      } catch (error) {
        return error.message.startsWith(`${name}: `) ? [] : [`${JSON.stringify(args)}: ${error.message}`]
      }
    })
    expect(unnamed).toEqual([])
  })
})
