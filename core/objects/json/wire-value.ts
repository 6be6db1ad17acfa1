import { mayHaveClientNames, withWireNames } from './client-names.js'
import { type Fields, setOwn, TYPE } from './fields.js'
import { parseJson, stringifyJson } from './json-text.js'
import { isLargeInteger, jsonInteger } from './large-integer.js'

/** Anything deeper may be a circle, which is left to the engine's serialiser to find. */
const MAX_DEPTH = 500

const holdsValue = (container: object, key: string | number): boolean =>
  Object.getOwnPropertyDescriptor(container, key)?.get === undefined

/** Whether a trip through JSON would give an equal value, and, with `frozen`, always will. */
function isPlain(value: unknown, frozen: boolean, depth: number): boolean {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return true
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0)
  if (typeof value !== 'object' || depth > MAX_DEPTH || (frozen && !Object.isFrozen(value))) return false
  if (typeof (value as Fields).toJSON === 'function') return isLargeInteger(value)
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      if ((frozen && !holdsValue(value, index)) || !isPlain(value[index], frozen, depth + 1)) return false
    }
    return true
  }
  if (Object.getPrototypeOf(value) !== Object.prototype || TYPE in value) return false
  for (const key in value) {
    if ((frozen && !holdsValue(value, key)) || !isPlain((value as Fields)[key], frozen, depth + 1))
      return false
  }
  return true
}

/**
 * A fresh copy of the value as it would be sent, or undefined if nothing would be.
 * `what` names it in the error for a circle.
 */
export function wireCopy<A>(value: A, what: string = 'a value'): A {
  try {
    const json = stringifyJson(value) as string | undefined
    if (json === undefined) return undefined as A
    return parseJson(mayHaveClientNames(json) ? stringifyJson(withWireNames(value)) : json) as A
  } catch (cause) {
    throw new TypeError(`${what} cannot be sent as JSON: ${String(cause).split('\n')[0]}`, { cause })
  }
}

/** Like `wireCopy`, but plain JSON comes back as the very same value. */
export const asWireJson = <A>(value: A, what?: string): A =>
  isPlain(value, false, 0) ? value : wireCopy(value, what)

/** Whether this is plain JSON that cannot change: frozen throughout, with no getter and no `toJSON`. */
export const isDeepFrozen = (value: unknown): boolean => isPlain(value, true, 0)

/**
 * The value out of its owner's reach: later edits of the original do not show in it. Parts that cannot
 * change are shared, and a Date or any other instance becomes what would be sent for it.
 */
export function detached<A>(value: A, what: string, depth: number = 0): A {
  if (typeof value === 'bigint') return jsonInteger(value) as A
  if (typeof value !== 'object' || value === null || isDeepFrozen(value)) return value
  if (depth > MAX_DEPTH || typeof (value as Fields).toJSON === 'function') return wireCopy(value, what)
  if (Array.isArray(value)) return value.map((item: unknown) => detached(item, what, depth + 1)) as A
  if (Object.getPrototypeOf(value) !== Object.prototype) return wireCopy(value, what)
  const copy: Record<string, unknown> = {}
  for (const key in value) setOwn(copy, key, detached(value[key], what, depth + 1))
  return copy as A
}
