import { isFields } from '../../../../core/objects/json/fields.js'
import { isInt64 } from '../../../../core/objects/json/large-integer.js'
import { BuiltList, BuiltMap, type Value } from './values.js'

/** JSON without a schema, as a variable of type `dyn` holds it. Whole numbers are ints. */
export function fromJson(json: unknown): Value {
  if (Array.isArray(json)) return Object.assign(new BuiltList(json.map(fromJson)), { json })
  if (isFields(json))
    return Object.assign(new BuiltMap(Object.entries(json).map(([key, value]) => [key, fromJson(value)])), {
      json,
    })
  return isInt64(json) ? BigInt(String(json)) : ((json ?? null) as Value)
}
