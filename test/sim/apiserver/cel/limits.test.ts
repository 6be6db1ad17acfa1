import { expect, test } from 'vitest'
import { valueAt } from '../../../../core/objects/json/fields.js'
import { compileExpression } from '../../../../sim/apiserver/cel/expression.js'
import { createApiServer } from '../../../../sim/apiserver/server.js'
import { seededRandom } from '../../../../sim/world/random.js'
import { definitionOf, version } from '../crd/cases.js'
import { unmodelled } from './expressions.js'

function createUnder(rule: string, schema: object, spec: unknown) {
  const server = createApiServer({ now: () => 0, random: seededRandom(1) })
  const create = (body) =>
    server.handle({ apiVersion: body.apiVersion, kind: body.kind, verb: 'create', body })
  const properties = { spec: { ...schema, 'x-kubernetes-validations': [{ rule }] } }
  expect(create(definitionOf([version({ type: 'object', properties })])).status).toBe(201)
  return create({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec })
}

test.each(unmodelled)('a write that %s does not judge gets a warning that names the rule', (expression) => {
  const rule = `[${expression}].size() == 0`
  expect(createUnder(rule, { type: 'integer' }, 1)).toMatchObject({
    status: 201,
    warnings: [expect.stringContaining(rule)],
  })
})

test('a rule that spends more than its limit refuses the write', () => {
  const numbers = Array.from({ length: 900 }, (_, index) => index)
  const schema = { type: 'array', maxItems: 900, items: { type: 'integer' } }
  const { body } = createUnder('self.all(a, self.exists_one(b, a == b))', schema, numbers)
  expect(valueAt(body, 'message')).toContain('actual cost limit exceeded')
})

test('a pattern that backtracks elsewhere takes linear time', () => {
  const { status } = createUnder("self.matches('^(a+)+$')", { type: 'string' }, `${'a'.repeat(5000)}!`)
  expect(status).toBe(422)
})

test.each([
  ['a list that doubles', `[[1]]${'.map(x, x + x)'.repeat(40)}`],
  ['a list that holds itself twice', `[[1]]${'.map(x, [x, x])'.repeat(40)}`],
  ['a text that squares', `['${'a'.repeat(9000)}'].map(x, x.replace('', x))`],
])('%s is given up, although it costs little', (_, source) => {
  const expression = compileExpression(source, {})
  expect(expression.kind === 'compiled' && expression.evaluate({})).toMatchObject({ kind: 'unevaluable' })
})

test.each([
  ['brackets', `${'('.repeat(20_000)}1${')'.repeat(20_000)}`],
  ['sums', `1${'+1'.repeat(20_000)}`],
  ['fields', `a${'.a'.repeat(20_000)}`],
  ['text', `'${'a'.repeat(100_000)}'`],
])('too many %s are refused without overflowing the stack', (_, source) => {
  expect(compileExpression(source, {})).toMatchObject({
    kind: 'refused',
    message: expect.stringMatching(/limit/),
  })
})

test('a type that doubles is given up', () => {
  expect(compileExpression(`[1]${'.map(x, {x: x})'.repeat(40)}`, {})).toMatchObject({ kind: 'unevaluable' })
})

test('a long chain of alternatives is no deep one', () => {
  const expression = compileExpression(`${'false || '.repeat(10_000)}true`, {})
  expect(expression.kind === 'compiled' && expression.evaluate({})).toMatchObject({ value: true })
})
