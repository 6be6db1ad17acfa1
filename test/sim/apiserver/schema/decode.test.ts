import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../../../core/objects/json/fields.js'
import { builtInKinds, definition, objectMetaSchema } from '../../../../sim/apiserver/schema/built-in.js'
import { decodeTyped } from '../../../../sim/apiserver/schema/decode.js'
import { valuesOf } from '../../../live/schema/values.js'

const decode = (struct: string, value: unknown) =>
  decodeTyped(definition(`io.k8s.${struct}`), deepFreeze(value))
const jsonSchema = 'apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps'

const hasFrozenPart = (value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (Object.isFrozen(value) || Object.values(value).some(hasFrozenPart))

test.each([
  ['api.core.v1.Container', { env: [], tty: false, image: '', args: null }, { name: '', resources: {} }],
  [
    'api.apps.v1.DeploymentSpec',
    { replicas: 0, minReadySeconds: 0 },
    { replicas: 0, selector: null, template: { metadata: {}, spec: { containers: null } }, strategy: {} },
  ],
  ['api.core.v1.ServicePort', { port: 80 }, { port: 80, targetPort: 0 }],
  ['api.core.v1.ResourceFieldSelector', { resource: 'a' }, { resource: 'a', divisor: '0' }],
  [
    'api.core.v1.ResourceRequirements',
    { limits: { cpu: 0.0001, memory: '1024Mi' }, requests: {} },
    { limits: { cpu: '1m', memory: '1Gi' } },
  ],
  ['api.core.v1.EmptyDirVolumeSource', { sizeLimit: '0.0001' }, { sizeLimit: '100u' }],
  ['api.core.v1.Secret', { data: { b: 'YR\n==', a: null } }, { metadata: {}, data: { a: '', b: 'YQ==' } }],
  [
    'api.core.v1.PodCondition',
    { lastTransitionTime: '2024-03-01T01:00:00.9+02:00' },
    { type: '', status: '', lastProbeTime: null, lastTransitionTime: '2024-02-29T23:00:00Z' },
  ],
  [
    jsonSchema,
    { items: { type: 'a', nullable: false, typo: 1 }, default: { a: null } },
    { default: { a: null }, items: { type: 'a' } },
  ],
])('%s %j is stored as the server stores it', (struct, sent, stored) => {
  expect(JSON.stringify(decode(struct, sent))).toBe(
    JSON.stringify({ value: stored, unknownFields: [], errors: [] }),
  )
})

test('unknown fields are dropped and reported by path, case-sensitively', () => {
  expect(decode('api.core.v1.Pod', { spec: { containers: [{ Name: 'a' }], constructor: null } })).toEqual({
    value: { metadata: {}, spec: { containers: [{ name: '', resources: {} }] }, status: {} },
    unknownFields: ['spec.containers[0].Name', 'spec.constructor'],
    errors: [],
  })
})

test.each([
  ['api.apps.v1.Deployment', { spec: { replicas: '1' } }, 'spec.replicas'],
  ['api.apps.v1.Deployment', { spec: { replicas: 2 ** 31 } }, 'spec.replicas'],
  ['api.apps.v1.Deployment', { spec: { replicas: 1.5 } }, 'spec.replicas'],
  ['api.apps.v1.Deployment', { spec: [] }, 'spec'],
  ['api.core.v1.Pod', { spec: { containers: {} } }, 'spec.containers'],
  ['api.core.v1.Pod', { spec: { overhead: { cpu: '1GB' } } }, 'spec.overhead.cpu'],
  ['api.core.v1.Pod', { status: { startTime: '2023-02-29T00:00:00Z' } }, 'status.startTime'],
  ['api.coordination.v1.Lease', { spec: { renewTime: '2024-01-01T00:00:00.123Z' } }, 'spec.renewTime'],
  ['api.core.v1.Pod', { status: { startTime: '9999-12-31T23:00:00-02:00' } }, 'status.startTime'],
  ['api.core.v1.Secret', { data: { key: 'hunter2' } }, 'data.key'],
])('%s %j is refused at %s', (struct, sent, path) => {
  const { errors } = decode(struct, sent)
  expect(errors.map((error) => error.split(':')[0])).toEqual([path])
  expect(errors[0]).not.toContain('hunter2')
})

test('__proto__ is an ordinary key', () => {
  const text = '{"labels":{"__proto__":"a","constructor":"b"}}'
  expect(JSON.stringify(decodeTyped(objectMetaSchema(), JSON.parse(text)).value)).toBe(text)
})

test('endless nesting is an error and not a crash', () => {
  let nested = {}
  for (let level = 0; level < 50_000; level++) nested = { not: nested }
  expect(decodeTyped(definition(`io.k8s.${jsonSchema}`), nested).errors).toEqual([
    expect.stringContaining('levels of nesting'),
  ])
})

test('for any kind, the result is a fresh copy that decodes to itself', () => {
  for (const kind of builtInKinds) {
    const property = fc.property(valuesOf(kind.schema(), false, 4), (sent) => {
      const { value, errors } = decodeTyped(kind.schema(), deepFreeze(sent))
      expect(errors).toEqual([])
      expect(hasFrozenPart(value)).toBe(false)
      expect(decodeTyped(kind.schema(), deepFreeze(value))).toEqual({ value, unknownFields: [], errors: [] })
    })
    fc.assert(property, { numRuns: 10 })
  }
})
