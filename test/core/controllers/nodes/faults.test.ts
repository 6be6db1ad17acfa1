import fc from 'fast-check'
import { nodeLifecycleController, podCidrController } from 'fleetwright'
import { simulate } from 'fleetwright/sim'
import { describe, expect, test } from 'vitest'

const NODE = { apiVersion: 'v1', kind: 'Node' }
const eu = { cluster: 'eu' }
const node = (name, rest = {}) => ({ ...NODE, metadata: { name }, ...rest })
const ready = (status) => node('a', { status: { conditions: [{ type: 'Ready', status }] } })
const warnings = (fleet, name, reason, count) => {
  fleet.expectEvents(
    {
      regarding: { kind: 'Node', name },
      type: 'Warning',
      reason,
      note: `Node ${name} status is now: ${reason}`,
      count,
    },
    eu,
  )
  expect(fleet.list({ apiVersion: 'v1', kind: 'Event' })).toEqual([])
}

describe('node lifecycle', () => {
  function start() {
    const fleet = simulate({ clusters: ['hub', 'eu'], controllers: [nodeLifecycleController()] })
    let beats = 0
    // The node's clock is decades behind, and runs backwards.
    const beat = (count) => {
      for (let i = 0; i < count; i++) {
        const spec = { renewTime: `${1999 - beats++}-01-01T00:00:00.000000Z` }
        const metadata = { name: 'a', namespace: 'kube-node-lease' }
        fleet.apply({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata, spec }, eu)
        fleet.wait('10s')
      }
    }
    const report = (status) => fleet.patch(ready(status), { ...eu, subresource: 'status' })
    const status = () => fleet.get(node('a'), eu).status.conditions[0].status
    fleet.apply(node('a'), eu)
    report('True')
    beat(8)
    return { fleet, beat, report, status }
  }

  test('a node turns Unknown after 50 s of silence, with one Warning an outage', () => {
    const { fleet, beat, report, status } = start()
    fleet.wait('39s')
    expect(status()).toBe('True')
    fleet.wait('2s')
    expect(status()).toBe('Unknown')
    fleet.expectQuiet('10m')
    warnings(fleet, 'a', 'NodeNotReady', 1)
    report('True')
    beat(1)
    report('False')
    fleet.expect(ready('Unknown'), eu)
    warnings(fleet, 'a', 'NodeNotReady', 2)
  })

  test.each([
    ['a partition', (fleet) => fleet.partition('eu')],
    ['a late watch', (fleet) => fleet.lagWatch('3m', eu)],
    ['a stale cache', (fleet) => [fleet.staleReads('70s', eu), fleet.crash('now')]],
  ])('%s kills no node', (_, fault) => {
    const { fleet, beat, status } = start()
    fault(fleet)
    beat(20)
    fleet.heal('eu')
    beat(10)
    expect(status()).toBe('True')
  })

  test('after an outage of the server, a node has the whole grace period to report', () => {
    const { fleet, status } = start()
    fleet.partition('eu')
    fleet.wait('5m')
    fleet.heal('eu')
    fleet.wait('49s')
    expect(status()).toBe('True')
    fleet.expect(ready('Unknown'), { ...eu, within: '35s' })
  })

  test('a restart behind a stale cache repeats no Warning', () => {
    const { fleet } = start()
    fleet.wait('1m')
    fleet.staleReads('1m', eu)
    fleet.crash('now')
    fleet.wait('5m')
    expect(fleet.unfiredFaults()).toEqual([])
    warnings(fleet, 'a', 'NodeNotReady', 1)
  })

  test.each([
    [500, true],
    [0, true],
    [500, false],
    [409, false],
  ])('status %i, landed: %s, still gives one Warning', (status, applied) => {
    const { fleet } = start()
    fleet.failRequests({ verb: 'patch', kind: 'Node', status, times: 2, applied }, eu)
    fleet.wait('5m')
    fleet.expect(ready('Unknown'), eu)
    warnings(fleet, 'a', 'NodeNotReady', 1)
  })
})

