import * as t from 'io-ts'
import { describe, expect, test } from 'vitest'
import { crdOf, defineResource, exactInteger, schema } from '../../../core/index.js'
import { Pod } from '../../../core/kinds/index.js'
import { decode } from '../../../core/objects/codecs.js'
import { simulate } from '../../../sim/index.js'
import { Database } from '../../types/fixtures/database.js'

const base = { apiVersion: 'example.com/v1', kind: 'Thing' }
const crd = (more) => crdOf(defineResource({ ...base, ...more }))
const rootOf = (more) => crd(more).spec.versions[0].schema.openAPIV3Schema

describe('crdOf', () => {
  test('gives a namespaced CRD with a status subresource', () => {
    expect(crdOf(Database)).toMatchObject({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'databases.db.example.com' },
      spec: {
        group: 'db.example.com',
        scope: 'Namespaced',
        names: { kind: 'Database', plural: 'databases', singular: 'database' },
        versions: [{ name: 'v1', served: true, storage: true, subresources: { status: {} } }],
      },
    })
    const { required, properties } = crdOf(Database).spec.versions[0].schema.openAPIV3Schema
    expect(required).toEqual(['spec'])
    expect(properties.spec).toStrictEqual({
      type: 'object',
      required: ['version'],
      properties: { version: { type: 'string' }, replicas: { type: 'integer', minimum: 1, default: 1 } },
    })
  })

  test.each([
    ['Policy', 'policies'],
    ['Gateway', 'gateways'],
    ['Class', 'classes'],
    ['Mesh', 'meshes'],
  ])('the plural of %s is %s', (kind, plural) => {
    expect(crd({ kind }).metadata.name).toBe(`${plural}.example.com`)
  })

  test('takes names, a scope and columns', () => {
    const columns = [{ name: 'Phase', type: 'string', jsonPath: '.status.phase' }]
    expect(crd({ scope: 'Cluster', plural: 'stuff', shortNames: ['th'], columns })).toMatchObject({
      metadata: { name: 'stuff.example.com' },
      spec: {
        scope: 'Cluster',
        names: { plural: 'stuff', shortNames: ['th'] },
        versions: [{ additionalPrinterColumns: columns }],
      },
    })
  })

  test('a spec that may be empty may be left out, unless a rule could refuse the empty one', () => {
    const optional = { a: schema.string() }
    expect(rootOf({ spec: schema.object({}, optional) })).toMatchObject({
      properties: { spec: { default: {} } },
    })
    const ruled = rootOf({ spec: schema.object({}, optional, { rules: [{ rule: 'has(self.a)' }] }) })
    expect([ruled.required, ruled.properties.spec.default]).toEqual([['spec'], undefined])
  })
})

const port = schema.object({ name: schema.string() }, { port: schema.integer() })

test.each([
  [() => crd({ apiVersion: 'v1' }), 'defineResource: apiVersion: expected a group with a dot'],
  [() => crd({ apiVersion: 'apps/v1' }), 'defineResource: apiVersion: expected a group with a dot'],
  [() => crd({ kind: 'My Thing' }), 'defineResource: kind: expected a name such as Database'],
  [() => crd({ plural: 'Things' }), 'defineResource: plural: expected a lower-case letter'],
  [() => crd({ sepc: port }), /sepc.*spec/],
  [() => crd({ spec: schema.string() }), 'defineResource: spec: expected schema.object or schema.map'],
  [() => crd({ spec: t.type({}) }), 'defineResource: spec: expected a codec from `schema`'],
  [
    () => crd({ columns: [{ name: 'A', type: 'string', jsonPath: 'a' }] }),
    'columns[0].jsonPath: expected a path',
  ],
  [() => crdOf(Pod), 'crdOf: resource must come from defineResource'],
  [() => crdOf({ ...Database, kind: 'Other' }), 'crdOf: resource must come from defineResource'],
  [() => schema.object({ a: schema.string }), 'schema.object: required.a: expected a codec from `schema`'],
  [() => schema.object({ a: port }, { a: port }), 'schema.object: a is both required and optional'],
  [() => schema.integer({ minimum: 1, default: 0 }), 'schema.integer: default: expected at least 1, found 0'],
  [() => schema.integer({ min: 1 }), /schema.integer: options: min: unknown key/],
  [() => schema.integer({ minimum: 2, maximum: 1 }), 'schema.integer: minimum is above maximum'],
  [() => schema.number({ maximum: Infinity }), 'schema.number: options: maximum: expected a number'],
  [() => schema.enum([]), 'schema.enum: values: the list is empty'],
  [() => schema.string({ pattern: '^(?!a)' }), 'neither look-around nor back-references'],
  [() => schema.string({ rules: ['self == oldSelf'] }), 'schema.string: options: rules[0]: expected a map'],
  [() => schema.list(port, { keys: ['port'] }), 'port must be a scalar field of the items that is required'],
  [() => schema.list(port, { unique: true }), 'schema.list: unique needs items that are scalars'],
  [() => schema.list(port, { default: [{ name: 'a', prot: 1 }] }), 'default.0.prot is not a field'],
])('a bad definition is refused by its cause (%#)', (define, message) => {
  expect(define).toThrow(message)
})

test.each([
  [schema.integer(), [0, -1, exactInteger('1234567890123456789')], [1.5, '1', null]],
  [schema.integer({ minimum: 0, maximum: 2 }), [0, 2], [-1, 3, exactInteger('1234567890123456789')]],
  [schema.number(), [0.5, 2], ['1']],
  [schema.string({ maxLength: 2 }), ['', '😀😀'], ['abc', 1, exactInteger('1234567890123456789')]],
  [schema.string({ pattern: '[(?=]\\\\1' }), ['(\\1'], [1]],
  [schema.intOrString(), [1, '1%'], [1.5, true]],
  [schema.enum(['a', 'b']), ['a'], ['c']],
  [schema.unknown(), [null, [1], {}], [undefined]],
  [schema.list(schema.boolean(), { minItems: 1 }), [[true]], [[], [1], {}]],
  [schema.map(schema.string(), { maxProperties: 1 }), [{}, { a: 'b' }], [{ a: 1 }, { a: '', b: '' }, []]],
  [port, [{ name: 'a', newer: 1 }], [{}, { name: 'a', port: null }]],
])('a schema is an io-ts codec that keeps what fits (%#)', (codec, fitting, others) => {
  expect(codec).toBeInstanceOf(t.Type)
  for (const value of fitting) expect(decode(codec, value)).toEqual({ _tag: 'Right', right: value })
  for (const value of others) expect(codec.is(value)).toBe(false)
})

test.each(['0s', '3s', '20s', '10m'])(
  'a test that applies a watched CRD after %s settles with its objects reconciled',
  (delay) => {
    for (let seed = 1; seed <= 5; seed++) {
      const seen = new Set()
      const reconcile = function* ({ name }) {
        seen.add(name)
      }
      const fleet = simulate({ seed, controllers: [{ name: 'sees', watches: [Database], reconcile }] })
      fleet.wait(delay)
      fleet.apply([crdOf(Database), { ...Database, metadata: { name: 'a' }, spec: { version: '1' } }])
      fleet.settle()
      expect([...seen]).toEqual(['a'])
    }
  },
)
