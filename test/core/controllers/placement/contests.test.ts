import { expect, test } from 'vitest'
import { config, placement, world } from './world.js'

const eu = { cluster: 'eu' }
const regarding = { kind: 'ConfigMap', name: 'a' }

function placed(data = { k: 'v' }) {
  const started = world()
  const { fleet, writes } = started
  fleet.apply([config('a', data), placement()])
  started.synced()
  /** Undoes every repair for that long, and gives the number of them. */
  const fight = (
    seconds,
    edit = () => fleet.patch(config('a', { k: 'mine' }), { ...eu, manager: 'rival' }),
  ) => {
    writes.length = 0
    for (let second = 0; second < seconds; second++) {
      edit(second)
      fleet.wait('1s')
    }
    return writes.filter((write) => write.startsWith('eu: apply ConfigMap')).length
  }
  return { ...started, fight }
}

test('a repair and a delete are each logged, and are an event on the copy', () => {
  const { fleet, fight } = placed()
  fight(1)
  fleet.delete(config('a'), eu)
  fleet.expect(config('a'), eu)
  fleet.delete(config('a'))
  fleet.expectEvents({ regarding, type: 'Normal', reason: 'Deleted', count: 1 }, eu)
  fleet.expectEvents({ regarding, type: 'Normal', reason: 'DriftRepaired', count: 2 }, eu)
  expect(fleet.logs().flatMap(({ level, message }) => (level === 'info' ? message : []))).toEqual([
    'eu: Placement default/p put back data.k (changed by rival) of ConfigMap default/a',
    'eu: Placement default/p made again the deleted ConfigMap default/a',
    'eu: Placement default/p deleted ConfigMap default/a',
  ])
})

test('a field that is changed back five times is then written once a minute, until the fight ends', () => {
  const { fleet, fight, status, synced } = placed()
  expect(fight(4)).toBe(4)
  expect(status().clusters).toMatchObject([{ state: 'Synced' }])
  expect(fight(190)).toBe(1 + 3)
  expect(status().clusters).toMatchObject([
    { state: 'Failed', reason: 'Contested', message: expect.stringMatching(/^rival .*data\.k/) },
  ])
  synced()
  fleet.expect(config('a'), eu)
  fleet.expectEvents({ regarding: { kind: 'Placement', name: 'p' }, type: 'Warning', count: 1 })
})

test('a restart neither ends a contest nor starts it over', () => {
  const { fleet, fight, condition } = placed()
  fight(10)
  const before = condition('Synced')
  fleet.crash('now')
  expect(fight(100)).toBe(1)
  expect(condition('Synced')).toEqual(before)
})

test('new content does not wait for a contest', () => {
  const { fleet, fight } = placed()
  fight(10)
  fleet.apply(config('a', { k: 'v', more: 'new' }))
  fleet.expect(config('a', { more: 'new' }), { ...eu, within: '2s' })
})

test('edits of different fields, or slow ones, are no contest', () => {
  const { fleet, fight, status } = placed(Object.fromEntries([...'abcdefk'].map((key) => [key, 'v'])))
  expect(fight(6, (second) => fleet.patch(config('a', { ['abcdef'[second]]: 'mine' }), eu))).toBe(6)
  expect(fight(200, (second) => second % 20 === 0 && fleet.patch(config('a', { k: 'mine' }), eu))).toBe(10)
  expect(status().clusters).toMatchObject([{ state: 'Synced' }])
})

test('a copy that keeps being deleted is a contest too', () => {
  const { fleet, fight, status } = placed()
  expect(fight(50, () => fleet.delete(config('a'), { ...eu, optional: true }))).toBe(5)
  expect(status().clusters).toMatchObject([{ state: 'Failed', reason: 'Contested' }])
})
