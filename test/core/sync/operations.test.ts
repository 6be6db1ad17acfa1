import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import { isLabelValue } from '../../../core/objects/text/names.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { computeClusterOperations } from '../../../core/sync/operations.js'
import { type ClusterState } from '../../../core/sync/prepare.js'

const KINDS = [
  ['v1', 'ConfigMap'],
  ['v1', 'Namespace'],
  ['apps/v1', 'Deployment'],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition'],
] as const
const word = fc.constantFrom('a', 'b', 'constructor', '__proto__')
const key = ({ kind, metadata }: KubeObject) => `${kind}/${metadata.name}`
const isKept = ({ kind }: KubeObject) => kind === 'Namespace' || kind === 'CustomResourceDefinition'
const object = fc
  .tuple(fc.constantFrom(...KINDS), word, fc.array(fc.tuple(word, word), { maxLength: 2 }))
  .map(([[apiVersion, kind], name, data]): KubeObject => ({
    apiVersion,
    kind,
    metadata: { name },
    data: Object.fromEntries(data),
  }))

const compute = (clusters: ClusterState[], owner = 'me') =>
  computeClusterOperations(deepFreeze({ owner, clusters }))
const one = (desired: KubeObject[], observed: KubeObject[] = [], owner = 'me') =>
  compute([{ name: 'a', desired, observed }], owner)
const placed = (wanted: KubeObject, owner = 'me') => one([wanted], [], owner).operations[0]!.object

const cluster = fc.record({
  name: word,
  desired: fc.uniqueArray(object, { selector: key }),
  held: fc.uniqueArray(fc.record({ object, owner: fc.constantFrom('me', 'other', undefined) }), {
    selector: (x) => key(x.object),
  }),
})
const clusters = fc.uniqueArray(cluster, { selector: ({ name }) => name }).map((list) =>
  list.map((x) => ({
    ...x,
    observed: x.held.map(({ object, owner }) => (owner ? placed(object, owner) : object)),
  })),
)

test('each object gets the operation that the rules give it', () => {
  fc.assert(
    fc.property(clusters, (input) => {
      const expected = input.flatMap(({ name, desired, held }) => [
        ...desired.flatMap((wanted) => {
          const there = held.find((x) => key(x.object) === key(wanted))
          if (there?.owner !== 'me') return `${there ? 'conflict' : 'create'} ${name} ${key(wanted)}`
          const entries = (x: KubeObject) =>
            Object.entries(x.data as object)
              .sort()
              .join()
          return entries(there.object) === entries(wanted) ? [] : `update ${name} ${key(wanted)}`
        }),
        ...held
          .filter((x) => x.owner === 'me' && !isKept(x.object) && !desired.map(key).includes(key(x.object)))
          .map((x) => `delete ${name} ${key(x.object)}`),
      ])
      const { operations, conflicts } = compute(input)
      const actual = [...operations, ...conflicts.map((x) => ({ ...x, type: 'conflict' }))]
      expect(actual.map((x) => `${x.type} ${x.cluster} ${key(x.object)}`).sort()).toEqual(expected.sort())
    }),
  )
})

test('applying the operations leaves none', () => {
  fc.assert(
    fc.property(clusters, (input) => {
      const { operations } = compute(input)
      const after = input.map(({ name, desired, observed }) => {
        const objects = new Map(observed.map((x) => [key(x), x]))
        for (const { type, object } of operations.filter((x) => x.cluster === name)) {
          if (type === 'delete') objects.delete(key(object))
          else objects.set(key(object), JSON.parse(JSON.stringify(object)))
        }
        return { name, desired, observed: [...objects.values()] }
      })
      expect(compute(after).operations).toEqual([])
    }),
  )
})

test('the order of the input does not matter, even with repeats, and Namespaces and CRDs go first', () => {
  fc.assert(
    fc.property(clusters, fc.array(object), (list, repeats) => {
      const input = list.map((x) => ({ ...x, desired: [...x.desired, ...repeats] }))
      const result = compute(input)
      const reversed = input.map((x) => ({
        ...x,
        desired: x.desired.toReversed(),
        observed: x.observed.toReversed(),
      }))
      expect(compute(reversed.toReversed())).toEqual(result)
      for (const { name } of input) {
        const waves = result.operations
          .filter((x) => x.cluster === name)
          .map((x) => Number(!isKept(x.object)))
        expect(waves).toEqual(waves.toSorted())
      }
    }),
  )
})

test('an unknown cluster gets nothing and changes nothing for the others', () => {
  fc.assert(
    fc.property(clusters, fc.array(object), (input, desired) => {
      expect(compute([{ name: 'lost', desired, observed: 'unknown' }, ...input])).toEqual(compute(input))
    }),
  )
})

const web = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web', namespace: 'shop' } }
const withMetadata = (base: KubeObject, metadata: object) => ({
  ...base,
  metadata: { ...base.metadata, ...metadata },
})

