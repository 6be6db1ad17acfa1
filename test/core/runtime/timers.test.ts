import { expect, test } from 'vitest'
import { Timers } from '../../../core/runtime/io/timers.js'

test('distant timers that are cancelled do not pile up, and the others still fire in order', () => {
  const timers = new Timers(0)
  const fired: number[] = []
  for (const dueMs of [50, 10, 40, 20, 30]) {
    timers.after(dueMs, () => fired.push(dueMs))
    for (let i = 0; i < 2000; i++) timers.after(86_400_000, () => fired.push(-1))()
  }
  expect(timers.size()).toBeLessThan(100)
  while (timers.fireNext(Infinity));
  expect(fired).toEqual([10, 20, 30, 40, 50])
})
