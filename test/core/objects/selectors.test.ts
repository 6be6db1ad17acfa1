import fc from 'fast-check'
import * as E from 'fp-ts/lib/Either.js'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { renderError } from '../../../core/objects/errors/render.js'
import { decode } from '../../../core/objects/codecs.js'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import type { Labels } from '../../../core/objects/object.js'
import {
  LabelSelector,
  compileLabelSelector,
  formatSelector,
  matchesSelector,
  parseLabelSelector,
} from '../../../core/objects/selectors.js'

function matches(text: string, labels?: Labels) {
  const selector = parseLabelSelector(text)
  return E.isLeft(selector) ? null : matchesSelector(selector.right, labels)
}

test('every reference vector matches', () => {
  const lines = readFileSync(new URL('fixtures/label-selectors.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n')
  const vectors = lines.map((line) => JSON.parse(line))
  expect(vectors).toHaveLength(500)
  expect(vectors.filter((vector) => matches(vector.selector, vector.labels) !== vector.matches)).toEqual([])
})

test.each([
  ['', undefined, true],
  ['n>1,n<3', { n: '2' }, true],
  ['n>1', { n: 'many' }, false],
  ['n>9007199254740992', { n: '9007199254740993' }, true],
  ['n>9223372036854775808', {}, null],
  ['n>a', {}, null],
  ['in in (notin)', { in: 'notin' }, true],
  ['a in (b,,)', {}, null],
  ['a in (b,,c)', { a: '' }, true],
  ['a,', {}, null],
  ['!a=b', {}, null],
  ['constructor', {}, false],
  ['!constructor,toString!=a', {}, true],
  ['constructor=a', { constructor: 'a' }, true],
] as [string, Labels | undefined, boolean | null][])('%j against %j is %j', (text, labels, expected) => {
  expect(matches(text, labels)).toBe(expected)
})

const key = fc.constantFrom('a', 'in', 'constructor', 'example.com/zone')
const value = fc.constantFrom('', 'a', 'notin', 'b-1')
const labels = fc.dictionary(key, value)
const expression = fc.oneof(
  fc.record({ key, operator: fc.constantFrom('In', 'NotIn'), values: fc.array(value, { minLength: 1 }) }),
  fc.record({ key, operator: fc.constantFrom('Exists', 'DoesNotExist') }),
)

test('a compiled selector means what the manifest says, as text too, in any order', () => {
  fc.assert(
    fc.property(
      fc.dictionary(key, value, { maxKeys: 1 }),
      fc.array(expression, { maxLength: 2 }),
      labels,
      (matchLabels, expressions, actual) => {
        const held = new Map(Object.entries(actual))
        const expected =
          Object.entries(matchLabels).every(([name, wanted]) => held.get(name) === wanted) &&
          expressions.every((term) =>
            'values' in term
              ? term.values.some((wanted) => wanted === held.get(term.key)) === (term.operator === 'In')
              : held.has(term.key) === (term.operator === 'Exists'),
          )
        for (const matchExpressions of [expressions, expressions.toReversed()]) {
          const selector = E.getOrElseW(() => expect.unreachable())(
            compileLabelSelector(deepFreeze({ matchLabels, matchExpressions })),
          )
          expect(matchesSelector(deepFreeze(selector), deepFreeze(actual))).toBe(expected)
          expect(parseLabelSelector(formatSelector(selector))).toEqual(E.right(selector))
        }
      },
    ),
    { numRuns: 500 },
  )
})

test.each([
  [{ matchLabels: { a: 'b,c' } }, '"b,c" is not a label value'],
  [{ matchLabels: { '!a': 'b' } }, '"!a" is not a label key'],
  [JSON.parse('{"matchLabels":{"__proto__":"a"}}'), '"__proto__" is not a label key'],
  [{ matchExpressions: [{ key: 'a', operator: 'In', values: [] }] }, 'needs at least one value'],
  [{ matchExpressions: [{ key: 'a', operator: 'Exists', values: ['b'] }] }, 'takes no values'],
  [{ matchExpressions: [{ key: 'a', operator: 'Gt', values: ['1'] }] }, '"Gt" is not one of'],
])('%j is refused', (selector, message) => {
  expect(E.match(renderError, () => 'accepted')(compileLabelSelector(selector))).toContain(message)
})

test('any text is refused with a cause, or prints as a text that means the same', () => {
  const token = fc.constantFrom(...'a b/c 1 = == != ! in notin ( ) , > < - . é \0'.split(' '), ' ', ' ')
  fc.assert(
    fc.property(fc.string({ unit: token, maxLength: 8 }), labels, (text, actual) => {
      const selector = parseLabelSelector(text)
      if (E.isLeft(selector)) return void expect(renderError(selector.left)).toMatch(/\w/)
      expect(matches(formatSelector(selector.right), actual)).toBe(matches(text, actual))
    }),
    { numRuns: 3000 },
  )
})

test('a misspelt key never reads as a selector of everything', () => {
  expect(E.isLeft(decode(LabelSelector, { matchLabel: { a: 'b' } }))).toBe(true)
})

test('formatting refuses a value that would become a second term', () => {
  expect(() => formatSelector([{ key: 'a', operator: 'In', values: ['b,c'] }])).toThrow(
    /formatSelector: selector/,
  )
})
