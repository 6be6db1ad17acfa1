import * as E from 'fp-ts/lib/Either.js'
import * as t from 'io-ts'
import { describeUnknown } from './text/nearest.js'
import { type Fields, isFields, own, setOwn } from './json/fields.js'
import { stringifyJson } from './json/json-text.js'

/** An io-ts codec that also carries its JSON Schema, so that type, check and schema have one source. */
export type Codec<A> = t.Type<A, A, unknown> & { readonly jsonSchema: Fields }
export type Decoded<C> = C extends { readonly _A: infer A } ? A : never

/** A place in a file; lines and columns count from 1. */
export interface Position {
  readonly file: string
  readonly line: number
  readonly column: number
}

export interface Problem {
  readonly position?: Position
  readonly path: readonly (string | number)[]
  readonly message: string
}

export interface DecodeError {
  readonly _tag: 'DecodeError'
  readonly problems: readonly Problem[]
}

type Shape = Readonly<Record<string, t.Mixed & { readonly jsonSchema: Fields }>>
type Struct<R extends Shape, O extends Shape> = { readonly [K in keyof R]: Decoded<R[K]> } & {
  readonly [K in keyof O]?: Decoded<O[K]>
}

/** In place of a context: most values are sound, and only a problem needs its path. */
const NO_PATH: t.Context = []

/** `name` completes the sentence "expected ...". */
export function codec<A>(name: string, jsonSchema: Fields, validate: t.Validate<unknown, A>): Codec<A> {
  const is = (input: unknown): input is A => E.isRight(validate(input, NO_PATH))
  return Object.assign(new t.Type<A, A, unknown>(name, is, validate, t.identity), { jsonSchema })
}

export const satisfying = <A>(
  name: string,
  jsonSchema: Fields,
  holds: (input: unknown) => boolean,
): Codec<A> =>
  codec(name, jsonSchema, (input, context) =>
    holds(input) ? t.success(input as A) : t.failure(input, context),
  )

export const text: Codec<string> = satisfying('a string', { type: 'string' }, (x) => typeof x === 'string')

export const nonEmptyText: Codec<string> = satisfying(
  'a string that is not empty',
  { type: 'string', minLength: 1 },
  (x) => typeof x === 'string' && x !== '',
)

export const flag: Codec<boolean> = satisfying(
  'true or false',
  { type: 'boolean' },
  (x) => typeof x === 'boolean',
)

export const anything: Codec<unknown> = satisfying('any value', {}, () => true)

export const integer = (minimum: number, maximum: number = Number.MAX_SAFE_INTEGER): Codec<number> =>
  satisfying(
    `a whole number ${maximum === Number.MAX_SAFE_INTEGER ? `of at least ${minimum}` : `from ${minimum} to ${maximum}`}`,
    { type: 'integer', minimum, maximum },
    (x) => typeof x === 'number' && Number.isInteger(x) && x >= minimum && x <= maximum,
  )

export const oneOf = <const A extends string>(...values: readonly A[]): Codec<A> =>
  satisfying(`one of ${values.join(', ')}`, { type: 'string', enum: values }, (x) => values.includes(x as A))

/** Adds a rule that returns what is wrong with a well-formed value, or undefined. */
export const refined = <A>(base: Codec<A>, objection: (value: A) => string | undefined): Codec<A> =>
  codec(base.name, base.jsonSchema, (input, context) => {
    const result = base.validate(input, context)
    const message = E.isRight(result) ? objection(result.right) : undefined
    return message === undefined ? result : t.failure(input, context, message)
  })

export const described = <A>(description: string, base: Codec<A>): Codec<A> =>
  codec(base.name, { ...base.jsonSchema, description }, base.validate)

export function listOf<A>(item: Codec<A>): Codec<readonly A[]> {
  const { validate } = t.readonlyArray(item)
  return codec<readonly A[]>('a list', { type: 'array', items: item.jsonSchema }, (input, context) => {
    if (context !== NO_PATH || !Array.isArray(input)) return validate(input, context)
    const items: A[] = []
    for (const each of input) {
      const decoded = item.validate(each, NO_PATH)
      if (E.isLeft(decoded)) return decoded
      items.push(decoded.right)
    }
    return t.success(items.every((each, index) => each === input[index]) ? input : items)
  })
}

