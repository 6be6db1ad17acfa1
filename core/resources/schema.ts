import {
  type Codec,
  codec,
  decode,
  type Decoded,
  flag,
  integer as count,
  listOf,
  mapOf,
  nonEmptyText,
  oneOf,
  refined,
  satisfying,
  struct,
  text,
} from '../objects/codecs.js'
import { orThrow } from '../objects/errors/or-throw.js'
import { type Fields, valueAt } from '../objects/json/fields.js'
import { isInt64, isNumeric } from '../objects/json/large-integer.js'
import { anySchema, field, type FieldOptions, type Schema, within } from './field.js'

type Shape = Readonly<Record<string, { readonly _A: unknown; readonly jsonSchema: Fields }>>
type Flat<A> = { [K in keyof A]: A[K] } & {}
type Struct<R, O> = Flat<
  { readonly [K in keyof R]: Decoded<R[K]> } & { readonly [K in keyof O]?: Decoded<O[K]> }
>
type Limits<Name extends string> = { readonly [K in Name]?: number }
type ListLimits<A> = Limits<'minItems' | 'maxItems'> & {
  /** The fields that name an item. Server-side apply then merges the list, and no two items may share a name. */
  readonly keys?: readonly (keyof A & string)[]
  /** Makes a list of scalars a set. */
  readonly unique?: boolean
}

/** `metav1.Condition`. */
export type StandardCondition = {
  readonly type: string
  readonly status: 'True' | 'False' | 'Unknown'
  readonly reason: string
  readonly message: string
  readonly lastTransitionTime: string
  readonly observedGeneration?: number
}

const size = count(0)
const withKeywords = <A>(base: Codec<A>, keywords: Fields): Codec<A> =>
  codec(base.name, { ...base.jsonSchema, ...keywords }, base.validate)

