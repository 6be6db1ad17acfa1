import { isContainer, isFields, own } from '../../../../core/objects/json/fields.js'
import { utf8Length } from '../../../../core/objects/text/utf8.js'
import type { Compilation, Outcome } from '../../cel/expression.js'
import { Failure, Optional, type Value } from '../../cel/model/values.js'
import {
  type FieldError,
  duplicate,
  forbidden,
  invalid,
  quote,
  required,
} from '../../contract/field-error.js'
import type { Verdict } from '../../contract/kind-rules.js'
import { isUnchanged, storedItemFinder } from '../values/correlation.js'
import {
  type JsonSchema,
  type ValidationRule,
  childPath,
  hasCelRules,
  itemsOf,
  valuesOf,
} from '../values/json-schema.js'
import { type Rule, rulesOf } from './compile.js'
import { celValueOf } from './data.js'
import { withResourceFields } from './declared-types.js'

/** For all the rules of one write. */
const COST_BUDGET = 10_000_000
const MAX_MESSAGE_BYTES = 5 * 1024
const NO_FURTHER_RULES = 'no further validation rules will be run'

/** A value with its place, and the stored value that it corresponds to, if any. */
interface Subject {
  readonly schema: JsonSchema
  readonly value: unknown
  readonly old: unknown
  readonly path: string
  readonly isRoot?: boolean
  /** The nearest value above that has a stored one. Absent where nothing is forgiven. */
  readonly anchor?: Subject
}

/** The server's name for the place of a whole resource. */
const fieldAt = (path: string): string => path || '<nil>'

const nameOf = ({ rule = '', message }: ValidationRule): string => (message || rule).trim()

export const notEnforced = (path: string, { rule = '' }: ValidationRule, reason: string): string =>
  `${path}: the simulator cannot evaluate the rule ${quote(rule.trim())}, and does not enforce it: ${reason}`

function violation({ written, fieldPath }: Rule, { schema, path }: Subject, detail: string): FieldError {
  const field = fieldPath ? childPath(path, fieldPath) : fieldAt(path)
  if (written.reason === 'FieldValueForbidden') return forbidden(field, detail)
  if (written.reason === 'FieldValueRequired') return required(field, detail)
  const shown = schema.type ?? ''
  return written.reason === 'FieldValueDuplicate' ? duplicate(field, shown) : invalid(field, shown, detail)
}

function failureText(message: string, rule: ValidationRule): string {
  if (!message.startsWith('no such overload')) return `${message} evaluating rule: ${nameOf(rule)}`
  return `'${message}': call arguments did not match a supported operator, function or macro signature for rule: ${nameOf(rule)}`
}

function usableMessage(outcome: Outcome | undefined): string | undefined {
  const text = outcome?.kind === 'value' && typeof outcome.value === 'string' ? outcome.value.trim() : ''
  return text === '' || text.includes('\n') || utf8Length(text) > MAX_MESSAGE_BYTES ? undefined : text
}

function run(
  expression: Compilation,
  { schema, value, old, isRoot }: Subject,
  isOldOptional = false,
): Outcome {
  if (expression.kind === 'unevaluable') return { ...expression, cost: 0 }
  if (expression.kind === 'refused') return { kind: 'failed', message: expression.message, cost: 0 }
  const visible = isRoot ? withResourceFields(schema) : schema
  const read = (name: string, data: unknown): Value | undefined =>
    data == null || !expression.used.has(name) ? undefined : celValueOf(visible, data)
  try {
    const oldSelf = read('oldSelf', old)
    return expression.evaluate({
      self: read('self', value),
      oldSelf: isOldOptional ? new Optional(oldSelf) : oldSelf,
    })
  } catch (thrown) {
    if (thrown instanceof Failure) return { kind: 'failed', message: thrown.message, cost: 0 }
    throw thrown
  }
}

class Enforcement implements Verdict {
  readonly errors: FieldError[] = []
  /** Faults that were forgiven, and rules that could not be evaluated. */
  readonly warnings: string[] = []
  private budget = COST_BUDGET

