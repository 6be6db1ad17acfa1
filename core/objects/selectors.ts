import * as E from 'fp-ts/lib/Either.js'
import { requireShape } from './arguments.js'
import { type Codec, listOf, mapOf, oneOf, struct, text } from './codecs.js'
import { compareText, own } from './json/fields.js'
import { asWireJson } from './json/wire-value.js'
import type { Labels } from './object.js'
import { isLabelValue, isQualifiedName } from './text/names.js'

export interface Requirement {
  readonly key: string
  readonly operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist' | 'Gt' | 'Lt'
  readonly values: readonly string[]
}

/** Requirements that must all hold. With none, everything matches. */
export type Selector = readonly Requirement[]

export interface SelectorError {
  readonly _tag: 'SelectorError'
  readonly message: string
}

const MANIFEST_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'] as const

/** A label selector as manifests write it. */
export interface LabelSelector<Operator extends string = (typeof MANIFEST_OPERATORS)[number]> {
  readonly matchLabels?: Labels
  readonly matchExpressions?: readonly {
    readonly key: string
    readonly operator: Operator
    readonly values?: readonly string[]
  }[]
}

/** Checks the shape only: `compileLabelSelector` judges keys and values. */
export const LabelSelector: Codec<LabelSelector> = struct(
  {},
  {
    matchLabels: mapOf(text),
    matchExpressions: listOf(
      struct({ key: text, operator: oneOf(...MANIFEST_OPERATORS) }, { values: listOf(text) }),
    ),
  },
)

const refuse = (message: string): E.Either<SelectorError, never> => E.left({ _tag: 'SelectorError', message })

function int64Of(value: string | undefined): bigint | undefined {
  if (value === undefined || !/^[-+]?\d+$/.test(value)) return undefined
  const number = BigInt(value)
  return BigInt.asIntN(64, number) === number ? number : undefined
}

function objectionTo({ key, operator, values = [] }: Requirement): string | undefined {
  if (typeof key !== 'string' || !isQualifiedName(key)) return `${JSON.stringify(key)} is not a label key`
  const illegal = values.findIndex((value) => typeof value !== 'string' || !isLabelValue(value))
  if (illegal >= 0) return `${JSON.stringify(values[illegal])} is not a label value`
  if (operator === 'In' || operator === 'NotIn') {
    return values.length === 0 ? `${operator} needs at least one value for ${key}` : undefined
  }
  if (operator === 'Gt' || operator === 'Lt') {
    const isNumber = values.length === 1 && int64Of(values[0]) !== undefined
    return isNumber ? undefined : `${key} can only be compared with one whole number`
  }
  return values.length > 0 ? `${operator} takes no values for ${key}` : undefined
}

function checked(selector: Selector): E.Either<SelectorError, Selector> {
  const objection = selector.map(objectionTo).find((message) => message !== undefined)
  return objection === undefined ? E.right(selector) : refuse(objection)
}

const distinctSorted = (values: readonly string[]): readonly string[] =>
  [...new Set(values)].sort(compareText)

/** Kubernetes ignores only these four kinds of space. */
const TOKEN = /[=!]=|[=!(),<>]|[^=!(),<> \t\r\n]+/g
const isWord = (token: string | undefined): token is string =>
  token !== undefined && !/^[=!(),<>]/.test(token)

const SINGLE_VALUE_OPERATORS: Readonly<Record<string, Requirement['operator']>> = {
  '=': 'In',
  '==': 'In',
  '!=': 'NotIn',
  '>': 'Gt',
  '<': 'Lt',
}

function splitAtCommas(tokens: readonly string[]): readonly (readonly string[])[] {
  const parts: string[][] = [[]]
  let isInList = false
  for (const token of tokens) {
    if (token === '(' || token === ')') isInList = token === '('
    if (token === ',' && !isInList) parts.push([])
    else parts.at(-1)?.push(token)
  }
  return parts
}

/** An empty place is the empty value, so `()` holds one value and `(a,)` two. */
function parseValueList(tokens: readonly string[]): readonly string[] | undefined {
  if (tokens[0] !== '(' || tokens.at(-1) !== ')') return undefined
  const inner = tokens.slice(1, -1)
  // Kubernetes reads a run of commas in pairs, and wants a value after a pair.
  const closingCommas = inner.length - 1 - inner.findLastIndex((token) => token !== ',')
  if (closingCommas > 0 && closingCommas % 2 === 0) return undefined
  const places = splitAtCommas(inner)
  const isWellFormed = places.every((place) => place.length <= 1 && place.every(isWord))
  return isWellFormed ? distinctSorted(places.map(([value = '']) => value)) : undefined
}

function parseRequirement(tokens: readonly string[]): Requirement | undefined {
  const [key, sign, ...rest] = tokens
  if (key === '!') {
    return isWord(sign) && rest.length === 0 ? { key: sign, operator: 'DoesNotExist', values: [] } : undefined
  }
  if (!isWord(key)) return undefined
  if (sign === undefined) return { key, operator: 'Exists', values: [] }
  if (sign === 'in' || sign === 'notin') {
    const values = parseValueList(rest)
    return values && { key, operator: sign === 'in' ? 'In' : 'NotIn', values }
  }
  const operator = own(SINGLE_VALUE_OPERATORS, sign)
  return operator && rest.length <= 1 && rest.every(isWord)
    ? { key, operator, values: [rest[0] ?? ''] }
    : undefined
}

