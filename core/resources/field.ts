import * as E from 'fp-ts/lib/Either.js'
import * as t from 'io-ts'
import {
  anything,
  type Codec,
  codec,
  decode,
  flag,
  listOf,
  nonEmptyText,
  oneOf,
  struct,
  text,
} from '../objects/codecs.js'
import { orThrow } from '../objects/errors/or-throw.js'
import { type Fields, isFields, own } from '../objects/json/fields.js'
import { wireCopy } from '../objects/json/wire-value.js'

/** An io-ts codec that also knows its part of a CRD. */
export type Schema<A> = Codec<A>

/** A rule in the Common Expression Language, which the server enforces. */
export interface CelRule {
  /** Such as `self.min <= self.max`, or `self == oldSelf` for a field that cannot change. */
  readonly rule: string
  readonly message?: string
  readonly messageExpression?: string
  readonly reason?: 'FieldValueInvalid' | 'FieldValueForbidden' | 'FieldValueRequired' | 'FieldValueDuplicate'
  readonly fieldPath?: string
  readonly optionalOldSelf?: boolean
}

/** What every field can be given. */
export type FieldOptions<A, More = unknown> = More & {
  readonly description?: string
  /** What the server stores where the field is left out. */
  readonly default?: NoInfer<A>
  readonly rules?: readonly CelRule[]
}

export const celRules: Codec<readonly CelRule[]> = listOf(
  struct(
    { rule: nonEmptyText },
    {
      message: nonEmptyText,
      messageExpression: nonEmptyText,
      reason: oneOf('FieldValueInvalid', 'FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate'),
      fieldPath: nonEmptyText,
      optionalOldSelf: flag,
    },
  ),
)

const made = (value: unknown): boolean => isFields(value) && isFields(value.jsonSchema)

export const anySchema: Codec<Schema<unknown>> = codec('a schema', {}, (input, context) =>
  made(input)
    ? t.success(input as Schema<unknown>)
    : t.failure(
        input,
        context,
        'expected a codec from `schema`, such as schema.string(): no other tells its CRD',
      ),
)

/** The path of a field that the schema would have the server drop. */
function droppedField(value: unknown, jsonSchema: Fields): readonly string[] | undefined {
  const properties = jsonSchema.properties as Readonly<Record<string, Fields>> | undefined
  const each = (jsonSchema.items ?? jsonSchema.additionalProperties) as Fields | undefined
  if (!properties && !each) return undefined
  for (const [key, field] of Object.entries(value as object)) {
    const below = each ?? own(properties, key)
    const rest = below ? droppedField(field, below) : []
    if (rest) return [key, ...rest]
  }
  return undefined
}

function checkedDefault(caller: string, base: Codec<unknown>, given: unknown): unknown {
  const value = wireCopy(given, `${caller}: default`)
  orThrow(caller, decode(struct({ default: base }, {}), { default: value }))
  const dropped = droppedField(value, base.jsonSchema)
  if (dropped) throw new TypeError(`${caller}: default.${dropped.join('.')} is not a field of the schema`)
  return value
}

/**
 * Checks a field's options, and gives its schema. `build` turns the options that are particular to it
 * into a codec.
 */
export function field<A, Options extends FieldOptions<A>>(
  caller: string,
  options: Options,
  particular: Record<Exclude<keyof Options, keyof FieldOptions<A>>, Pick<Codec<unknown>, 'jsonSchema'>>,
  build: (more: Options) => Codec<A>,
): Schema<A> {
  const known = { description: text, default: anything, rules: celRules, ...(particular as object) }
  const {
    description,
    default: preset,
    rules,
    ...more
  } = orThrow(`${caller}: options`, decode(struct({}, known), options))
  const base = build(more as Options)
  const jsonSchema = {
    ...(description !== undefined && { description }),
    ...base.jsonSchema,
    ...(preset !== undefined && { default: checkedDefault(caller, base as Codec<unknown>, preset) }),
    ...(rules?.length && { 'x-kubernetes-validations': rules }),
  }
  return codec(base.name, jsonSchema, base.validate)
}

interface Range {
  /** What is measured, as in "must have at least 3 items". */
  readonly unit?: string
  readonly least: readonly [keyword: string, limit: number | undefined]
  readonly most: readonly [keyword: string, limit: number | undefined]
}

/** Limits a value, or its size. */
export function within<A>(
  caller: string,
  base: Codec<A>,
  measure: (value: A) => number,
  range: Range,
): Codec<A> {
  const [[leastKeyword, least], [mostKeyword, most]] = [range.least, range.most]
  if (least !== undefined && most !== undefined && least > most)
    throw new RangeError(`${caller}: ${leastKeyword} is above ${mostKeyword}, so that no value fits`)
  const limits = Object.fromEntries([range.least, range.most].filter(([, limit]) => limit !== undefined))
  return codec(base.name, { ...base.jsonSchema, ...limits }, (input, context) => {
    const result = base.validate(input, context)
    if (E.isLeft(result) || (least ?? most) === undefined) return result
    const size = measure(result.right)
    const bound =
      size < (least ?? size) ? `at least ${least}` : size > (most ?? size) ? `at most ${most}` : ''
    const expected = range.unit ? `${bound} ${range.unit}` : bound
    return bound ? t.failure(input, context, `expected ${expected}, found ${size}`) : result
  })
}
