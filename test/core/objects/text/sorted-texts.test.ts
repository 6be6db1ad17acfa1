import fc from 'fast-check'
import { expect, it } from 'vitest'
import { sortedTexts } from '../../../../core/objects/text/sorted-texts.js'

it.each([
  ['ASCII', ['\0', 'a', 'b', 'member-', '\x7f']],
  ['other text too', ['a', 'member-', '\x80', 'é', '😀', '\uffff']],
])('sorts a long list of %s by code unit, with repeats and prefixes', (_, pieces) => {
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 })
  const lists = fc.array(text, { minLength: 90, maxLength: 400, size: 'max' })
  fc.assert(
    fc.property(lists, (list) => {
      expect(sortedTexts(Object.freeze(list))).toEqual(list.toSorted())
    }),
    { seed: 1, numRuns: 50 },
  )
})
