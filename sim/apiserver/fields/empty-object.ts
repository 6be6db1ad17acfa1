import type { Fields } from '../../../core/objects/json.js'
import type { Field, ObjectSchema } from '../schema/schema.js'

const known = new WeakMap<ObjectSchema, Fields>()

function zeroOf({ schema, go }: Field): unknown {
  if (go === undefined || go.omit === 'zero') return undefined
  const unlessOmitted = (zero: unknown): unknown => (go.omit === 'never' ? zero : undefined)
  if (go.pointer || schema.type === 'list') return unlessOmitted(null)
  if (schema.type === 'object') return schema.values ? unlessOmitted(null) : emptyObject(schema)
  if (schema.type === 'any') return null
  switch (schema.format) {
    case 'string':
      return unlessOmitted('')
    case 'bytes':
      return unlessOmitted(null)
    case 'boolean':
      return unlessOmitted(false)
    case 'time':
    case 'microTime':
      return null
    case 'quantity':
      return '0'
    case 'intOrString':
      return 0
    default:
      return unlessOmitted(0)
  }
}

/** What a create starts from. A built-in kind's structs exist already, so their creator does not own them. */
export function emptyObject(schema: ObjectSchema): Fields {
  let empty = known.get(schema)
  if (empty === undefined) {
    const zeros = [...schema.fields].map(([name, field]) => [name, zeroOf(field)] as const)
    empty = Object.freeze(Object.fromEntries(zeros.filter(([, zero]) => zero !== undefined)))
    known.set(schema, empty)
  }
  return empty
}
