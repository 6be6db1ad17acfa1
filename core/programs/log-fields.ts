import { requireShape } from '../objects/arguments.js'
import type { Fields } from '../objects/json/fields.js'
import { wireCopy } from '../objects/json/wire-value.js'

function loggable(value: unknown): unknown {
  try {
    // An error's message is no enumerable property, so JSON would show it as `{}`.
    return wireCopy(value instanceof Error ? String(value) : value)
  } catch {
    return '(not JSON)'
  }
}

/** The fields as they are now, as JSON. One that has no such form does not fail the pass that logs it. */
export function logFields(fields: object): Fields {
  requireShape('log', 'fields', fields, 'an object')
  const entries = Object.entries(fields instanceof Error ? { error: fields } : fields)
  return Object.fromEntries(
    entries.map(([key, value]) => [key, loggable(value)]).filter(([, value]) => value !== undefined),
  ) as Fields
}
