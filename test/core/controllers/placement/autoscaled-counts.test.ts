import { describe, expect, test } from 'vitest'
import { autoscaler, limitedWorld, placed, web } from './workloads.js'
import { placement } from './world.js'

const byAutoscaler = (cluster: string) => ({ cluster, manager: 'autoscaler' })

test.each([
  [10, { eu: { weight: 4 }, us: { weight: 1 } }, [8, 2]],
  [1, undefined, [1, 1]],
  [0, undefined, [0, 0]],
])('%i autoscaled replicas with preferences %j start as %j', (count, preferences, expected) => {
  const { fleet, counts } = limitedWorld()
  fleet.apply([web(count), autoscaler(2, 20), placed({ mode: 'Divide', preferences })])
  fleet.settle()
  expect(counts()).toEqual(expected)
})

describe.each([
  ['Duplicate', 6],
  ['Divide', 3],
])('under %s', (mode, start) => {
  function running() {
    const world = limitedWorld()
    world.fleet.apply([web(6), autoscaler(2, 20), placed({ mode })])
    world.synced()
    return world
  }

  test('members follow the hub to zero and back, whoever owns their counts', () => {
    const { fleet, counts, scale } = running()
    scale(9, byAutoscaler('eu'))
    scale(0, byAutoscaler('us'))
    scale(0)
    fleet.wait('10s')
    expect(counts()).toEqual([0, 0])
    fleet.expectQuiet('5m')
    scale(6)
    fleet.wait('10s')
    expect(counts()).toEqual([start, start])
    fleet.expectQuiet('5m')
  })

  test('they follow changes that a restart or an outage hid', () => {
    const { fleet, counts, scale } = running()
    for (const [count, expected] of [
      [0, 0],
      [6, start],
    ]) {
      fleet.partition('eu')
      scale(count)
      fleet.crash('now')
      fleet.wait('1m')
      fleet.crash('now')
      fleet.heal('eu')
      fleet.wait('1m')
      expect(counts()).toEqual([expected, expected])
    }
  })

  test('a member that scales itself to zero stays there through edits', () => {
    const { fleet, counts, scale } = running()
    scale(0, byAutoscaler('eu'))
    fleet.apply(web(8, 'web:2'))
    fleet.expect(web(0, 'web:2'), { cluster: 'eu' })
    fleet.expectQuiet('5m')
    expect(counts()).toEqual([0, start])
  })
})

// Member writes the copies that release 0.1.0 wrote in every mode.
test.each([
  [2, 0, 3],
  [0, 2, 3],
  [0, 0, 3],
])(
  'a copy made at %i whose hub went to %i before an upgrade waits for the next change',
  (made, then, next) => {
    const { fleet, counts, scale, status, writes } = limitedWorld(['eu'])
    fleet.apply([web(made), autoscaler(1, 9), placed({ mode: 'Member' })])
    fleet.settle()
    scale(then)
    fleet.settle()
    expect(counts()).toEqual([made])
    fleet.apply(placed({ mode: 'Duplicate' }))
    const clusters = status().clusters!.map((entry) => ({ ...entry, observedGeneration: 2 }))
    fleet.patch({ ...placement(), status: { clusters } }, { subresource: 'status' })
    writes.length = 0
    fleet.wait('5m')
    expect(writes.filter((write) => write.startsWith('eu'))).toEqual([])
    scale(next)
    fleet.wait('10s')
    expect(counts()).toEqual([made || next])
  },
)
