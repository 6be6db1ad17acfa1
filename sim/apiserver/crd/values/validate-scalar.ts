import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { isInt64, isNumeric } from '../../../../core/objects/json/large-integer.js'
import {
  type FieldError,
  invalid,
  notSupported,
  quote,
  tooLong,
  typeInvalid,
} from '../../contract/field-error.js'
import { formatCheck } from '../../validation/formats.js'
import type { JsonSchema } from './json-schema.js'
import { compilePattern } from '../../validation/pattern.js'

/** A value that breaks a rule. The server names the path twice. */
export const breaks = (path: string, value: unknown, rule: string): FieldError =>
  invalid(path, value, `${path} in body ${rule}`)

const notOfType = (path: string, type: string, found: string): FieldError =>
  typeInvalid(path, found, `${path} in body must be of type ${type}: ${quote(found)}`)

function typeOf(value: unknown): string {
  if (isNumeric(value)) return isInt64(value) ? 'integer' : 'number'
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value
}

export function checkType(schema: JsonSchema, value: unknown, path: string): FieldError | undefined {
  const found = typeOf(value)
  if (found === 'null' && schema.nullable) return undefined
  if (schema['x-kubernetes-int-or-string']) {
    return found === 'integer' || found === 'string' ? undefined : notOfType(path, 'integer,string', found)
  }
  const { type } = schema
  if (!type || type === found || (type === 'number' && found === 'integer')) return undefined
  const { format = '' } = schema
  const hasFormat = type === 'string' && (format === 'password' || formatCheck(format) !== undefined)
  if (!hasFormat || found === 'null') return notOfType(path, type, found)
  // The real server, too, lets a list through in the place of a string with a format.
  if (found === 'array') return undefined
  return notOfType(path, format, found === 'integer' ? 'int64' : found === 'number' ? 'float64' : '')
}

export function checkEnum(schema: JsonSchema, value: unknown, path: string): FieldError | undefined {
  if (!schema.enum?.length || schema.enum.some((option) => value !== null && jsonEqual(option, value)))
    return undefined
  const options = schema.enum.map((option) => (typeof option === 'string' ? option : quote(option)))
  return notSupported(path, value, options)
}

/** Only the first of these is reported. */
function checkLengthAndPattern(schema: JsonSchema, text: string, path: string): FieldError | undefined {
  const { minLength, maxLength, pattern } = schema
  if (maxLength !== undefined && text.length > maxLength && [...text].length > maxLength)
    return tooLong(path, maxLength)
  if (minLength !== undefined && text.length < 2 * minLength && [...text].length < minLength) {
    return breaks(path, text, `should be at least ${minLength} chars long`)
  }
  const matches = pattern ? compilePattern(pattern) : undefined
  return typeof matches === 'object' && !matches.test(text)
    ? breaks(path, text, `should match '${pattern}'`)
    : undefined
}

export function checkText(schema: JsonSchema, text: string, path: string, errors: FieldError[]): void {
  const error = checkLengthAndPattern(schema, text, path)
  if (error) errors.push(error)
  if (schema.format && formatCheck(schema.format)?.(text) === false)
    errors.push(notOfType(path, schema.format, text))
}

type Amount = number | bigint

function isMultiple(value: Amount, factor: Amount): boolean {
  if (typeof value === 'bigint' && typeof factor === 'bigint') return value % factor === 0n
  const quotient = Number(value) / Number(factor)
  return Math.abs(quotient - Math.round(quotient)) <= 1e-9 * Math.abs(quotient)
}

/** A schema's numbers are doubles. Go on amd64 turns one beyond 64 bits into the least integer. */
const wholePartOf = (limit: number): bigint =>
  Math.abs(limit) < 2 ** 63 ? BigInt(Math.trunc(limit)) : -(2n ** 63n)

export function checkNumber(schema: JsonSchema, value: number, path: string, errors: FieldError[]): void {
  const { exclusiveMinimum, exclusiveMaximum } = schema
  if ((schema.minimum ?? schema.maximum ?? schema.multipleOf) === undefined) return
  // The server checks a whole number against the whole part of each limit.
  const isWhole: boolean = isInt64(value)
  const amount = isWhole ? BigInt(String(value)) : value
  const [minimum, maximum, factor] = [schema.minimum, schema.maximum, schema.multipleOf].map((limit) =>
    limit !== undefined && isWhole ? wholePartOf(limit) : limit,
  )
  if (factor !== undefined) {
    if (factor <= 0)
      errors.push(invalid(path, factor, `factor MultipleOf declared for ${path} must be positive: ${factor}`))
    else if (!isMultiple(amount, factor))
      errors.push(breaks(path, value, `should be a multiple of ${factor}`))
  }
  if (minimum !== undefined && (exclusiveMinimum ? amount <= minimum : amount < minimum)) {
    errors.push(
      breaks(path, value, `should be greater than ${exclusiveMinimum ? '' : 'or equal to '}${minimum}`),
    )
  }
  if (maximum !== undefined && (exclusiveMaximum ? amount >= maximum : amount > maximum)) {
    errors.push(
      breaks(path, value, `should be less than ${exclusiveMaximum ? '' : 'or equal to '}${maximum}`),
    )
  }
}
