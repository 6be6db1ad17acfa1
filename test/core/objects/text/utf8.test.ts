import fc from 'fast-check'
import { expect, test } from 'vitest'
import { truncateUtf8, utf8Length } from '../../../../core/objects/text/utf8.js'

const text = fc.string({ unit: fc.constantFrom('a', 'é', '€', '😀', '\ud83d', '\ude00') })

test("the length is that of Node's encoding", () => {
  fc.assert(fc.property(text, (value) => utf8Length(value) === Buffer.byteLength(value)))
})

test('a cut text is the longest prefix of whole code points that fits with its suffix', () => {
  fc.assert(
    fc.property(text, fc.nat(24), fc.constantFrom('', '...', '…😀'), (value, maxBytes, suffix) => {
      const fits = (candidate: string) => Buffer.byteLength(candidate) <= maxBytes
      const points = [...value]
      const candidates = points.map((_, end) => points.slice(0, end).join('') + (fits(suffix) ? suffix : ''))
      const result = truncateUtf8(value, maxBytes, suffix)
      expect(result).toBe(fits(value) ? value : candidates.findLast(fits))
      expect(truncateUtf8(result, maxBytes, suffix)).toBe(result)
    }),
    { numRuns: 500 },
  )
})

test('there is no suffix by default', () => {
  expect(truncateUtf8('aé€', 5)).toBe('aé')
})

test.each([-1, 1.5, NaN])('a limit of %d is a mistake', (maxBytes) => {
  expect(() => truncateUtf8('', maxBytes)).toThrow(/truncateUtf8: maxBytes/)
})
