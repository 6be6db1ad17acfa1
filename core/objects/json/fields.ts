/** A JSON object. Its keys are users' text, so read it with `own` and write it with `setOwn`. */
export type Fields = Readonly<Record<string, unknown>>

/** The key of a typed kind's type. It spreads with the kind, and JSON never carries it. */
export const TYPE: unique symbol = Symbol.for('fleetwright.type')

/** Whether this is a map or a list. `typeof` cannot tell, since a large integer is a boxed string. */
export const isContainer = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !(value instanceof String)

export const isFields = (value: unknown): value is Fields => isContainer(value) && !Array.isArray(value)

/** Reads a key without falling through to `constructor` and the rest of the prototype. */
export const own = <A>(record: Readonly<Record<string, A>> | undefined, key: string): A | undefined =>
  record != null && Object.hasOwn(record, key) ? record[key] : undefined

/** Writes a key; plain assignment to `__proto__` would swap the prototype instead. */
export function setOwn<A>(record: Record<string, A>, key: string, value: A): void {
  if (key !== '__proto__') record[key] = value
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true })
}

/**
 * `{ ...base, ...more }`, for hot paths. V8 gives a leading spread's copy a hidden class of its own once it
 * gains a key, which costs a microsecond and slows every later reader of that copy.
 */
export function extended<A extends object, B extends object>(base: A, more: B): A & B {
  const setsPrototype = Object.hasOwn(base, '__proto__') || Object.hasOwn(more, '__proto__')
  return setsPrototype ? { ...base, ...more } : Object.assign({}, base, more)
}

/** The value under a path of keys, or undefined where the path leaves the objects. */
export function valueAt(root: unknown, ...path: readonly string[]): unknown {
  let value = root
  for (const key of path) value = isFields(value) ? own(value, key) : undefined
  return value
}

/** Equality as JSON: key order is ignored, and an undefined value is an absent key. */
export function jsonEqual(left: unknown, right: unknown): boolean {
  if (left === right) return true
  if (Array.isArray(left)) {
    return (
      Array.isArray(right) && left.length === right.length && left.every((x, i) => jsonEqual(x, right[i]))
    )
  }
  if (!isFields(left) || !isFields(right)) return false
  for (const key in left) if (!jsonEqual(left[key], own(right, key))) return false
  for (const key in right) if (right[key] !== undefined && !Object.hasOwn(left, key)) return false
  return true
}

/** Freezes in place. A frozen part is taken to be frozen throughout, so shared parts cost nothing. */
export function deepFreeze<A>(value: A): A {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value
  if (Array.isArray(value)) for (const item of value) deepFreeze(item)
  else for (const key in value) deepFreeze(value[key])
  return Object.freeze(value)
}

/** Orders by UTF-16 code unit, the same on every machine. */
export const compareText = (left: string, right: string): number => (left < right ? -1 : left > right ? 1 : 0)

/** The items of the list at a key; none if there is no list. */
export function itemsAt(value: unknown, key: string): readonly unknown[] {
  const items = valueAt(value, key)
  return Array.isArray(items) ? items : []
}
