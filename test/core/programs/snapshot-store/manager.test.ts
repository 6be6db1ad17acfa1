import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { renderError } from '../../../../core/objects/errors/render.js'
import { identityOf } from '../../../../core/objects/object.js'
import { deepFreeze } from '../../../../core/objects/json/fields.js'
import { patch, remove } from '../../../../core/programs/client.js'
import { attempt } from '../../../../core/programs/program.js'
import { digestOf, hashResources } from '../../../../core/snapshots/hash.js'
import {
  latestRevision,
  snapshotIfMissing,
  snapshotIfOutdated,
} from '../../../../core/programs/snapshot-store/write.js'
import { readRevision } from '../../../../core/programs/snapshot-store/read.js'
import { pruneRevisions } from '../../../../core/programs/snapshot-store/prune.js'
import { sourcesOf } from '../../../../core/snapshots/revision.js'
import { Hub } from './hub.js'
import { configMap, configMaps, secret } from '../../snapshots/resources.js'

const A = [configMap('settings', 'a')]
const B = [configMap('settings', 'b')]
const threeParts = (value) => [...configMaps(101, value), secret('password', value)]
const clusterRole = (name) => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRole',
  metadata: { name },
})

function start(manifest = configMap('web')) {
  const hub = new Hub()
  const owner = hub.create(manifest)
  return {
    hub,
    owner,
    snapshot: (resources, options) => hub.run(snapshotIfOutdated(owner, resources, options)).right,
    read: (index) => hub.run(readRevision(owner, index)),
    parts: () =>
      hub
        .list('PlacementSnapshot')
        .map(({ spec }) => `${spec.index}.${spec.subIndex}`)
        .sort(),
    secrets: () => hub.list('Secret', 'v1'),
  }
}

test('revisions count up from 0, and only when the hash changes', () => {
  const { hub, owner, snapshot, read } = start()
  expect(hub.run(latestRevision(owner))).toBeUndefined()
  expect([[], A, A, B, A].map((resources) => snapshot(resources).index)).toEqual([0, 1, 1, 2, 3])
  expect(hub.run(latestRevision(owner))).toBe(3)
  expect(read(0).right.resources).toEqual([])
  expect(read(2).right).toEqual({ index: 2, hash: hashResources(B), resources: B })
  expect(read(4).left).toEqual({ _tag: 'RevisionNotFound', index: 4 })
})

test('snapshotIfMissing makes the first revision and then only reports', () => {
  const { hub, owner } = start()
  expect([A, A, B].map((resources) => hub.run(snapshotIfMissing(owner, resources)).right)).toMatchObject([
    { index: 0, created: true, current: true },
    { index: 0, created: false, current: true },
    { index: 0, created: false, current: false, hash: hashResources(A) },
  ])
})

test('an unchanged owner asks nothing of the server', () => {
  const { hub, owner, snapshot, read } = start()
  const pass = () =>
    [snapshot(threeParts('a')), hub.run(pruneRevisions(owner, { limit: 1 })), read(0).right][2]
  pass()
  const revision = pass()
  hub.requests.length = 0
  expect(pass()).toBe(revision)
  expect(hub.requests).toEqual([])
})

describe.each(['refused', 'lost'])('a write that is %s', (how) => {
  test.each([
    ['b', 'with a restart'],
    ['c', 'with a restart'],
    ['a', 'with a restart'],
    ['a', 'without one'],
  ])('in a change from a to b still ends on %s, %s', (wanted, restart) => {
    // Three parts and a Secret are created, and as many pruned.
    for (let nth = 1; nth <= 8; nth++) {
      const { hub, owner, snapshot, read, parts, secrets } = start()
      function* pass(value) {
        yield* snapshotIfOutdated(owner, threeParts(value))
        yield* pruneRevisions(owner, { limit: 0 })
      }
      snapshot(threeParts('a'))
      hub.afterWrite = () => {
        for (const index of [0, 1, 2])
          expect(read(index).left?._tag).toBeOneOf([undefined, 'RevisionNotFound'])
      }
      hub.failWrite(nth, how)
      expect(hub.run(attempt(pass('b'))).left._tag).toBe('Unreachable')
      if (restart === 'with a restart') hub.memory.clear()
      hub.run(pass(wanted))
      const index = hub.run(latestRevision(owner))
      expect(read(index).right.resources).toEqual(threeParts(wanted))
      expect(parts()).toEqual([0, 1, 2].map((subIndex) => `${index}.${subIndex}`))
      expect(secrets()).toHaveLength(1)
    }
  })
})

test.each(['a restart', 'a lost answer'])('A, B, A behind a stale cache ends on A after %s', (cause) => {
  const { hub, owner, snapshot } = start()
  snapshot(A)
  snapshot(A)
  hub.staleCache = hub.server.objects()
  if (cause === 'a lost answer') hub.failWrite(1, 'lost')
  hub.run(attempt(snapshotIfOutdated(owner, B)))
  if (cause === 'a restart') hub.memory.clear()
  expect(snapshot(A)).toMatchObject({ index: 2, hash: hashResources(A) })
  expect(snapshot(A)).toMatchObject({ index: 2, created: false })
})

