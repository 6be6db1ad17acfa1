import { compareText, isFields } from '../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'

/** One cause of a 422, exactly as a Status lists it. */
export interface FieldError {
  readonly reason:
    | `FieldValue${'Required' | 'Invalid' | 'TypeInvalid' | 'Forbidden' | 'NotSupported' | 'Duplicate' | 'NotFound' | 'TooLong' | 'TooMany'}`
    | 'InternalError'
  readonly message: string
  /** A path such as `spec.ports[0].name` or `data[key]`. */
  readonly field: string
}

export const NO_ERRORS: readonly FieldError[] = Object.freeze([])

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys)
  if (!isFields(value)) return value
  const keys = Object.keys(value).sort(compareText)
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]))
}

/** Marks a decoded struct, whose fields a message shows in their own order. */
export class Verbatim {
  constructor(readonly value: unknown) {}
}

/** A value as the server's messages show it. Keys are sorted as a map's are, unless it is `Verbatim`. */
export const quote = (value: unknown): string =>
  stringifyJson((value instanceof Verbatim ? value.value : withSortedKeys(value)) ?? null)

/** Texts as Go prints a list of them. */
export const quoteEach = (texts: readonly string[]): string => `[${texts.map(quote).join(' ')}]`

const fieldError = (
  reason: FieldError['reason'],
  field: string,
  summary: string,
  detail = '',
): FieldError => ({
  reason,
  message: detail ? `${summary}: ${detail}` : summary,
  field,
})

const counted = (count: number, unit: string): string => `${count} ${unit}${count === 1 ? '' : 's'}`

export const required = (field: string, detail = ''): FieldError =>
  fieldError('FieldValueRequired', field, 'Required value', detail)

export const invalid = (field: string, value: unknown, detail: string): FieldError =>
  fieldError('FieldValueInvalid', field, `Invalid value: ${quote(value)}`, detail)

export const typeInvalid = (field: string, value: unknown, detail: string): FieldError =>
  fieldError('FieldValueTypeInvalid', field, `Invalid value: ${quote(value)}`, detail)

export const immutable = (field: string, value: unknown): FieldError =>
  invalid(field, value, 'field is immutable')

export const forbidden = (field: string, detail: string): FieldError =>
  fieldError('FieldValueForbidden', field, 'Forbidden', detail)

export const internal = (field: string, detail: string): FieldError =>
  fieldError('InternalError', field, `Internal error: ${detail}`)

export function notSupported(field: string, value: unknown, supported: readonly unknown[]): FieldError {
  const detail = supported.length > 0 ? `supported values: ${supported.map(quote).join(', ')}` : ''
  return fieldError('FieldValueNotSupported', field, `Unsupported value: ${quote(value)}`, detail)
}

export const duplicate = (field: string, value: unknown): FieldError =>
  fieldError('FieldValueDuplicate', field, `Duplicate value: ${quote(value)}`)

export const valueNotFound = (field: string, value: unknown): FieldError =>
  fieldError('FieldValueNotFound', field, `Not found: ${quote(value)}`)

export const tooLong = (field: string, maxBytes: number): FieldError =>
  fieldError('FieldValueTooLong', field, 'Too long', `may not be more than ${counted(maxBytes, 'byte')}`)

export const tooMany = (field: string, count: number, maxCount: number): FieldError =>
  fieldError(
    'FieldValueTooMany',
    field,
    `Too many: ${count}`,
    `must have at most ${counted(maxCount, 'item')}`,
  )
