import { isFields, own, valueAt } from '../../objects/json/fields.js'
import { isNumeric } from '../../objects/json/large-integer.js'
import { compareQuantities, roundQuantityUpToMilli } from '../../objects/quantity.js'

/** Maps whose values, and fields whose value, a server rewrites: `0.5` comes back as `500m`. */
const QUANTITY_MAPS = new Set([
  ...['limits', 'requests', 'hard', 'capacity', 'overhead', 'podFixed', 'target'],
  ...['default', 'defaultRequest', 'max', 'min', 'maxLimitRequestRatio'],
])
const QUANTITY_FIELDS = new Set(['sizeLimit', 'divisor', 'capacity', 'maximumVolumeSize'])

/** Maps of users' text, where an empty value is kept and no key names a quantity. */
const TEXT_MAPS = new Set(['data', 'binaryData', 'labels', 'annotations', 'matchLabels', 'nodeSelector'])

/** Whether a server may leave the value out of what it stores. */
export function isDroppable(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0
  return isFields(value) ? Object.values(value).every(isDroppable) : !value
}

const isScalar = (value: unknown): boolean => typeof value === 'string' || isNumeric(value)

const sameQuantity = (observed: string, wanted: string): boolean =>
  compareQuantities(observed, wanted) === 0 || observed === roundQuantityUpToMilli(wanted)

/** Lists of maps may have gained items, such as a sidecar. Lists of scalars are one value. */
function holdsItems(observed: readonly unknown[], wanted: readonly unknown[]): boolean {
  if (!wanted.some(isFields) && wanted.length > 0 && observed.length !== wanted.length) return false
  let found = 0
  for (const item of observed) if (found < wanted.length && holdsValues(item, wanted[found])) found++
  return found === wanted.length
}

/** Whether every wanted value is there, allowing for what a server adds, drops and rewrites. */
export function holdsValues(observed: unknown, wanted: unknown, field = '', parent = ''): boolean {
  if (wanted == null || observed === wanted) return true
  if (TEXT_MAPS.has(parent) && typeof wanted === 'string') return false
  if (observed == null) {
    return isFields(wanted) ? holdsValues({}, wanted, field, parent) : isDroppable(wanted)
  }
  if (Array.isArray(wanted)) return Array.isArray(observed) && holdsItems(observed, wanted)
  if (isFields(wanted)) {
    return (
      isFields(observed) &&
      Object.keys(wanted).every((key) => holdsValues(own(observed, key), wanted[key], key, field))
    )
  }
  const isQuantity = QUANTITY_MAPS.has(parent) || QUANTITY_FIELDS.has(field)
  return isQuantity && isScalar(observed) && isScalar(wanted) && sameQuantity(`${observed}`, `${wanted}`)
}

/** The fields that `holdsValues` misses, as steps of a field set. A list counts as one field. */
export function unheldPaths(observed: unknown, wanted: unknown, field = '', parent = ''): string[][] {
  if (holdsValues(observed, wanted, field, parent)) return []
  if (!isFields(wanted) || !isFields(observed ?? {}) || Object.keys(wanted).length === 0) return [[]]
  return Object.keys(wanted).flatMap((key) =>
    unheldPaths(valueAt(observed, key), wanted[key], key, field).map((path) => [`f:${key}`, ...path]),
  )
}
