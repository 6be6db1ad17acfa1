import { once } from 'node:events'
import { createServer } from 'node:https'
import { json } from 'node:stream/consumers'

export const base64 = (text) => Buffer.from(text).toString('base64')

export const patching = (...operations) => ({
  allowed: true,
  patchType: 'JSONPatch',
  patch: base64(JSON.stringify(operations)),
})

export const annotating = ({ object }, key, value) =>
  patching({
    op: 'add',
    path: '/metadata/annotations',
    value: { ...object.metadata.annotations, [key]: value },
  })

/**
 * Webhooks on loopback. `respond(name, request, response)` gives a review's `response`, or nothing if it
 * answers by itself. The name is the path.
 */
export async function startWebhooks({ cert, key }, respond) {
  const calls = []
  const server = createServer({ cert, key }, async (incoming, response) => {
    const review = await json(incoming)
    const name = incoming.url.slice(1).split('?')[0]
    calls.push({ name, url: incoming.url, review })
    const answer = await respond(name, review.request, response)
    if (!answer) return
    const { apiVersion, kind } = review
    response.setHeader('Content-Type', 'application/json')
    response.end(JSON.stringify({ apiVersion, kind, response: { uid: review.request.uid, ...answer } }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  return {
    server,
    port,
    calls,
    // As envtest writes it: with a doubled slash, and the serving certificate for a bundle.
    clientConfig: (name) => ({ url: `https://127.0.0.1:${port}//${name}`, caBundle: base64(cert) }),
    close: () => void server.close().closeAllConnections(),
  }
}

export const rule = (resources, operations = ['*'], apiGroups = ['*'], apiVersions = ['*']) => ({
  apiGroups,
  apiVersions,
  resources,
  operations,
})

export const webhook = (name, clientConfig, rules, more = {}) => ({
  name: `${name}.example.com`,
  clientConfig,
  rules,
  sideEffects: 'None',
  admissionReviewVersions: ['v1'],
  ...more,
})

export const configurations = (type) =>
  `/apis/admissionregistration.k8s.io/v1/${type.toLowerCase()}webhookconfigurations`

const versionOf = (name, storage, properties) => ({
  name,
  served: true,
  storage,
  subresources: {
    status: {},
    scale: {
      specReplicasPath: name === 'v1' ? '.spec.size' : '.spec.replicas',
      statusReplicasPath: '.status.ready',
    },
  },
  schema: {
    openAPIV3Schema: {
      type: 'object',
      properties: {
        spec: { type: 'object', properties: { ...properties, note: { type: 'string' } } },
        status: { type: 'object', properties: { ready: { type: 'integer' } } },
      },
    },
  },
})

/** Version 2 calls `size` replicas, and keeps `colour` under `paint`. */
export const widgetDefinition = (clientConfig, storage = 'v1') => ({
  metadata: { name: 'widgets.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets' },
    conversion: { strategy: 'Webhook', webhook: { clientConfig, conversionReviewVersions: ['v1'] } },
    versions: [
      versionOf('v1', storage === 'v1', {
        size: { type: 'integer', default: 1 },
        colour: { type: 'string' },
      }),
      versionOf('v2', storage === 'v2', {
        replicas: { type: 'integer', maximum: 9 },
        paint: { type: 'object', properties: { colour: { type: 'string' } } },
      }),
    ],
  },
})

export function convertWidgets({ objects, desiredAPIVersion: apiVersion }) {
  const convertedObjects = objects.map(({ spec, ...object }) => {
    const { size, replicas, colour, paint, note } = spec ?? {}
    const converted = apiVersion.endsWith('v1')
      ? { size: replicas, colour: paint?.colour, note }
      : { replicas: size, paint: colour && { colour }, note }
    return { metadata: {}, ...object, apiVersion, spec: spec && converted }
  })
  return { result: { status: 'Success' }, convertedObjects }
}
