import { own } from '../../../../core/objects/json/fields.js'
import { utf8Length } from '../../../../core/objects/text/utf8.js'
import { DURATION, TIMESTAMP, type Type, typeNamed } from '../../cel/model/types.js'
import { onceEach } from '../../schema/once-each.js'
import { type JsonSchema, itemsOf, valuesOf } from '../values/json-schema.js'
import { escapedName } from './names.js'

/** What has no limit of its own is bounded by the size of a request. */
export const MAX_REQUEST_BYTES = 3 * 2 ** 20
const MAX_CONTENT_BYTES = MAX_REQUEST_BYTES - 2

export interface Declared {
  readonly type: Type
  /** The size of the shortest JSON that fits the schema. */
  readonly minBytes: number
}

const TEXT: JsonSchema = { type: 'string' }

/** Rules can always read these fields of a resource, and nothing else of its metadata. */
export const withResourceFields: (schema: JsonSchema) => JsonSchema = onceEach((schema) => {
  const { apiVersion, kind, metadata } = schema.properties ?? {}
  const { name, generateName } = metadata?.properties ?? {}
  if ([apiVersion, kind, name, generateName].every((field) => field?.type === 'string')) return schema
  const fields = {
    apiVersion: TEXT,
    kind: TEXT,
    metadata: { type: 'object', properties: { name: TEXT, generateName: TEXT } },
  }
  return { ...schema, properties: { ...schema.properties, ...fields } }
})

export const visibleSchema = (schema: JsonSchema): JsonSchema =>
  schema['x-kubernetes-embedded-resource'] ? withResourceFields(schema) : schema

const declared = (name: string, maxSize: number, minBytes: number, ...parameters: Type[]): Declared => ({
  type: { ...typeNamed(name, ...parameters), maxSize: Math.max(0, Number(maxSize)) },
  minBytes,
})

function declaredText({ format, maxLength, enum: options = [] }: JsonSchema): Declared {
  if (format === 'byte') return declared('bytes', maxLength ?? MAX_CONTENT_BYTES, 2)
  if (format === 'duration') return declared(DURATION, 32, 3)
  if (format === 'date') return declared(TIMESTAMP, 12, 12)
  if (format === 'date-time') return declared(TIMESTAMP, 32, 21)
  if (maxLength !== undefined) return declared('string', 4 * maxLength, 2)
  const longest = options.reduce<number>(
    (most, option) => Math.max(most, typeof option === 'string' ? utf8Length(option) : 0),
    0,
  )
  return declared('string', options.length > 0 ? longest : MAX_CONTENT_BYTES, 2)
}

function declaredObject({ properties = {}, required = [] }: JsonSchema): Declared {
  const fields = new Map<string, Type>()
  let minBytes = 2
  for (const [key, property] of Object.entries(properties)) {
    const [name, field] = [escapedName(key), declaredOf(property)]
    if (field && name) fields.set(name, field.type)
    if (field && required.includes(key) && own(properties, key)?.default === undefined)
      minBytes += utf8Length(key) + field.minBytes + 4
  }
  return { type: { ...typeNamed('object'), fields, maxSize: 0 }, minBytes }
}

function declare(schema: JsonSchema): Declared | undefined {
  const { type, maxLength, maxItems, maxProperties } = schema
  if (schema['x-kubernetes-int-or-string'])
    return declared('dyn', maxLength === undefined ? MAX_CONTENT_BYTES : 4 * maxLength, 1)
  if (type === 'string') return declaredText(schema)
  if (type === 'boolean') return declared('bool', 0, 4)
  if (type === 'integer' || type === 'number') return declared(type === 'integer' ? 'int' : 'double', 0, 1)
  const inner = type === 'array' ? itemsOf(schema) : valuesOf(schema)
  if (!inner) return type === 'object' ? declaredObject(schema) : undefined
  const part = declaredOf(inner)
  if (!part) return undefined
  const room = (overhead: number): number => Math.floor(MAX_CONTENT_BYTES / (part.minBytes + overhead))
  if (type === 'array') return declared('list', maxItems ?? room(1), 2, part.type)
  return declared('map', maxProperties ?? room(6), 2, declared('string', 0, 2).type, part.type)
}

const remembered = onceEach((schema: JsonSchema) => [declare(visibleSchema(schema))] as const)

/** How rules see the values of a schema. They cannot see those without a type. */
export const declaredOf = (schema: JsonSchema): Declared | undefined => remembered(schema)[0]
