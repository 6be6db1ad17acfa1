import { isFields } from '../../../core/objects/json/fields.js'
import type { Schema } from '../schema/schema.js'
import { type FieldSet, grow, type GrowingNode, MEMBER, seal } from './field-set.js'
import {
  fieldStep,
  isEmptyMap,
  isGranularList,
  isGranularMap,
  itemsByStep,
  namedField,
  schemaOfKey,
} from './steps.js'

/**
 * The fields that applying a value claims: its leaves, list items and map keys. A struct is claimed only
 * when it is empty or null, and an empty set or keyed list not at all.
 */
export function appliedFields(schema: Schema, value: unknown, claimed: boolean = false): FieldSet {
  if (value === undefined) return undefined
  if (schema.type === 'scalar') return MEMBER
  let children: GrowingNode | undefined
  if (isGranularList(schema) && Array.isArray(value)) {
    for (const [step, items] of itemsByStep(schema, value)) {
      children = grow(children, step, items.length > 1 ? MEMBER : appliedFields(schema.items, items[0], true))
    }
  } else if (isGranularMap(schema) && isFields(value) && !isEmptyMap(value)) {
    for (const key in value) {
      const field = namedField(schema, key)
      const child = appliedFields(field ?? schemaOfKey(schema, key), value[key], !field)
      children = grow(children, fieldStep(key), child)
    }
  } else return MEMBER
  return seal(children, claimed)
}
