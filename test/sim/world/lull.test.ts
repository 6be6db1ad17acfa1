import { follow, get, now, patch, requeue } from 'fleetwright'
import { simulate } from 'fleetwright/sim'
import { expect, test } from 'vitest'
import { loadScenario } from '../../../sim/scenario/load.js'
import { simulateScenario } from '../../../sim/scenario/run.js'
import { createSimulation } from '../../../sim/world/simulation.js'

const NODE = { apiVersion: 'v1', kind: 'Node' }
const LEASES = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', namespace: 'kube-node-lease' }
const clusters = [{ name: 'hub', nodes: 2 }]
const start = (options = {}) => simulate({ clusters, controllers: [], ...options })
const leasesOf = (fleet) => fleet.list(LEASES, { namespace: LEASES.namespace })
const readiness = (fleet) =>
  fleet.list(NODE).map(({ status }) => status.conditions.find(({ type }) => type === 'Ready').status)

/** Leaves the first node alone for 20 minutes, and then runs the program on every pass. */
function later(program) {
  let dueMs
  return {
    name: 'later',
    watches: [NODE],
    *reconcile({ name }) {
      if (name !== 'node-0') return
      dueMs ??= (yield* now()) + 1_204_000
      if ((yield* now()) < dueMs) yield* requeue(dueMs - (yield* now()))
      else yield* program()
    },
  }
}

test('heartbeats that nobody looks at are not sent', () => {
  const simulation = createSimulation({ clusters, controllers: [], seed: 1 })
  simulation.clusters.allowLulls()
  simulation.run(simulation.stage.wait(3_600_000))
  let sent = 0
  simulation.clusters.observe(() => sent++)
  simulation.run(simulation.stage.wait(3_600_000))
  expect(sent).toBeLessThanOrEqual(4)
})

test.each(['20m', '1203s', '1209s', '65m'])(
  'after %s the fleet is as it is with an invariant that meets every heartbeat',
  (length) => {
    let beats = 0
    const counting = { name: 'counting', afterWrite: ({ after }) => void (beats += after?.kind === 'Lease') }
    const [lulled, awake] = [start(), start({ invariants: [counting] })].map((fleet) => {
      fleet.stopNode('node-1')
      fleet.wait(length)
      fleet.settle()
      const [leases, before] = [leasesOf(fleet), readiness(fleet)]
      fleet.stopNode('node-0')
      fleet.wait('1m')
      // Messages take other times, so a node's taint and its event may trade versions.
      const after = fleet
        .list(NODE)
        .map(({ metadata: { resourceVersion, ...metadata }, ...node }) => ({ ...node, metadata }))
      const probe = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'probe' } }
      fleet.apply(probe)
      return { leases, before, after, version: fleet.get(probe).metadata.resourceVersion }
    })
    expect(beats).toBeGreaterThanOrEqual(120)
    expect(lulled.before).toEqual(['True', 'Unknown'])
    expect(lulled).toEqual(awake)
  },
)

test('a controller that reads a Lease in the middle of a wait finds the last heartbeat', () => {
  const seen = []
  const reader = later(function* () {
    seen.push(yield* get({ ...LEASES, name: 'node-1' }))
  })
  const fleet = start({ controllers: [reader] })
  fleet.wait('1h')
  expect(seen.map(({ spec, metadata }) => [spec.renewTime, metadata.managedFields[0].time])).toEqual([
    ['2030-01-01T00:20:00.001000Z', '2030-01-01T00:20:00Z'],
  ])
  expect(readiness(fleet)).toEqual(['True', 'True'])
})

test('a controller that begins to follow a Lease hears of every heartbeat from then on', () => {
  const seen = new Set()
  const follower = later(function* () {
    yield* follow({ ...LEASES, name: 'node-1' })
    seen.add(Date.parse((yield* get({ ...LEASES, name: 'node-1' })).spec.renewTime))
  })
  start({ controllers: [follower] }).wait('2405s')
  expect([...seen]).toEqual(
    Array.from({ length: 121 }, (_, beat) => Date.UTC(2030, 0, 1, 0, 20, 10 * beat, 1)),
  )
})

test('a node that a controller stops in the middle of a wait turns Unknown within the grace period', () => {
  const stopper = later(function* () {
    const annotations = { 'sim.fleetwright.dev/kubelet': 'stopped' }
    yield* patch({ ...NODE, name: 'node-1' }, { metadata: { annotations } })
  })
  const fleet = start({ controllers: [stopper] })
  fleet.wait('1h')
  const ready = fleet.list(NODE)[1].status.conditions.find(({ type }) => type === 'Ready')
  expect([ready.status, ready.lastTransitionTime]).toEqual([
    'Unknown',
    expect.stringMatching(/^2030-01-01T00:20:5[0-4]Z$/),
  ])
})

test('a trace has every heartbeat, and does not change the run', () => {
  const steps = [
    { wait: '1205s' },
    { stopNode: 'node-0' },
    { expect: { ...NODE, metadata: { name: 'node-0' } } },
  ]
  const loaded = loadScenario(
    { version: 1, name: 'idle', clusters, steps },
    { controllerNames: ['placement'] },
  ).right
  const beats = []
  const traced = simulateScenario(loaded, {}, ({ request, response, atMs }) => {
    if (request?.kind === 'Lease' && request.verb === 'update' && request.name === 'node-1')
      beats.push({ atMs, sent: request.body, stored: response.body })
  })
  expect(traced).toEqual(simulateScenario(loaded, {}))
  expect(beats.length).toBeGreaterThanOrEqual(120)
  beats.slice(1).forEach(({ atMs, sent, stored }, index) => {
    const previous = beats[index].stored
    expect(Math.floor(atMs / 10_000)).toBe(index + 2)
    expect(Date.parse(stored.spec.renewTime) - Date.parse(previous.spec.renewTime)).toBe(10_000)
    expect(sent.metadata).toEqual(previous.metadata)
  })
})
