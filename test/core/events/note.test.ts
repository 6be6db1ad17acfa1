import fc from 'fast-check'
import { expect, test } from 'vitest'
import { eventNote } from '../../../core/events/note.js'

test('whitespace is collapsed before the text is measured', () => {
  expect(eventNote(` a\r\n\t${' '.repeat(2000)}b\u2028`)).toBe('a b')
  expect(eventNote('a'.repeat(1024))).toBe('a'.repeat(1024))
  expect(eventNote('€'.repeat(342))).toBe(`${'€'.repeat(340)}...`)
})

test('any text gives one well-formed line of at most 1,024 bytes, which is its own note', () => {
  const unit = fc.constantFrom('a', ' ', '\n', '\u0085', '😀', '\ud83d')
  fc.assert(
    fc.property(fc.string({ unit }), fc.nat(300), (text, count) => {
      const note = eventNote(text.repeat(count))
      expect(Buffer.byteLength(note)).toBeLessThanOrEqual(1024)
      expect(note.isWellFormed()).toBe(true)
      expect(note).not.toMatch(/^ | $| {2}|[\n\u0085]/)
      expect(eventNote(note)).toBe(note)
    }),
  )
})
