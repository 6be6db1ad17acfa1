import { isFields } from './json/fields.js'
import { asWireJson } from './json/wire-value.js'
import { jsonTypeOf } from './json/large-integer.js'
import type { KubeObject, ObjectLike } from './object.js'

const SHAPES = {
  'a list': Array.isArray,
  'an object': isFields,
  'a string': (value: unknown): boolean => typeof value === 'string',
}

/** Only the sort of value, since the value itself may be a secret. */
function sortOf(value: unknown): string {
  if (value === undefined || value === null) return String(value)
  return Array.isArray(value) ? 'a list' : isFields(value) ? 'an object' : `a ${jsonTypeOf(value)}`
}

/** Throws a TypeError that names the function and the argument. */
export function requireShape(
  caller: string,
  argument: string,
  value: unknown,
  shape: keyof typeof SHAPES,
): void {
  if (!SHAPES[shape](value))
    throw new TypeError(`${caller}: ${argument} must be ${shape}, not ${sortOf(value)}`)
}

/** The items of a server's list lack `apiVersion`, which only some functions can do without. */
type Needed = readonly ('apiVersion' | 'metadata')[]

/** An argument that must be an object, as it would be sent. */
export function requireFields<A>(caller: string, argument: string, value: A): A {
  const fields = asWireJson(value, `${caller}: ${argument}`)
  requireShape(caller, argument, fields, 'an object')
  return fields
}

/** `requireFields` for a Kubernetes object. */
export const requireObject = <A extends KubeObject>(
  caller: string,
  argument: string,
  value: A,
  needed?: Needed,
): A => requirePlainObject(caller, argument, asWireJson(value, `${caller}: ${argument}`), needed)

/** `requireObject` for what is known to be plain JSON. */
export function requirePlainObject<A extends KubeObject>(
  caller: string,
  argument: string,
  object: A,
  needed: Needed = ['apiVersion', 'metadata'],
): A {
  requireShape(caller, argument, object, 'an object')
  for (const field of needed) {
    if (object[field] == null) throw new TypeError(`${caller}: ${argument} has no ${field}`)
    const shape = field === 'metadata' ? 'an object' : 'a string'
    requireShape(caller, `${argument}.${field}`, object[field], shape)
  }
  return object
}

/** `requireObject` for each item of a list. An item that is plain JSON comes back as the same object. */
export function requireObjects(
  caller: string,
  argument: string,
  list: readonly ObjectLike[],
  needed?: Needed,
): KubeObject[] {
  requireShape(caller, argument, list, 'a list')
  return Array.from(list, (item, index) =>
    requireObject(caller, `${argument}[${index}]`, item as KubeObject, needed),
  )
}
