import { groupBy } from '../../../core/objects/group-by.js'
import { compareText, type Fields, isFields, own } from '../../../core/objects/json/fields.js'
import { parseJson, stringifyJson } from '../../../core/objects/json/json-text.js'
import { FREE_FORM } from '../schema/constructors.js'
import { onceEach } from '../schema/once-each.js'
import type { ListSchema, ObjectSchema, Schema } from '../schema/schema.js'

const NEEDS_NO_ESCAPE = /^[\w./-]*$/
const ESCAPED_BY_GO = /[<>&\u2028\u2029]/g

/** JSON as the real server writes it: sorted keys, and HTML's special characters escaped. */
export function canonicalJson(value: unknown): string {
  if (typeof value === 'string' && NEEDS_NO_ESCAPE.test(value)) return `"${value}"`
  if (Number.isSafeInteger(value)) return String(value)
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`
  if (isFields(value)) {
    const keys = Object.keys(value).filter((key) => value[key] !== undefined)
    const pairs = keys.sort(compareText).map((key) => `${canonicalJson(key)}:${canonicalJson(value[key])}`)
    return `{${pairs.join(',')}}`
  }
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  return stringifyJson(value ?? null).replace(ESCAPED_BY_GO, escape)
}

const MAX_KNOWN_STEPS = 4096
const MAX_KNOWN_NAME_LENGTH = 317
const knownSteps = new Map<string, string>()

/** The step to a field or a key. Remembered, since a new string is hashed and interned on its first use as a key. */
export function fieldStep(name: string): string {
  let step = knownSteps.get(name)
  if (step === undefined) {
    step = `f:${name}`
    if (knownSteps.size >= MAX_KNOWN_STEPS) knownSteps.clear()
    if (name.length <= MAX_KNOWN_NAME_LENGTH) knownSteps.set(name, step)
  }
  return step
}

export const isBuiltIn = (root: ObjectSchema): boolean => root.fields.get('kind')?.go !== undefined

/** Whether a map under this schema is owned key by key. */
export const isGranularMap = (schema: Schema): boolean =>
  (schema.type === 'object' || schema.type === 'any') && !schema.atomic

export const isGranularList = (schema: Schema): schema is ListSchema =>
  schema.type === 'list' && schema.listType !== 'atomic'

/** A struct's field is owned through its contents, where a map's key is owned in its own right. */
export const namedField = (schema: Schema, key: string): Schema | undefined =>
  schema.type === 'object' ? schema.fields.get(key)?.schema : undefined

export const schemaOfKey = (schema: Schema, key: string): Schema =>
  (schema.type === 'object' ? (schema.fields.get(key)?.schema ?? schema.values) : undefined) ?? FREE_FORM

/** The step of an item of a keyed list that has none of its keys. */
export const NO_KEYS = 'k:{}'

/** A list's keys in the order of a step, each with the text that comes before its value. */
const keyPartsOf = onceEach(({ keys, items }: ListSchema) =>
  keys.toSorted().map((key) => ({
    key,
    opening: `${canonicalJson(key)}:`,
    fallback: items.type === 'object' ? items.fields.get(key)?.default : undefined,
  })),
)

/** What identifies an item of a set or a keyed list in `fieldsV1`. */
export function itemStep(schema: ListSchema, item: unknown): string {
  if (schema.listType === 'set') return `v:${canonicalJson(item)}`
  let pairs = ''
  for (const { key, opening, fallback } of keyPartsOf(schema)) {
    const given = isFields(item) ? own(item, key) : undefined
    const value = given === undefined ? fallback : given
    if (value !== undefined) pairs += `${pairs && ','}${opening}${canonicalJson(value)}`
  }
  return `k:{${pairs}}`
}

/** Stored lists may hold several items with one key. */
export const itemsByStep = (schema: ListSchema, list: unknown): Map<string, unknown[]> =>
  groupBy<string, unknown>(Array.isArray(list) ? list : [], (item) => itemStep(schema, item))

/** `.name`, `[port=80,protocol="TCP"]` or `[="value"]`, as the real server's messages write a step. */
export function describeStep(step: string): string {
  const text = step.slice(2)
  if (step.startsWith('f:')) return `.${text}`
  if (step.startsWith('i:')) return `[${text}]`
  const value: unknown = parseJson(text)
  if (step.startsWith('v:')) return `[=${stringifyJson(value)}]`
  const pairs = Object.entries(value as Fields).map(([key, part]) => `${key}=${stringifyJson(part)}`)
  return `[${pairs.join(',')}]`
}

export function isEmptyMap(value: unknown): boolean {
  if (!isFields(value)) return false
  for (const key in value) if (value[key] !== undefined) return false
  return true
}
