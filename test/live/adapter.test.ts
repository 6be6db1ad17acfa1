import { afterAll, beforeAll, expect, test } from 'vitest'
import { ClusterClient, DEFAULT_LIMITS } from '../../adapters/kubernetes/cluster-client.js'
import { accessFromFile } from '../../adapters/kubernetes/access/kubeconfig.js'
import { type RealServers, startRealServers } from './servers/real-servers.js'

const SLOW = { timeout: 60_000, interval: 200 }
let real: RealServers
let client: ClusterClient

beforeAll(async () => {
  real = await startRealServers(['hub'])
  client = new ClusterClient(await accessFromFile(real.kubeconfig, 'hub'), {
    ...DEFAULT_LIMITS,
    requestTimeoutMs: 60_000,
  })
})

afterAll(async () => {
  client?.close()
  await real?.stop()
})

const send = (verb, { apiVersion, kind, metadata }, rest = {}) =>
  client.request({ verb, apiVersion, kind, namespace: 'default', name: metadata.name, ...rest })
const apply = (body) => send('patch', body, { body, patchType: 'apply', fieldManager: 'test', force: true })
const configMap = (metadata, data = {}) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data })

async function expectIntact(object) {
  expect((await apply(object)).status).toBe(201)
  expect((await send('get', object)).body).toMatchObject(object)
}

test('a NetworkPolicy with `from`, a LimitRange with `default` and awkward text arrive intact', async () => {
  const metadata = { name: 'intact' }
  const ingress = [{ from: [{ podSelector: { matchLabels: { app: 'web' } } }] }]
  await expectIntact({
    apiVersion: 'networking.k8s.io/v1',
    kind: 'NetworkPolicy',
    metadata,
    spec: { podSelector: {}, ingress },
  })
  await expectIntact({
    apiVersion: 'v1',
    kind: 'LimitRange',
    metadata,
    spec: { limits: [{ type: 'Container', default: { cpu: '500m' } }] },
  })
  await expectIntact(configMap(metadata, { text: 'a\u007f\u0085\u2028\ufeff😀\t/' }))
})

test('a CRD with `enum` arrives intact, and its coming and going are noticed', async () => {
  const widget = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' } }
  const reason = async () => (await send('get', widget)).body.reason
  const openAPIV3Schema = {
    type: 'object',
    properties: { size: { type: 'string', enum: ['s', 'l'], default: 's' } },
  }
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  }
  expect(await reason()).toBe('UnknownKind')
  await expectIntact(crd)
  await expect.poll(reason, SLOW).toBe('NotFound')
  await send('delete', crd)
  await expect.poll(reason, SLOW).toBe('UnknownKind')
})

test('a dry-run delete deletes nothing, with or without options', async () => {
  const object = configMap({ name: 'kept' })
  const { uid } = (await apply(object)).body.metadata
  for (const body of [undefined, { preconditions: { uid } }]) {
    expect((await send('delete', object, { dryRun: true, body })).status).toBe(200)
    expect((await send('get', object)).status).toBe(200)
  }
})

test('an apply with resourceVersion 1 creates what is missing and never changes what is there', async () => {
  const guarded = (value) => configMap({ name: 'guarded', resourceVersion: '1' }, { value })
  expect((await apply(guarded('first'))).status).toBe(201)
  expect((await apply(guarded('second'))).status).toBe(409)
  expect((await send('get', guarded(''))).body.data).toEqual({ value: 'first' })
})
