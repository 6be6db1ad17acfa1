import {
  compileLabelSelector,
  computeClusterOperations,
  conditionEvents,
  diffConditions,
  formatSelector,
  hashResources,
  matchesSelector,
  parseLabelSelector,
  planReplicas,
  renderError,
  routeForGVK,
  routingTable,
  snapshotName,
  truncateUtf8,
} from 'fleetwright'
import { expect, it } from 'vitest'

const flags = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { namespace: 'shop', name: 'flags' } }

function valueOf(result) {
  if (result._tag === 'Left') throw new Error(renderError(result.left))
  return result.right
}

it('divides replicas', () => {
  const preferences = { eu: { weight: 2 }, '*': { weight: 1 } }
  const { plan } = planReplicas({ key: 'shop/web', replicas: 9, clusters: ['eu', 'us'], preferences })
  expect(plan).toEqual({ eu: 6, us: 3 })
})

it('computes the writes for each cluster', () => {
  const { operations, conflicts } = computeClusterOperations({
    owner: 'shop',
    clusters: [
      { name: 'empty', desired: [flags], observed: [] },
      { name: 'taken', desired: [flags], observed: [flags] },
      { name: 'unreachable', desired: [flags], observed: 'unknown' },
    ],
  })
  expect(operations).toMatchObject([{ type: 'create', cluster: 'empty', object: flags }])
  expect(conflicts).toEqual([{ cluster: 'taken', object: flags }])
})

it('routes an object', () => {
  const table = routingTable({
    home: { name: 'hub', kinds: ['v1/ConfigMap'] },
    remotes: [{ name: 'eu', labels: { team: 'shop' }, kinds: ['v1/ConfigMap'] }],
    routers: [{ kind: 'v1/ConfigMap', field: 'metadata.namespace', clusterLabel: 'team' }],
  })
  const route = routeForGVK(valueOf(table), { group: '', version: 'v1', kind: 'ConfigMap' }, flags)
  expect(valueOf(route)).toBe('eu')
})

it('turns changed conditions into events', () => {
  const changes = diffConditions(
    [{ type: 'Ready', status: 'True', reason: 'Up' }],
    [{ type: 'Ready', status: 'False', reason: 'DiskFull', message: 'no space left' }],
  )
  expect(conditionEvents(changes)).toEqual([{ type: 'Warning', reason: 'DiskFull', note: 'no space left' }])
})

it('names and hashes snapshots', () => {
  expect(snapshotName('shop', 3, 1)).toBe('shop-resource-snapshot-3-1')
  const stored = { ...flags, metadata: { ...flags.metadata, resourceVersion: '7' } }
  expect(hashResources([stored])).toBe(hashResources([flags]))
  expect(hashResources([{ ...flags, data: { dark: 'on' } }])).not.toBe(hashResources([flags]))
})

it('selects by labels', () => {
  const selector = valueOf(parseLabelSelector('env in (dev,prod),!legacy'))
  expect(matchesSelector(selector, { env: 'prod' })).toBe(true)
  expect(formatSelector(valueOf(compileLabelSelector({ matchLabels: { env: 'prod' } })))).toBe('env=prod')
})

it('cuts text to a size in bytes', () => {
  expect(truncateUtf8('größer', 6, '.')).toBe('grö.')
})
