import { expect, test } from 'vitest'
import { simulate } from '../../../../sim/index.js'
import { POD } from '../workloads/manifests.js'
import { job } from './manifests.js'

const start = (cluster = {}, seed = 1) =>
  simulate({ clusters: [{ name: 'hub', nodes: 1, models: ['jobs'], ...cluster }], controllers: [], seed })
const JOB = { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'a' } }
const having = (status: object) => ({ ...JOB, status })
const ended = (type: string, reason: string, status = {}) =>
  having({ conditions: [{ type, status: 'True', reason }], active: null, ...status })
const runningFor = (time: string, spec = {}) => {
  const made = job('a', spec)
  made.spec.template.metadata = { annotations: { 'sim.fleetwright.dev/run-time': time } }
  return made
}

test('without the model a Job is only stored, and an unknown model is refused', () => {
  const fleet = start({ models: [] })
  fleet.apply(job('a'))
  fleet.wait('1m')
  expect(fleet.list(POD)).toEqual([])
  expect(() => start({ models: ['job'] })).toThrow(/models\[0\].*jobs/)
})

test.each([1, 2, 3, 4])('each completion is run and counted once, on seed %i', (seed) => {
  const fleet = start({}, seed)
  fleet.apply(job('a', { completions: 7, parallelism: 3 }))
  fleet.expect(having({ active: 3, ready: 3 }))
  fleet.expect(ended('Complete', 'CompletionsReached', { succeeded: 7, failed: null }), { within: '20s' })
  expect(fleet.list(POD).map(({ metadata, status }) => [metadata.finalizers, status['phase']])).toEqual(
    Array(7).fill([undefined, 'Succeeded']),
  )
  expect(fleet.logs()).toEqual([])
})

test('a bad image is tried again after 10, 20 and 40 s, until the limit', () => {
  const fleet = start()
  fleet.failPods({ image: 'app:1' })
  fleet.apply(job('a', { backoffLimit: 3 }))
  fleet.wait('65s')
  fleet.expect(having({ failed: 3, active: null }), { within: '1ms' })
  fleet.expect(ended('Failed', 'BackoffLimitExceeded', { failed: 4 }), { within: '12s' })
  fleet.expectCount({ ...POD, count: 4 })
})

test('under OnFailure the restarts of one pod count, and it is deleted', () => {
  const fleet = start()
  fleet.apply(job('a', { backoffLimit: 3 }, 'OnFailure'))
  fleet.expect(having({ ready: 1 }))
  fleet.failPods({ image: 'app:1' })
  fleet.wait('25s')
  fleet.expect(having({ active: 1, ready: 0 }), { within: '1ms' })
  fleet.expect(ended('Failed', 'BackoffLimitExceeded', { failed: 1 }), { within: '10s' })
  fleet.expectCount({ ...POD, count: 0 })
})

test('a pod of which one container crashes fails when the other has finished', () => {
  const fleet = start()
  const made = job('a', { backoffLimit: 0 })
  made.spec.template.spec.containers = ['good', 'bad'].map((name) => ({ name, image: name }))
  fleet.failPods({ image: 'bad' })
  fleet.apply(made)
  fleet.expect(ended('Failed', 'BackoffLimitExceeded'), { within: '10s' })
})

test('the annotation sets how long a pod runs, and a bad one is reported', () => {
  const fleet = start()
  fleet.apply(runningFor('90s'))
  fleet.wait('89s')
  fleet.expect(having({ active: 1 }), { within: '1ms' })
  fleet.expect(having({ succeeded: 1 }), { within: '3s' })
  fleet.apply({ ...runningFor('soon'), metadata: { name: 'b' } })
  fleet.wait('1m')
  expect(fleet.logs()[0]?.message).toContain('must be forever or a duration such as 90s, not "soon"')
})

test('a deadline ends a pod that runs for ever, and the Job then expires with its pods', () => {
  const fleet = start()
  fleet.apply(runningFor('forever', { activeDeadlineSeconds: 30, ttlSecondsAfterFinished: 60 }))
  fleet.expect(ended('Failed', 'DeadlineExceeded', { failed: 1, terminating: 0 }), { within: '33s' })
  fleet.expectAbsent(JOB, { within: '62s' })
  expect(fleet.list(POD)).toEqual([])
})

test('a pod that is evicted from a lost node is a disruption, which a policy can ignore', () => {
  const fleet = start()
  const rules = [{ action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget' }] }]
  fleet.apply(runningFor('1m', { backoffLimit: 0, podFailurePolicy: { rules } }))
  fleet.expect(having({ ready: 1 }))
  fleet.stopNode('node-0')
  fleet.expect(having({ terminating: 1 }), { within: '7m' })
  fleet.startNode('node-0')
  fleet.expect(ended('Complete', 'CompletionsReached', { failed: null }))
})

test('without nodes the pods wait for the first one', () => {
  const fleet = start({ nodes: 0 })
  fleet.apply(job('a'))
  fleet.wait('1m')
  fleet.expect(having({ active: 1, ready: 0 }))
  fleet.addNode('late')
  fleet.expect(having({ succeeded: 1 }))
})

test('a namespace goes although its Job is running', () => {
  const fleet = start()
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }
  fleet.apply([namespace, runningFor('forever')], { namespace: 'shop' })
  fleet.wait('5s')
  fleet.delete(namespace)
  fleet.expectAbsent(namespace)
})

test('a cluster that joins again keeps its models, unless it names others', () => {
  const fleet = start()
  const there = { cluster: 'eu' }
  fleet.join({ name: 'eu', nodes: 1, models: ['jobs'] })
  fleet.leave('eu')
  fleet.join({ name: 'eu' })
  fleet.apply(job('a'), there)
  fleet.expect(having({ succeeded: 1 }), there)
  fleet.leave('eu')
  fleet.join({ name: 'eu', models: [] })
  fleet.apply(job('b'), there)
  fleet.wait('1m')
  expect(fleet.list(POD, there)).toHaveLength(1)
})
