import { jsonEqual } from '../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../core/objects/object.js'
import { type FieldError, NO_ERRORS, forbidden } from '../contract/field-error.js'
import { objectionsAt } from '../validation/metadata.js'
import { dataKeyObjections } from '../validation/names.js'

/** How much a ConfigMap or a Secret may hold. */
export const MAX_DATA_BYTES = 2 ** 20

export const dataOf = (object: KubeObject, field: string): Labels =>
  (object[field] as Labels | undefined) ?? {}

export function validateKeys(data: Labels, field: string): readonly FieldError[] {
  const errors: FieldError[] = []
  for (const key in data) {
    const objections = dataKeyObjections(key)
    if (objections.length > 0) errors.push(...objectionsAt(`${field}[${key}]`, key, objections))
  }
  return errors
}

export function totalBytes(data: Labels, bytesOf: (value: string) => number): number {
  let bytes = 0
  for (const key in data) bytes += bytesOf(data[key] ?? '')
  return bytes
}

/** Once `immutable` is set, neither it nor the data can change. */
export function validateImmutable(
  object: KubeObject,
  old: KubeObject | undefined,
  fields: readonly string[],
): readonly FieldError[] {
  if (old?.immutable !== true) return NO_ERRORS
  return ['immutable', ...fields]
    .filter((field) => !jsonEqual(object[field], old[field]))
    .map((field) => forbidden(field, 'field is immutable when `immutable` is set'))
}
