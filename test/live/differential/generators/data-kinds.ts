import { type Subject, items, maybe, mostly, oneOf, rarely, seldom, shape } from './choices.js'

const texts = shape({ k: maybe('1', '2', ''), j: maybe('1', 'é'), 'bad key': rarely('1'), number: rarely(1) })
const bytes = shape({ k: seldom('MQ==', ''), b: maybe('MQ==', mostly('Mg==', '!')) })

export const configMap: Subject = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  content: {
    data: oneOf(texts, texts, undefined),
    binaryData: seldom(bytes),
    immutable: mostly(undefined, true, false),
  },
  changes: oneOf(
    shape({ data: texts }),
    shape({ data: oneOf(null, {}, { k: null }) }),
    shape({ binaryData: bytes, immutable: seldom(true, false, null) }),
  ),
  pointers: { '/data': texts, '/data/k': '3' },
}

const secretType = oneOf('Opaque', 'example.com/own', 'kubernetes.io/tls', 'kubernetes.io/basic-auth', '')

export const secret: Subject = {
  apiVersion: 'v1',
  kind: 'Secret',
  content: {
    data: maybe(bytes, { username: 'MQ==' }),
    stringData: maybe(texts),
    type: seldom(secretType),
    immutable: rarely(true, false),
  },
  changes: oneOf(
    shape({ data: oneOf(bytes, null, { b: null }) }),
    shape({ stringData: texts }),
    shape({ type: secretType, immutable: seldom(true) }),
  ),
  pointers: { '/data': bytes, '/data/b': 'Mw==', '/stringData': texts },
  fieldSelectors: ['type=Opaque'],
}

export const conditions = (...types: string[]) =>
  items(
    ...types.map((type) =>
      maybe(
        shape({
          type,
          status: oneOf('True', 'False'),
          reason: maybe('Because'),
          lastTransitionTime: seldom('2020-01-01T00:00:00Z'),
        }),
      ),
    ),
  )

const namespaceSpec = shape({
  finalizers: items(maybe('kubernetes'), maybe('example.com/a'), rarely('plain')),
})

export const namespace: Subject = {
  apiVersion: 'v1',
  kind: 'Namespace',
  clusterScoped: true,
  content: { spec: maybe(namespaceSpec) },
  status: shape({ phase: maybe('Active', 'Terminating'), conditions: maybe(conditions('One', 'Two')) }),
  subresources: ['status', 'finalize'],
  changes: oneOf(
    shape({ spec: namespaceSpec }),
    { spec: { finalizers: null } },
    { metadata: { labels: { 'kubernetes.io/metadata.name': 'x' } } },
  ),
  pointers: { '/spec/finalizers': [], '/status/phase': 'Terminating' },
  fieldSelectors: ['status.phase=Active'],
}

const [integer, string] = [{ type: 'integer' }, { type: 'string' }]
const object = (properties: object, more = {}) => ({ type: 'object', properties, ...more })
const widgetSchema = object({
  spec: object({
    replicas: { ...integer, minimum: 0 },
    mode: { ...string, enum: ['Fast', 'Slow'], default: 'Slow' },
    note: { ...string, nullable: true, maxLength: 3 },
    tags: { type: 'array', items: string, 'x-kubernetes-list-type': 'set' },
    args: { type: 'array', items: string },
    parts: {
      type: 'array',
      items: object({ name: string, size: { ...integer, default: 1 } }, { required: ['name'] }),
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
    },
    limits: { type: 'object', additionalProperties: integer },
    whole: object({ a: integer, b: integer }, { 'x-kubernetes-map-type': 'atomic' }),
    free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  }),
  status: object({ replicas: integer, phase: string }),
})

const definitionOf = (kind: string, versions: string[], more: object) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.generated.example.com` },
  spec: {
    group: 'generated.example.com',
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: versions.map((name, index) => ({
      name,
      served: true,
      storage: index === 0,
      schema: { openAPIV3Schema: widgetSchema },
      selectableFields: [{ jsonPath: '.spec.mode' }],
      ...more,
    })),
  },
})

const part = (name: string) => maybe(shape({ name: mostly(name, undefined, 'p'), size: maybe(1, 2) }))
const widgetSpec = shape({
  replicas: maybe(mostly(oneOf(0, 1, 2), -1, 'many', null)),
  mode: maybe(mostly(oneOf('Fast', 'Slow'), 'Odd', null)),
  note: seldom('a', null, mostly('b', 'too long')),
  tags: maybe(items(maybe('x'), maybe('y'), rarely('x'))),
  args: seldom([], ['1'], ['1', '2']),
  parts: maybe(items(part('p'), part('q'))),
  limits: seldom(shape({ a: maybe(1, 2), b: maybe(1) })),
  whole: seldom({ a: 1 }, { b: 2 }),
  free: seldom({}, { a: { b: 1 } }, { a: { c: [1] } }, { a: 1.5 }),
  unknown: rarely(1),
})

const custom = {
  apiVersion: 'generated.example.com/v1',
  content: { spec: mostly(widgetSpec, undefined) },
  status: shape({ replicas: maybe(0, 1), phase: maybe('Up', mostly('Down', 1)) }),
  changes: oneOf(
    shape({ spec: widgetSpec }),
    shape({ spec: oneOf(null, { parts: null }, { mode: null }, { free: { a: null } }) }),
  ),
  pointers: {
    '/spec/replicas': 4,
    '/spec/parts/0': { name: 'r' },
    '/spec/tags/-': 'z',
    '/status': { phase: 'Up' },
  },
  fieldSelectors: ['spec.mode=Fast'],
}
const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' }

export const widget: Subject = {
  ...custom,
  kind: 'Widget',
  definitions: [definitionOf('Widget', ['v1'], { subresources: { status: {}, scale } })],
  subresources: ['status', 'scale'],
}

/** Two versions, and no subresources. */
export const gadgets: Subject[] = ['v1', 'v2'].map((version) => ({
  ...custom,
  apiVersion: `generated.example.com/${version}`,
  kind: 'Gadget',
  definitions: [definitionOf('Gadget', ['v1', 'v2'], {})],
}))
