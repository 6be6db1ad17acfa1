import { type Fields, isFields, own } from '../../../../core/objects/json/fields.js'
import { isNumeric } from '../../../../core/objects/json/large-integer.js'
import { type FieldError, invalid, quote, required, tooMany } from '../../contract/field-error.js'
import { isUnchanged, mayHoldUndeclared, storedItemFinder } from './correlation.js'
import { type JsonSchema, childPath, itemsOf, schemaOfKey } from './json-schema.js'
import { breaks, checkEnum, checkNumber, checkText, checkType } from './validate-scalar.js'

/** A value with its place, and the stored value that it corresponds to, if any. */
interface Subject<Value = unknown> {
  readonly value: Value
  readonly path: string
  readonly old?: unknown
}

function checkList(
  schema: JsonSchema,
  { value, path, old }: Subject<readonly unknown[]>,
  errors: FieldError[],
): void {
  const { minItems = 0, maxItems = Infinity } = schema
  const items = itemsOf(schema)
  if (items) {
    const findStored = storedItemFinder(schema, old)
    value.forEach((item, index) =>
      check(items, { value: item, path: `${path}[${index}]`, old: findStored?.(item) }, errors),
    )
  }
  if (value.length < minItems)
    errors.push(breaks(path, value.length, `should have at least ${minItems} items`))
  if (value.length > maxItems) errors.push(tooMany(path, value.length, maxItems))
}

function checkFields(schema: JsonSchema, { value, path, old }: Subject<Fields>, errors: FieldError[]): void {
  const { minProperties = 0, maxProperties = Infinity } = schema
  const keys = Object.keys(value).filter((key) => value[key] !== undefined)
  if (keys.length < minProperties)
    errors.push(breaks(path, keys.length, `should have at least ${minProperties} properties`))
  if (keys.length > maxProperties) errors.push(tooMany(path, keys.length, maxProperties))
  for (const key of keys) {
    const field = schemaOfKey(schema, key)
    if (field) {
      check(
        field,
        { value: value[key], path: childPath(path, key), old: isFields(old) ? own(old, key) : undefined },
        errors,
      )
    } else if (schema.additionalProperties === false) {
      errors.push(invalid(path, key, `${path}.${key} in body is a forbidden property`))
    }
  }
  for (const key of schema.required ?? []) {
    if (own(value, key) === undefined) errors.push(required(childPath(path, key)))
  }
}

/** How much of a value a failed alternative got right. The closest one explains the failure. */
function closeness(branch: JsonSchema, value: unknown): number {
  if (!isFields(value)) return 0
  const named = Object.entries(branch.properties ?? {}).filter(([key]) => Object.hasOwn(value, key))
  return named.reduce((sum, [key, property]) => sum + 1 + closeness(property, value[key]), 0)
}

function checkBranches(schema: JsonSchema, { value, path }: Subject, errors: FieldError[]): void {
  const outcomesOf = (branches: readonly JsonSchema[] = []): (readonly FieldError[])[] =>
    branches
      .toSorted((a, b) => closeness(b, value) - closeness(a, value))
      .map((branch) => validateValue(branch, value, path))
  const passes = (outcomes: (readonly FieldError[])[]): number =>
    outcomes.filter(({ length }) => length === 0).length
  const fail = (rule: string, causes: readonly FieldError[] = []): void => {
    for (const error of [invalid('', '', `${quote(path)} ${rule}`), ...causes]) errors.push(error)
  }
  const [any, one, all] = [outcomesOf(schema.anyOf), outcomesOf(schema.oneOf), outcomesOf(schema.allOf)]
  if (any.length > 0 && passes(any) === 0) fail('must validate at least one schema (anyOf)', any[0])
  if (one.length > 0 && passes(one) !== 1) {
    const found = passes(one) === 0 ? 'none valid' : `${passes(one)} valid alternatives`
    fail(`must validate one and only one schema (oneOf). Found ${found}`, passes(one) === 0 ? one[0] : [])
  }
  if (passes(all) < all.length) {
    fail(`must validate all the schemas (allOf)${passes(all) === 0 ? '. None validated' : ''}`, all.flat())
  }
  if (schema.not && validateValue(schema.not, value, path).length === 0)
    fail('must not validate the schema (not)')
}

function check(schema: JsonSchema, subject: Subject, errors: FieldError[]): void {
  const { value, path, old } = subject
  if (old !== undefined && old === value && !mayHoldUndeclared(schema)) return
  const countBefore = errors.length
  const typeError = checkType(schema, value, path)
  if (typeError) errors.push(typeError)
  if (value !== null && (schema.anyOf || schema.oneOf || schema.allOf || schema.not))
    checkBranches(schema, subject, errors)
  if (typeof value === 'string') checkText(schema, value, path, errors)
  else if (isNumeric(value)) checkNumber(schema, value, path, errors)
  else if (Array.isArray(value)) checkList(schema, { value, path, old }, errors)
  const enumError = checkEnum(schema, value, path)
  if (enumError) errors.push(enumError)
  if (isFields(value)) checkFields(schema, { value, path, old }, errors)
  if (errors.length > countBefore && isUnchanged(schema, value, old)) errors.length = countBefore
}

/**
 * Holds a value to its schema. Parts that equal their part of `old` are forgiven ("ratcheting"), so that
 * a stricter schema does not lock stored objects. A cause without a place has an empty `field`.
 */
export function validateValue(
  schema: JsonSchema,
  value: unknown,
  path = '',
  old?: unknown,
): readonly FieldError[] {
  const errors: FieldError[] = []
  check(schema, { value, path, old }, errors)
  return errors
}
