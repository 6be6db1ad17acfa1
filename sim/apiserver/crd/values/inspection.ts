import { isFields, own } from '../../../../core/objects/json/fields.js'
import type { FieldError } from '../../contract/field-error.js'
import { type JsonSchema, childPath, itemsOf, someSchema, valuesOf } from './json-schema.js'

export type Inspection = (schema: JsonSchema, value: unknown, path: string) => readonly FieldError[]

/** Runs an inspection on each part of a value that has a schema, and skips schemas with nothing to inspect. */
export function everywhere(
  root: JsonSchema,
  applies: (schema: JsonSchema) => boolean,
  inspect: Inspection,
): (value: unknown, path?: string) => readonly FieldError[] {
  const visit: Inspection = (schema, value, path) => {
    const items = itemsOf(schema)
    const here = applies(schema) ? inspect(schema, value, path) : []
    if (items && Array.isArray(value))
      return here.concat(value.flatMap((item, i) => visit(items, item, `${path}[${i}]`)))
    if (!isFields(value)) return here
    const below = Object.keys(value).flatMap((key) => {
      const [property, values] = [own(schema.properties, key), valuesOf(schema)]
      if (typeof value[key] !== 'object') return []
      if (property) return visit(property, value[key], childPath(path, key))
      return values ? visit(values, value[key], `${path}[${key}]`) : []
    })
    return here.concat(below)
  }
  return someSchema(root, applies) ? (value, path = '') => visit(root, value, path) : () => []
}
