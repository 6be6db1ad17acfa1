import fc from 'fast-check'
import type { Sequence } from '../../../sim/apiserver/recorded/sequence.js'
import {
  type Choice,
  type Subject,
  items,
  maybe,
  mostly,
  oneOf,
  rarely,
  seldom,
  shape,
  weighted,
} from './choices.js'

const owner = (name: string) =>
  shape({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    name,
    uid: mostly(`uid-${name}`, ''),
    controller: maybe(true, false),
    blockOwnerDeletion: seldom(true),
  })

const metadataFields = {
  labels: maybe(
    shape({ tier: maybe('a', 'a', 'b'), zone: maybe('x', ''), 'bad key': rarely('v'), long: rarely('-') }),
  ),
  annotations: seldom(shape({ note: maybe('1', '2'), 'example.com/x': maybe('é'), 'a/b/c': rarely('') })),
  finalizers: seldom(
    items(
      maybe('example.com/a'),
      maybe('example.com/b'),
      rarely('plain', 'orphan', 'foregroundDeletion', 'example.com/a'),
    ),
  ),
  ownerReferences: seldom(items(maybe(owner('x')), maybe(owner('y')))),
}

const metadataChanges = shape({
  metadata: oneOf(
    shape(metadataFields),
    shape({ labels: oneOf(null, { tier: 'a' }, { tier: 'b' }, { tier: null }) }),
    shape({ finalizers: oneOf(null, [], ['example.com/a']) }),
    shape({
      annotations: oneOf(null, { note: null }, { note: '3' }),
      resourceVersion: maybe('$version', '$stale'),
    }),
    mostly(
      { finalizers: null },
      { uid: 'other' },
      { name: 'other' },
      { namespace: 'other' },
      { generation: 7 },
      { labels: 'text' },
      { managedFields: [{}] },
      { managedFields: [] },
      { creationTimestamp: null },
      { colour: 'red' },
      { deletionTimestamp: '2020-01-01T00:00:00Z' },
      { deletionGracePeriodSeconds: 5 },
      { ownerReferences: null },
    ),
  ),
})

const directives = shape({
  metadata: oneOf(
    { '$deleteFromPrimitiveList/finalizers': ['example.com/a'] },
    { '$setElementOrder/finalizers': ['example.com/b', 'example.com/a'], finalizers: ['example.com/b'] },
    { ownerReferences: [{ $patch: 'delete', uid: 'uid-x' }] },
    { labels: { $patch: 'replace', tier: 'a' } },
    { annotations: { $patch: 'delete' } },
    { labels: { $patch: 'unknown' } },
  ),
})

const writeOptions = {
  fieldManager: mostly(oneOf('one', 'two', 'three'), undefined),
  dryRun: mostly(undefined, true),
  fieldValidation: mostly(undefined, 'Strict', 'Ignore', 'Warn'),
}

const deleteOptions = maybe(
  shape({
    propagationPolicy: maybe('Background', 'Foreground', 'Orphan', mostly('Background', 'Sideways')),
    orphanDependents: seldom(true, false),
    gracePeriodSeconds: maybe(0, 600, 900),
    preconditions: seldom(
      shape({ uid: maybe('$uid', 'other'), resourceVersion: maybe('$version', '$stale') }),
    ),
  }),
)

function jsonPatchOf({ pointers }: Subject): Choice {
  const places = {
    '/metadata/labels': { tier: 'a' },
    '/metadata/labels/tier': 'b',
    '/metadata/finalizers/0': 'example.com/b',
    '/metadata/finalizers': [],
    '/metadata/resourceVersion': oneOf('$version', '$stale'),
    ...pointers,
  }
  const operation = oneOf(
    ...Object.entries(places).flatMap(([path, value]) => [
      shape({ op: mostly(oneOf('add', 'add', 'replace', 'test'), 'unknown'), path, value }),
      weighted(
        [1, shape({ op: oneOf('copy', 'move'), from: '/metadata/labels', path: '/metadata/annotations' })],
        [2, { op: 'remove', path }],
        [3, shape({ op: 'add', path, value })],
      ),
    ]),
  )
  return mostly(items(operation, seldom(operation)), {}, [])
}

function scaleRequests(name: string): Choice {
  const spec = shape({ replicas: mostly(oneOf(0, 1, 2, 3), -1, undefined) })
  const metadata = shape({
    name,
    resourceVersion: seldom('$version', '$stale'),
    uid: rarely('$uid', 'other'),
  })
  const body = shape({ apiVersion: 'autoscaling/v1', kind: 'Scale', metadata, spec })
  const write = { ...writeOptions, name, subresource: 'scale' }
  return oneOf(
    { verb: 'get', name, subresource: 'scale' },
    shape({ ...write, verb: 'update', body }),
    shape({ ...write, verb: 'patch', patchType: oneOf('merge', 'strategic'), body: shape({ spec }) }),
    shape({ ...write, verb: 'patch', patchType: 'apply', force: maybe(true), body }),
  )
}

function objectOf({ apiVersion, kind, content, status }: Subject, identity: Record<string, unknown>): Choice {
  const metadata = shape({ ...metadataFields, ...identity })
  return shape({
    apiVersion,
    kind,
    metadata,
    ...content,
    status: status && seldom(status),
    colour: rarely('red'),
  })
}