test('an index that was used is not used again after its parts are deleted', () => {
  const { hub, snapshot } = start()
  snapshot(A)
  hub.run(remove(hub.list('PlacementSnapshot')[0]))
  expect(snapshot(B, { usedIndex: 0 }).index).toBe(1)
})

test('a re-created owner starts afresh, and its stale predecessor can harm nothing', () => {
  const { hub, owner, snapshot, parts, secrets } = start()
  snapshot(threeParts('a'))
  snapshot(B)
  hub.run(remove(owner))
  const successor = hub.create(configMap('web'))
  expect(hub.run(readRevision(successor, 0)).left._tag).toBe('RevisionNotFound')
  expect(hub.run(snapshotIfOutdated(successor, B)).right).toMatchObject({ index: 0, created: true })
  expect(hub.run(snapshotIfOutdated(owner, A)).left._tag).toBe('OwnerGone')
  expect(hub.run(pruneRevisions(owner, { limit: 0 }))).toEqual([])
  expect(parts()).toEqual(['0.0'])
  expect(secrets()).toEqual([])
  expect(hub.run(readRevision(successor, 0)).right.resources).toEqual(B)
})

test('owners of any kind and name keep their revisions apart', () => {
  const hub = new Hub()
  const long = 'a'.repeat(252)
  const owners = [
    configMap('web'),
    secret('web', ''),
    configMap(`${long}b`),
    configMap(`${long}c`),
    clusterRole('web'),
    clusterRole('System:Web'),
  ].map(hub.create)
  const content = (i) => [secret('password', `number ${i}`)]
  owners.forEach((owner, i) => expect(hub.run(snapshotIfOutdated(owner, content(i))).right.index).toBe(0))
  owners.forEach((owner, i) => expect(hub.run(readRevision(owner, 0)).right.resources).toEqual(content(i)))
})

test('Secrets, and their digests, stay out of the parts, even past the size of one Secret', () => {
  const { hub, snapshot, read, secrets } = start(clusterRole('web'))
  const resources = [
    secret('large', 'x'.repeat(900_000)),
    secret('small', 'hunter2', { annotations: { note: 'é😀' } }),
  ]
  snapshot(resources)
  const stored = JSON.stringify(hub.list('ClusterPlacementSnapshot'))
  for (const resource of resources) {
    expect(stored).not.toContain(resource.data.value.slice(0, 8))
    expect(stored).not.toContain(digestOf(resource))
  }
  expect(secrets().map(({ metadata }) => metadata.namespace)).toEqual([
    'fleetwright-system',
    'fleetwright-system',
  ])
  expect(read(0).right.resources).toEqual(resources)
})

test('nulls and odd metadata survive storage', () => {
  const { snapshot, read } = start()
  const metadata = JSON.parse('{"labels":{},"unknown":null,"__proto__":"x"}')
  const resources = [
    {
      ...configMap('odd', '<&>', metadata),
      spec: { a: null, b: [null, {}], c: 1.5, metadata: { creationTimestamp: null } },
    },
  ]
  snapshot(resources)
  expect(read(0).right.resources).toEqual(resources)
})

test("a namespaced owner cannot store another namespace's objects", () => {
  const { hub, owner, parts } = start()
  expect(hub.run(snapshotIfOutdated(owner, [configMap('a', '', { namespace: 'bank' })])).left._tag).toBe(
    'ResourceOutOfScope',
  )
  expect(parts()).toEqual([])
})

describe('a damaged revision is an error', () => {
  const middle = (hub) => hub.list('PlacementSnapshot').find(({ spec }) => spec.subIndex === 1)
  const vault = (hub) => hub.list('Secret', 'v1')[0]

  test.each([
    ['a missing part', 'PartMissing', middle, undefined],
    ['a missing Secret', 'PartMissing', vault, undefined],
    ['other resources', 'PartCorrupt', middle, (part) => ({ spec: { ...part.spec, resources: B } })],
    ['a nameless resource', 'PartCorrupt', middle, (part) => ({ spec: { ...part.spec, resources: [{}] } })],
    [
      'an addition that cleaning would remove',
      'PartCorrupt',
      middle,
      ({ spec }) => ({ spec: { ...spec, resources: spec.resources.map((x) => ({ ...x, status: {} })) } }),
    ],
    ['a garbled Secret', 'PartCorrupt', vault, () => ({ data: { resources: btoa('hunter2') } })],
  ])('%s', (_name, tag, find, damage) => {
    const { hub, snapshot, read } = start()
    snapshot(threeParts('a'))
    expect(read(0).right.index).toBe(0)
    const object = find(hub)
    hub.run(remove(object))
    if (damage)
      hub.create({
        ...object,
        metadata: { ...object.metadata, resourceVersion: undefined, uid: undefined },
        ...damage(object),
      })
    expect(read(0).left._tag).toBe(tag)
    expect(renderError(read(0).left)).not.toContain('hunter2')
  })

  test('but not one that only the cache lacks', () => {
    const { hub, snapshot, read } = start()
    snapshot(threeParts('a'))
    const missing = middle(hub).metadata.name
    hub.staleCache = hub.server.objects().filter(({ metadata }) => metadata.name !== missing)
    expect(read(0).right.resources).toHaveLength(102)
  })
})

