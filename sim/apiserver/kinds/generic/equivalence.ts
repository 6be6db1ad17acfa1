import { type Fields, isFields, own } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { compareQuantities } from '../../../../core/objects/quantity.js'

/** The fields of workloads and claims that hold a quantity, or a map of them. */
const QUANTITIES = new Set(['requests', 'limits', 'overhead', 'sizeLimit', 'divisor'])

function equivalentAt(key: string, left: unknown, right: unknown, isAmount: boolean): boolean {
  if (left === right) return true
  if (typeof left === 'string' && typeof right === 'string')
    return isAmount && compareQuantities(left, right) === 0
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => equivalent(item, right[index]))
  }
  if (!isFields(left) || !isFields(right)) return false
  // Users choose the keys of these maps, so a key there says nothing about its value.
  const isText = key === 'labels' || key === 'annotations' || key === 'matchLabels' || key === 'nodeSelector'
  return Object.keys({ ...left, ...right }).every((name) =>
    equivalentAt(name, own(left, name), own(right, name), isAmount || (!isText && QUANTITIES.has(name))),
  )
}

/** Equality as the server sees it: `1Gi` and `1073741824` are one amount. */
export const equivalent = (left: unknown, right: unknown): boolean => equivalentAt('', left, right, false)

/** Whether two structs agree outside the given keys. */
export const equalExcept = (left: object, right: object, keys: readonly string[]): boolean =>
  Object.keys({ ...left, ...right }).every(
    (key) =>
      keys.includes(key) ||
      equivalentAt(key, own(left as Fields, key), own(right as Fields, key), QUANTITIES.has(key)),
  )

export const specDiffers = (next: KubeObject, old: KubeObject): boolean => !equivalent(next.spec, old.spec)
