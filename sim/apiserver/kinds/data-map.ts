import { jsonEqual } from '../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../core/objects/object.js'
import { dataKeyObjections } from '../validation/names.js'
import type { Findings } from './generic/findings.js'

/** How much a ConfigMap or a Secret may hold. */
export const MAX_DATA_BYTES = 2 ** 20

export const dataOf = (object: KubeObject, field: string): Labels =>
  (object[field] as Labels | undefined) ?? {}

export function checkKeys(found: Findings, field: string, data: Labels): void {
  for (const key in data)
    for (const objection of dataKeyObjections(key)) found.invalid(`${field}[${key}]`, key, objection)
}

export function totalBytes(data: Labels, bytesOf: (value: string) => number): number {
  let bytes = 0
  for (const key in data) bytes += bytesOf(data[key] ?? '')
  return bytes
}

/** Once `immutable` is set, neither it nor the data can change. */
export function checkImmutable(found: Findings, object: KubeObject, old: KubeObject, fields: string[]): void {
  for (const field of ['immutable', ...fields])
    if (!jsonEqual(object[field], old[field]))
      found.forbidden(field, 'field is immutable when `immutable` is set')
}
