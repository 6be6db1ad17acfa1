import { expect, test } from 'vitest'
import { simulate } from '../../../../sim/index.js'
import { workload } from '../workloads/manifests.js'
import { claim, podUsing, storageClass, volume } from './manifests.js'

const VOLUME = { apiVersion: 'v1', kind: 'PersistentVolume' }
const CLAIM = { apiVersion: 'v1', kind: 'PersistentVolumeClaim' }
const start = (nodes = 0, seed = 1) =>
  simulate({ clusters: [{ name: 'hub', nodes, models: ['volumes'] }], controllers: [], seed })
const inPhase = ({ apiVersion, kind, metadata }, phase: string, spec = {}) => ({
  apiVersion,
  kind,
  metadata,
  spec,
  status: { phase },
})
const fast = { storageClassName: 'fast' }

test('a claim without a class binds, holds up its pod, and goes with its volume after the pod', () => {
  const fleet = start(1)
  const [data, pod] = [claim('data'), podUsing('web', 'data')]
  fleet.apply(pod)
  const message = '0/1 nodes are available: persistentvolumeclaim "data" not found.'
  fleet.expect({ ...pod, status: { conditions: [{ reason: 'Unschedulable', message }] } })
  fleet.apply(data)
  fleet.expect([inPhase(data, 'Bound'), inPhase(pod, 'Running')])
  fleet.delete(data)
  fleet.wait('1m')
  expect(fleet.get(data)?.metadata.deletionTimestamp).toBeDefined()
  fleet.delete(pod)
  fleet.expectAbsent(data)
  fleet.expectCount({ ...VOLUME, count: 0 })
})

test.each([1, 2, 3, 4, 5])(
  'what is applied with a claim is used for it, in any order, on seed %i',
  (seed) => {
    const fleet = start(0, seed)
    fleet.wait('1s')
    fleet.apply([claim('a'), volume('disk')])
    fleet.expect(inPhase(claim('a'), 'Bound', { volumeName: 'disk' }))
    const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' }
    fleet.apply([claim('b'), storageClass('fast', { metadata: { name: 'fast', annotations } })])
    fleet.expect(inPhase(claim('b'), 'Bound', fast))
    fleet.apply([claim('c', '1Gi', fast), volume('ssd', '1Gi', fast)])
    fleet.expect(inPhase(claim('c'), 'Bound', { volumeName: 'ssd' }))
  },
)

test.each([
  ['', 'FailedBinding'],
  ['missing', 'ProvisioningFailed'],
  ['local', 'ProvisioningFailed'],
])('a claim of class "%s" waits for a volume, with the Event %s', (storageClassName, reason) => {
  const fleet = start()
  fleet.apply([
    storageClass('local', { provisioner: 'kubernetes.io/no-provisioner' }),
    claim('a', '1Gi', { storageClassName }),
  ])
  fleet.expectEvents({ regarding: { kind: CLAIM.kind, name: 'a' }, reason })
  fleet.expect(inPhase(claim('a'), 'Pending'))
  fleet.apply(volume('disk', '1Gi', { storageClassName }))
  fleet.expect(inPhase(claim('a'), 'Bound'))
})

test('a class says whether its volumes grow and stay', () => {
  const fleet = start()
  fleet.apply([
    storageClass('fast', { reclaimPolicy: 'Retain', allowVolumeExpansion: true }),
    claim('a', '1Gi', fast),
  ])
  fleet.expect(inPhase(claim('a'), 'Bound'))
  fleet.apply(claim('a', '5Gi', fast))
  fleet.expect({ ...claim('a', '5Gi'), status: { capacity: { storage: '5Gi' } } })
  fleet.delete(claim('a'))
  fleet.wait('1m')
  expect(fleet.list(VOLUME)).toMatchObject([{ status: { phase: 'Released' } }])
})

