import { isFields, jsonEqual, own, valueAt } from '../../../../core/objects/json/fields.js'
import { quote } from '../../contract/field-error.js'
import { type JsonSchema, itemsOf, listKeysOf, schemaOfKey, schemaTest } from './json-schema.js'

/** Only the items of a keyed list correspond to stored ones, and only if they have their keys. */
export function storedItemFinder(schema: JsonSchema, old: unknown): ((item: unknown) => unknown) | undefined {
  if (schema['x-kubernetes-list-type'] !== 'map' || !Array.isArray(old)) return undefined
  const [onlyKey, ...otherKeys] = schema['x-kubernetes-list-map-keys'] ?? []
  const keyOf = (item: unknown): string | undefined => {
    const name = onlyKey !== undefined && otherKeys.length === 0 && valueAt(item, onlyKey)
    // Most lists are keyed by a name. No JSON of keys starts like this.
    if (typeof name === 'string') return `=${name}`
    const keys = isFields(item) ? listKeysOf(schema, item) : undefined
    return keys && Object.values(keys).every((key) => key != null) ? quote(keys) : undefined
  }
  const stored = new Map(old.toReversed().map((item) => [keyOf(item), item]))
  stored.delete(undefined)
  return (item) => stored.get(keyOf(item))
}

export const mayHoldUndeclared: (schema: JsonSchema) => boolean = schemaTest(
  (node) =>
    node.additionalProperties === true ||
    Boolean(node['x-kubernetes-preserve-unknown-fields'] ?? node['x-kubernetes-embedded-resource']),
)

/**
 * Whether a value is as it was stored, so that its faults are forgiven ("ratcheting"). The order of a keyed
 * list does not count. To the server, an object with an undeclared field has always changed, and so has a
 * whole resource, because of its metadata.
 */
export function isUnchanged(schema: JsonSchema, value: unknown, old: unknown): boolean {
  if (isFields(value) && isFields(old)) {
    const keys = Object.keys(value)
    return (
      keys.length === Object.keys(old).length &&
      keys.every((key) => {
        const field = schemaOfKey(schema, key)
        return field !== undefined && isUnchanged(field, value[key], own(old, key))
      })
    )
  }
  const findStored = storedItemFinder(schema, old)
  if (!findStored || !Array.isArray(value)) return jsonEqual(value, old)
  return (
    value.length === (old as unknown[]).length &&
    value.every((item) => isUnchanged(itemsOf(schema) ?? {}, item, findStored(item)))
  )
}
