import type { Problem } from '../../../core/objects/codecs.js'
import { isFields, own, valueAt } from '../../../core/objects/json/fields.js'

/** A field that is not as expected. A side on which it is absent is left out. */
export interface Mismatch {
  readonly path: Problem['path']
  readonly expected?: unknown
  readonly actual?: unknown
}

const IDENTIFYING_KEYS = ['name', 'type', 'key']

/** Compares with the item that was most likely meant: one of the same name or type, else the most alike. */
function itemMismatches(expected: unknown, items: readonly unknown[], path: Problem['path']): Mismatch[] {
  const key = IDENTIFYING_KEYS.find((candidate) => valueAt(expected, candidate) != null)
  let closest: Mismatch[] | undefined
  for (const [index, item] of items.entries()) {
    const found = mismatches(expected, item, [...path, index])
    if (found.length === 0) return []
    const comparable = isFields(expected) && (!key || valueAt(item, key) === valueAt(expected, key))
    if (comparable && (!closest || found.length < closest.length)) closest = found
  }
  return closest ?? [{ path, expected: [expected], actual: items }]
}

/** Maps match by subset, each expected list item must match some item, and null means absent. */
export function mismatches(expected: unknown, actual: unknown, path: Problem['path'] = []): Mismatch[] {
  if (expected === undefined) return []
  if (expected === null) return actual == null ? [] : [{ path, actual }]
  if (Array.isArray(expected)) {
    if (Array.isArray(actual)) return expected.flatMap((item) => itemMismatches(item, actual, path))
    // Servers drop empty lists.
    if (actual == null && expected.length === 0) return []
  } else if (isFields(expected)) {
    const keys = Object.keys(expected)
    if (isFields(actual) || (actual == null && keys.length > 0)) {
      return keys.flatMap((key) => mismatches(expected[key], own(actual ?? undefined, key), [...path, key]))
    }
  } else if (expected === actual) return []
  return [actual === undefined ? { path, expected } : { path, expected, actual }]
}