test('the marks keep their stored format', () => {
  expect(placed(web).metadata).toEqual({
    ...web.metadata,
    resourceVersion: '1',
    labels: { 'fleetwright.dev/placed-by': '2744ccd10c7533bd736ad890f9dd5cab' },
    annotations: {
      'fleetwright.dev/placed-by': 'me',
      'fleetwright.dev/placed-object': 'apps/Deployment/shop/web',
      'fleetwright.dev/placed-digest': '8c4a7dd6d3ba42c1aeb5b4b2ec1fc9e1b2637b6e1bbb0b06d460b229675e8997',
    },
  })
})

test('any owner gives a legal label', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', minLength: 1, maxLength: 400, size: 'max' }), (owner) =>
      isLabelValue(placed(web, owner).metadata.labels!['fleetwright.dev/placed-by']!),
    ),
  )
})

test('a child with copies of our marks is not ours', () => {
  const child = { ...placed(web), kind: 'ReplicaSet' }
  expect(one([], [child]).operations).toEqual([])
  expect(one([{ ...web, kind: 'ReplicaSet' }], [child])).toEqual({
    operations: [],
    conflicts: [{ cluster: 'a', object: child }],
  })
})

test("an update carries the copy's uid and version, and nothing that the hub set", () => {
  const hub = {
    ...withMetadata(web, { uid: 'hub', generation: 3 }),
    spec: { replicas: 2 },
    status: { replicas: 1 },
  }
  const { object: body } = one([hub], [withMetadata(placed(web), { uid: 'copy', resourceVersion: '7' })])
    .operations[0]!
  expect(body).toMatchObject({ metadata: { uid: 'copy', resourceVersion: '7' }, spec: { replicas: 2 } })
  expect([body.status, body.metadata.generation]).toEqual([undefined, undefined])
})

test('another version of a kind is the same object', () => {
  expect(one([{ ...web, apiVersion: 'apps/v2' }], [placed(web)]).operations.map(({ type }) => type)).toEqual([
    'update',
  ])
})

test('a copy that is being deleted is left to go', () => {
  const going = withMetadata(placed(web), { deletionTimestamp: '2030-01-01T00:00:00Z' })
  expect(one([], [going]).operations).toEqual([])
  expect(one([{ ...web, spec: {} }], [going]).operations).toEqual([])
})

test("a Job's copy does not expire", () => {
  const job = {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name: 'j' },
    spec: { ttlSecondsAfterFinished: 0, parallelism: 2 },
  }
  expect(placed(job).spec).toEqual({ parallelism: 2 })
})

test("a caller's mistake is named", () => {
  const empty = { name: 'a', desired: [], observed: [] }
  expect(() => compute([], '')).toThrow(/computeClusterOperations: owner/)
  expect(() => compute([empty, empty])).toThrow(/computeClusterOperations: clusters names "a" twice/)
})

test('a shallowly frozen input is not frozen further, and a later edit inside it is seen', () => {
  const wanted = Object.freeze({ ...structuredClone(web), spec: { replicas: 2 } })
  const operationsOn = (observed: KubeObject[]) =>
    computeClusterOperations({ owner: 'me', clusters: [{ name: 'a', desired: [wanted], observed }] })
      .operations
  const copy = Object.freeze(structuredClone(operationsOn([])[0]!.object))
  expect(operationsOn([copy])).toEqual([])
  copy.spec.replicas = 9
  expect(operationsOn([copy])).toMatchObject([{ type: 'update' }])
  expect([wanted.spec, wanted.metadata, copy.spec].filter(Object.isFrozen)).toEqual([])
})

test('a Date counts as the text that is sent for it', () => {
  const at = (time: unknown) => placed({ ...web, spec: { time } })
  expect(at(new Date(0))).toEqual(at('1970-01-01T00:00:00.000Z'))
})

test('a list item without apiVersion is named', () => {
  const { apiVersion, ...item } = web
  expect(() => one([web, item])).toThrow('computeClusterOperations: clusters[0].desired[1] has no apiVersion')
  expect(() => one([], [item])).toThrow('computeClusterOperations: clusters[0].observed[0] has no apiVersion')
})

test('a kept copy is never deleted: it loses its marks, and nothing else', () => {
  const kept = { ...withMetadata(web, { annotations: { 'fleetwright.dev/keep': 'true' } }), spec: { a: 1 } }
  const { operations } = one([], [withMetadata(placed(kept), { uid: 'copy', resourceVersion: '7' })])
  const object = withMetadata(kept, { labels: {}, uid: 'copy', resourceVersion: '7' })
  expect(operations).toEqual([{ type: 'update', cluster: 'a', object }])
  expect(one([], [object]).operations).toEqual([])
})

test('custom resources are deleted before their operator', () => {
  const route = { ...web, apiVersion: 'gateway.networking.k8s.io/v1', kind: 'Gateway' }
  const deleted = one([], [placed(web), placed(route)]).operations.map(({ object }) => object.kind)
  expect(deleted).toEqual(['Gateway', 'Deployment'])
})
