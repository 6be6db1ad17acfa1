import { apply, attempt, get, now } from 'fleetwright'
import { runScenario, simulate } from 'fleetwright/sim'
import { describe, expect, it } from 'vitest'

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const map = (v) => ({ ...CONFIG_MAP, metadata: { namespace: 'default', name: 'a' }, data: { v } })
const LEASE = {
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  namespace: 'kube-system',
  name: 'fleetwright',
}

/** Copies the hub's ConfigMap to `eu` once for each change, and notes what came of it. */
function copying(instances = 1) {
  const answers = []
  const controller = {
    name: 'copier',
    watches: [{ ...CONFIG_MAP, namespace: 'default' }],
    *reconcile(target) {
      const [{ data }, startMs] = [yield* get(target), yield* now()]
      const { left } = yield* attempt(apply(map(data.v), { cluster: 'eu' }))
      answers.push({ failed: !!left, seconds: Math.round(((yield* now()) - startMs) / 1000) })
    },
  }
  const fleet = simulate({
    clusters: ['hub', 'eu'],
    controllers: [controller],
    instances,
    invariants: ['one-leader', 'passes-in-order'],
  })
  const after = (duration) => {
    fleet.wait(duration)
    return fleet.get(map(''), { cluster: 'eu' })?.data.v
  }
  return { fleet, answers, after, leader: () => fleet.get(LEASE).spec.holderIdentity }
}

describe('delayRequests', () => {
  const delay = (by) => [{ verb: 'patch', by, times: 1 }, { cluster: 'eu' }]

  it('holds a request up, and the controllers are not idle meanwhile', () => {
    const { fleet, answers, after } = copying()
    fleet.delayRequests(...delay('3s'))
    fleet.apply(map('1'))
    expect(after('2900ms')).toBeUndefined()
    fleet.settle()
    expect([after('0s'), answers]).toEqual(['1', [{ failed: false, seconds: 3 }]])
  })

  it('lets a write land over a newer one after its sender has timed out', () => {
    const { fleet, answers, after } = copying()
    fleet.delayRequests(...delay('1m'))
    fleet.apply(map('1'))
    fleet.wait('40s')
    expect(answers[0]).toEqual({ failed: true, seconds: 36 })
    fleet.apply(map('2'))
    expect([after('10s'), after('30s')]).toEqual(['2', '1'])
  })

  it('lets a write land after its sender has crashed', () => {
    const { fleet, after } = copying()
    fleet.delayRequests(...delay('5s'))
    fleet.apply(map('1'))
    fleet.wait('1s')
    fleet.crash('now')
    fleet.apply(map('2'))
    expect([after('1s'), after('5s')]).toEqual(['2', '1'])
  })
})

it('skip lets that many requests pass first', () => {
  const { fleet, answers } = copying()
  fleet.failRequests({ verb: 'patch', status: 500, times: 1, skip: 2 }, { cluster: 'eu' })
  fleet.failRequests({ verb: 'patch', status: 500, times: 1 }, { cluster: 'eu' })
  for (const v of '1234') {
    fleet.apply(map(v))
    fleet.settle()
  }
  expect(answers.map(({ failed }) => failed)).toEqual([true, false, true, false])
})

describe('pause', () => {
  it('freezes a process in mid-pass, and it goes on with what it had read', () => {
    const { fleet, answers, after } = copying()
    fleet.apply(map('1'))
    fleet.pause('1m', { afterRequests: 1 })
    fleet.apply(map('2'))
    expect([after('59s'), answers]).toEqual(['1', []])
    fleet.settle()
    expect([after('0s'), answers.map(({ seconds }) => seconds)]).toEqual(['2', [60, 0]])
  })

  it('of the leader lets a standby take over, and the old one writes nothing when it wakes', () => {
    const { fleet, answers, after, leader } = copying(2)
    const first = leader()
    fleet.pause('1m', { instance: 'leader' })
    fleet.apply(map('1'))
    fleet.expect(map('1'), { cluster: 'eu', within: '25s' })
    expect(leader()).not.toBe(first)
    expect([after('2m'), answers.length]).toEqual(['1', 1])
  })
})

describe('a fault on one instance', () => {
  it('leaves the leader alone if it hits the standby, and costs a takeover otherwise', () => {
    const outcomes = [0, 1].map((instance) => {
      const { fleet, after } = copying(2)
      fleet.crash('now', { instance })
      fleet.apply(map('1'))
      return `${after('1s')} ${after('30s')}`
    })
    expect(outcomes.sort()).toEqual(['1 1', 'undefined 1'])
  })

  it('cuts the leader off from the hub, and heals that same process later', () => {
    const { fleet, after, leader } = copying(2)
    const first = leader()
    fleet.partition('hub', { instance: 'leader' })
    fleet.apply(map('1'))
    expect([after('9s'), after('20s')]).toEqual([undefined, '1'])
    fleet.heal('hub', { instance: 'leader' })
    fleet.pause('5m', { instance: 'leader' })
    fleet.wait('1m')
    expect(leader()).toBe(first)
  })

  it('is refused for an instance that the scenario lacks', () => {
    const story = {
      version: 1,
      name: 's',
      clusters: [{ name: 'hub' }],
      steps: [{ pause: '1s', instance: 1 }],
    }
    expect(() => runScenario(story)).toThrow('steps[0].instance: there is no instance 1')
  })
})

it('a leader whose renewals fail stops writing', () => {
  const { fleet, after } = copying(2)
  fleet.failRequests({ kind: 'Lease', verb: 'update', status: 500, times: 30 })
  fleet.wait('11s')
  fleet.apply(map('1'))
  expect([after('5s'), after('2m')]).toEqual([undefined, '1'])
})
