import fc from 'fast-check'
import { expect, it } from 'vitest'
import { Timers } from '../../../core/runtime/io/timers.js'
import { WorkQueue } from '../../../core/runtime/scheduling/work-queue.js'

const DONE = { backOff: false, afterMs: Infinity }

it('fires timers by due time, then in the order set, and skips cancelled ones', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(20), fc.boolean()), { size: 'medium' }), (plan) => {
      const timers = new Timers(0)
      const fired = []
      plan.forEach(([delayMs, cancelled], i) => {
        const cancel = timers.after(delayMs, () => fired.push([timers.now(), i]))
        if (cancelled) cancel()
      })
      while (timers.fireNext(Infinity));
      const kept = plan.flatMap(([delayMs, cancelled], i) => (cancelled ? [] : [[delayMs, i]]))
      expect(fired).toEqual(kept.sort((a, b) => a[0] - b[0]))
    }),
  )
})

it('never runs a key twice at once, keeps to its limit, and starts a pass after every add', () => {
  const adds = fc.array(fc.record({ key: fc.constantFrom('a', 'b', 'c', '__proto__'), atMs: fc.nat(30) }))
  fc.assert(
    fc.property(adds, fc.integer({ min: 1, max: 3 }), fc.nat(9), (plan, limit, workMs) => {
      const timers = new Timers(0)
      const running = new Set()
      const unserved = new Set()
      const queue = new WorkQueue(timers, limit, (key, _, finish) => {
        expect(running.has(key)).toBe(false)
        expect(running.add(key).size).toBeLessThanOrEqual(limit)
        expect(unserved.delete(key)).toBe(true)
        timers.after(workMs, () => running.delete(key) && finish(DONE))
      })
      for (const { key, atMs } of plan) timers.after(atMs, () => unserved.add(key) && queue.add(key, key))
      while (timers.fireNext(Infinity));
      expect([unserved.size, queue.depth()]).toEqual([0, 0])
    }),
  )
})

it('doubles the delay of a failing key up to 30 s, and forgets it after a success', () => {
  const timers = new Timers(0)
  const starts = []
  const queue = new WorkQueue(timers, 1, (_key, _item, finish) => {
    const count = starts.push(timers.now())
    finish(count === 16 ? { backOff: false, afterMs: 5 } : { backOff: count < 19, afterMs: Infinity })
  })
  queue.add('a', 'a')
  while (timers.fireNext(Infinity));
  // Each start comes a millisecond after its delay.
  const delays = starts.slice(1).map((start, i) => start - starts[i] - 1)
  expect(delays.slice(0, 5)).toEqual([0, 20, 40, 80, 160])
  expect(delays.slice(13)).toEqual([30_000, 30_000, 5, 0, 20])
})