function validateKeys<A>(
  input: Fields,
  context: t.Context,
  keys: readonly string[],
  codecFor: (key: string) => t.Mixed | undefined,
): t.Validation<A> {
  const errors: t.Errors = []
  const result: Record<string, unknown> = {}
  for (const key of keys) {
    const field = codecFor(key)
    const value = own(input, key)
    const decoded = field
      ? field.validate(value, context === NO_PATH ? context : t.appendContext(context, key, field, value))
      : t.success(value)
    if (E.isLeft(decoded)) for (const error of decoded.left) errors.push(error)
    else if (decoded.right !== undefined) setOwn(result, key, decoded.right)
  }
  return errors.length > 0 ? t.failures(errors) : t.success(result as A)
}

/** Unlike `t.record`, it keeps a key named `__proto__`. */
export const mapOf = <A>(value: Codec<A>): Codec<Readonly<Record<string, A>>> =>
  codec('a map', { type: 'object', additionalProperties: value.jsonSchema }, (input, context) =>
    isFields(input)
      ? validateKeys(input, context, Object.keys(input), () => value)
      : t.failure(input, context),
  )

/** A map with fixed keys. Others are refused, which `t.exact` does not do, or else kept as they are. */
export function struct<R extends Shape, O extends Shape>(
  required: R,
  optional: O,
  otherKeys: 'refuse' | 'keep' = 'refuse',
): Codec<Struct<R, O>> {
  const shape: Shape = { ...required, ...optional }
  const requiredKeys = Object.keys(required)
  const jsonSchema = {
    type: 'object',
    properties: Object.fromEntries(Object.entries(shape).map(([key, field]) => [key, field.jsonSchema])),
    ...(requiredKeys.length > 0 && { required: requiredKeys }),
    ...(otherKeys === 'refuse' && { additionalProperties: false }),
  }
  const refusal = (key: string): t.Mixed =>
    codec('nothing', {}, (input, context) =>
      t.failure(input, context, describeUnknown('key', key, Object.keys(shape))),
    )
  const fields = new Map(Object.entries(shape))
  const codecFor = (key: string): t.Mixed | undefined =>
    fields.get(key) ?? (otherKeys === 'refuse' ? refusal(key) : undefined)
  return codec('a map', jsonSchema, (input, context) => {
    if (!isFields(input)) return t.failure(input, context)
    const keys = Object.keys(input).filter((key) => input[key] !== undefined)
    for (const key of requiredKeys) if (!keys.includes(key)) keys.push(key)
    return validateKeys(input, context, keys, codecFor)
  })
}

/** Only the shape of a wrong value is shown unless it is a short scalar: it may be large. */
function describeValue(value: unknown): string {
  if (Array.isArray(value)) return 'a list'
  if (isFields(value)) return 'a map'
  if (typeof value !== 'string') return typeof value === 'function' ? 'a function' : String(value)
  return value.length > 60 ? 'a long string' : stringifyJson(value)
}

function problemOf({ context, message, value }: t.ValidationError): Problem {
  const path = context.slice(1).map(({ key }, i) => (Array.isArray(context[i]?.actual) ? Number(key) : key))
  const expected = `expected ${context.at(-1)?.type.name ?? 'another value'}`
  const mismatch =
    value === undefined ? `is missing; ${expected}` : `${expected}, found ${describeValue(value)}`
  return { path, message: message ?? mismatch }
}

export const decodeError = (problems: readonly Problem[]): DecodeError => ({ _tag: 'DecodeError', problems })

/** Checks a value from outside, and reports all of its problems together. */
export function decode<A>(type: Codec<A>, input: unknown): E.Either<DecodeError, A> {
  const first = type.validate(input, NO_PATH)
  const result = E.isLeft(first) ? type.decode(input) : first
  return E.isLeft(result) ? E.left(decodeError(result.left.map(problemOf))) : result
}

export const matching = (name: string, pattern: RegExp): Codec<string> =>
  satisfying(
    name,
    { type: 'string', pattern: pattern.source },
    (x) => typeof x === 'string' && pattern.test(x),
  )