describe('pod CIDRs', () => {
  const start = (ranges, seed = 1) =>
    simulate({ clusters: ['hub', 'eu'], controllers: [podCidrController({ ranges })], seed })

  test.each([
    [2, 0],
    [3, 1],
    [7, 1],
  ])('%i failed writes give %i Warnings, and keep the block', (times, count) => {
    const fleet = start(['10.0.0.0/24'])
    fleet.failRequests({ verb: 'patch', status: 504, times }, eu)
    fleet.apply(node('b'), eu)
    fleet.apply(node('a'), { ...eu, afterRequests: 2 })
    fleet.expect(node('b', { spec: { podCIDR: '10.0.0.0/24' } }), eu)
    warnings(fleet, 'b', 'CIDRAssignmentFailed', count)
    warnings(fleet, 'a', 'CIDRNotAvailable', 1)
  })

  test('under any faults, CIDRs never overlap and all of the range comes into use', () => {
    const name = fc.constantFrom(...'abcdef')
    const step = fc.oneof(
      { weight: 4, arbitrary: name.map((x) => ['apply', node(x)]) },
      name.map((x) => ['delete', node(x)]),
      fc.constantFrom(
        ['crash', 'now'],
        ['crash', { afterWrites: 1 }],
        ['partition', 'eu'],
        ['heal', 'eu'],
        ['expireWatches', 'eu'],
      ),
      fc.constantFrom(['staleReads', '1m'], ['lagWatch', '20s']),
      fc
        .record({ status: fc.constantFrom(0, 409, 500), times: fc.constantFrom(1, 3), applied: fc.boolean() })
        .map((x) => ['failRequests', { ...x, verb: 'patch' }]),
    )
    const steps = fc.array(fc.tuple(step, fc.constantFrom('0s', '5ms', '12ms', '10s')), {
      maxLength: 30,
      size: 'max',
    })
    fc.assert(
      fc.property(steps, fc.nat(), (history, seed) => {
        const fleet = start(['fd00::/62', '10.0.0.0/22'], seed)
        const distinct = () => {
          const cidrs = fleet.list(NODE, eu).flatMap(({ spec }) => spec.podCIDRs ?? [])
          expect([...new Set(cidrs)]).toEqual(cidrs)
          return cidrs
        }
        for (const [[verb, value], pause] of history) {
          fleet[verb](value, { ...eu, optional: true })
          fleet.wait(pause)
          distinct()
        }
        fleet.heal('eu')
        fleet.wait('15m')
        expect(distinct()).toHaveLength(2 * Math.min(4, fleet.list(NODE, eu).length))
        fleet.expectQuiet('5m')
      }),
      { numRuns: 60 },
    )
  })

  test('mask sizes and clusters are as given', () => {
    const controllers = [
      podCidrController({ ranges: ['10.0.0.0/16'], maskSizes: { IPv4: 26 }, clusters: ['eu'] }),
    ]
    const fleet = simulate({ clusters: ['hub', 'eu'], controllers })
    for (const cluster of ['hub', 'eu']) fleet.apply(node('a'), { cluster })
    fleet.expect(node('a', { spec: { podCIDR: '10.0.0.0/26' } }), eu)
    fleet.expect(node('a', { spec: { podCIDR: null } }))
  })
})

test.each([
  [() => podCidrController({ ranges: [] }), /podCidrController.*at least one range/],
  [() => podCidrController({ ranges: ['10.0.0.0/25'] }), /smaller than one node's \/24/],
  [() => podCidrController({ ranges: ['10.0.0.0/8', '11.0.0.0/8'] }), /second IPv4 range/],
  [() => nodeLifecycleController({ gracePeriodMs: 0 }), /nodeLifecycleController.*gracePeriodMs/s],
])('bad options are refused: %#', (make, message) => expect(make).toThrow(message))
