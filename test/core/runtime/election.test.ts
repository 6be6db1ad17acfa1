import { expect, it } from 'vitest'
import { apply, requeue } from '../../../core/index.js'
import { Host } from '../../../core/runtime/host.js'
import { FaultyNetwork } from '../../../sim/faults/network.js'
import { SimulatedClusters } from '../../../sim/world/simulated-clusters.js'

const BEAT = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'beat', namespace: 'default' } }

/** Processes with a network each, whose controller writes to a member every 100 ms. */
function contenders(seed) {
  const clusters = new SimulatedClusters(seed)
  const { clock } = clusters
  for (const name of ['hub', 'eu']) clusters.open(name)
  const writes = []
  const start = (instance) => {
    const network = new FaultyNetwork(clusters.transport('controllers'), clock)
    const controller = {
      name: 'beat',
      watches: [{ apiVersion: 'v1', kind: 'Service', clusters: 'members' }],
      *reconcile() {
        writes.push({ instance, atMs: clock.now() })
        yield* apply(BEAT, { cluster: 'eu' })
        yield* requeue(100)
      },
    }
    const process = {
      stopped: false,
      cut: (type) => network.link('hub').inject({ type, cluster: 'hub' }, [0]),
    }
    const host = new Host(
      { hub: 'hub', instance, controllers: [controller], lease: { namespace: 'default', name: 'lead' } },
      { clock, transport: network.transportOf(0), log() {}, stopped: () => (process.stopped = true) },
    )
    for (const cluster of ['hub', 'eu']) host.feed({ type: 'join', cluster, labels: {} })
    return Object.assign(process, { host })
  }
  /** Who writes in that time, in turn, with the seconds of their first and last write. */
  const during = (seconds) => {
    const startMs = clock.now()
    writes.length = 0
    while (clock.fireNext(startMs + seconds * 1000));
    clock.advanceTo(startMs + seconds * 1000)
    const turns = []
    for (const { instance, atMs } of writes) {
      if (turns.at(-1)?.instance !== instance) turns.push({ instance, from: (atMs - startMs) / 1000 })
      turns.at(-1).to = (atMs - startMs) / 1000
    }
    return turns
  }
  const processes = { a: start('a'), b: start('b') }
  const turns = during(60)
  expect(turns).toHaveLength(1)
  const { instance } = turns[0]
  return { during, leader: processes[instance], old: instance, successor: instance === 'a' ? 'b' : 'a' }
}

it.each([1, 2, 3, 4])('a leader that cannot renew stops before its successor starts (seed %i)', (seed) => {
  const { during, leader, old, successor } = contenders(seed)
  leader.cut('partition')
  const [last, next, ...more] = during(60)
  expect([last.instance, next.instance, more]).toEqual([old, successor, []])
  expect(last.to).toBeLessThanOrEqual(10)
  expect(next.from).toBeGreaterThan(last.to + 4)
  leader.cut('heal')
  expect(during(60)).toMatchObject([{ instance: successor }])
})

it('a short outage of the hub costs the leader nothing', () => {
  const { during, leader, old } = contenders(1)
  leader.cut('partition')
  during(4)
  leader.cut('heal')
  expect(during(60)).toMatchObject([{ instance: old, from: expect.closeTo(0, 0) }])
})

it('a killed leader is succeeded once its lease has run out', () => {
  const { during, leader, successor } = contenders(1)
  leader.host.kill()
  const [turn] = during(60)
  expect(turn.instance).toBe(successor)
  expect(turn.from).toBeGreaterThan(13)
  expect(turn.from).toBeLessThan(20)
})

it('a leader that stops cleanly hands over within one round', () => {
  const { during, leader, successor } = contenders(1)
  leader.host.feed({ type: 'stop' })
  const [turn] = during(10)
  expect([leader.stopped, turn.instance]).toEqual([true, successor])
  expect(turn.from).toBeLessThan(2.5)
})
