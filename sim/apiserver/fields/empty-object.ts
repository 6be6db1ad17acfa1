import { deepFreeze, type Fields } from '../../../core/objects/json/fields.js'
import type { ObjectSchema } from '../schema/schema.js'
import { zeroOf } from '../schema/struct-layout.js'

const known = new WeakMap<ObjectSchema, Fields>()

/** What a create starts from. A built-in kind's structs exist already, so their creator does not own them. */
export function emptyObject(schema: ObjectSchema): Fields {
  let empty = known.get(schema)
  if (empty === undefined) {
    empty = deepFreeze((zeroOf(schema) ?? {}) as Fields)
    known.set(schema, empty)
  }
  return empty
}
