import { describe, expect, test } from 'vitest'
import { autoscaler, limitedWorld, placed, web } from './workloads.js'

const DIVIDE = { mode: 'Divide' }

/** Fails if any count changes, even for a moment. */
function expectSteady({ fleet, counts, writes }, expected, steady = /^$/) {
  expect(counts()).toEqual(expected)
  writes.length = 0
  for (let minute = 0; minute < 12; minute++) {
    fleet.wait('1m')
    expect(counts()).toEqual(expected)
  }
  expect(writes.filter((write) => steady.test(write))).toEqual([])
}

describe.each([false, true])('with rebalance %s', (rebalance) => {
  test.each([
    ['every copy', -1],
    ['any replica', 0],
  ])('a member that refuses %s loses its share after 5 minutes, for as long as it does', (_, limit) => {
    const world = limitedWorld()
    const { fleet, limits, counts, scale } = world
    limits.eu = limit
    fleet.apply([web(4), placed({ ...DIVIDE, rebalance })])
    fleet.wait('3m')
    fleet.crash('now')
    fleet.wait('110s')
    expect(counts()).toEqual([undefined, 2])
    fleet.wait('30s')
    expectSteady(world, [limit === 0 && !rebalance ? 0 : undefined, 4], /^(us|hub)/)
    fleet.expectEvents({ regarding: { kind: 'Placement', name: 'p' }, type: 'Warning', count: 1 })
    delete limits.eu
    fleet.wait('2m')
    expect(counts()).toEqual(rebalance ? [2, 2] : [0, 4])
    scale(8)
    fleet.wait('10s')
    expect(counts()).toEqual([4, 4])
    fleet.expectQuiet('10m')
  })

  test('nothing moves when all refuse, though one began later', () => {
    const world = limitedWorld()
    const { fleet, limits, scale } = world
    fleet.apply([web(4), placed({ ...DIVIDE, rebalance })])
    fleet.wait('10s')
    Object.assign(limits, { eu: 2, us: 3 })
    scale(6)
    fleet.wait('2m')
    scale(8)
    fleet.wait('10s')
    const { schedule } = world.status().scheduling!.objects![0]!
    expectSteady(world, [2, 3], /^hub/)
    expect(world.status().scheduling!.objects![0]!.schedule).toBe(schedule)
  })

  test('running replicas stay while the member that is to take them refuses them', () => {
    const world = limitedWorld()
    const { fleet, limits, scale, counts } = world
    fleet.apply([web(4), placed({ ...DIVIDE, rebalance })])
    fleet.wait('10s')
    Object.assign(limits, { eu: 2, us: 2 })
    scale(5)
    fleet.wait('10s')
    expectSteady(world, [2, 2])
    delete limits.us
    fleet.wait('7m')
    expect(counts()[1]).toBeGreaterThanOrEqual(3)
  })

  test('two members that refuse in different ways make no third one flap', () => {
    const world = limitedWorld(['asia', 'eu', 'us'])
    Object.assign(world.limits, { eu: -1, us: 2 })
    world.fleet.apply([web(6), placed({ ...DIVIDE, rebalance })])
    world.fleet.wait('11m')
    expectSteady(world, [6, undefined, rebalance ? 2 : 0], /^(asia|hub)/)
  })

  test("a conflict on an autoscaled workload moves the autoscaler's share", () => {
    const { fleet, maxima, counts } = limitedWorld()
    fleet.apply(web(7), { cluster: 'eu' })
    fleet.apply([web(4), autoscaler(2, 12), placed({ ...DIVIDE, rebalance })])
    fleet.wait('290s')
    expect(maxima()).toEqual([6, 6])
    fleet.wait('30s')
    expect([maxima()[1], counts()[0]]).toEqual([12, 7])
    fleet.expectQuiet('20m')
    fleet.delete(web(), { cluster: 'eu' })
    fleet.wait('30s')
    expect([maxima(), counts()[0]]).toEqual(rebalance ? [[6, 6], 2] : [[undefined, 12], 0])
  })
})

test('a refusal that ends in time moves nothing, and the next one is timed anew', () => {
  const { fleet, limits, counts, scale } = limitedWorld()
  limits.eu = 0
  fleet.apply([web(4), placed(DIVIDE)])
  fleet.wait('3m')
  limits.eu = 2
  fleet.wait('70s')
  scale(6)
  fleet.wait('4m')
  expect(counts()).toEqual([2, 3])
  fleet.wait('90s')
  expect(counts()).toEqual([0, 6])
})

test('the workload is available once the others run the refused share', () => {
  const { fleet, limits, condition } = limitedWorld(['eu', { name: 'us', nodes: 1 }])
  limits.eu = -1
  fleet.apply([web(4), placed(DIVIDE)])
  fleet.wait('4m')
  expect(condition('Available')?.status).toBe('Unknown')
  fleet.wait('2m')
  expect([condition('Available')?.status, condition('Synced')?.status]).toEqual(['True', 'False'])
})
