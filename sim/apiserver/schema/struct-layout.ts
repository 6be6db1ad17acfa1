import { isFields, jsonEqual, setOwn } from '../../../core/objects/json/fields.js'
import type { Field, ObjectSchema, ScalarSchema, Schema } from './schema.js'
import { onceEach } from './once-each.js'

/** One field of a struct, with Go's rules for writing it worked out in advance. */
interface Slot {
  readonly name: string
  readonly index: number
  readonly schema: Schema
  /** A decoded value as it is written, or undefined if it counts as absent. */
  readonly written: (value: unknown) => unknown
  /** Makes what is written in place of an absent value, unless the field is then left out. */
  readonly whenAbsent: (() => unknown) | undefined
}

interface StructLayout {
  readonly slots: readonly Slot[]
  readonly slotByName: ReadonlyMap<string, Slot>
}

export const structLayout: (schema: ObjectSchema) => StructLayout = onceEach((schema) => {
  const slots = [...schema.fields].map(([name, field], index) => slotOf(name, index, field))
  return { slots, slotByName: new Map(slots.map((slot) => [slot.name, slot])) }
})

const scalarZeros: Readonly<Record<ScalarSchema['format'], unknown>> = {
  string: '',
  bytes: '',
  boolean: false,
  int32: 0,
  int64: 0,
  number: 0,
  intOrString: 0,
  quantity: '0',
  time: null,
  microTime: null,
}

/** A fresh copy of Go's zero value, as JSON. */
export function zeroOf(schema: Schema): unknown {
  if (schema.type === 'scalar') return scalarZeros[schema.format]
  if (schema.type !== 'object' || schema.values) return null
  const struct: Record<string, unknown> = {}
  for (const { name, whenAbsent } of structLayout(schema).slots)
    if (whenAbsent) setOwn(struct, name, whenAbsent())
  return struct
}

const kept = (value: unknown): unknown => value
const nil = (): null => null
const unlessFalsy = (value: unknown): unknown => value || undefined
const unlessNoItems = (value: unknown): unknown =>
  Array.isArray(value) && value.length > 0 ? value : undefined
const unlessNoKeys = (value: unknown): unknown =>
  isFields(value) && Object.keys(value).length > 0 ? value : undefined

/** These are structs in Go, and `omitempty` never drops a struct. */
const structFormats: ReadonlySet<string> = new Set(['intOrString', 'quantity', 'time', 'microTime'])

function slotOf(name: string, index: number, { schema, go }: Field): Slot {
  const { pointer, omit } = go ?? { pointer: true, omit: 'empty' }
  const slot = (written: Slot['written'], whenAbsent: Slot['whenAbsent']): Slot => ({
    name,
    index,
    schema,
    written,
    whenAbsent,
  })
  const nilUnlessOmitted = omit === 'never' ? nil : undefined
  if (pointer) return slot(kept, nilUnlessOmitted)
  // Storage does not tell an empty list or map from a nil one.
  if (schema.type === 'list') return slot(unlessNoItems, nilUnlessOmitted)
  if (schema.type === 'object' && schema.values) return slot(unlessNoKeys, nilUnlessOmitted)
  if (omit === 'zero')
    return slot((value) => (jsonEqual(value, zeroOf(schema)) ? undefined : value), undefined)
  if (schema.type === 'scalar' && !structFormats.has(schema.format)) {
    if (omit === 'empty') return slot(unlessFalsy, undefined)
    if (schema.format === 'bytes') return slot(kept, nil)
  }
  return slot(kept, () => zeroOf(schema))
}
