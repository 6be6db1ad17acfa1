import type { Compilation } from '../../cel/expression.js'
import {
  type FieldError,
  Verbatim,
  forbidden,
  internal,
  invalid,
  notSupported,
  required,
} from '../../contract/field-error.js'
import { type Rule, rulesOf } from '../rules/compile.js'
import { type Declared, MAX_REQUEST_BYTES, declaredOf, withResourceFields } from '../rules/declared-types.js'
import { notEnforced } from '../rules/enforce.js'
import { resolveFieldPath } from '../rules/field-path.js'
import { type JsonSchema, type ValidationRule, hasCelRules, partsOf } from '../values/json-schema.js'

const RULES = 'x-kubernetes-validations'
const REASONS = ['FieldValueDuplicate', 'FieldValueForbidden', 'FieldValueInvalid', 'FieldValueRequired']
const [RULE_COST_LIMIT, SCHEMA_COST_LIMIT] = [10_000_000, 100_000_000]
const MAX_CULPRITS = 4

const hasLineBreaks = (text: string): boolean => /[\n\r]/.test(text)

/** What is wrong with the fields of one node's rules, before any is compiled. */
export function* checkRuleFields(schema: JsonSchema, path: string): Iterable<FieldError> {
  for (const [index, written] of (schema[RULES] ?? []).entries()) {
    const { rule = '', message = '', messageExpression = '', reason, fieldPath = '' } = written
    const at = `${path}.${RULES}[${index}]`
    if (!rule.trim()) yield required(`${at}.rule`, 'rule is not specified')
    else if (message && !message.trim())
      yield invalid(`${at}.message`, message, 'must be non-empty if specified')
    else if (hasLineBreaks(message.trim()))
      yield invalid(`${at}.message`, message, 'must not contain line breaks')
    else if (hasLineBreaks(rule.trim()) && !message)
      yield required(`${at}.message`, 'message must be specified if rule contains line breaks')
    if (messageExpression && !messageExpression.trim())
      yield required(`${at}.messageExpression`, 'messageExpression must be non-empty if specified')
    if (reason !== undefined && !REASONS.includes(reason)) yield notSupported(`${at}.reason`, reason, REASONS)
    if (resolveFieldPath(schema, fieldPath) === undefined)
      yield invalid(`${at}.fieldPath`, fieldPath, 'must be a valid path')
  }
}

interface Place {
  readonly schema: JsonSchema
  readonly path: string
  readonly isRoot: boolean
  /** How many values of one resource can be here, if the schema limits that. */
  readonly maxCount: number | undefined
  /** The list above whose items have no stored ones to compare with. */
  readonly unkeyedList?: string
}

function* placesBelow(place: Place): Iterable<Place> {
  const { schema, path, maxCount } = place
  if (!hasCelRules(schema)) return
  if (schema[RULES]?.length) yield place
  for (const [step, part] of partsOf(schema)) {
    const count =
      step === 'items' ? schema.maxItems : step === 'additionalProperties' ? schema.maxProperties : 1
    const isUnkeyed = step === 'items' && schema['x-kubernetes-list-type'] !== 'map'
    yield* placesBelow({
      schema: part,
      path: `${path}.${step}`,
      isRoot: false,
      maxCount: maxCount === undefined || count === undefined ? undefined : maxCount * Math.max(0, count),
      unkeyedList: place.unkeyedList ?? (isUnkeyed ? path : undefined),
    })
  }
}

const placesOf = (schema: JsonSchema, path: string): Place[] => [
  ...placesBelow({ schema, path, isRoot: true, maxCount: 1 }),
]

function overBudget(path: string, what: string, factor: number): FieldError {
  const text = factor > 100 ? 'more than 100' : factor.toFixed(factor < 1.5 ? 6 : 1)
  const advice =
    'try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared'
  return forbidden(path, `${what} exceeds budget by factor of ${text}x (${advice})`)
}

const shown = (rule: ValidationRule): Verbatim =>
  new Verbatim({
    Rule: rule.rule,
    Message: rule.message ?? '',
    MessageExpression: rule.messageExpression ?? '',
    Reason: rule.reason ?? null,
    FieldPath: rule.fieldPath ?? '',
    OptionalOldSelf: rule.optionalOldSelf ?? null,
  })