const applyOf = (subject: Subject, name: string): Choice =>
  shape({
    ...writeOptions,
    verb: 'patch',
    patchType: 'apply',
    name,
    force: maybe(true, true, false),
    body: weighted(
      [
        3,
        objectOf(subject, {
          name,
          resourceVersion: mostly(undefined, '$version', '$stale'),
          uid: rarely('$uid', 'other'),
        }),
      ],
      [
        1,
        shape({
          apiVersion: subject.apiVersion,
          kind: subject.kind,
          metadata: shape({ name, ...metadataFields }),
        }),
      ],
    ),
  })

const createOf = (subject: Subject, name: string): Choice =>
  shape({
    ...writeOptions,
    verb: 'create',
    body: objectOf(subject, {
      name: mostly(name, 'Not_Valid', undefined),
      resourceVersion: rarely('5'),
      namespace: rarely('$ns', 'other'),
    }),
  })

function subresourceRequests(subject: Subject, name: string, subresource: string): Choice {
  if (subresource === 'scale') return scaleRequests(name)
  const { apiVersion, kind, status, changes } = subject
  const write = { ...writeOptions, name, subresource }
  if (subresource === 'finalize') return shape({ ...write, verb: 'update', edit: changes })
  const change = weighted([5, shape({ status })], [1, changes], [1, metadataChanges])
  return weighted(
    [1, { verb: 'get', name, subresource }],
    [3, shape({ ...write, verb: 'update', edit: change })],
    [3, shape({ ...write, verb: 'patch', patchType: oneOf('merge', 'strategic'), body: change })],
    [
      3,
      shape({
        ...write,
        verb: 'patch',
        patchType: 'apply',
        force: maybe(true),
        body: shape({ apiVersion, kind, metadata: shape({ name, labels: seldom({ tier: 'b' }) }), status }),
      }),
    ],
  )
}

function objectRequests(subject: Subject, name: string): Choice {
  const change = weighted([3, subject.changes], [2, metadataChanges])
  const write = { ...writeOptions, name }
  const patch = { ...write, verb: 'patch', force: rarely(true) }
  const identity = {
    name: mostly(name, 'other'),
    resourceVersion: maybe('$version', '$version', '$stale'),
    uid: seldom('$uid', 'other'),
  }
  return weighted(
    [3, createOf(subject, name)],
    [7, applyOf(subject, name)],
    [2, shape({ ...write, verb: 'update', body: objectOf(subject, identity) })],
    [3, shape({ ...write, verb: 'update', edit: mostly(change, {}) })],
    [3, shape({ ...patch, patchType: 'merge', body: change })],
    [3, shape({ ...patch, patchType: 'strategic', body: weighted([4, change], [1, directives]) })],
    [2, shape({ ...patch, patchType: 'json', body: jsonPatchOf(subject) })],
    [1, { verb: 'get', name }],
    [2, shape({ verb: 'delete', name, body: deleteOptions, dryRun: writeOptions.dryRun })],
    ...(subject.subresources ?? []).map((each): [number, Choice] => [
      4,
      subresourceRequests(subject, name, each),
    ]),
  )
}

function collectionRequests(subject: Subject): Choice {
  const labelSelector = maybe(
    'tier=a',
    'tier!=a',
    'tier in (a,b),!zone',
    'zone',
    'tier notin (b)',
    mostly('zone=', 'tier in', '=a'),
  )
  const fields = ['metadata.name=a', 'metadata.name!=a', 'spec.unknown=1', ...(subject.fieldSelectors ?? [])]
  // Other sequences' cluster-scoped objects must stay out of sight.
  if (subject.clusterScoped) {
    const own = ['metadata.name=$ns-a', ...fields.map((field) => `metadata.name=$ns-a,${field}`)]
    return shape({ verb: mostly('list', 'deleteCollection'), labelSelector, fieldSelector: oneOf(...own) })
  }
  const selection = { labelSelector, fieldSelector: maybe(...fields) }
  return weighted(
    [3, shape({ verb: 'list', ...selection, limit: maybe(1, 2) })],
    [2, shape({ verb: 'list', limit: oneOf(1, 2), continue: mostly('$continue', 'broken') })],
    [
      1,
      shape({
        verb: 'deleteCollection',
        ...selection,
        dryRun: seldom(true),
        body: seldom({ propagationPolicy: 'Foreground' }, { gracePeriodSeconds: 0 }),
      }),
    ],
    // A prefix of its own keeps a generated name's place in a list the same on both servers.
    [
      2,
      shape({
        ...writeOptions,
        verb: 'create',
        body: objectOf(subject, { generateName: mostly('g$step-', 'G_') }),
      }),
    ],
  )
}

const MAX_STEPS = 40

/** Sequences about one kind, which may be served under several versions. Any step can be left out. */
export function sequencesOf(...versions: Subject[]): fc.Arbitrary<Sequence> {
  const { kind, clusterScoped, definitions } = versions[0]!
  const [first, second] = clusterScoped ? ['$ns-a', '$ns-b'] : ['a', 'b']
  const addressed = (requests: (subject: Subject) => Choice) =>
    oneOf(
      ...versions.map((subject) =>
        requests(subject).map((step) => ({ apiVersion: subject.apiVersion, kind, ...(step as object) })),
      ),
    )
  const opening = addressed((subject) => oneOf(createOf(subject, first), applyOf(subject, first)))
  const step = addressed((subject) =>
    weighted(
      [8, objectRequests(subject, first)],
      [1, objectRequests(subject, second)],
      [2, collectionRequests(subject)],
    ),
  )
  return fc
    .tuple(opening, fc.array(step, { maxLength: MAX_STEPS - 1, size: 'max' }))
    .map(([head, rest]) => ({ name: kind, definitions, steps: [head, ...rest] }) as Sequence)
}
