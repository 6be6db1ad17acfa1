import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ledgerOf, memoriesIn } from '../../../core/placement/how-many-replicas/ledger.js'
import { packerOf, unpack } from '../../../core/placement/how-many-replicas/packing.js'

test('any JSON comes back from packing unchanged', () => {
  const word = fc.oneof(fc.constantFrom('eu', 'us', '#', '#0', '##1', '"eu"', '\\', '__proto__'), fc.string())
  fc.assert(
    fc.property(fc.uniqueArray(word), fc.dictionary(word, fc.array(word)), (names, value) => {
      const json = JSON.stringify(value)
      expect(unpack(packerOf(names)(json), names)).toBe(json)
    }),
  )
})

test('a dozen plans, with an estimate for each of 1,000 long-named members, leave half the status free', () => {
  const names = Array.from({ length: 1000 }, (_, index) => String(index).padStart(63, 'm'))
  const memory = {
    json: JSON.stringify({ plan: Object.fromEntries(names.map((name) => [name, 100])) }),
    refusals: new Map(),
    estimates: new Map(names.map((name) => [name, [100, 1_800_000_000] as const])),
  }
  const entries = Array.from({ length: 12 }, (_, index) => ({
    object: { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: `w${index}` } },
    memory,
    before: memory,
  }))
  const { ledger, overflowing } = ledgerOf(names, entries)
  expect(overflowing.size).toBe(0)
  expect(JSON.stringify(ledger).length).toBeLessThan((1.5 * 2 ** 20) / 2)
  expect([...memoriesIn(ledger).values()]).toEqual(Array(12).fill(memory))
})
