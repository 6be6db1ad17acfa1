import { isFields, setOwn } from '../../../core/objects/json/fields.js'
import type { Schema } from '../schema/schema.js'
import { appliedFields } from './applied-fields.js'
import { type FieldNode, isLeaf, isMember } from './field-set.js'
import { isEmptyMap, isGranularList, isGranularMap, itemStep, namedField, schemaOfKey } from './steps.js'

/** Whether, without its unowned fields, a value holds nothing but empty lists, which nobody can own. */
function keepsOnlyEmptyLists(schema: Schema, value: unknown, owners: readonly FieldNode[]): boolean {
  if (isGranularList(schema)) return Array.isArray(value) && value.length === 0
  if (!isGranularMap(schema) || !isFields(value)) return false
  let found = false
  for (const key in value) {
    const childSchema = schemaOfKey(schema, key)
    const childOwners = owners.map((owner) => owner[`f:${key}`]).filter((owner) => owner !== undefined)
    if (childOwners.length === 0 && appliedFields(childSchema, value[key])) continue
    if (!namedField(schema, key) || !keepsOnlyEmptyLists(childSchema, value[key], childOwners)) return false
    found = true
  }
  return found
}

/**
 * Removes what a manager applied last time (`former`) and nobody owns now. A struct's field counts as
 * owned when anything inside it is; an item or a map's key must be owned itself. What this empties is null.
 */
export function prune(
  schema: Schema,
  value: unknown,
  former: FieldNode,
  owners: readonly FieldNode[],
): unknown {
  if (isLeaf(former)) return value
  let changed = false
  const pruneChild = (childSchema: Schema, child: unknown, step: string, named: boolean): unknown => {
    const formerChild = former[step]
    if (formerChild === undefined) return child
    const childOwners = owners.map((owner) => owner[step]).filter((owner) => owner !== undefined)
    const abandoned = named
      ? (childOwners.length === 0 || keepsOnlyEmptyLists(childSchema, child, childOwners)) &&
        appliedFields(childSchema, child) !== undefined
      : isMember(formerChild) && !childOwners.some(isMember)
    const kept = abandoned ? undefined : prune(childSchema, child, formerChild, childOwners)
    changed ||= kept !== child
    return kept
  }
  if (isGranularList(schema) && Array.isArray(value)) {
    const items = value
      .map((item) => pruneChild(schema.items, item, itemStep(schema, item), false))
      .filter((item) => item !== undefined)
    return !changed ? value : items.length > 0 ? items : null
  }
  if (!isGranularMap(schema) || !isFields(value)) return value
  const fields: Record<string, unknown> = {}
  for (const key in value) {
    const kept = pruneChild(schemaOfKey(schema, key), value[key], `f:${key}`, !!namedField(schema, key))
    if (kept !== undefined) setOwn(fields, key, kept)
  }
  return !changed ? value : isEmptyMap(fields) ? null : fields
}
