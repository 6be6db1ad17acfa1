import type { Fields } from '../../../core/objects/json/fields.js'
import type { FieldRow, TypeRow } from '../schema/table.js'
import { structNamed } from '../schema/built-in.js'

const TIME = { type: 'string', format: 'date-time' }
const QUANTITY = { oneOf: [{ type: 'string' }, { type: 'number' }] }
const SCALARS: Readonly<Record<Extract<TypeRow, string>, Fields>> = {
  string: { type: 'string' },
  bytes: { type: 'string', format: 'byte' },
  boolean: { type: 'boolean' },
  int32: { type: 'integer', format: 'int32' },
  int64: { type: 'integer', format: 'int64' },
  number: { type: 'number', format: 'double' },
  intOrString: { format: 'int-or-string', oneOf: [{ type: 'integer' }, { type: 'string' }] },
  quantity: QUANTITY,
  milliQuantity: QUANTITY,
  time: TIME,
  microTime: TIME,
}

export const referenceTo = (name: string): Fields => ({ $ref: `#/components/schemas/${name}` })

const mapType = (atomic: boolean | undefined): Fields =>
  atomic === undefined ? {} : { 'x-kubernetes-map-type': atomic ? 'atomic' : 'granular' }

/** The schemas of one document. A built-in struct is added when something refers to it. */
export class Schemas {
  readonly byName = new Map<string, Fields>()

  struct(name: string): Fields {
    if (!this.byName.has(name)) {
      // Entered before its fields are read, since they may lead back to it.
      this.byName.set(name, {})
      const { fields, atomic } = structNamed(name)
      const properties = Object.fromEntries(fields.map((field) => [field[0], this.field(field)]))
      this.byName.set(name, { type: 'object', properties, ...mapType(atomic) })
    }
    return { allOf: [referenceTo(name)] }
  }

  private field([, type, , rest]: FieldRow): Fields {
    return {
      ...this.type(type),
      default: rest?.default,
      'x-kubernetes-patch-strategy': rest?.patchStrategies?.join(','),
      'x-kubernetes-patch-merge-key': rest?.patchMergeKey,
    }
  }

  private type(row: TypeRow): Fields {
    if (typeof row === 'string') return SCALARS[row]
    if ('ref' in row) return { ...this.struct(row.ref), ...mapType(row.atomic) }
    if ('map' in row)
      return { type: 'object', additionalProperties: this.type(row.map), ...mapType(row.atomic) }
    if ('any' in row) return row.alternatives ? {} : { type: 'object' }
    return {
      type: 'array',
      items: this.type(row.list),
      'x-kubernetes-list-type': row.listType ?? 'atomic',
      'x-kubernetes-list-map-keys': row.keys,
    }
  }
}