test('pruning keeps the latest, the limit before it, and what it is told to', () => {
  const { hub, owner, snapshot, parts } = start()
  for (let i = 0; i < 12; i++) snapshot([configMap('settings', `${i}`)])
  expect(hub.run(pruneRevisions(owner, { limit: 2, keep: [1] }))).toEqual([0, 2, 3, 4, 5, 6, 7, 8])
  expect(parts()).toEqual(['1.0', '10.0', '11.0', '9.0'])
})

test('pruning waits until the caller has seen the newest spec', () => {
  const policy = {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'NetworkPolicy',
    metadata: { name: 'web', namespace: 'shop' },
    spec: { podSelector: {} },
  }
  const { hub, owner, snapshot } = start(policy)
  snapshot(A)
  snapshot(B)
  const edited = hub.run(patch(owner, { spec: { podSelector: { matchLabels: { a: 'b' } } } }))
  expect(hub.run(pruneRevisions(owner, { limit: 0 }))).toEqual([])
  expect(hub.run(pruneRevisions(edited, { limit: 0 }))).toEqual([0])
})

test('a nested edit of a shallowly frozen resource, or another Date, makes a revision that reads back', () => {
  const { snapshot, read } = start()
  const resource = Object.freeze({ ...configMap('a'), data: { value: new Date(0) } })
  expect(snapshot([resource]).index).toBe(0)
  resource.data.value = new Date(1)
  expect(snapshot([resource]).index).toBe(1)
  expect(read(1).right.resources[0].data).toEqual({ value: '1970-01-01T00:00:00.001Z' })
  expect(Object.isFrozen(resource.data)).toBe(false)
  expect(() => snapshot([{ metadata: { name: 'a' } }])).toThrow(
    'snapshotIfOutdated: resources[0] has no apiVersion',
  )
})

test('a resource that cannot change is not read again', () => {
  const { snapshot } = start()
  const { proxy, revoke } = Proxy.revocable(deepFreeze(configMap('a')), {})
  snapshot([proxy])
  revoke()
  expect(snapshot([proxy])).toMatchObject({ index: 0, current: true })
})

test('a revision knows which object each resource came from, outside its hash and its fields', () => {
  const { hub, snapshot, read } = start()
  const sourceOf = ({ metadata }) => ({ uid: `uid-${metadata.name}`, createdAt: '2030-01-01T00:00:00Z' })
  const resources = [...threeParts('a'), { ...configMap('last'), apiVersion: 'example.com/v1' }]
  const served = resources.map((each) => {
    const { uid, createdAt } = sourceOf(each)
    return { ...each, metadata: { ...each.metadata, uid, creationTimestamp: createdAt } }
  })
  expect(snapshot([...served, configMap('from-a-file')]).hash).toBe(
    hashResources([...resources, configMap('from-a-file')]),
  )
  const revision = read(0).right
  expect(sourcesOf(revision)).toEqual(new Map(resources.map((each) => [identityOf(each), sourceOf(each)])))
  expect(Object.keys(revision)).toEqual(['index', 'hash', 'resources'])
  expect(read(0).right).toBe(revision)

  for (const { apiVersion, kind, metadata } of hub.list('PlacementSnapshot')) {
    const annotations = { 'fleetwright.dev/snapshot-sources': '[{' }
    hub.run(patch({ apiVersion, kind, metadata }, { metadata: { annotations } }))
  }
  expect(read(0).right).toEqual(revision)
  expect(sourcesOf(read(0).right).size).toBe(0)
})

test('a revision that other rules cleaned is read as it was stored', () => {
  const { hub, snapshot, read } = start()
  snapshot(A)
  const [part] = hub.list('PlacementSnapshot')
  const json =
    '{"apiVersion":"v1","kind":"Service","metadata":{"name":"a","namespace":"shop"},"spec":{"clusterIP":"10.0.0.1"}}'
  const sha256 = (text) => createHash('sha256').update(text).digest('hex')
  const stored = { hash: sha256(sha256(json)), resources: [JSON.parse(json)] }
  hub.run(remove(part))
  const metadata = { ...part.metadata, resourceVersion: undefined, uid: undefined }
  hub.create({ ...part, metadata, spec: { ...part.spec, ...stored } })
  expect(read(0).right).toEqual({ index: 0, ...stored })
})
