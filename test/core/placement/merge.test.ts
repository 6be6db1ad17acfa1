import { expect, test } from 'vitest'
import { policyOf } from '../../../core/placement/api/policy.js'
import { overridden } from '../../../core/placement/what-to-hold/overrides.js'
import { plainlyWanted, variantOf, withOverrides } from '../../../core/placement/what-to-hold/wanted.js'
import { ownerNamed } from '../../../core/sync/marks.js'

const configMap = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: {} })
const target = { kind: 'ConfigMap' }
const merging = (merge, object = configMap('a'), labels = {}) =>
  overridden(object, [[0, { target, merge }]], { name: 'eu', labels })

test.each([
  ['${cluster.name}-${cluster.name}', {}, 'eu-eu'],
  [
    '${A:-${cluster.name}} $cluster.name ${cluster} ${cluster.name',
    {},
    '${A:-eu} $cluster.name ${cluster} ${cluster.name',
  ],
  ['${cluster.labels.a}', { a: '${cluster.name} $& "' }, '${cluster.name} $& "'],
  ['<${cluster.labels.a}>', { a: '' }, '<>'],
  ['${cluster.labels.a}', { a: '3' }, '3'],
])('%s is filled in once, as text', (value, labels, expected) => {
  expect(merging({ data: { k: value } }, undefined, labels).right.data).toEqual({ k: expected })
})

test('a key is not filled in', () => {
  expect(merging({ data: { '${cluster.name}': 'v' } }).right.data).toEqual({ '${cluster.name}': 'v' })
})

test.each([
  [{ data: { k: '${cluster.labels.constructor}' } }, 'the member has no label constructor'],
  [{ $patch: 'delete' }, 'it leaves no object'],
  [{ kind: 'Secret' }, 'it changes kind'],
  [{ metadata: { name: '${cluster.name}' } }, 'it changes metadata.name'],
  [{ metadata: { finalizers: ['a/b'] } }, 'it changes metadata.finalizers'],
  [{ metadata: { labels: { a: 1 } } }, 'maps of strings'],
  [{ data: { $patch: 'remove' } }, '$patch must be delete or replace'],
])('%j fails the copy', (merge, words) => {
  expect(merging(merge).left.message).toContain(words)
})

test('a directive in a list without keys fails, since it would add the item', () => {
  const pod = { ...configMap('a'), kind: 'Pod', spec: { tolerations: [{ key: 'a' }] } }
  const { left } = merging({ spec: { tolerations: [{ key: 'a', $patch: 'delete' }] } }, pod)
  expect(left.message).toContain('replaced whole')
})

test.each([
  [{ target }, 'give patch or merge'],
  [{ target, merge: { a: ['${cluster.label.a}'] } }, '${cluster.label.a} is neither'],
  [{ target, merge: { a: '${cluster.labels.}' } }, '${cluster.labels.} is neither'],
  [{ target, merge: [] }, 'expected a map'],
])('%j is an invalid spec', (override, words) => {
  const { left } = policyOf({ spec: { resourceSelectors: [], overrides: [override] } })
  expect(left).toMatchObject({ reason: 'InvalidSpec', message: expect.stringContaining(words) })
})

test('members share each copy that comes out the same', () => {
  const owner = ownerNamed('p')
  const plain = plainlyWanted(owner, { index: 0, hash: '', resources: [configMap('a'), configMap('b')] })
  const overrides = [
    [0, { target: { ...target, name: 'a' }, merge: { data: { k: '${cluster.labels.region}' } } }],
    [1, { target: { ...target, name: 'b' }, merge: { data: { k: '${cluster.name}' } } }],
  ]
  const members = ['one', 'two'].map((name) => ({ name, labels: { region: 'eu', own: name } }))
  const made = new Map()
  const [one, two] = members.map((x) => [...withOverrides(owner, plain, overrides, x, made).copies.values()])
  expect(one[0]).toBe(two[0])
  expect([one[1].content.data, two[1].content.data]).toEqual([{ k: 'one' }, { k: 'two' }])
  expect(new Set(members.map((x) => variantOf(overrides.slice(0, 1), x))).size).toBe(1)
})
