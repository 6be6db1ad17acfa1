import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'

async function tracesOf(indexes: number[]) {
  const script = ['--import', 'tsx', 'test/adapters/fuzz/fixtures/trace-histories.ts']
  const { stdout } = await promisify(execFile)(process.execPath, [...script, ...indexes.map(String)])
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}

// In opposite orders, so that state which one history leaves for the next would show.
test('100 histories give identical traces in two processes', { timeout: 300_000 }, async () => {
  const indexes = Array.from({ length: 100 }, (_, index) => index)
  const [forwards, backwards] = await Promise.all([indexes, indexes.toReversed()].map(tracesOf))
  expect(backwards!.toReversed()).toEqual(forwards)
  expect(new Set(forwards!.map(({ digest }) => digest)).size).toBe(100)
  expect(Math.min(...forwards!.map(({ lines }) => lines))).toBeGreaterThan(10)
})
