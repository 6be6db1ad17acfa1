import { compareText, isFields } from '../../../core/objects/json/fields.js'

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

const sortedKeys = (_key: string, value: unknown): unknown =>
  isFields(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b))) : value

/** Marks a decoded struct, whose fields a message shows in their own order. */
export class Verbatim {
  constructor(readonly value: unknown) {}
}

/** A value as the server's messages show it. Keys are sorted as a map's are, unless it is `Verbatim`. */
export const quote = (value: unknown): string =>
  value instanceof Verbatim
    ? JSON.stringify(value.value ?? null)
    : JSON.stringify(value ?? null, typeof value === 'object' ? sortedKeys : undefined)

const explained = (summary: string, detail: string): string => (detail ? `${summary}: ${detail}` : summary)

export const required = (field: string, detail = ''): FieldError => ({
  reason: 'FieldValueRequired',
  message: explained('Required value', detail),
  field,
})

export const invalid = (field: string, value: unknown, detail: string): FieldError => ({
  reason: 'FieldValueInvalid',
  message: explained(`Invalid value: ${quote(value)}`, detail),
  field,
})

export const typeInvalid = (field: string, value: unknown, detail: string): FieldError => ({
  ...invalid(field, value, detail),
  reason: 'FieldValueTypeInvalid',
})

export const immutable = (field: string, value: unknown): FieldError =>
  invalid(field, value, 'field is immutable')

export const forbidden = (field: string, detail: string): FieldError => ({
  reason: 'FieldValueForbidden',
  message: explained('Forbidden', detail),
  field,
})

export const internal = (field: string, detail: string): FieldError => ({
  reason: 'InternalError',
  message: `Internal error: ${detail}`,
  field,
})

export const notSupported = (field: string, value: unknown, supported: readonly unknown[]): FieldError => ({
  reason: 'FieldValueNotSupported',
  message: explained(
    `Unsupported value: ${quote(value)}`,
    supported.length > 0 ? `supported values: ${supported.map(quote).join(', ')}` : '',
  ),
  field,
})

export const duplicate = (field: string, value: unknown): FieldError => ({
  reason: 'FieldValueDuplicate',
  message: `Duplicate value: ${quote(value)}`,
  field,
})

export const valueNotFound = (field: string, value: unknown): FieldError => ({
  reason: 'FieldValueNotFound',
  message: `Not found: ${quote(value)}`,
  field,
})

export const tooLong = (field: string, maxBytes: number): FieldError => ({
  reason: 'FieldValueTooLong',
  message: `Too long: may not be more than ${maxBytes} ${maxBytes === 1 ? 'byte' : 'bytes'}`,
  field,
})

export const tooMany = (field: string, count: number, maxCount: number): FieldError => ({
  reason: 'FieldValueTooMany',
  message: `Too many: ${count}: must have at most ${maxCount} ${maxCount === 1 ? 'item' : 'items'}`,
  field,
})