/** Reads a selector as `kubectl -l` takes it, such as `env in (dev,prod),!legacy`. */
export function parseLabelSelector(text: string): E.Either<SelectorError, Selector> {
  requireShape('parseLabelSelector', 'text', text, 'a string')
  const tokens = text.match(TOKEN)
  if (tokens === null) return E.right([])
  const selector: Requirement[] = []
  for (const term of splitAtCommas(tokens)) {
    const requirement = parseRequirement(term)
    if (requirement === undefined) {
      const found = term.length === 0 ? 'nothing beside a comma' : JSON.stringify(term.join(' '))
      return refuse(
        `expected key, !key, key=value, key!=value, key in (...) or key notin (...), found ${found}`,
      )
    }
    selector.push(requirement)
  }
  return checked(selector)
}

/** Turns a manifest's selector into requirements, refusing any illegal key, value or operator. */
export function compileLabelSelector(selector: LabelSelector<string>): E.Either<SelectorError, Selector> {
  const caller = 'compileLabelSelector'
  requireShape(caller, 'selector', selector, 'an object')
  const expressions = selector.matchExpressions ?? []
  requireShape(caller, 'selector.matchExpressions', expressions, 'a list')
  // Value by value, so that a label left undefined is refused and does not widen the selection.
  const sent = (value: string): string => asWireJson(value, `${caller}: selector`)
  const requirements = Object.entries(selector.matchLabels ?? {})
    .sort(([left], [right]) => compareText(left, right))
    .map(([key, value]): Requirement => ({ key, operator: 'In', values: [sent(value)] }))
  for (const [index, expression] of expressions.entries()) {
    requireShape(caller, `selector.matchExpressions[${index}]`, expression, 'an object')
    const { key, operator, values } = expression as NonNullable<LabelSelector['matchExpressions']>[number]
    requireShape(caller, `selector.matchExpressions[${index}].values`, values ?? [], 'a list')
    if (!MANIFEST_OPERATORS.includes(operator)) {
      return refuse(`${JSON.stringify(operator)} is not one of ${MANIFEST_OPERATORS.join(', ')}`)
    }
    requirements.push({ key, operator, values: distinctSorted((values ?? []).map(sent)) })
  }
  return checked(requirements)
}

const takesNoValues = (each?: Requirement): boolean =>
  each?.operator === 'Exists' || each?.operator === 'DoesNotExist'

/** Caches match many objects, so names are put together only for a mistake. */
function requireRequirements(caller: string, selector: Selector): void {
  requireShape(caller, 'selector', selector, 'a list')
  const index = selector.findIndex(
    (each?: Requirement) => !Array.isArray(each?.values) && !takesNoValues(each),
  )
  if (index >= 0) throw new TypeError(`${caller}: selector[${index}] must have a key, an operator and values`)
}

function formatRequirement(requirement: Requirement): string {
  const objection = objectionTo(requirement)
  if (objection !== undefined) throw new RangeError(`formatSelector: selector is illegal: ${objection}`)
  const values = distinctSorted(requirement.values)
  const { key } = requirement
  const list = values.join(',')
  switch (requirement.operator) {
    case 'In':
      return values.length === 1 ? `${key}=${list}` : `${key} in (${list})`
    case 'NotIn':
      return values.length === 1 ? `${key}!=${list}` : `${key} notin (${list})`
    case 'Exists':
      return key
    case 'DoesNotExist':
      return `!${key}`
    case 'Gt':
      return `${key}>${list}`
    case 'Lt':
      return `${key}<${list}`
  }
}

/** The text of a selector, for a request. It throws rather than write text with another meaning. */
export function formatSelector(selector: Selector): string {
  requireRequirements('formatSelector', selector)
  return selector.map(formatRequirement).join(',')
}

function holds({ operator, values }: Requirement, value: string | undefined): boolean {
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist'
  if (operator === 'In') return values.includes(value)
  if (operator === 'NotIn') return !values.includes(value)
  if (operator === 'Exists' || operator === 'DoesNotExist') return operator === 'Exists'
  const [actual, bound] = [int64Of(value), int64Of(values[0])]
  return actual !== undefined && bound !== undefined && (operator === 'Gt' ? actual > bound : actual < bound)
}

/** `matchesSelector` without its checks, for a selector that was parsed or compiled, and stored labels. */
export function meetsRequirements(selector: Selector, labels: Labels | undefined): boolean {
  for (const requirement of selector) if (!holds(requirement, own(labels, requirement.key))) return false
  return true
}

/** Whether an object with these labels is selected. */
export function matchesSelector(selector: Selector, labels: Labels | undefined): boolean {
  requireRequirements('matchesSelector', selector)
  return selector.every((requirement) => {
    const value = own(labels, requirement.key)
    return holds(requirement, value && asWireJson(value, 'matchesSelector: labels'))
  })
}
