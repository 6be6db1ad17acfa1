import { expect, it } from 'vitest'
import { backoffMs } from '../../../core/objects/backoff.js'

it('waits for nothing before a failure, then doubles up to its limit', () => {
  expect([0, 1, 2, 3, 4].map((failures) => backoffMs(failures, 100, 500))).toEqual([0, 100, 200, 400, 500])
  expect(backoffMs(5_000, 100)).toBe(30_000)
})
