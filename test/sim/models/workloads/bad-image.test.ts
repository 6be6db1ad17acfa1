import { expect, test } from 'vitest'
import { simulate } from '../../../../sim/index.js'
import type { Pod } from '../../../../sim/models/pods/pod.js'
import { POD } from './manifests.js'

const twoClusters = () =>
  simulate({ clusters: ['hub', 'eu'].map((name) => ({ name, nodes: 1 })), controllers: [] })
const [good, bad] = [
  { name: 'good', image: 'web:1' },
  { name: 'bad', image: 'web:2' },
]
const pod = (name: string, spec: object) => ({ ...POD, metadata: { name }, spec })
const showing = (name: string, status: object) => ({ ...POD, metadata: { name }, status })
const ready = { conditions: [{ type: 'Ready', status: 'True' }] }
const backingOff = {
  name: 'bad',
  ready: false,
  state: { waiting: { reason: 'CrashLoopBackOff' } },
  lastState: { terminated: { exitCode: 1 } },
}
const crashed = {
  phase: 'Running',
  conditions: [
    {
      type: 'Ready',
      status: 'False',
      reason: 'ContainersNotReady',
      message: 'containers with unready status: [bad]',
    },
  ],
  containerStatuses: [backingOff, { name: 'good', ready: true }],
}

test('running and new containers of the image crash, in that cluster alone, and then nothing is written', () => {
  const fleet = twoClusters()
  for (const cluster of ['hub', 'eu']) {
    fleet.apply([pod('old', { containers: [good, bad] }), pod('other', { containers: [good] })], { cluster })
    fleet.expect(showing('old', ready), { cluster })
  }
  fleet.failPods({ image: 'web:2' })
  fleet.failPods({ image: 'web:22' })
  fleet.apply(pod('new', { containers: [good, bad] }))
  fleet.expect([showing('old', crashed), showing('new', crashed), showing('other', ready)], { within: '5s' })
  const atRest = fleet.list<Pod>(POD)
  fleet.wait('10m')
  expect(fleet.list(POD)).toEqual(atRest)
  fleet.expect(showing('old', ready), { cluster: 'eu' })
  expect(fleet.unfiredFaults()).toMatchObject([{ summary: 'failPods web:22' }])
})

test('an init container holds its pod back until its image is changed, unless it had finished', () => {
  const fleet = twoClusters()
  const spec = { initContainers: [bad], containers: [good] }
  fleet.apply([
    pod('past', spec),
    pod('sidecar', { ...spec, initContainers: [{ ...bad, restartPolicy: 'Always' }] }),
  ])
  fleet.expect([showing('past', ready), showing('sidecar', ready)])
  fleet.failPods({ image: 'web:2' })
  fleet.apply(pod('held', spec))
  fleet.expect([
    showing('held', {
      phase: 'Pending',
      conditions: [{ type: 'Initialized', status: 'False', reason: 'ContainersNotInitialized' }],
      initContainerStatuses: [backingOff],
      containerStatuses: [{ state: { waiting: { reason: 'PodInitializing' } } }],
    }),
    showing('sidecar', { conditions: crashed.conditions, initContainerStatuses: [backingOff] }),
    showing('past', ready),
  ])
  fleet.apply(pod('held', { ...spec, initContainers: [{ ...bad, image: 'web:3' }] }))
  fleet.expect(showing('held', ready))
})

test('a pod that may not restart fails, also on a node that comes later', () => {
  const fleet = simulate({ clusters: [{ name: 'hub' }], controllers: [] })
  fleet.failPods({ image: 'web:2' })
  fleet.addNode('late')
  fleet.apply(pod('once', { restartPolicy: 'Never', containers: [bad] }))
  fleet.expect(
    showing('once', {
      phase: 'Failed',
      containerStatuses: [{ state: { terminated: { exitCode: 1, reason: 'Error' } } }],
    }),
  )
})

test('a pod still crashes after its node has been away', () => {
  const fleet = twoClusters()
  fleet.failPods({ image: 'web:2' })
  fleet.apply(pod('web', { containers: [good, bad] }))
  fleet.expect(showing('web', crashed))
  fleet.stopNode('node-0')
  fleet.wait('2m')
  fleet.startNode('node-0')
  fleet.wait('1m')
  fleet.expect(showing('web', crashed), { within: '1s' })
})
