import { type Fields, isFields, setOwn } from '../../../core/objects/json/fields.js'
import { jsonTypeOf } from '../../../core/objects/json/large-integer.js'
import { FREE_FORM, listSchema } from './constructors.js'
import { storedScalar } from './scalars.js'
import type { AnySchema, ListSchema, ObjectSchema, ScalarSchema, Schema } from './schema.js'
import { structLayout, zeroOf } from './struct-layout.js'

export interface DecodedObject {
  /** Shares nothing with the input, so the caller may change it. Meaningless if there are errors. */
  readonly value: unknown
  /** Paths such as `spec.containers[0].foo`, in the order of the input. */
  readonly unknownFields: string[]
  /** Each names a path and the type wanted there, and never the value, which may be secret. */
  readonly errors: string[]
}

interface Walk extends Omit<DecodedObject, 'value'> {
  readonly path: (string | number)[]
}

/** The server, too, reports no more unknown fields than this. */
const maxReports = 100
/** Far deeper than any real object, and well within the call stack. */
const maxDepth = 1000

/** What a value becomes on its way through a Go struct and storage. Defaults are not applied. */
export function decodeTyped(schema: Schema, value: unknown): DecodedObject {
  const walk: Walk = { path: [], unknownFields: [], errors: [] }
  return { value: decode(schema, value, walk), unknownFields: walk.unknownFields, errors: walk.errors }
}

function decode(schema: Schema, value: unknown, walk: Walk): unknown {
  if (value == null) return zeroOf(schema)
  if (schema.type === 'scalar') {
    const stored = storedScalar(schema, value)
    return stored === undefined ? refuse(expectations[schema.format], value, walk) : stored
  }
  if (walk.path.length > maxDepth) return refuse(`at most ${maxDepth} levels of nesting`, value, walk)
  if (schema.type === 'any') return decodeAny(schema, value, walk)
  if (schema.type === 'list') {
    return Array.isArray(value) ? decodeList(schema, value, walk) : refuse('a list', value, walk)
  }
  if (!isFields(value)) return refuse('an object', value, walk)
  return schema.values ? decodeMap(schema, schema.values, value, walk) : decodeStruct(schema, value, walk)
}

function decodeAt(step: string | number, schema: Schema, value: unknown, walk: Walk): unknown {
  // Only a complaint needs the path.
  const scalar = schema.type === 'scalar' && value != null ? storedScalar(schema, value) : undefined
  if (scalar !== undefined) return scalar
  walk.path.push(step)
  const decoded = decode(schema, value, walk)
  walk.path.pop()
  return decoded
}

function decodeStruct(schema: ObjectSchema, value: Fields, walk: Walk): Fields {
  const { slots, slotByName } = structLayout(schema)
  const given = new Array<unknown>(slots.length)
  for (const name in value) {
    const item = value[name]
    if (item === undefined) continue
    const slot = slotByName.get(name)
    if (!slot) {
      if (walk.unknownFields.length < maxReports) walk.unknownFields.push(pathText([...walk.path, name]))
    } else if (item !== null) {
      given[slot.index] = slot.written(decodeAt(name, slot.schema, item, walk))
    }
  }
  const struct: Record<string, unknown> = {}
  for (const slot of slots) {
    const item = given[slot.index]
    if (item !== undefined) struct[slot.name] = item
    else if (slot.whenAbsent) struct[slot.name] = slot.whenAbsent()
  }
  return struct
}

function decodeMap(schema: ObjectSchema, values: Schema, value: Fields, walk: Walk): Fields {
  const map: Record<string, unknown> = {}
  for (const key of sortedKeys(value)) {
    const item = value[key]
    if (item === undefined) continue
    setOwn(map, key.toWellFormed(), decodeAt(key, schema.fields.get(key)?.schema ?? values, item, walk))
  }
  return map
}

function sortedKeys(value: Fields): string[] {
  const keys = Object.keys(value)
  let previous = ''
  for (const key of keys) {
    if (key < previous) return keys.sort()
    previous = key
  }
  return keys
}

function decodeList(schema: ListSchema, value: readonly unknown[], walk: Walk): unknown[] {
  const list = [...value]
  for (let index = 0; index < list.length; index++)
    list[index] = decodeAt(index, schema.items, list[index], walk)
  return list
}

const freeList = listSchema(FREE_FORM)

function decodeAny({ alternatives }: AnySchema, value: unknown, walk: Walk): unknown {
  if (alternatives) return decodeUnion(alternatives, value, walk)
  if (Array.isArray(value)) return decodeList(freeList, value, walk)
  if (!isFields(value)) return value
  const copy: Record<string, unknown> = {}
  for (const key in value)
    if (value[key] !== undefined) setOwn(copy, key, decodeAt(key, FREE_FORM, value[key], walk))
  return copy
}

function decodeUnion(alternatives: readonly Schema[], value: unknown, walk: Walk): unknown {
  const type = Array.isArray(value) ? 'list' : isFields(value) ? 'object' : 'scalar'
  const chosen = alternatives.find((alternative) => alternative.type === type)
  // A union has a decoder of its own, which drops unknown fields without a word.
  const quiet = { path: walk.path, errors: walk.errors, unknownFields: [] }
  if (chosen)
    return type === 'list' && (value as unknown[]).length === 0 ? null : decode(chosen, value, quiet)
  // Only the union with a boolean refuses what it cannot place; the others come out empty.
  return alternatives.some((other) => other.type === 'scalar')
    ? refuse('a boolean or an object', value, walk)
    : null
}

const expectations: Readonly<Record<ScalarSchema['format'], string>> = {
  string: 'a string',
  bytes: 'base64 text',
  boolean: 'a boolean',
  int32: 'an integer of 32 bits',
  int64: 'an integer of 64 bits',
  number: 'a number',
  intOrString: 'a string or an integer of 32 bits',
  quantity: 'a quantity such as 500m or 2Gi',
  time: 'a time such as 2006-01-02T15:04:05Z',
  microTime: 'a time with six fractional digits such as 2006-01-02T15:04:05.000000Z',
}

function refuse(expected: string, value: unknown, walk: Walk): null {
  if (walk.errors.length < maxReports) {
    const found = Array.isArray(value) ? 'list' : jsonTypeOf(value)
    const place = walk.path.length > 0 ? `${pathText(walk.path)}: ` : ''
    walk.errors.push(`${place}cannot read this ${found}: expected ${expected}`)
  }
  return null
}

const pathText = (path: readonly (string | number)[]): string =>
  path
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : index === 0 ? step : `.${step}`))
    .join('')
