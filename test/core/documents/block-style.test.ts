import fc from 'fast-check'
import * as E from 'fp-ts/lib/Either.js'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { readBlockStyle } from '../../../core/documents/block-style.js'
import { parseDocuments } from '../../../core/documents/documents.js'

/** A schema, even an empty one, sends the whole text to the full parser. */
function read(text: string, schema?: Record<string, never>) {
  const result = parseDocuments({ file: 'm.yaml', text }, { duplicateKeys: 'last', schema })
  return E.isLeft(result) ? result.left : result.right.map(({ value }) => value)
}

function expectSameReading(text: string) {
  expect(read(text), text).toEqual(read(text, {}))
}

test('what kubectl prints is read without the full parser', () => {
  const text =
    '# c\na:\n- b: yes\n  c: |\n    x\n\n    # y\n  f:d: {}\n- --v=1\ne:\n  f: "1"\n  g:\n  h: 0644\n'
  expect(readBlockStyle(text)).toEqual({
    a: [{ b: true, c: 'x\n\n# y\n', 'f:d': {} }, '--v=1'],
    e: { f: '1', g: null, h: 420 },
  })
})

test('any lines, valid or not, read as the full parser reads them', () => {
  const indent = fc.constantFrom('', '', '', '  ', '  ', '    ', ' ', '- ', '- ', '  - ', '-   ')
  const key = fc.constantFrom('a: ', 'b: ', 'a: ', 'items: ', 'f:x: ', 'y: ', '__proto__: ', '')
  const value = fc.constantFrom(
    ...['', '', '', 'x', '1', 'no', '|', '|-', '|+', '>', '{}', '[]', '[a,', 'b]', '"q"', '"q', 'q"', "'s'"],
    ...['# c', 'x # c', 'x: z', 'x:', '-', '-x', '.inf', '&k v', '*k', '---', '...', 'x\t', '\tx', '~', 'é'],
  )
  const written = fc.tuple(indent, key, value).map((parts) => parts.join(''))
  const line = fc.oneof(
    { weight: 4, arbitrary: written },
    fc.constantFrom('---', 'items:', 'items:\n- a: 1', 'a:', ''),
  )
  fc.assert(
    fc.property(fc.array(line, { maxLength: 5 }), (lines) => expectSameReading(`${lines.join('\n')}\n`)),
    { numRuns: 1000 },
  )
})

test('printed lists and documents read as the full parser reads them', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab1 \n:#-"\'\t') })
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'b', 'items'), tie('value')),
    ),
  }))
  fc.assert(
    fc.property(fc.array(value, { maxLength: 3 }), fc.boolean(), (items, indentSeq) => {
      const printed = [{ items, kind: 'List' }, ...items].map((each) => stringify(each, { indentSeq }))
      expectSameReading(printed.join('---\n'))
    }),
    { numRuns: 100 },
  )
})
