import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { type FieldError, NO_ERRORS, immutable, invalid, notSupported } from '../../contract/field-error.js'

export type Errors = readonly FieldError[]
export type IntOrPercent = number | string

const NOT_NEGATIVE = 'must be greater than or equal to 0'
const NOT_PERCENT =
  "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')"

export const notNegative = (field: string, value: number | undefined): Errors =>
  value !== undefined && value < 0 ? [invalid(field, value, NOT_NEGATIVE)] : NO_ERRORS

export function noneNegative<Struct extends object>(
  struct: Struct,
  path: string,
  keys: readonly (keyof Struct & string)[],
): Errors {
  const negative = keys.filter((key) => Number(struct[key]) < 0)
  return negative.map((key) => invalid(`${path}.${key}`, struct[key], NOT_NEGATIVE))
}

/** An absent value passes. */
export const oneOf = (field: string, value: string | undefined, supported: readonly string[]): Errors =>
  value === undefined || supported.includes(value) ? NO_ERRORS : [notSupported(field, value, supported)]

export const unchanged = (field: string, value: unknown, old: unknown): Errors =>
  jsonEqual(value, old) ? NO_ERRORS : [immutable(field, value)]

const isPercent = (text: string): boolean => /^\d+%$/.test(text)

/** The number in a count or a percentage; 0 for any other text. */
export const amountOf = (value: IntOrPercent = 0): number =>
  typeof value === 'number' ? value : isPercent(value) ? parseInt(value, 10) : 0

export function countOrPercent(field: string, value: IntOrPercent | undefined): Errors {
  if (typeof value !== 'string') return notNegative(field, value)
  return isPercent(value) ? NO_ERRORS : [invalid(field, value, NOT_PERCENT)]
}

/** A count, or a percentage of at most 100. */
export const countOrShare = (field: string, value: IntOrPercent | undefined): Errors =>
  typeof value === 'string' && amountOf(value) > 100
    ? [invalid(field, value, 'must not be greater than 100%')]
    : countOrPercent(field, value)
