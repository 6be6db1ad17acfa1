import { type Fields, isFields, own, setOwn } from '../../../core/objects/json/fields.js'
import { omit } from '../../../core/objects/json/omit.js'

// V8 gives a spread's copy a hidden class of its own once it is extended or frozen, and every later reader
// of that copy is slow. Copies that grow from an empty object share their classes.

/** A shallow copy that is cheap to extend, freeze and read. */
export const copyOf = <Value extends object>(value: Value): { -readonly [Key in keyof Value]: Value[Key] } =>
  Object.hasOwn(value, '__proto__') ? { ...value } : Object.assign({}, value)

/** A shallow copy with other metadata. */
export function withMetadata<Value extends Fields>(object: Value, metadata: Value['metadata']): Value {
  const copy: Record<string, unknown> = copyOf(object)
  copy.metadata = metadata
  return copy as Value
}

/** A shallow copy without these keys of its metadata. */
export const withoutMetadata = <Value extends Fields>(object: Value, keys: readonly string[]): Value =>
  withMetadata<Fields>(object, omit(object.metadata, keys)) as Value

/** A copy with a value under a path, or without one if it is undefined. */
export function withValueAt(root: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value
  const fields: Fields = isFields(root) ? root : {}
  const child = withValueAt(own(fields, key), rest, value)
  if (child === own(fields, key)) return root
  if (child === undefined) return omit(fields, [key])
  const copy: Record<string, unknown> = copyOf(fields)
  setOwn(copy, key, child)
  return copy
}
