import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isDnsSubdomain, isLabelValue } from '../../../core/objects/text/names.js'
import { ownerLabelValue, snapshotName } from '../../../core/snapshots/name.js'

test('every vector matches', () => {
  const lines = readFileSync(new URL('fixtures/snapshot-names.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n')
  expect(lines).toHaveLength(200)
  for (const { owner, index, subIndex, name } of lines.map((line) => JSON.parse(line))) {
    expect(snapshotName(owner, index, subIndex)).toBe(name)
  }
})

const owners = fc
  .tuple(fc.array(fc.constantFrom('a', '0', '-b', '.c', '--d'), { maxLength: 200, size: 'max' }), fc.nat(252))
  .map(([pieces, cut]) => `x${pieces.join('')}`.slice(0, 253 - (cut % 40)).replace(/[.-]+$/, ''))

test('any legal owner gives legal names and label values', () => {
  fc.assert(
    fc.property(owners, fc.maxSafeNat(), fc.maxSafeNat(), (owner, index, subIndex) => {
      expect(isDnsSubdomain(snapshotName(owner, index, subIndex))).toBe(true)
      expect(isLabelValue(ownerLabelValue(owner))).toBe(true)
    }),
    { numRuns: 500 },
  )
})

test('long owners that differ only past the cut get different names', () => {
  expect(snapshotName(`${'a'.repeat(252)}b`, 0)).not.toBe(snapshotName(`${'a'.repeat(252)}c`, 0))
})

test('a bad argument is named', () => {
  expect(() => snapshotName('', 0)).toThrow('snapshotName: owner')
  expect(() => snapshotName('web', -1)).toThrow('snapshotName: index')
  expect(() => snapshotName('web', 0, 0.5)).toThrow('snapshotName: subIndex')
})