const EXPRESSIONS = {
  rule: { type: 'bool', refused: 'compilation failed', mistyped: 'cel expression must evaluate to a bool' },
  messageExpression: {
    type: 'string',
    refused: 'messageExpression compilation failed',
    mistyped: 'messageExpression must evaluate to a string',
  },
} as const

function objectionTo(expression: Compilation, key: keyof typeof EXPRESSIONS): string | undefined {
  const { type, refused, mistyped } = EXPRESSIONS[key]
  if (expression.kind === 'refused') return `${refused}: ${expression.message}`
  return expression.kind === 'compiled' && expression.type.name !== type ? mistyped : undefined
}

/** `costs` gathers the estimate of each expression, by its path. */
function* checkRule(
  rule: Rule,
  at: string,
  place: Place,
  self: Declared,
  costs: Map<string, number>,
): Iterable<FieldError> {
  const { written } = rule
  for (const [key, expression] of [
    ['rule', rule.test],
    ['messageExpression', rule.message],
  ] as const) {
    const objection = expression && objectionTo(expression, key)
    if (objection) yield invalid(`${at}.${key}`, shown(written), objection)
    if (objection && key === 'rule') break
    if (objection || expression?.kind !== 'compiled') continue
    const count = key === 'rule' ? (place.maxCount ?? Math.floor(MAX_REQUEST_BYTES / (self.minBytes + 1))) : 1
    const cost = count * expression.estimateCost(self.type)
    costs.set(`${at}.${key}`, cost)
    if (cost > RULE_COST_LIMIT)
      yield overBudget(`${at}.${key}`, `estimated ${key} cost`, cost / RULE_COST_LIMIT)
  }
  const usesOldSelf = rule.usesOldSelf && !objectionTo(rule.test, 'rule')
  if (usesOldSelf && place.unkeyedList)
    yield invalid(
      `${at}.rule`,
      written.rule,
      `oldSelf cannot be used on the uncorrelatable portion of the schema within ${place.unkeyedList}`,
    )
  if (!usesOldSelf && written.optionalOldSelf !== undefined)
    yield invalid(
      `${at}.optionalOldSelf`,
      written.optionalOldSelf,
      'may not be set if oldSelf is not used in rule',
    )
}

function* checkTotalCost(costs: ReadonlyMap<string, number>, path: string): Iterable<FieldError> {
  const total = [...costs.values()].reduce((sum, cost) => sum + cost, 0)
  if (total <= SCHEMA_COST_LIMIT) return
  const culprits = [...costs]
    .filter(([, cost]) => cost >= SCHEMA_COST_LIMIT / 100)
    .sort(([, a], [, b]) => b - a)
  for (const [at] of culprits.slice(0, MAX_CULPRITS))
    yield forbidden(
      at,
      'contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema',
    )
  yield overBudget(
    path,
    `${RULES} estimated rule cost total for entire OpenAPIv3 schema`,
    total / SCHEMA_COST_LIMIT,
  )
}

/** Whether rules compile, and whether the server would find them affordable. Those above a fault are left out. */
export function* validateRules(
  root: JsonSchema,
  path: string,
  faults: readonly FieldError[],
): Iterable<FieldError> {
  const costs = new Map<string, number>()
  for (const place of placesOf(root, path)) {
    if (faults.some(({ field }) => field.startsWith(`${place.path}.`))) continue
    const { schema, isRoot } = place
    const self = declaredOf(isRoot ? withResourceFields(schema) : schema)
    if (!self) yield internal(`${place.path}.${RULES}`, 'rules need a schema with a type')
    else
      for (const [index, rule] of rulesOf(schema, isRoot).entries())
        yield* checkRule(rule, `${place.path}.${RULES}[${index}]`, place, self, costs)
  }
  yield* checkTotalCost(costs, path)
}

/** Names each rule that a real server enforces and the simulator never will. */
export const unenforcedRules = (root: JsonSchema, path: string): readonly string[] =>
  placesOf(root, path).flatMap((place) =>
    rulesOf(place.schema, place.isRoot).flatMap(({ test, written }) =>
      test.kind === 'unevaluable' ? notEnforced(place.path, written, test.reason) : [],
    ),
  )
