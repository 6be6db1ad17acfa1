import fc from 'fast-check'
import { UNLABELLED } from '../actions.js'
import { pick } from '../choices.js'
import { LARGE, NEXT } from '../custom-specimens.js'
import { CONFIG_MAP, kindOf, named, withMetadata } from '../objects.js'
import { claim, job, pod, roleBinding, secret, service, serviceAccount, specimen } from '../specimens.js'
import type { Facet } from './facets.js'

function widget(
  name: string,
  field: string,
  versions: unknown[],
  theirs: unknown[],
  pointers: string[],
): Facet {
  const ref = named({ apiVersion: 'example.com/v1', kind: 'Widget' }, name)
  return {
    ref,
    versions: fc
      .tuple(pick(...versions), pick(1, 2))
      .map(([value, size]) => ({ ...ref, spec: { size, [field]: value } })),
    edits: pick(...versions, ...theirs, ...theirs, null).map((value) => ({
      spec: { [field]: value ?? null },
    })),
    pointers: pointers.map((path) => `/spec/${field}${path}`),
  }
}

const part = (id: unknown, size?: number): object => ({ id, size })

/** A custom resource keeps the empty and zero values that a built-in kind drops. */
const widgets: Facet[] = [
  widget('set', 'ids', [[1, 2], [1, LARGE], [LARGE, NEXT], []], [[1], [2, 1, 3], [1, NEXT], [LARGE]], ['']),
  widget(
    'keyed',
    'parts',
    [[part(1, 1), part(2, 2)], [part(2, 2), part(1)], [part(1), part(LARGE, 1)], []],
    [
      [part(1, 9)],
      [part(3, 9), part(2, 9), part(1, 1)],
      [part(1), part(NEXT, 1)],
      [part(1, 1), part(2, 2), part(3)],
    ],
    ['/0/size', '/2', ''],
  ),
  widget(
    'atomic',
    'selector',
    [{ a: '1', b: '2' }, { a: '1', off: false }, { a: { b: 1 } }, {}],
    [{ a: 'own' }, { own: '1' }, { a: null }],
    ['/a', '/own'],
  ),
  widget(
    'nested',
    'free',
    [{ a: { b: 1, c: 0 } }, { a: { c: 1 }, blank: {}, list: [] }, { a: { b: 1 }, list: [{ b: 1 }] }],
    [
      { a: { b: 9, own: 1 } },
      { a: { b: null, c: null } },
      { a: null },
      { list: [1] },
      { list: [] },
      { a: 'text' },
      { blank: null },
      { blank: { own: 1 } },
    ],
    ['/a/b', '/a', '/a/own'],
  ),
]

/** Edits that leave little trace: to `managedFields` the two large numbers are one item, and a zero looks like a default. */
export const faintFacets: readonly Facet[] = [
  widget('rounded', 'ids', [[LARGE, NEXT]], [[LARGE], [NEXT]], []),
  widget('zero', 'free', [{ a: { c: 0 } }], [{ a: { c: null } }], []),
  widget('neighbours', 'parts', [[part(LARGE), part(NEXT)]], [[part(LARGE)], [part(NEXT)]], []),
]

/** The hub refuses an apply that empties a typed map, and accepts a patch. */
const emptiedWidget: Facet = {
  ...widget('emptied', 'parts', [[part(1, 1)], []], [[part(2)]], ['']),
  amendments: pick(
    { size: null, parts: null },
    { size: null, parts: null },
    { size: 1 },
    { parts: [part(1)] },
  ).map((spec) => ({ spec })),
}

/** Nor does it accept an apply that empties a required list. */
const emptiedList: Facet = {
  ...widget('crate', 'crate', [{ parts: [part(1, 1)] }], [{ parts: [part(1, 1), part(2)] }], []),
  amendments: pick([], [part(1)]).map((parts) => ({ spec: { crate: { parts } } })),
}

/** Nor one that empties a map in a list's item. */
const emptiedItem: Facet = {
  ...widget(
    'tagged',
    'parts',
    [[{ id: 1, tags: { a: 1 } }, part(2)]],
    [[{ id: 1, tags: { a: 1, own: 1 } }, part(2), part(3)]],
    [],
  ),
  amendments: pick({}, { a: 1 }).map((tags) => ({ spec: { parts: [{ id: 1, tags }, part(2)] } })),
}

/** Only a custom resource's list can hold a null. */
const gaps: Facet = {
  ...widget('gaps', 'list', [[null, { a: 1, b: 1 }]], [[null, { a: 1, b: 9 }]], ['/1/b']),
  ignoresAll: true,
}

/** A map that we placed empty, and that the member fills. An apply that leaves it out removes all of it. */
const filledMap: Facet = {
  ...widget('filled', 'free', [{ blank: {} }], [{ blank: { own: 1 } }, { blank: { more: 1 } }], ['/blank']),
  ignoresAll: true,
  ignoresLate: true,
}

