import { expect, test } from 'vitest'
import { simulate } from '../../../../sim/index.js'
import type { Pod } from '../../../../sim/models/pods/pod.js'
import { replicaSetController } from '../../../../sim/models/workloads/replica-set.js'
import { POD, REPLICA_SET, workload } from './manifests.js'

const cluster = (nodes: number, podsPerNode = 110) =>
  simulate({ clusters: [{ name: 'hub', nodes, podsPerNode }], controllers: [] })
const node = (name: string) => ({ apiVersion: 'v1', kind: 'Node', metadata: { name } })
const pod = (name: string, spec = {}, labels = {}) => ({
  ...POD,
  metadata: { name, labels },
  spec: { containers: [{ name: 'app', image: 'app:1' }], ...spec },
})
const running = (name: string, spec = {}) => ({
  ...POD,
  metadata: { name },
  spec,
  status: { phase: 'Running' },
})

test('a pod avoids cordoned nodes and waits for one that its selector matches', () => {
  const fleet = cluster(2, 1000)
  fleet.patch({ ...node('node-0'), spec: { unschedulable: true } })
  fleet.settle()
  fleet.apply([pod('plain'), pod('picky', { nodeSelector: { gpu: 'yes' } })])
  fleet.expect(running('plain', { nodeName: 'node-1' }))
  const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }]
  fleet.expect({ ...POD, metadata: { name: 'picky' }, status: { conditions } })
  fleet.patch({ ...node('node-1'), metadata: { name: 'node-1', labels: { gpu: 'yes' } } })
  fleet.expect(running('picky', { nodeName: 'node-1' }))
})

test('a waiting pod keeps its transition time, and takes room as soon as there is some', () => {
  const fleet = cluster(1, 1)
  fleet.apply(pod('first'))
  fleet.expect(running('first'))
  fleet.apply([pod('second'), pod('third')])
  fleet.wait('1m')
  const verdict = () => fleet.get<Pod>({ ...POD, name: 'third' }).status.conditions[0]
  const before = verdict()
  expect(Date.parse(before.lastTransitionTime)).not.toBeNaN()
  fleet.addNode('node-1')
  fleet.expect(running('second', { nodeName: 'node-1' }))
  expect(verdict()).toEqual({ ...before, message: '0/2 nodes are available: 2 Too many pods.' })
  fleet.delete(pod('first'))
  fleet.expect(running('third', { nodeName: 'node-0' }), { within: '3s' })
})

test('a stopped node neither starts nor ends pods until it starts again', () => {
  const fleet = cluster(1)
  fleet.apply(pod('old'))
  fleet.expect(running('old'))
  fleet.stopNode('node-0')
  fleet.delete(pod('old'))
  fleet.apply(pod('new'))
  fleet.wait('2m')
  expect(fleet.list<Pod>(POD).map(({ status }) => status.phase)).toEqual(['Pending', 'Running'])
  fleet.startNode('node-0')
  fleet.expect(running('new'))
  fleet.expectAbsent(pod('old'))
})

test('a short outage evicts nothing, and a pod that tolerates a long one stays', () => {
  const fleet = cluster(1)
  fleet.apply([pod('plain'), pod('patient', { tolerations: [{ operator: 'Exists' }] })])
  const standing = () =>
    fleet.list(POD).flatMap(({ metadata }) => (metadata.deletionTimestamp ? [] : [metadata.name]))
  for (let outage = 0; outage < 2; outage++) {
    fleet.stopNode('node-0')
    fleet.wait('5m')
    fleet.startNode('node-0')
    fleet.expect({
      ...POD,
      metadata: { name: 'plain' },
      status: { conditions: [{ type: 'Ready', status: 'True' }] },
    })
  }
  expect(standing()).toEqual(['patient', 'plain'])
  fleet.stopNode('node-0')
  fleet.wait('6m')
  expect(standing()).toEqual(['patient'])
})

test('pods of a deleted node are removed and replaced', () => {
  const fleet = cluster(2)
  fleet.apply(workload('StatefulSet', 'db', { replicas: 2 }))
  fleet.expect(running('db-0', { nodeName: 'node-0' }))
  fleet.delete(node('node-0'))
  fleet.expect(running('db-0', { nodeName: 'node-1' }), { within: '1m' })
})

test('a ReplicaSet adopts, releases, and gives up unscheduled pods first', () => {
  const fleet = cluster(1, 2)
  const names = () => fleet.list<Pod>(POD).map(({ metadata }) => metadata.name)
  fleet.apply(pod('stray', {}, { app: 'web' }))
  fleet.expect(running('stray'))
  fleet.apply(workload('ReplicaSet', 'web', { replicas: 4 }))
  fleet.wait('5s')
  expect(names()).toHaveLength(4)
  const bound = fleet.list<Pod>(POD).flatMap(({ metadata, spec }) => (spec.nodeName ? [metadata.name] : []))
  fleet.apply(workload('ReplicaSet', 'web', { replicas: 2 }))
  fleet.wait('5s')
  expect(names()).toEqual(bound)
  fleet.patch({ ...POD, metadata: { name: 'stray', labels: { app: 'other' } } })
  fleet.expect({ ...POD, metadata: { name: 'stray', ownerReferences: null } })
  fleet.expectCount({ ...POD, count: 3 })
})

test('pods count as available only after minReadySeconds, and go with their Deployment', () => {
  const fleet = cluster(1)
  const web = workload('Deployment', 'web', { minReadySeconds: 30 })
  fleet.apply(web)
  fleet.wait('25s')
  fleet.expect({ ...web, status: { readyReplicas: 1, availableReplicas: null, unavailableReplicas: 1 } })
  fleet.expect({ ...web, status: { availableReplicas: 1 } }, { within: '10s' })
  fleet.delete(web)
  fleet.expectCount({ ...POD, count: 0 })
})

test('a refused pod shows on the Deployment until its cause is gone', () => {
  const fleet = cluster(1)
  const web = workload('Deployment', 'web')
  Object.assign(web.spec.template.spec, { priorityClassName: 'high' })
  fleet.apply(web)
  fleet.expect({ ...web, status: { conditions: [{ type: 'ReplicaFailure', reason: 'FailedCreate' }] } })
  fleet.apply({
    apiVersion: 'scheduling.k8s.io/v1',
    kind: 'PriorityClass',
    metadata: { name: 'high' },
    value: 1,
  })
  fleet.expect({
    ...REPLICA_SET,
    metadata: { name: fleet.list(REPLICA_SET)[0].metadata.name },
    status: { readyReplicas: 1, conditions: null },
  })
})

test('a create whose answer is lost is not repeated behind a late watch', () => {
  const fleet = simulate({ controllers: [replicaSetController()] })
  fleet.lagWatch('5s')
  fleet.failRequests({ verb: 'create', kind: 'Pod', status: 500, times: 1, applied: true })
  fleet.apply(workload('ReplicaSet', 'web', { replicas: 3 }))
  fleet.wait('7s')
  expect(fleet.list(POD)).toHaveLength(3)
  expect(fleet.unfiredFaults()).toEqual([])
})
