import { isFields, own, setOwn } from '../../../core/objects/json/fields.js'

/** Rules may leave keys undefined, which wire JSON does not have. */
export function freezeDefined<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value
  if (Array.isArray(value)) value.forEach(freezeDefined)
  else
    for (const key in value) if (freezeDefined(value[key]) === undefined) Reflect.deleteProperty(value, key)
  return Object.freeze(value)
}

/**
 * Freezes `next`, with every part that equals the same part of the frozen `old` replaced by that part.
 * History thus costs only what changed, and the result is `old` itself if nothing did.
 */
export function freezeSharing<Value>(next: Value, old: unknown): Value {
  if (next === old || typeof next !== 'object' || next === null) return next
  if (Array.isArray(next) && Array.isArray(old)) {
    const items = next.map((item: unknown, index) => freezeSharing(item, old[index]))
    const isSame = items.length === old.length && items.every((item, index) => item === old[index])
    return (isSame ? old : Object.freeze(items)) as Value
  }
  if (!isFields(next) || !isFields(old)) return freezeDefined(next)
  const fields: Record<string, unknown> = {}
  let count = 0
  let isSame = true
  for (const key in next) {
    const earlier = own(old, key)
    const value = freezeSharing<unknown>(next[key], earlier)
    if (value === undefined) continue
    setOwn(fields, key, value)
    count++
    isSame &&= value === earlier
  }
  return (isSame && count === Object.keys(old).length ? old : Object.freeze(fields)) as Value
}