/** One edit takes a field and a mark, and the repair's event must name both. */
const unmarked: Facet = specimen(
  named(CONFIG_MAP, 'unmarked'),
  [{ data: { k: '1' } }, { data: { k: '2' } }],
  [{ metadata: UNLABELLED, data: { k: 'own' } }, { metadata: UNLABELLED }],
  ['/data/k', ''],
)

/** Its map stays empty, so that a refusal lasts until the fleet is judged at rest. */
const untagged: Facet = {
  ...emptiedItem,
  edits: pick({ spec: { size: 9 } }),
  amendments: pick({ spec: { parts: [{ id: 1, tags: {} }, part(2)] } }),
}

export const oddFacets: readonly Facet[] = [filledMap, unmarked, gaps, untagged]

const pulling = (...names: string[]): object => ({ imagePullSecrets: names.map((name) => ({ name })) })

const account: Facet = {
  ...serviceAccount,
  versions: fc
    .tuple(pick(pulling('corp'), pulling('corp', 'mirror'), pulling('mirror'), {}), fc.boolean())
    .map(([fields, automountServiceAccountToken]) => ({
      ...serviceAccount.ref,
      ...fields,
      automountServiceAccountToken,
    })),
  edits: pick(
    pulling('corp', 'registry'),
    pulling('registry'),
    pulling('corp', 'mirror', 'registry'),
    pulling(),
    { automountServiceAccountToken: null },
    { ...pulling('registry', 'mirror', 'corp'), automountServiceAccountToken: null },
  ),
  pointers: ['/automountServiceAccountToken', '/imagePullSecrets'],
  operations: [{ op: 'add', path: '/secrets', value: null }],
}

const renamed = (facet: Facet, name: string): Facet => ({
  ...facet,
  ref: withMetadata(facet.ref, { name }),
  versions: facet.versions.map((object) => withMetadata(object, { name })),
})

const keys = secret('keys')
const stringSecret: Facet = {
  ...keys,
  edits: pick(
    { data: { k: 'b3du' } },
    { data: { k: null } },
    { data: { extra: 'b3du' } },
    { data: { extra: null } },
    { stringData: { k: 'own' } },
  ),
  operations: [{ k: 'in the clear' }, { extra: 'in the clear' }].map((value) => ({
    op: 'add',
    path: '/stringData',
    value,
  })),
}

const texts = named(CONFIG_MAP, 'texts')
const textMap: Facet = specimen(
  texts,
  [
    { data: { k: '1', blank: '' } },
    { binaryData: { k: 'b3du' } },
    { metadata: { name: 'texts', labels: { blank: '' } }, data: { k: '1' } },
  ],
  [
    { data: { blank: null } },
    { data: { k: null }, binaryData: { k: 'aHVi', own: 'b3du' } },
    { data: { k: 'own', own: '1' }, binaryData: null },
  ],
  ['/data/k', ''],
)

const exposing = (type: string, ...ports: object[]): object => ({
  spec: { selector: { app: 'web' }, type, ports },
})
const port = (name: string, number: number, nodePort?: number): object => ({ name, port: number, nodePort })

/** Its class cannot change, and its replacement needs the node port that it holds. */
const balancedBy = (loadBalancerClass: string): object => ({
  spec: { type: 'LoadBalancer', loadBalancerClass, ports: [port('http', 80, 30090)] },
})

const nodePorts: Facet = specimen(
  named(kindOf(service.ref), 'node-ports'),
  [
    exposing('NodePort', port('http', 80, 30090)),
    exposing('NodePort', port('http', 81, 30090), port('dns', 53)),
    exposing('ClusterIP', port('http', 80)),
    ...['example.com/a', 'example.com/b'].map(balancedBy),
    { spec: { clusterIP: 'None', ports: [port('http', 80)] } },
    { spec: { type: 'ExternalName', externalName: 'web.example.com' } },
  ],
  [exposing('NodePort', port('own', 83, 30090)), exposing('NodePort', port('http', 83), port('own', 9000))],
  ['/spec/type', 'NodePort'],
)

export const kindFacets: readonly Facet[] = [
  ...widgets,
  emptiedWidget,
  emptiedList,
  emptiedItem,
  ...['app', 'robot'].map((name) => renamed(account, name)),
  ...['keys', 'more-keys'].map((name) => renamed(stringSecret, name)),
  textMap,
  { ...service, pointers: ['/spec/clusterIP', '/spec/ports/0/nodePort', '/spec/selector/app'] },
  { ...nodePorts, pointers: ['/spec/ports/0/nodePort'] },
  job,
  claim,
  pod,
]

export const accountWithRepeats: Facet = {
  ...serviceAccount,
  amendments: fc
    .array(pick({ name: 'key' }, { name: 'other' }, {}), { maxLength: 3 })
    .map((more) => ({ secrets: [{ name: 'key' }, ...more] })),
}

/** Most of their versions cannot follow one another in place. */
export const remadeFacets: readonly Facet[] = [
  { ...service, pointers: ['/spec/clusterIP', '/spec/selector/app'] },
  nodePorts,
  roleBinding,
  job,
  pod,
].map((facet) => ({ ...facet, isRemade: true }))
