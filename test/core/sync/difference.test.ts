import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import type { KubeObject, ManagedFieldsEntry } from '../../../core/objects/object.js'
import { copyOf } from '../../../core/sync/copy.js'
import { lostFields } from '../../../core/sync/difference.js'
import { ownerNamed } from '../../../core/sync/marks.js'
import { computeClusterOperations } from '../../../core/sync/operations.js'

const operations = (desired: KubeObject, ...observed: KubeObject[]) =>
  computeClusterOperations(
    deepFreeze({ owner: 'me', clusters: [{ name: 'a', desired: [desired], observed }] }),
  ).operations
const types = (desired: KubeObject, observed: KubeObject) =>
  operations(desired, observed).map(({ type }) => type)
const managedBy = (object: KubeObject, managedFields?: ManagedFieldsEntry[]) => ({
  ...object,
  metadata: { ...object.metadata, managedFields },
})

// Recorded from kube-apiserver 1.34: our body applied as `mine`, edited with `kubectl patch`, and applied again.
const edits: {
  name: string
  different: boolean
  desired: KubeObject
  observed: KubeObject
  repaired?: KubeObject
}[] = readFileSync(new URL('fixtures/edits.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

describe.each(edits)('$name', ({ different, desired, observed, repaired }) => {
  test(different ? 'is repaired by one write' : 'needs no write', () => {
    expect(types(desired, observed)).toEqual(different ? ['update'] : [])
    expect(types(desired, repaired ?? observed)).toEqual([])
  })

  test('has lost fields only if it differs', () => {
    const copy = copyOf(desired, ownerNamed('me'))
    expect(lostFields(copy, observed).length > 0).toBe(different)
    expect(lostFields(copy, managedBy(observed)).length > 0).toBe(different)
    expect(lostFields(copy, repaired ?? observed)).toEqual([])
  })

  test('is judged alike without managedFields', () => {
    expect(types(desired, managedBy(observed))).toEqual(different ? ['update'] : [])
    expect(types(desired, managedBy(repaired ?? observed))).toEqual([])
  })
})

describe('a custom resource, whose maps may be atomic or not', () => {
  const desired = { apiVersion: 'example.com/v1', kind: 'Pump', metadata: { name: 'p' }, spec: { rate: 1 } }
  const marks = { 'f:metadata': { 'f:annotations': { 'f:fleetwright.dev/placed-digest': {} } } }
  const applied = (manager: string, spec: object) => ({
    manager,
    operation: 'Apply',
    fieldsV1: { ...marks, 'f:spec': spec },
  })
  const stored = (spec: object, ...entries: ManagedFieldsEntry[]) =>
    managedBy({ ...operations(desired)[0]!.object, spec }, entries)

  test("keeps a webhook's value, since the field is still ours", () => {
    expect(types(desired, stored({ rate: 2 }, applied('any', { '.': {}, 'f:rate': {} })))).toEqual([])
    expect(types(desired, stored({ rate: 2 }, applied('any', {})))).toEqual([])
  })

  test('differs when the last field of a map is taken or removed', () => {
    const edit = { manager: 'edit', operation: 'Update', fieldsV1: { 'f:spec': { 'f:rate': {} } } }
    expect(types(desired, stored({ rate: 2 }, applied('any', {}), edit))).toEqual(['update'])
    expect(types(desired, stored({}, applied('any', {})))).toEqual(['update'])
  })

  test('differs when somebody applies an edited export, marks and all', () => {
    const observed = stored({ rate: 2 }, applied('fleetwright', {}), applied('kubectl', { 'f:rate': {} }))
    expect(types(desired, observed)).toEqual(['update'])
  })
})

test('text that looks like a quantity is compared as text', () => {
  const desired = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'c' }, data: { capacity: '1.0' } }
  expect(types(desired, { ...operations(desired)[0]!.object, data: { capacity: '1' } })).toEqual(['update'])
})

const CONTAINER = 'spec.template.spec.containers[name=web]'

test.each([
  ['an edited image', { path: `${CONTAINER}.image`, manager: 'kubectl-patch' }],
  ['an edited atomic list', { path: `${CONTAINER}.args`, manager: 'kubectl-patch' }],
  ['edited data behind stringData', { path: 'data.word', manager: 'kubectl-patch' }],
  ['a removed empty value', { path: 'data.empty' }],
])('%s is named, with whoever holds it', (name, lost) => {
  const { desired, observed } = edits.find((edit) => edit.name === name)!
  expect(lostFields(copyOf(desired, ownerNamed('me')), observed)).toEqual([lost])
})

test('a lost mark is a lost field', () => {
  const { desired, observed } = edits.find(({ different }) => !different)!
  const unlabelled = { ...observed, metadata: { ...observed.metadata, labels: desired.metadata.labels } }
  expect(lostFields(copyOf(desired, ownerNamed('me')), unlabelled)).toEqual([
    { path: 'metadata.labels["fleetwright.dev/placed-by"]' },
  ])
})

test("a ServiceAccount keeps the member's pull secrets, and loses those that are no longer desired", () => {
  const secrets = (...names: string[]) => ({ imagePullSecrets: names.map((name) => ({ name })) })
  const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'app' } }
  const desired = { ...account, ...secrets('a', 'b') }
  const observed = { ...operations(desired)[0]!.object, ...secrets('a', 'own', 'b') }
  expect(types(desired, observed)).toEqual([])
  expect(operations({ ...account, ...secrets('b') }, observed)).toMatchObject([
    { object: secrets('b', 'own') },
  ])
})

test("an empty list has not been taken by one who only made it, while its items are a third manager's", () => {
  const desired = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'w' }, ids: [] }
  const copy = { ...operations(desired)[0].object, ids: [2] }
  const ours = { manager: 'fleetwright', operation: 'Apply', fieldsV1: { 'f:metadata': {} } }
  const owning = (manager, ids) => ({ manager, operation: 'Update', fieldsV1: { 'f:ids': ids } })
  expect(types(desired, managedBy(copy, [ours, owning('maker', {})]))).toEqual(['update'])
  expect(
    types(desired, managedBy(copy, [ours, owning('maker', {}), owning('third', { 'v:2': {} })])),
  ).toEqual([])
})
