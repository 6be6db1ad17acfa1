import fc from 'fast-check'
import * as E from 'fp-ts/lib/Either.js'
import { expect, test } from 'vitest'
import { renderError } from '../../../core/objects/errors/render.js'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import type { Router, RoutingConfig } from '../../../core/routing/config.js'
import { checkCreate, mergeReads } from '../../../core/routing/reads.js'
import { routeEvent, routeForGVK } from '../../../core/routing/route.js'
import { clustersServing, routingTable } from '../../../core/routing/table.js'

const kind = 'example.com/v1/Machine'
const gvk = { group: 'example.com', version: 'v1', kind: 'Machine' }
const machine = (fields = {}, metadata = {}) =>
  deepFreeze({
    apiVersion: 'example.com/v1',
    kind: 'Machine',
    metadata: { name: 'm', ...metadata },
    ...fields,
  })
const byZone = { kind, field: 'spec.zone', clusterLabel: 'zone' }
const configWith = (...routers: Router[]) => ({
  home: { name: 'hub', kinds: ['v1/ConfigMap'] },
  remotes: ['a', '1'].map((zone) => ({ name: `in-${zone}`, labels: { zone }, kinds: [kind] })),
  routers,
})
const tableOf = (config: RoutingConfig) =>
  E.getOrElseW((error) => expect.unreachable(JSON.stringify(error)))(routingTable(deepFreeze(config)))

test('a write goes to the first matching remote that serves the kind, else home, else nowhere', () => {
  const zone = fc.constantFrom('a', '', 'constructor', '__proto__')
  const remote = fc.record({ zone: fc.option(zone), serves: fc.boolean() })
  fc.assert(
    fc.property(fc.array(remote), fc.boolean(), zone, zone, (drawn, atHome, value, key) => {
      const clusterLabel = key || 'zone'
      const all = [...drawn, { zone: 'elsewhere', serves: true }].map((entry, i) => ({
        ...entry,
        name: `r${i}`,
      }))
      const table = tableOf({
        home: { name: 'hub', kinds: atHome ? [kind] : [] },
        remotes: all.map(({ name, zone, serves }) => ({
          name,
          labels: zone === null ? {} : { [clusterLabel]: zone },
          kinds: serves ? [kind, kind] : [],
        })),
        routers: [{ ...byZone, clusterLabel }],
      })
      const serving = all.filter(({ serves }) => serves)
      const expected = serving.find((entry) => entry.zone === value)?.name ?? (atHome ? 'hub' : undefined)
      expect(routeForGVK(table, gvk, machine({ spec: { zone: value } }))).toEqual(
        expected ? E.right(expected) : E.left({ _tag: 'NoMatchingCluster', kind, value }),
      )
      expect(clustersServing(table, machine())).toEqual([
        ...(atHome ? ['hub'] : []),
        ...serving.map(({ name }) => name),
      ])
    }),
  )
})

test('a kind that only home serves needs no object', () => {
  expect(routeForGVK(tableOf(configWith()), { group: '', version: 'v1', kind: 'ConfigMap' })).toEqual(
    E.right('hub'),
  )
})

test.each([
  [byZone, machine({ spec: { zone: 1 } })],
  [
    { kind, label: 'example.com/zone', clusterLabel: 'zone' },
    machine({}, { labels: { 'example.com/zone': '1' } }),
  ],
  [{ kind, value: ({ metadata }) => metadata.name, clusterLabel: 'zone' }, machine({}, { name: '1' })],
  [{ kind, match: ({ metadata }, { labels }) => metadata.name === labels.zone }, machine({}, { name: '1' })],
] as [Router, ReturnType<typeof machine>][])('router %j finds its remote', (router, object) => {
  expect(routeForGVK(tableOf(configWith(router)), gvk, object)).toEqual(E.right('in-1'))
})

test.each([
  ['UnconfiguredKind', [byZone], { ...gvk, version: 'v2' }, machine(), 'example.com/v2/Machine'],
  ['MissingRouter', [], gvk, machine(), 'no router'],
  ['MissingRoutedValue', [byZone], gvk, machine(), 'field spec.zone'],
  ['MissingRoutedValue', [byZone], gvk, undefined, 'field spec.zone'],
  ['MissingRoutedValue', [{ ...byZone, field: 'constructor.name' }], gvk, machine(), 'constructor.name'],
  ['NoMatchingCluster', [byZone], gvk, machine({ spec: { zone: 'z' } }), `${kind} for "z"`],
])('%s names its cause', (tag, routers, wanted, object, text) => {
  const route = routeForGVK(tableOf(configWith(...routers)), wanted, object)
  expect(route).toMatchObject({ left: { _tag: tag } })
  expect(E.match(renderError, String)(route)).toContain(text)
})

test.each([
  [null, 'expected a map'],
  [{ ...configWith(), remote: [] }, 'unknown key "remote"'],
  [{ home: { name: 'hub', kinds: ['ConfigMap'] } }, 'home.kinds[0]'],
  [{ ...configWith(), home: { name: 'in-a' } }, 'remotes[0].name'],
  [configWith(byZone, byZone), 'routers[1].kind'],
  [configWith({ ...byZone, label: 'zone' }), 'exactly one'],
  [configWith({ kind, field: 'spec.zone' }), 'needs clusterLabel'],
  [configWith({ ...byZone, kind: 'v1/Secret', field: 'data.zone' }), "Secret's data"],
])('configuration %# is refused with its place', (config, text) => {
  expect(E.match(renderError, () => 'accepted')(routingTable(config as RoutingConfig))).toContain(text)
})

test('an event follows its object, and otherwise goes home and says why', () => {
  const table = tableOf(configWith(byZone))
  expect(routeEvent(table, machine({ spec: { zone: 'a' } }))).toEqual({ cluster: 'in-a' })
  expect(routeEvent(table, machine())).toMatchObject({
    cluster: 'hub',
    fallback: { _tag: 'MissingRoutedValue' },
  })
  expect(routeEvent(table, undefined)).toEqual({
    cluster: 'hub',
    fallback: { _tag: 'MissingRegardingObject' },
  })
})

test('a read reports silence and duplicates in any order, and either blocks a create elsewhere', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('holds', 'lacks', 'silent'), { maxLength: 5 }), (states) => {
      const answers = states.map((state, i) => ({
        cluster: `c${i}`,
        objects:
          state === 'silent'
            ? ('unknown' as const)
            : [machine({}, { namespace: state === 'holds' ? undefined : `n${i}` })],
      }))
      const those = (wanted: string) => states.flatMap((state, i) => (state === wanted ? [`c${i}`] : []))
      const read = mergeReads(deepFreeze(answers))
      expect(mergeReads(answers.toReversed())).toEqual(read)
      expect(read.unanswered).toEqual(those('silent'))
      expect(read.duplicates.map(({ clusters }) => clusters)).toEqual(
        those('holds').length > 1 ? [those('holds')] : [],
      )
      const others = states.slice(1)
      const refusal = others.includes('holds') ? 'NameTaken' : others.includes('silent') && 'NameUnverified'
      expect(checkCreate(read, 'c0', machine())).toMatchObject(
        refusal ? { left: { _tag: refusal } } : { right: 'c0' },
      )
    }),
  )
})
