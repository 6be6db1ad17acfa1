import { expect, test } from 'vitest'
import { deepFreeze } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { customKindsOf } from '../../../../sim/apiserver/crd/custom-kinds.js'
import { createApiServer } from '../../../../sim/apiserver/server.js'
import { seededRandom } from '../../../../sim/world/random.js'
import { definitionOf, version } from './cases.js'

const WIDGETS = { apiVersion: 'example.com/v1', kind: 'Widget' }
const object = (properties: object, rest = {}) => ({ type: 'object', properties, ...rest })

function serverWith(versions: object[], spec = {}) {
  const server = createApiServer({ now: () => 0, random: seededRandom(1) })
  const body = deepFreeze(definitionOf(versions, spec))
  const installed = server.handle({ apiVersion: body.apiVersion, kind: body.kind, verb: 'create', body })
  expect(installed.status).toBe(201)
  const create = (name: string, fields: object) =>
    server.handle({
      ...WIDGETS,
      verb: 'create',
      body: deepFreeze({ ...WIDGETS, metadata: { name }, ...fields }),
    })
  return { server, installed, create }
}

test('what is stored but not enforced gives a warning', () => {
  const webhook = {
    clientConfig: { service: { namespace: 'a', name: 'b' } },
    conversionReviewVersions: ['v1'],
  }
  const schema = object({
    a: {
      type: 'string',
      'x-kubernetes-validations': [{ rule: 'google.protobuf.Int64Value{value: 1} == 2' }],
    },
  })
  const { installed } = serverWith([version(schema)], { conversion: { strategy: 'Webhook', webhook } })
  expect(installed.warnings).toEqual([
    expect.stringContaining('Int64Value'),
    expect.stringContaining('webhook'),
  ])
  expect(serverWith([version()]).installed.warnings ?? []).toEqual([])
})

test('servers that install one definition share its compiled kinds', () => {
  const [first, second] = [1, 2].map(() =>
    customKindsOf(serverWith([version()]).installed.body as KubeObject),
  )
  expect(first).toHaveLength(1)
  expect(second).toBe(first)
})

test('a free-form part of a frozen body is copied, as every other is', () => {
  const { create } = serverWith([version(object({}, { 'x-kubernetes-preserve-unknown-fields': true }))])
  const parts = [{ size: 1 }]
  const stored = create('w', { parts }).body.parts
  expect(stored).toEqual(parts)
  expect(stored[0]).not.toBe(parts[0])
})

test('served versions share their objects, and each shows only its own fields', () => {
  const text = { type: 'string' }
  const { server, create } = serverWith([
    version(object({ a: text, b: text })),
    version(object({ a: text }), { name: 'v2', storage: false }),
    version(undefined, { name: 'v3', storage: false, served: false }),
  ])
  create('w', { a: '1', b: '2' })
  const get = (name: string) =>
    server.handle({ apiVersion: `example.com/${name}`, kind: 'Widget', verb: 'get', name: 'w' })
  expect(get('v2').body).toEqual({
    apiVersion: 'example.com/v2',
    kind: 'Widget',
    metadata: expect.anything(),
    a: '1',
  })
  expect(get('v3').status).toBe(404)
})

test('declared fields can be selected and scaled', () => {
  const schema = object({ spec: object({ size: { type: 'integer' }, pods: { type: 'string' } }) })
  const scale = {
    specReplicasPath: '.spec.size',
    statusReplicasPath: '.status.size',
    labelSelectorPath: '.spec.pods',
  }
  const { server, create } = serverWith([
    version(schema, { subresources: { scale }, selectableFields: [{ jsonPath: '.spec.size' }] }),
  ])
  for (const name of ['a', 'b']) create(name, { spec: { size: 1, pods: 'app=a' } })
  const body = { spec: { replicas: 3 } }
  const scaled = server.handle({
    ...WIDGETS,
    verb: 'patch',
    patchType: 'merge',
    name: 'b',
    subresource: 'scale',
    body,
  })
  expect(scaled.body).toMatchObject({ kind: 'Scale', ...body, status: { selector: 'app=a' } })
  expect(server.handle({ ...WIDGETS, verb: 'list', fieldSelector: 'spec.size=3' }).body).toMatchObject({
    items: [{ metadata: { name: 'b', generation: 2 } }],
  })
})

test('apply merges sets and keyed lists, and owns a plain list whole', () => {
  const plain = { type: 'array', items: { type: 'string' } }
  const items = object({ name: { type: 'string' } }, { required: ['name'] })
  const keyed = {
    type: 'array',
    items,
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['name'],
  }
  const { server } = serverWith([
    version(object({ plain, keyed, set: { ...plain, 'x-kubernetes-list-type': 'set' } })),
  ])
  const apply = (fieldManager: string, fields: object) =>
    server.handle({
      ...WIDGETS,
      verb: 'patch',
      patchType: 'apply',
      name: 'w',
      fieldManager,
      body: { ...WIDGETS, metadata: { name: 'w' }, ...fields },
    })
  apply('one', { plain: ['a'], set: ['a'], keyed: [{ name: 'a' }] })
  expect(apply('two', { plain: ['a', 'b'] }).status).toBe(409)
  expect(apply('two', { set: ['b'], keyed: [{ name: 'b' }] }).body).toMatchObject({
    set: ['a', 'b'],
    keyed: [{ name: 'a' }, { name: 'b' }],
  })
})

test('a create drops the status that was sent, and every answer shows its default', () => {
  const status = object({ phase: { type: 'string', default: 'Pending' } }, { default: {} })
  const { server, create } = serverWith([version(object({ status }), { subresources: { status: {} } })])
  const pending = { status: { phase: 'Pending' } }
  const body = { ...WIDGETS, metadata: { name: 'dry' } }
  expect(server.handle({ ...WIDGETS, verb: 'create', dryRun: true, body }).body).toMatchObject(pending)
  expect(create('w', { status: { phase: 'Up' } }).body).toMatchObject(pending)
  expect(server.handle({ ...WIDGETS, verb: 'list' }).body).toMatchObject({ items: [pending] })
})