/** Look-around and back-references, which JavaScript has and Go lacks. */
const NOT_IN_GO = /^(?:[^\\[]|\\[^]|\[(?:[^\\\]]|\\[^])*\])*?(?:\(\?<?[=!]|\\[1-9](?!\d))/
const pattern = refined(nonEmptyText, (source) =>
  NOT_IN_GO.test(source) ? 'Kubernetes knows neither look-around nor back-references' : undefined,
)

/** Text. Its length counts code points. */
function string(
  options: FieldOptions<
    string,
    Limits<'minLength' | 'maxLength'> & {
      /** A regular expression in Go's syntax. */
      readonly pattern?: string
      /** Such as `date-time`, `duration`, `hostname` or `uri`. */
      readonly format?: string
    }
  > = {},
): Schema<string> {
  const limits = { minLength: size, maxLength: size, pattern, format: nonEmptyText }
  return field('schema.string', options, limits, ({ minLength, maxLength, ...keywords }) =>
    within('schema.string', withKeywords(text, keywords), (value) => [...value].length, {
      unit: 'characters',
      least: ['minLength', minLength],
      most: ['maxLength', maxLength],
    }),
  )
}

function numeric(
  caller: string,
  base: Codec<number>,
  options: FieldOptions<number, Limits<'minimum' | 'maximum'>>,
): Schema<number> {
  return field(caller, options, { minimum: base, maximum: base }, ({ minimum, maximum }) =>
    within(caller, base, Number, { least: ['minimum', minimum], most: ['maximum', maximum] }),
  )
}

/** A whole number of up to 64 bits. */
const integer = (options: FieldOptions<number, Limits<'minimum' | 'maximum'>> = {}): Schema<number> =>
  numeric('schema.integer', satisfying('a whole number', { type: 'integer' }, isInt64), options)

const isFinite = (value: unknown): boolean => isNumeric(value) && Number.isFinite(Number(value))

const number = (options: FieldOptions<number, Limits<'minimum' | 'maximum'>> = {}): Schema<number> =>
  numeric('schema.number', satisfying('a number', { type: 'number' }, isFinite), options)

const boolean = (options: FieldOptions<boolean> = {}): Schema<boolean> =>
  field('schema.boolean', options, {}, () => flag)

const choices = refined(listOf(text), (values) => (values.length > 0 ? undefined : 'the list is empty'))

/** One of these strings. */
function enumeration<const A extends string>(values: readonly A[], options: FieldOptions<A> = {}): Schema<A> {
  orThrow('schema.enum: values', decode(choices, values))
  return field('schema.enum', options, {}, () => oneOf(...new Set(values)))
}

/** Such as a port by its number or name, a count or a percentage, or a quantity. */
function intOrString(options: FieldOptions<number | string> = {}): Schema<number | string> {
  const jsonSchema = { anyOf: [{ type: 'integer' }, { type: 'string' }], 'x-kubernetes-int-or-string': true }
  return field('schema.intOrString', options, {}, () =>
    satisfying('a whole number or a string', jsonSchema, (value) => isInt64(value) || text.is(value)),
  )
}

/** Any JSON, which the server keeps as it is. */
const unknown = (options: FieldOptions<unknown> = {}): Schema<unknown> =>
  field('schema.unknown', options, {}, () =>
    satisfying('any value', { 'x-kubernetes-preserve-unknown-fields': true }, (value) => value !== undefined),
  )

const isScalar = (jsonSchema: unknown): boolean =>
  /^(string|integer|number|boolean)$/.test(String(valueAt(jsonSchema, 'type'))) ||
  valueAt(jsonSchema, 'x-kubernetes-int-or-string') === true

function listIdentity(
  item: Fields,
  keys: readonly string[] | undefined,
  unique: boolean | undefined,
): Fields {
  if (unique && !isScalar(item)) throw new TypeError('schema.list: unique needs items that are scalars')
  if (!keys) return unique ? { 'x-kubernetes-list-type': 'set' } : {}
  for (const key of keys) {
    const named = valueAt(item, 'properties', key)
    const isPresent =
      (item.required as string[] | undefined)?.includes(key) || valueAt(named, 'default') !== undefined
    if (!isScalar(named) || !isPresent)
      throw new TypeError(
        `schema.list: keys: ${key} must be a scalar field of the items that is required or has a default`,
      )
  }
  return { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': [...new Set(keys)] }
}

function list<A>(
  item: Schema<A>,
  options: FieldOptions<readonly A[], ListLimits<A>> = {},
): Schema<readonly A[]> {
  orThrow('schema.list: item', decode(anySchema, item))
  const limits = { minItems: size, maxItems: size, keys: choices, unique: flag }
  return field('schema.list', options, limits, ({ minItems, maxItems, keys, unique }) =>
    within(
      'schema.list',
      withKeywords(listOf(item), listIdentity(item.jsonSchema, keys, unique)),
      ({ length }) => length,
      {
        unit: 'items',
        least: ['minItems', minItems],
        most: ['maxItems', maxItems],
      },
    ),
  )
}

/** Any keys, each with such a value. */
function map<A>(
  value: Schema<A>,
  options: FieldOptions<Readonly<Record<string, A>>, Limits<'minProperties' | 'maxProperties'>> = {},
): Schema<Readonly<Record<string, A>>> {
  orThrow('schema.map: value', decode(anySchema, value))
  const limits = { minProperties: size, maxProperties: size }
  return field('schema.map', options, limits, ({ minProperties, maxProperties }) =>
    within('schema.map', mapOf(value), (entries) => Object.keys(entries).length, {
      unit: 'keys',
      least: ['minProperties', minProperties],
      most: ['maxProperties', maxProperties],
    }),
  )
}

/** The required fields, and then the optional ones. A stored object may have more, which are kept. */
function object<R extends Shape, O extends Shape = Record<never, never>>(
  required: R,
  optional: O = {} as O,
  options: FieldOptions<Struct<R, O>> = {},
): Schema<Struct<R, O>> {
  const shapes = struct({ required: mapOf(anySchema), optional: mapOf(anySchema) }, {})
  const fields = orThrow('schema.object', decode(shapes, { required, optional }))
  const twice = Object.keys(required).find((key) => Object.hasOwn(optional, key))
  if (twice !== undefined) throw new TypeError(`schema.object: ${twice} is both required and optional`)
  const base = struct(fields.required, fields.optional, 'keep') as Codec<unknown> as Codec<Struct<R, O>>
  return field('schema.object', options, {}, () => base)
}

/** `status.conditions`, within the limits of `metav1.Condition`. */
function conditions(
  options: { readonly description?: string; readonly maxItems?: number } = {},
): Schema<readonly StandardCondition[]> {
  const condition = object(
    {
      type: string({ minLength: 1, maxLength: 316 }),
      status: enumeration(['True', 'False', 'Unknown']),
      reason: string({ minLength: 1, maxLength: 1024, pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$' }),
      message: string({ maxLength: 32_768 }),
      lastTransitionTime: string({ format: 'date-time' }),
    },
    { observedGeneration: integer({ minimum: 0 }) },
  )
  return list(condition, { ...options, keys: ['type'] })
}

/** The codecs of a resource's fields. */
export const schema = Object.freeze({
  string,
  integer,
  number,
  boolean,
  enum: enumeration,
  intOrString,
  unknown,
  list,
  map,
  object,
  conditions,
})