test('a recycled volume serves the next claim', () => {
  const fleet = start()
  fleet.apply(volume('disk', '1Gi', { ...fast, persistentVolumeReclaimPolicy: 'Recycle' }))
  for (const name of ['a', 'b']) {
    fleet.apply(claim(name, '1Gi', fast))
    fleet.expect(inPhase(claim(name), 'Bound', { volumeName: 'disk' }))
    fleet.delete(claim(name))
  }
})

test('WaitForFirstConsumer binds where the pod can run: to a local volume, or else to a new one', () => {
  const fleet = start(3)
  const matchExpressions = [{ key: 'kubernetes.io/hostname', operator: 'In', values: ['node-2'] }]
  const nodeAffinity = { required: { nodeSelectorTerms: [{ matchExpressions }] } }
  const late = { volumeBindingMode: 'WaitForFirstConsumer' }
  fleet.apply([
    storageClass('fast', late),
    storageClass('local', { ...late, provisioner: 'kubernetes.io/no-provisioner' }),
    volume('disk', '1Gi', { storageClassName: 'local', nodeAffinity }),
    claim('a', '1Gi', { storageClassName: 'local' }),
    claim('b', '1Gi', fast),
  ])
  fleet.wait('1m')
  fleet.expect(['a', 'b'].map((name) => inPhase(claim(name), 'Pending')))
  const [first, second] = [podUsing('a', 'a'), podUsing('b', 'b')]
  fleet.apply([first, second])
  fleet.expect([inPhase(first, 'Running', { nodeName: 'node-2' }), inPhase(second, 'Running')])
  expect(fleet.get(claim('b'))?.metadata.annotations).toMatchObject({
    'volume.kubernetes.io/selected-node': fleet.get(second)?.spec['nodeName'],
  })
})

test("a StatefulSet's claims bind, come back for a new pod, and follow the retention policy", () => {
  const fleet = start(2)
  const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claim('data').spec }]
  const policy = { whenScaled: 'Delete', whenDeleted: 'Delete' }
  const set = (replicas: number) =>
    workload('StatefulSet', 'db', {
      replicas,
      volumeClaimTemplates,
      persistentVolumeClaimRetentionPolicy: policy,
    })
  fleet.apply(set(3))
  fleet.expect({ ...set(3), status: { readyReplicas: 3 } })
  const { uid } = fleet.get(claim('data-db-0'))!.metadata
  fleet.delete([claim('data-db-0'), podUsing('db-0', '')])
  fleet.wait('1m')
  fleet.expect([inPhase(claim('data-db-0'), 'Bound'), { ...set(3), status: { readyReplicas: 3 } }])
  expect(fleet.get(claim('data-db-0'))!.metadata.uid).not.toBe(uid)
  fleet.apply(set(1))
  fleet.expectCount({ ...VOLUME, count: 1 })
  fleet.delete(set(1))
  fleet.expectCount({ ...VOLUME, count: 0 })
  expect(fleet.logs()).toEqual([])
})

test("a running pod's claim gets its owner when the policy changes, and again once it has lost it", () => {
  const fleet = start(1)
  const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claim('data').spec }]
  const set = (whenDeleted: string) =>
    workload('StatefulSet', 'db', {
      replicas: 2,
      volumeClaimTemplates,
      persistentVolumeClaimRetentionPolicy: { whenDeleted },
    })
  const withOwners = (ownerReferences) => ({ ...CLAIM, metadata: { name: 'data-db-0', ownerReferences } })
  const owned = withOwners([{ kind: 'StatefulSet', name: 'db' }])
  fleet.apply(set('Retain'))
  fleet.expect({ ...set('Retain'), status: { readyReplicas: 2 } })
  fleet.apply(set('Delete'))
  fleet.expect(owned)
  fleet.patch(withOwners(null))
  fleet.wait('1s')
  // Any pass will do, such as one about another pod.
  fleet.delete(podUsing('db-1', ''))
  fleet.expect(owned)
})
