import { deepFreeze, isFields } from '../objects/json/fields.js'
import { isDeepFrozen } from '../objects/json/wire-value.js'

const known = new WeakSet<object>()

/** `isDeepFrozen` for a request's body. One may go to many clusters, and is looked through only once. */
export function isUnchanging(body: unknown): body is object {
  if (!isFields(body)) return false
  if (known.has(body)) return true
  if (!isDeepFrozen(body)) return false
  known.add(body)
  return true
}

/** Freezes a body that we have made of plain JSON, and that nobody else holds unfrozen. */
export function sealed<A extends object>(body: A): A {
  known.add(deepFreeze(body))
  return body
}
