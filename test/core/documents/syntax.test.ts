import fc from 'fast-check'
import * as E from 'fp-ts/lib/Either.js'
import { expect, test } from 'vitest'
import { parse as parseYaml, stringify } from 'yaml'
import { parseDocuments } from '../../../core/documents/documents.js'
import { renderError } from '../../../core/objects/errors/render.js'
import { data, style, variation } from './variations.js'

const parse = (text: string) => parseDocuments({ file: 'm.yaml', text }, { duplicateKeys: 'last' })

function read(text: string) {
  const result = parse(text)
  return E.isLeft(result) ? renderError(result.left) : result.right.map(({ value }) => value)
}

test('what kubectl prints is read', () => {
  const text =
    '# c\na:\n- b: yes\n  c: |\n    x\n\n    # y\n  f:d: {}\n- --v=1\ne:\n  f: "1"\n  g:\n  h: 0644\n'
  expect(read(text)).toEqual([
    { a: [{ b: true, c: 'x\n\n# y\n', 'f:d': {} }, '--v=1'], e: { f: '1', g: null, h: 420 } },
  ])
})

// The live tests compare many more with kubectl itself.
test.each([
  ['a:\n  b: [\n  "x",\ny z\n]', { a: { b: ['x', 'y z'] } }],
  ['a:\n  b: {c: 1,\n  d: 2}', { a: { b: { c: 1, d: 2 } } }],
  ['a:\n  b: "one\n  two\n\nthree"', { a: { b: 'one two\nthree' } }],
  ["a: 'it''s\nso'#c", { a: "it's so" }],
  ['+.INF: 1\n-.Inf: 2\n.NaN: 3', { '.inf': 1, '-.inf': 2, '.nan': 3 }],
  ['---#c\na: []#c', { a: [] }],
  ['a: [cat, -, b:]', { a: ['cat', '-', 'b:'] }],
  ['a:\n|\n x', { a: 'x\n' }],
])('%j is laxer than the standard, and read as kubectl reads it', (text, value) => {
  expect(read(text)).toEqual([value])
})

test.each([
  ['a: 1\nb: "x\nc: 2', /^m.yaml:2:4: .*quote is never closed/],
  ['a: [x\nb: 2', /^m.yaml:2:\d+: .*\[ above is never closed/],
  ['a: b: c', /^m.yaml:1:4: .*colon and a space must be quoted/],
  ['a: 1\nb\nc: 2', /^m.yaml:2:1: .*needs a colon/],
  ['a:\n    b: "1"\n  c: 2', /^m.yaml:3:3: .*in line with nothing/],
  ['  a: 1\nb: 2', /^m.yaml:2:1: .*in line with nothing/],
  ['a: "C:\\dir"', /^m.yaml:1:7: .*backslash/],
  ['a: [\n---\nb: @c', /^m.yaml:1:4: .*\nm.yaml:3:4: .*must be quoted/],
])('%j is refused at its place', (text, message) => expect(read(text)).toMatch(message))

test('printed lists and documents read as the yaml library reads them, in any style', () => {
  fc.assert(
    fc.property(fc.array(data, { maxLength: 3 }), style, (items, options) => {
      const documents = [{ items, kind: 'List' }, ...items]
      // It misreads an escaped line break before an empty line, which only folding prints.
      const printed = documents.map((each) => stringify(each, { ...options, lineWidth: 0 }))
      expect(read(printed.join('---\n'))).toEqual(printed.map((text) => parseYaml(text)))
    }),
    { numRuns: 300 },
  )
})

test('any text gives values with places, or problems inside the text', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'a1  \n\n\t:-?#"\'\\[]{},&*!|>%.\r\0é'), maxLength: 30 })
  const cut = fc.tuple(variation, fc.nat(60), noise).map(([text, at, rest]) => text.slice(0, at) + rest)
  fc.assert(
    fc.property(fc.oneof(noise, variation, cut), (text) => {
      const result = parse(text)
      const positions = E.isLeft(result)
        ? result.left.problems.map(({ position }) => position)
        : result.right.map(({ locate }) => locate(['spec', 0, 'a']))
      for (const position of positions) expect(position?.line).toBeLessThanOrEqual(text.split(/\r|\n/).length)
    }),
    { numRuns: 3000 },
  )
})
