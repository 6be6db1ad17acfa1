import { isFields, own, setOwn } from '../../../../core/objects/json/fields.js'
import { copyJson } from '../../../../core/objects/json/json-text.js'
import { type JsonSchema, itemsOf, schemaOfKey, schemaTest } from './json-schema.js'

const copyOf = (value: unknown): unknown => (typeof value === 'object' ? copyJson(value) : value)

/**
 * Fills in defaults, in place. A null that its schema does not allow counts as absent, except in a
 * list without a default for its items, where it stays for validation to refuse. An apply `keepsNulls`
 * that have no default in maps too.
 */
export function applyDefaults(schema: JsonSchema, value: unknown, keepsNulls = false): void {
  if (isFields(value)) return defaultFields(schema, value, keepsNulls)
  const items = itemsOf(schema)
  if (!items || !Array.isArray(value)) return
  for (let index = 0; index < value.length; index++) {
    if (value[index] === null && !items.nullable) value[index] = copyOf(items.default) ?? null
    applyDefaults(items, value[index], keepsNulls)
  }
}

function defaultFields(schema: JsonSchema, object: Record<string, unknown>, keepsNulls: boolean): void {
  for (const key in schema.properties) {
    const fallback = schema.properties[key]?.default
    if (fallback !== undefined && own(object, key) === undefined) setOwn(object, key, copyOf(fallback))
  }
  for (const key of Object.keys(object)) {
    const field = schemaOfKey(schema, key)
    if (field === undefined) continue
    if (object[key] === null && !field.nullable) {
      if (field.default !== undefined) setOwn(object, key, copyOf(field.default))
      else if (!keepsNulls) Reflect.deleteProperty(object, key)
    }
    applyDefaults(field, own(object, key), keepsNulls)
  }
}

const hasDefaults = schemaTest((node) => node.default !== undefined)

/** Whether `applyDefaults` would add anything. */
export function lacksDefaults(schema: JsonSchema | undefined, value: unknown): boolean {
  if (!schema || !hasDefaults(schema)) return false
  if (value === undefined || (value === null && !schema.nullable)) return schema.default !== undefined
  if (Array.isArray(value)) return value.some((item) => lacksDefaults(itemsOf(schema), item))
  if (!isFields(value)) return false
  return Object.keys(schema.properties ?? value).some((key) =>
    lacksDefaults(schemaOfKey(schema, key), own(value, key)),
  )
}
