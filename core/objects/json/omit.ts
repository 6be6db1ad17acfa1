import { type Fields, isFields, setOwn } from './fields.js'

/** The fields without these keys; the same object if it has none of them. What is no map has no fields. */
export function omit(fields: unknown, keys: readonly string[]): Fields {
  if (!isFields(fields)) return {}
  if (!keys.some((key) => Object.hasOwn(fields, key))) return fields
  const rest: Record<string, unknown> = {}
  for (const key of Object.keys(fields)) if (!keys.includes(key)) setOwn(rest, key, fields[key])
  return rest
}

/** Replaces one field, or leaves it out if the value is an empty map or list. */
export function replaceOrOmit(fields: Fields, key: string, value: object): Fields {
  if (Object.keys(value).length === 0) return omit(fields, [key])
  return fields[key] === value ? fields : { ...fields, [key]: value }
}

/** Takes keys out of the labels or annotations, and then drops the map if it is empty. */
export function omitFromMap(
  metadata: Fields,
  map: 'labels' | 'annotations',
  keys: readonly string[],
): Fields {
  const entries = metadata[map]
  return entries === undefined ? metadata : replaceOrOmit(metadata, map, omit(entries, keys))
}
