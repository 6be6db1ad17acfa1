import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { type Fields, isFields, valueAt } from '../../../core/objects/json/fields.js'
import { builtInKinds, definition } from '../../../sim/apiserver/schema/built-in.js'
import { decodeTyped } from '../../../sim/apiserver/schema/decode.js'
import { type RawClient, rawClient } from '../servers/http-client.js'
import { type RealServers, startRealServers } from '../servers/real-servers.js'
import { base64Texts, quantityTexts, timeTexts, valuesOf } from './values.js'

let real: RealServers
let client: RawClient

const kindNamed = (name: string) => builtInKinds.find(({ kind }) => kind === name)!

function pathOf(name: string, { apiVersion, namespaced, plural } = kindNamed(name)) {
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/${namespaced ? 'namespaces/default/' : ''}${plural}`
}

const objectOf = (kind: string, fields: Fields) => ({
  apiVersion: kindNamed(kind).apiVersion,
  kind,
  metadata: { name: 'sample' },
  ...fields,
})

const autoscalerSpec = {
  scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' },
  maxReplicas: 1,
}

beforeAll(async () => {
  real = await startRealServers(['hub'])
  client = rawClient(real.servers[0]!)
  for (const object of [
    objectOf('HorizontalPodAutoscaler', { spec: autoscalerSpec }),
    ...['Node', 'Lease', 'Secret'].map((kind) => objectOf(kind, {})),
  ]) {
    expect((await client.request('POST', pathOf(object.kind), { body: object })).status).toBe(201)
  }
})

afterAll(async () => {
  client?.close()
  await real?.stop()
})

/** Stores the fields for real, and compares the part under `path`, or the refusal, with the decoder's. */
async function expectSameStored(kind: string, fields: Fields, ...path: string[]) {
  const url = `${pathOf(kind)}/sample`
  const metadata = {
    name: 'sample',
    resourceVersion: valueAt((await client.request('GET', url)).body, 'metadata', 'resourceVersion'),
  }
  const body = objectOf(kind, { ...fields, metadata })
  const response = await client.request('PUT', path[0] === 'status' ? `${url}/status` : url, { body })
  const { value, errors } = decodeTyped(kindNamed(kind).schema(), body)
  expect(response.status, JSON.stringify(response.body)).toBe(errors.length > 0 ? 400 : 200)
  if (errors.length > 0) return
  expect(JSON.stringify(valueAt(value, ...path))).toBe(JSON.stringify(valueAt(response.body, ...path)))
}

// RUNS_FACTOR=20 turns these short checks into a campaign.
const holds = <A>(values: fc.Arbitrary<A>, numRuns: number, check: (value: A) => Promise<void>) =>
  fc.assert(fc.asyncProperty(values, check), { numRuns: numRuns * Number(process.env['RUNS_FACTOR'] ?? 1) })

const expectSameAutoscalerStatus = (status: Fields) =>
  expectSameStored('HorizontalPodAutoscaler', { spec: autoscalerSpec, status }, 'status')

test('quantities are stored or refused alike', () =>
  holds(quantityTexts, 300, (value) =>
    expectSameAutoscalerStatus({ currentMetrics: [{ type: 'Pods', pods: { current: { value } } }] }),
  ))

test('quantities in resource lists are rounded alike', () =>
  holds(
    quantityTexts.filter((text) => !text.startsWith('-')),
    200,
    (cpu) => expectSameStored('Node', { status: { capacity: { cpu } } }, 'status', 'capacity'),
  ))

test('times are stored or refused alike', () =>
  holds(timeTexts, 150, async (time) => {
    await expectSameAutoscalerStatus({ conditions: [{ lastTransitionTime: time }] })
    await expectSameStored('Lease', { spec: { renewTime: time } }, 'spec')
  }))

test('bytes are stored or refused alike', () =>
  holds(fc.oneof(base64Texts, fc.array(fc.nat(260), { maxLength: 3 }), fc.constant(null)), 100, (key) =>
    expectSameStored('Secret', { data: { key } }, 'data'),
  ))

test.each([
  ['HorizontalPodAutoscaler', 'currentMetrics'],
  ['HorizontalPodAutoscaler', 'conditions'],
  ['Node', 'images'],
  ['Node', 'nodeInfo'],
  ['Node', 'runtimeHandlers'],
  ['Node', 'daemonEndpoints'],
  ['Node', 'volumesAttached'],
])('zeros and nulls in status of %s, %s, are stored alike', (kind, name) => {
  const status = kindNamed(kind).schema().fields.get('status')!.schema
  if (status.type !== 'object') throw new Error('status is a struct')
  return holds(valuesOf(status.fields.get(name)!.schema, false), 30, (value) =>
    expectSameStored(
      kind,
      { spec: kind === 'Node' ? {} : autoscalerSpec, status: { [name]: value } },
      'status',
      name,
    ),
  )
})

test.each(builtInKinds.filter(({ verbs }) => verbs.includes('update')))(
  'unknown fields and wrong types in $apiVersion $kind are found alike',
  (kind) =>
    holds(valuesOf(kind.schema(), true).filter(isFields), 15, async (fields) => {
      const body = { ...fields, apiVersion: kind.apiVersion, kind: kind.kind }
      const response = await client.request(
        'POST',
        `${pathOf(kind.kind, kind)}?dryRun=All&fieldValidation=Strict`,
        { body },
      )
      const message = String(valueAt(response.body, 'message'))
      const { errors, unknownFields } = decodeTyped(kind.schema(), body)
      const unreadable = message.includes('cannot be handled') && !message.includes('strict decoding error')
      expect(errors.length > 0, message).toBe(unreadable)
      if (!unreadable)
        expect(unknownFields).toEqual(
          [...message.matchAll(/unknown field "(.*?)"/g)].map((match) => match[1]),
        )
    }),
)

test("a RuntimeClass's overhead is stored alike", async () => {
  const body = objectOf('RuntimeClass', { handler: 'a', overhead: { podFixed: { cpu: '0.0001' } } })
  const response = await client.request('POST', pathOf('RuntimeClass'), { body })
  expect(valueAt(decodeTyped(kindNamed('RuntimeClass').schema(), body).value, 'overhead')).toEqual(
    valueAt(response.body, 'overhead'),
  )
})

test("the unions and free-form values in a CRD's schema are stored alike", async () => {
  const schema = {
    type: 'object',
    required: [],
    properties: {
      list: {
        type: 'array',
        items: { type: 'integer', minimum: 0, nullable: false, unheardOf: 1, enum: [0, 1] },
      },
      map: { type: 'object', additionalProperties: { type: 'string', description: '', default: '' } },
      open: { type: 'object', additionalProperties: true, default: null, example: { b: null, a: [] } },
      shut: { type: 'object', additionalProperties: false, 'x-kubernetes-preserve-unknown-fields': true },
    },
  }
  const body = objectOf('CustomResourceDefinition', {
    metadata: { name: 'samples.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Cluster',
      names: { plural: 'samples', kind: 'Sample' },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: schema },
          subresources: { status: {} },
        },
      ],
    },
  })
  const response = await client.request('POST', pathOf('CustomResourceDefinition'), { body })
  const decoded = decodeTyped(kindNamed('CustomResourceDefinition').schema(), body)
  expect(response).toMatchObject({ status: 201, warnings: [] })
  expect(decoded.unknownFields).toEqual([])
  expect(valueAt(decoded.value, 'spec', 'versions')).toEqual(valueAt(response.body, 'spec', 'versions'))
})

test('whatever the server returns is left as it is, down to the order of keys', async () => {
  const env = [{ name: 'a', valueFrom: { resourceFieldRef: { resource: 'limits.cpu' } } }]
  const containers = [{ name: 'a', image: 'a', env, livenessProbe: { grpc: { port: 1 } } }]
  const template = {
    metadata: { labels: { a: 'b' } },
    spec: { containers, volumes: [{ name: 'a', projected: {} }] },
  }
  for (const kind of ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet']) {
    const body = objectOf(kind, { spec: { selector: { matchLabels: { a: 'b' } }, template } })
    expect((await client.request('POST', pathOf(kind), { body })).status).toBe(201)
  }
  let count = 0
  for (const kind of builtInKinds.filter(({ verbs }) => verbs.includes('watch'))) {
    const list = await client.request('GET', pathOf(kind.kind, { ...kind, namespaced: false }))
    for (const item of valueAt(list.body, 'items') as unknown[]) {
      expect(JSON.stringify(decodeTyped(kind.schema(), item))).toBe(
        JSON.stringify({ value: item, unknownFields: [], errors: [] }),
      )
      count++
    }
  }
  expect(count).toBeGreaterThan(100)
  const { body: scale } = await client.request('GET', `${pathOf('Deployment')}/sample/scale`)
  expect(decodeTyped(definition('io.k8s.api.autoscaling.v1.Scale'), scale).value).toEqual(scale)
})
