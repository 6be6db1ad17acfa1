import { describe, expect, test } from 'vitest'
import {
  apply,
  attempt,
  crdOf,
  get,
  hashResources,
  list,
  patch,
  reportStatus,
  routed,
  watch,
} from '../../../core/index.js'
import { ConfigMap } from '../../../core/kinds/index.js'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import { simulate } from '../../../sim/index.js'
import { Database } from '../../types/fixtures/database.js'

/** A CRD from before the definition, under which anything could be stored. */
const looseCrd = structuredClone(crdOf(Database))
looseCrd.spec.versions[0].schema.openAPIV3Schema = {
  type: 'object',
  'x-kubernetes-preserve-unknown-fields': true,
}

const database = (name, spec) => ({ ...Database, metadata: { namespace: 'default', name }, spec })
const ref = (name) => ({ ...Database, namespace: 'default', name })
const MISFIT =
  'could not read Database default/bad in hub: spec.replicas: expected a whole number, found "two"'

function fleetWith(reconcile, watches = [Database], options = {}) {
  const fleet = simulate({ controllers: [{ name: 'databases', watches, reconcile }], ...options })
  fleet.apply([
    looseCrd,
    database('bad', { version: '16', replicas: 'two' }),
    database('good', { version: '17' }),
  ])
  fleet.wait('5s')
  const complaints = () => [
    ...new Set(
      fleet
        .logs()
        .flatMap(({ level, message }) =>
          /warn|error/.test(level) && !message.includes('has no kind') ? [message] : [],
        ),
    ),
  ]
  return { fleet, complaints, phases: () => fleet.list(Database).map(({ status }) => status?.phase) }
}

/** What a program gives in a controller that does not watch databases. */
function resultOf(program) {
  let result
  const { fleet } = fleetWith(
    function* () {
      result = yield* attempt(program())
    },
    [{ ...ConfigMap, namespace: 'default' }],
  )
  fleet.apply({ ...ConfigMap, metadata: { name: 'go' } })
  fleet.settle()
  return result
}

describe('a stored object that does not fit', () => {
  test.each([
    ['its typed kind', (target) => get({ ...Database, ...target })],
    ['its target', (target) => get(target)],
    ['a live read', (target) => get(target, { live: true })],
    [
      'the routed client',
      function* (target) {
        return (yield* routed.get({ ...Database, ...target })).object
      },
    ],
  ])('fails its own reconcile alone when read by %s, until it is mended', (_, read) => {
    const { fleet, complaints, phases } = fleetWith(function* (target) {
      const all = yield* list(Database)
      const found = yield* read(target)
      yield* reportStatus(found, {
        phase: 'Ready',
        fields: { address: all.map(({ spec }) => spec.version).join() },
      })
    })
    expect(complaints()).toEqual([`Database default/bad: ${MISFIT}`])
    expect(phases()).toEqual([undefined, 'Ready'])
    expect(fleet.get(ref('good')).status.address).toBe('16,17')
    fleet.patch(database('bad', { replicas: 2 }))
    fleet.settle()
    expect(phases()).toEqual(['Ready', 'Ready'])
  })

  test('is a failure that attempt gives, and never an absence', () => {
    expect(resultOf(() => get(ref('bad'))).left).toMatchObject({
      _tag: 'Refused',
      reason: 'Misfit',
      cluster: 'hub',
    })
    expect(resultOf(() => routed.get(ref('bad'))).left).toMatchObject({ reason: 'Misfit' })
    expect(resultOf(() => get(ref('none')))).toEqual({ _tag: 'Right', right: undefined })
  })

  test('stays in a list, where only its wrong field cannot be read', () => {
    const [bad, good] = resultOf(() => list(Database)).right
    expect([bad.metadata.name, bad.spec.version, good.spec]).toEqual(['bad', '16', { version: '17' }])
    expect(() => bad.spec.replicas).toThrow(MISFIT)
    expect(() => hashResources([bad])).toThrow(MISFIT)
    const { found, unanswered } = resultOf(() => routed.list(Database)).right
    expect([found.length, unanswered]).toEqual([2, []])
    expect(() => found[0].object.spec.replicas).toThrow(MISFIT)
  })

  test('can be read without its type, and mended with it', () => {
    const { apiVersion, kind } = Database
    expect(
      resultOf(() => get({ apiVersion, kind, namespace: 'default', name: 'bad' })).right.spec.replicas,
    ).toBe('two')
    expect(resultOf(() => patch(ref('bad'), { spec: { replicas: 2 } })).right.spec.replicas).toBe(2)
  })

  test('does not fail a write that leaves it wrong', () => {
    const { spec } = resultOf(() => patch(ref('bad'), { spec: { version: '18' } })).right
    expect(spec.version).toBe('18')
    expect(() => spec.replicas).toThrow(MISFIT)
  })

  test("does not stop a watch's other objects", () => {
    const seen = new Set()
    const targets = ({ metadata, spec }) => [{ ...ConfigMap, name: `${metadata.name}-${spec.replicas ?? 1}` }]
    const { complaints } = fleetWith(
      function* ({ name }) {
        seen.add(name)
      },
      [watch(Database, { targets })],
    )
    expect([...seen]).toEqual(['good-1'])
    expect(complaints()).toEqual([`Database default/bad: ${MISFIT}`])
  })

  test('is checked for tests and invariants as for lists, and a missing field is no absent one', () => {
    let state
    const { fleet } = fleetWith(function* () {}, [], {
      invariants: [{ name: 'looks', atRest: (each) => void (state = each) }],
    })
    fleet.apply(database('empty', {}))
    fleet.apply({ ...database('listed', { version: '1' }) })
    fleet.patch({ ...database('listed'), status: { conditions: [1] } }, { subresource: 'status' })
    fleet.settle()
    for (const reader of [fleet, state]) {
      expect(() => reader.list(Database)[0].spec.replicas).toThrow(MISFIT)
      expect(() => reader.get(ref('empty')).spec.version).toThrow('spec.version: is missing')
      expect(reader.get(ref('listed')).status.conditions.length).toBe(1)
      expect(() => reader.get(ref('listed')).status.conditions[0]).toThrow(
        'status.conditions[0]: expected a map',
      )
    }
  })
})

const symbolsIn = (value) =>
  typeof value === 'object' && value !== null
    ? [...Object.getOwnPropertySymbols(value), ...Object.values(value).flatMap(symbolsIn)]
    : []

test.each([
  ['as it is', (body) => body],
  ['frozen', deepFreeze],
])('the symbol of a body that is %s reaches neither a request, a stored object nor a hash', (_, treat) => {
  const body = treat(database('new', { version: '1', source: { ...Database, name: 'old' } }))
  expect(symbolsIn(body)).toHaveLength(2)
  expect(symbolsIn(apply(body).next().value.request)).toEqual([])
  expect(symbolsIn(resultOf(() => apply(body)).right)).toEqual([])
  const { fleet } = fleetWith(function* () {})
  fleet.apply(body)
  expect(symbolsIn(fleet.get(body))).toEqual([])
  expect(hashResources([body])).toBe(hashResources([JSON.parse(JSON.stringify(body))]))
})
