import { copyOf } from './shallow-copy.js'
import { type Fields, isFields, jsonEqual, own, setOwn } from '../../../core/objects/json/fields.js'
import type { ListSchema, Schema } from '../schema/schema.js'
import { isEmptyMap, isGranularList, isGranularMap, itemStep, schemaOfKey } from './steps.js'

function mergeKeys(schema: Schema, live: Fields, config: Fields): Fields {
  let result: Record<string, unknown> | undefined
  for (const key in config) {
    const previous = own(live, key)
    const merged = merge(schemaOfKey(schema, key), previous, config[key])
    if (merged !== previous) setOwn((result ??= copyOf(live)), key, merged)
  }
  return result ?? live
}

/**
 * Applied items take the applied order. Other items keep theirs, and come out as early as they can without
 * overtaking the next applied item that is already stored.
 */
function mergeItems(schema: ListSchema, live: readonly unknown[], config: readonly unknown[]): unknown {
  const liveSteps = live.map((item) => itemStep(schema, item))
  const applied = new Map(config.map((item) => [itemStep(schema, item), item]))
  // Stored items that share a key are replaced by the applied one, not merged with it.
  const stored = new Map<string, unknown>()
  liveSteps.forEach((step, index) => stored.set(step, stored.has(step) ? undefined : live[index]))
  const awaited = [...applied.keys()].filter((step) => stored.has(step)).reverse()
  const result: unknown[] = []
  let cursor = 0
  for (const [step, item] of applied) {
    const barrier = awaited.at(-1)
    while (cursor < live.length && liveSteps[cursor] !== barrier) {
      const isApplied = applied.has(liveSteps[cursor] as string)
      if (!isApplied) result.push(live[cursor])
      cursor++
      if (isApplied && barrier === undefined) break
    }
    result.push(merge(schema.items, stored.get(step), item))
    if (step !== barrier) continue
    awaited.pop()
    cursor++
  }
  for (; cursor < live.length; cursor++)
    if (!applied.has(liveSteps[cursor] as string)) result.push(live[cursor])
  return result.length === live.length && result.every((item, index) => item === live[index]) ? live : result
}

/**
 * Lays an applied value over a stored one, and returns `live` itself where nothing changes.
 * A null clears a leaf, but leaves the contents of a map or list that is owned piece by piece.
 */
export function merge(schema: Schema, live: unknown, config: unknown): unknown {
  if (config === undefined) return live
  if (isGranularMap(schema) && isFields(live) && !isEmptyMap(live)) {
    if (config === null) return live
    if (isFields(config)) return mergeKeys(schema, live, config)
  } else if (isGranularList(schema) && Array.isArray(live) && live.length > 0) {
    return Array.isArray(config) ? mergeItems(schema, live, config) : live
  }
  return jsonEqual(live, config) ? live : config
}