  constructor(private readonly ratchets: boolean) {}

  visit(subject: Subject): void {
    const { schema, value, old, path, isRoot = false } = subject
    if (value == null || !hasCelRules(schema)) return
    for (const rule of rulesOf(schema, isRoot)) if (this.budget >= 0) this.apply(rule, subject)
    if (!isContainer(value)) return
    const anchor = old === undefined ? subject.anchor : subject
    const [items, values] = [itemsOf(schema), valuesOf(schema)]
    if (items && Array.isArray(value)) {
      const findStored = storedItemFinder(schema, old)
      value.forEach((item, index) =>
        this.visit({
          schema: items,
          value: item,
          old: findStored?.(item),
          path: `${path}[${index}]`,
          anchor,
        }),
      )
    } else if (isFields(value)) {
      for (const key of Object.keys(value)) {
        const property = own(schema.properties, key)
        const part = { value: value[key], old: isFields(old) ? own(old, key) : undefined, anchor }
        if (property) this.visit({ schema: property, path: childPath(path, key), ...part })
        else if (values) this.visit({ schema: values, path: `${path}[${key}]`, ...part })
      }
    }
  }

  private isForgiven(subject: Subject): boolean {
    if (!this.ratchets || subject.path === 'apiVersion' || subject.path === 'kind') return false
    const compared = subject.old === undefined ? subject.anchor : subject
    return compared !== undefined && isUnchanged(compared.schema, compared.value, compared.old)
  }

  /** Charges for an outcome. Once the budget or one expression's limit is spent, nothing more is evaluated. */
  private affords({ kind, cost }: Outcome, { schema, path }: Subject, rule: ValidationRule): boolean {
    this.budget -= cost
    if (this.budget >= 0 && kind !== 'tooCostly') return true
    const detail =
      this.budget < 0
        ? `validation failed due to running out of cost budget, ${NO_FURTHER_RULES}`
        : `'operation cancelled: actual cost limit exceeded': ${NO_FURTHER_RULES} due to call cost exceeds limit for rule: ${nameOf(rule)}`
    this.errors.push(invalid(fieldAt(path), schema.type ?? '', detail))
    this.budget = -1
    return false
  }

  private apply(rule: Rule, subject: Subject): void {
    const { written, usesOldSelf } = rule
    const { schema, old, path } = subject
    if (!written.rule?.trim() || (usesOldSelf && old == null && !written.optionalOldSelf)) return
    const outcome = run(rule.test, subject, written.optionalOldSelf)
    if (!this.affords(outcome, subject, written)) return
    if (outcome.kind === 'unevaluable')
      this.warnings.push(notEnforced(path || '<root>', written, outcome.reason))
    if (outcome.kind === 'failed')
      this.errors.push(invalid(fieldAt(path), schema.type ?? '', failureText(outcome.message, written)))
    if (outcome.kind !== 'value' || outcome.value === true) return
    // Even under `optionalOldSelf`, the server gives a message the old value itself.
    const message = rule.message && run(rule.message, subject)
    if (message && !this.affords(message, subject, written)) return
    const error = violation(
      rule,
      subject,
      usableMessage(message) ?? (written.message ? nameOf(written) : `failed rule: ${nameOf(written)}`),
    )
    if (usesOldSelf || !this.isForgiven(subject)) this.errors.push(error)
    else this.warnings.push(`${error.field}: ${error.message}`)
  }
}

/** Holds a resource to the CEL rules of its schema. */
export function enforceRules(schema: JsonSchema, value: unknown, old: unknown): Verdict {
  const enforcement = new Enforcement(true)
  enforcement.visit({ schema, value, old, path: '', isRoot: true })
  return enforcement
}

/** A default must pass both when it is new and when it stays. */
export function checkDefaultByRules(schema: JsonSchema, path: string): readonly FieldError[] {
  for (const old of [schema.default, undefined]) {
    const enforcement = new Enforcement(false)
    enforcement.visit({ schema, value: schema.default, old, path })
    if (enforcement.errors.length > 0) return enforcement.errors
  }
  return []
}
