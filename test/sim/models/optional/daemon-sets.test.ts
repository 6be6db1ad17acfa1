import { expect, test } from 'vitest'
import { simulate } from '../../../../sim/index.js'
import { POD, template, workload } from '../workloads/manifests.js'
import { job } from './manifests.js'

const SET = { apiVersion: 'apps/v1', kind: 'DaemonSet', metadata: { name: 'a' } }
const having = (status: object) => ({ ...SET, status })
const node = (name: string, fields = {}) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name },
  ...fields,
})

function start(nodes: number, spec = {}, seed = 1) {
  const fleet = simulate({
    clusters: [{ name: 'hub', nodes, models: ['daemonSets', 'jobs'] }],
    controllers: [],
    seed,
  })
  fleet.apply(workload('DaemonSet', 'a', spec))
  fleet.expect(having({ observedGeneration: 1, desiredNumberScheduled: nodes, numberReady: nodes }))
  return {
    fleet,
    homes: () =>
      fleet
        .list(POD)
        .map(({ spec }) => spec['nodeName'])
        .sort(),
  }
}

test('pods follow nodes that come, are cordoned, stop and go', () => {
  const { fleet, homes } = start(0)
  for (const name of ['a', 'b', 'c']) fleet.addNode(name)
  fleet.patch(node('c', { spec: { unschedulable: true } }))
  fleet.expect(having({ numberAvailable: 3 }))
  fleet.stopNode('a')
  fleet.wait('10m')
  fleet.expect(having({ desiredNumberScheduled: 2, numberReady: 2, numberMisscheduled: 1 }))
  expect(homes()).toEqual(['a', 'b', 'c'])
  fleet.startNode('a')
  fleet.expect(having({ numberReady: 3, numberMisscheduled: 0 }))
  fleet.delete(node('b'))
  fleet.wait('1m')
  expect(homes()).toEqual(['a', 'c'])
})

test.each([
  [{ maxUnavailable: 2 }, 3, 5],
  [{ maxUnavailable: 0, maxSurge: 2 }, 5, 7],
])('an update with %j keeps %i of 5 pods ready, and has at most %i', (rollingUpdate, fewest, most) => {
  const { fleet } = start(5, { minReadySeconds: 2, updateStrategy: { rollingUpdate } })
  fleet.wait('3s')
  fleet.patch({ ...SET, spec: template(2) })
  const samples = Array.from({ length: 80 }, () => {
    fleet.wait('250ms')
    const pods = fleet.list(POD).filter(({ metadata }) => !metadata.deletionTimestamp)
    return { all: pods.length, ready: pods.filter(({ status }) => status['phase'] === 'Running').length }
  })
  expect(Math.min(...samples.map(({ ready }) => ready))).toBe(fewest)
  expect(Math.max(...samples.map(({ all }) => all))).toBe(most)
  fleet.expect(having({ updatedNumberScheduled: 5, numberAvailable: 5 }), { within: '1ms' })
})

test('every workload shows a pod that PodSecurity refuses, and recovers with the namespace', () => {
  const { fleet } = start(0)
  const enforce = (level: string) => {
    const labels = { 'pod-security.kubernetes.io/enforce': level }
    fleet.patch({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default', labels } })
  }
  enforce('restricted')
  fleet.addNode('a')
  const kinds = ['ReplicaSet', 'StatefulSet']
  fleet.apply([job('job'), ...kinds.map((kind) => workload(kind, kind.toLowerCase()))])
  for (const kind of ['Job', ...kinds])
    fleet.expectEvents({ regarding: { kind, name: kind.toLowerCase() }, reason: 'FailedCreate' })
  fleet.expectEvents({ regarding: { kind: 'DaemonSet', name: 'a' }, reason: 'FailedCreate' })
  const conditions = [{ type: 'ReplicaFailure', reason: 'FailedCreate' }]
  fleet.expect({ ...workload('ReplicaSet', 'replicaset'), status: { conditions } })
  enforce('baseline')
  fleet.expectCount({ ...POD, count: 4 })
})
