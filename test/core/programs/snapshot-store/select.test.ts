import { expect, test } from 'vitest'
import { renderError } from '../../../../core/objects/errors/render.js'
import { describeRef } from '../../../../core/objects/object.js'
import { remove } from '../../../../core/programs/client.js'
import { attempt } from '../../../../core/programs/program.js'
import { snapshotIfOutdated } from '../../../../core/programs/snapshot-store/write.js'
import { isNeverSelected } from '../../../../core/snapshots/never-selected.js'
import { selectResources } from '../../../../core/programs/snapshot-store/select.js'
import { Hub } from './hub.js'
import { configMap, secret } from '../../snapshots/resources.js'

const maps = { apiVersion: 'v1', kind: 'ConfigMap' }
const secrets = { apiVersion: 'v1', kind: 'Secret' }
const namespaces = { apiVersion: 'v1', kind: 'Namespace' }

function start() {
  const hub = new Hub()
  for (const name of ['bank', 'fleetwright-system']) hub.create({ ...namespaces, metadata: { name } })
  const owner = hub.create(configMap('a', '', { labels: { app: 'web' } }))
  for (const object of [
    configMap('b'),
    configMap('kube-root-ca.crt'),
    configMap('a', '', { namespace: 'bank' }),
  ])
    hub.create(object)
  const select = (selectors, options) => {
    const result = hub.run(selectResources(selectors, options))
    return result.right?.map(describeRef) ?? renderError(result.left)
  }
  return { hub, owner, select }
}

test('objects are selected by name, label or kind, each once', () => {
  const { select } = start()
  const shop = { namespace: 'shop' }
  expect(select([{ ...maps, name: 'b' }, maps], shop)).toEqual(['ConfigMap shop/a', 'ConfigMap shop/b'])
  expect(select([{ ...maps, labelSelector: { matchLabels: { app: 'web' } } }], shop)).toEqual([
    'ConfigMap shop/a',
  ])
  expect(select([{ ...maps, name: 'absent' }], shop)).toEqual([])
  expect(select([{ ...maps, name: 'a' }])).toEqual(['ConfigMap bank/a', 'ConfigMap shop/a'])
  expect(
    select([
      { ...maps, namespace: 'bank' },
      { ...namespaces, name: 'bank' },
    ]),
  ).toEqual(['ConfigMap bank/a', 'Namespace bank'])
})

test.each([
  [{ apiVersion: 'example.com/v1', kind: 'Widget' }, 'the hub has no kind Widget'],
  [{ ...maps, namespace: 'bank' }, 'namespace bank cannot be selected'],
  [{ ...namespaces, name: 'shop' }, 'the cluster-scoped kind Namespace'],
  [{ ...maps, labelSelector: { matchLabels: { app: 'a,b' } } }, 'is not a label value'],
  [{ ...maps, name: 'a', labelSelector: {} }, 'not both'],
  [{ ...maps, name: '../a' }, 'name: expected the name of an object'],
  [{ ...maps, names: ['a'] }, 'unknown key'],
])('%j selects nothing at all', (selector, message) => {
  const error = start().select([maps, selector], { namespace: 'shop' })
  expect(error).toContain('resourceSelectors[1]')
  expect(error).toContain(message)
})

test('a failed read gives no partial result', () => {
  const { hub } = start()
  hub.fault = ({ verb, kind }) => (verb === 'list' && kind === 'Secret' ? 'refused' : undefined)
  expect(hub.run(attempt(selectResources([maps, secrets], { live: true }))).left._tag).toBe('Unreachable')
})

test('a repeated selection is served by the cache, and a live one sees past it', () => {
  const { hub, select } = start()
  const selectors = [{ ...maps, namespace: 'bank' }]
  select(selectors)
  hub.staleCache = []
  hub.requests.length = 0
  expect(select(selectors)).toEqual([])
  expect(hub.requests).toEqual([])
  expect(select(selectors, { live: true })).toEqual(['ConfigMap bank/a'])
})

test('a snapshot never selects itself', () => {
  const { hub, owner, select } = start()
  hub.run(snapshotIfOutdated(owner, [hub.create(secret('password', 'x'))]))
  expect(select([secrets, { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'PlacementSnapshot' }])).toEqual([
    'Secret shop/password',
  ])
})

test('our namespace is reached only by naming it', () => {
  const { hub, select } = start()
  hub.create(secret('credentials', 'x', { namespace: 'fleetwright-system' }))
  expect(select([secrets])).toEqual([])
  expect(select([{ ...secrets, namespace: 'fleetwright-system' }])).toHaveLength(1)
})

test('a child is left to its selected controller, unless it is named', () => {
  const { hub, owner, select } = start()
  hub.create(
    secret('child', 'x', {
      ownerReferences: [{ ...maps, name: 'a', uid: owner.metadata.uid, controller: true }],
    }),
  )
  expect(select([secrets])).toContain('Secret shop/child')
  expect(select([secrets, maps])).not.toContain('Secret shop/child')
  expect(select([secrets, maps, { ...secrets, name: 'child' }])).toContain('Secret shop/child')
})

test('an object is selected until its finalizers let it go', () => {
  const { hub, select } = start()
  hub.run(remove(hub.create(secret('held', 'x', { finalizers: ['example.com/hold'] }))))
  expect(select([secrets])).toEqual(['Secret shop/held'])
})

test.each([
  [true, 'v1', 'ServiceAccount', 'shop', 'default'],
  [false, 'v1', 'ServiceAccount', 'default', 'web'],
  [true, 'v1', 'Service', 'default', 'kubernetes'],
  [false, 'v1', 'Service', 'shop', 'kubernetes'],
  [true, 'v1', 'Secret', 'shop', 'token', 'kubernetes.io/service-account-token'],
  [false, 'v1', 'Secret', 'shop', 'token', 'Opaque'],
  [true, 'fleetwright.dev/v1alpha1', 'Placement', 'shop', 'web'],
  [false, 'example.com/v1', 'ConfigMap', 'shop', 'kube-root-ca.crt'],
  [true, 'apiextensions.k8s.io/v1', 'CustomResourceDefinition', undefined, 'placements.fleetwright.dev'],
])('never selected is %s for %s %s %s/%s', (expected, apiVersion, kind, namespace, name, type) => {
  expect(isNeverSelected({ apiVersion, kind, metadata: { namespace, name }, type })).toBe(expected)
})
