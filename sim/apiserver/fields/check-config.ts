import { isFields, isContainer } from '../../../core/objects/json/fields.js'
import { isNumeric, jsonTypeOf } from '../../../core/objects/json/large-integer.js'
import type { ListSchema, ObjectSchema, ScalarSchema, Schema } from '../schema/schema.js'
import { describeStep, itemStep, NO_KEYS } from './steps.js'

const NO_PROBLEMS: readonly string[] = []

/** The real server quotes the value. It may be a Secret's, so only its type is named here. */
const mismatch = (expected: string, value: unknown): readonly string[] => [
  `: expected ${expected}, got ${Array.isArray(value) ? 'list' : isFields(value) ? 'map' : jsonTypeOf(value)}`,
]

function scalarProblems({ format }: ScalarSchema, value: unknown): readonly string[] {
  switch (format) {
    case 'string':
    case 'bytes':
      return typeof value === 'string' ? NO_PROBLEMS : mismatch('string', value)
    case 'boolean':
      return typeof value === 'boolean' ? NO_PROBLEMS : mismatch('boolean', value)
    case 'int32':
    case 'int64':
    case 'number':
      return isNumeric(value) ? NO_PROBLEMS : mismatch('numeric (int or float)', value)
    default:
      return isContainer(value) ? mismatch('any scalar', value) : NO_PROBLEMS
  }
}

function identityProblem(schema: ListSchema, item: unknown, step: string): string | undefined {
  if (schema.listType === 'set') {
    if (item === null) return "associative list without keys has an element that's an explicit null"
    if (!isContainer(item)) return undefined
    return `associative list without keys has an element that's a ${isFields(item) ? 'map' : 'list'} type`
  }
  if (!isFields(item)) {
    return `associative list with keys may not have ${item === null ? 'a null element' : 'non-map elements'}`
  }
  if (step !== NO_KEYS) return undefined
  const keys = schema.keys.map((key) => JSON.stringify(key)).join(' ')
  return `associative list with keys has an element that omits all key fields [${keys}] (and doesn't have default values for any key fields)`
}

function listProblems(schema: ListSchema, items: readonly unknown[]): readonly string[] {
  const problems: string[] = []
  const seen = schema.listType === 'atomic' ? undefined : new Set<string>()
  for (let index = 0; index < items.length; index++) {
    const item = items[index]
    const step = seen && itemStep(schema, item)
    if (seen && step) {
      const problem = identityProblem(schema, item, step)
      if (problem !== undefined) return [...problems, `: element ${index}: ${problem}`]
      if (seen.has(step)) problems.push(`: duplicate entries for key ${describeStep(step)}`)
      seen.add(step)
    }
    for (const problem of configProblems(schema.items, item))
      problems.push(describeStep(step ?? `i:${index}`) + problem)
  }
  return problems
}

function objectProblems(schema: ObjectSchema, value: unknown): readonly string[] {
  if (!isFields(value)) return mismatch('map', value)
  const problems: string[] = []
  for (const key in value) {
    const item = value[key]
    if (item === undefined) continue
    const child = schema.fields.get(key)?.schema ?? schema.values
    if (child === undefined) return [...problems, `.${key}: field not declared in schema`]
    const found = configProblems(child, item)
    if (found.length > 0) for (const problem of found) problems.push(`.${key}${problem}`)
  }
  return problems
}

/** Why a value cannot be applied, as lines such as `.spec.bogus: field not declared in schema`. */
export function configProblems(schema: Schema, value: unknown): readonly string[] {
  if (value == null || schema.type === 'any') return NO_PROBLEMS
  if (schema.type === 'scalar') return scalarProblems(schema, value)
  if (schema.type === 'object') return objectProblems(schema, value)
  return Array.isArray(value) ? listProblems(schema, value) : mismatch('list', value)
}
