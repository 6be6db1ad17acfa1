import { isContainer, isFields, own, valueAt } from '../../../core/objects/json/fields.js'
import {
  isResourceField,
  itemsOf,
  type JsonSchema,
  valuesOf,
} from '../../apiserver/crd/values/json-schema.js'
import { fitsPattern } from '../../scenario/format/exemptions.js'

/** A field of a kind, or any item of a list, or any entry of a map. */
export interface Place {
  readonly schema: JsonSchema
  readonly parent?: Place
  /** From the root. `undefined` stands for any item or entry. */
  readonly keys: readonly (string | undefined)[]
  readonly isOptional: boolean
}

/** Enough for a few pod templates. */
const MAX_PLACES = 10_000
const TEXT: JsonSchema = { type: 'string' }
const OPEN: JsonSchema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }
const HOLDS_WORK = /^(paused?|suspend(ed)?|dryRun|frozen|unmanaged|managementState)$|Paused$/
/** No node may suit a pod with these, and then its rollout stays where it was. */
const HOLDS_PODS = /^(nodeName|schedulerName|schedulingGates|requiredDuringScheduling\w+)$/

export const rootOf = (schema: JsonSchema): Place => ({ schema, keys: [], isOptional: false })

/** While such a switch is on, a controller rightly leaves what it has made as it is. */
export const holdsWork = ({ keys }: Place): boolean =>
  [HOLDS_WORK, HOLDS_PODS].some((names) => names.test(keys.at(-1) ?? ''))

export function fieldOf(parent: Place, key: string): Place {
  const schema = own(parent.schema.properties, key) ?? entrySchemaOf(parent.schema) ?? TEXT
  // Many a CRD forgets to require it, and no user leaves it out.
  const isSpec = !parent.parent && key === 'spec'
  const isOptional = !isSpec && !parent.schema.required?.includes(key)
  return { schema, parent, keys: [...parent.keys, key], isOptional }
}

function entrySchemaOf(schema: JsonSchema): JsonSchema | undefined {
  if (schema['x-kubernetes-embedded-resource'] || schema.type === 'array') return undefined
  const isOpen = schema['x-kubernetes-preserve-unknown-fields'] || schema.additionalProperties === true
  return valuesOf(schema) ?? (isOpen && (schema.type ?? 'object') === 'object' ? TEXT : undefined)
}

/** Of a list or a map. */
export function memberOf(parent: Place): Place | undefined {
  const schema = itemsOf(parent.schema) ?? entrySchemaOf(parent.schema)
  return schema && { schema, parent, keys: [...parent.keys, undefined], isOptional: false }
}

export function fieldsOf(place: Place): Place[] {
  const { schema, parent } = place
  const isResource = !parent || schema['x-kubernetes-embedded-resource']
  return Object.keys(schema.properties ?? {})
    .filter((key) => !(isResource && (isResourceField(key) || key === 'status')))
    .map((key) => fieldOf(place, key))
}

/** What a value shows of its schema. Nothing says which of its parts it could do without. */
function inferred(value: unknown): JsonSchema {
  if (Array.isArray(value)) return { type: 'array', items: inferred(value[0] ?? ''), minItems: 1 }
  if (typeof value === 'number') return { type: Number.isInteger(value) ? 'integer' : 'number' }
  if (!isFields(value)) return typeof value === 'boolean' ? { type: 'boolean' } : TEXT
  const keys = Object.keys(value)
  const properties = Object.fromEntries(keys.map((key) => [key, inferred(value[key])]))
  return {
    type: 'object',
    properties,
    required: keys,
    'x-kubernetes-embedded-resource': 'apiVersion' in value,
  }
}

/** The schema, with the fields that the object has where unknown ones are preserved. */
export function withPreserved(schema: JsonSchema, value: unknown, isRoot = false): JsonSchema {
  const items = itemsOf(schema)
  if (items && Array.isArray(value)) return { ...schema, items: withPreserved(items, value[0]) }
  const isOpen = schema['x-kubernetes-preserve-unknown-fields']
  if (!isFields(value))
    return isOpen && !schema.type && !schema['x-kubernetes-int-or-string'] && value != null
      ? { ...schema, ...inferred(value) }
      : schema
  const unknown = isOpen ? Object.keys(value).filter((key) => !own(schema.properties, key)) : []
  const properties = Object.fromEntries([
    ...Object.entries(schema.properties ?? {}).map(([key, each]) => [
      key,
      withPreserved(each, own(value, key)),
    ]),
    ...unknown.map((key) => [
      key,
      key === 'spec' && isRoot ? withPreserved(OPEN, value[key]) : inferred(value[key]),
    ]),
  ]) as Record<string, JsonSchema>
  const required = [...(schema.required ?? []), ...unknown.filter((key) => isFields(value[key]))]
  return Object.keys(properties).length > 0 ? { ...schema, properties, required } : schema
}

/** All below the root, the shallowest first. */
export function placesIn(root: Place): Place[] {
  const places = fieldsOf(root)
  for (const place of places) {
    if (places.length >= MAX_PLACES) break
    if (holdsWork(place)) continue
    const [fields, member] = [fieldsOf(place), memberOf(place)]
    places.push(...(fields.length === 0 && member ? [member] : fields))
  }
  return places
}

/** Whether the patterns, one for each key, lead to the place or to something that holds it. */
export const isWithin = ({ keys }: Place, patterns: readonly string[]): boolean =>
  patterns.length <= keys.length &&
  patterns.every((pattern, index) => {
    const key = keys[index]
    return key === undefined ? pattern === '*' : fitsPattern(pattern, key)
  })

/** What the value holds wherever the patterns lead. */
export function valuesUnder(value: unknown, [pattern, ...rest]: readonly string[]): unknown[] {
  if (pattern === undefined) return [value]
  if (!isContainer(value)) return []
  return Object.keys(value)
    .filter((key) => fitsPattern(pattern, key))
    .flatMap((key) => valuesUnder(partOf(value, key), rest))
}

/** A field or an item. */
export const partOf = (value: unknown, key: string): unknown =>
  Array.isArray(value) ? value[Number(key)] : valueAt(value, key)
