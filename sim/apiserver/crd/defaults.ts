import { isFields, own, setOwn } from '../../../core/objects/json.js'
import { type JsonSchema, itemsOf, schemaOfKey } from './json-schema.js'

const copyOf = (value: unknown): unknown =>
  typeof value === 'object' ? JSON.parse(JSON.stringify(value)) : value

/**
 * Fills in defaults, in place. A null that its schema does not allow counts as absent, except in a
 * list without a default for its items, where it stays for validation to refuse.
 */
export function applyDefaults(schema: JsonSchema, value: unknown): void {
  if (isFields(value)) return defaultFields(schema, value)
  const items = itemsOf(schema)
  if (!items || !Array.isArray(value)) return
  for (let index = 0; index < value.length; index++) {
    if (value[index] === null && !items.nullable) value[index] = copyOf(items.default) ?? null
    applyDefaults(items, value[index])
  }
}

function defaultFields(schema: JsonSchema, object: Record<string, unknown>): void {
  for (const key in schema.properties) {
    const fallback = schema.properties[key]?.default
    if (fallback !== undefined && own(object, key) === undefined) setOwn(object, key, copyOf(fallback))
  }
  for (const key of Object.keys(object)) {
    const field = schemaOfKey(schema, key)
    if (field === undefined) continue
    if (object[key] === null && !field.nullable) {
      if (field.default === undefined) Reflect.deleteProperty(object, key)
      else setOwn(object, key, copyOf(field.default))
    }
    applyDefaults(field, own(object, key))
  }
}
