import { type Fields, isFields, jsonEqual, own } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { ListSchema, ObjectSchema, Schema } from '../schema/schema.js'
import { type FieldSet, grow, type GrowingNode, MEMBER, seal, union } from './field-set.js'
import { fieldStep, isGranularList, isGranularMap, itemsByStep, schemaOfKey } from './steps.js'

export interface Changes {
  /** Added or modified. */
  readonly written: FieldSet
  readonly removed: FieldSet
}

export const UNCHANGED: Changes = { written: undefined, removed: undefined }
const WRITTEN: Changes = { written: MEMBER, removed: undefined }
const REMOVED: Changes = { written: undefined, removed: MEMBER }
const NO_FIELDS: Fields = {}

/** Metadata that nobody owns. */
export const UNOWNED_METADATA: ReadonlySet<string> = new Set([
  ...['name', 'namespace', 'uid', 'selfLink', 'creationTimestamp'],
  ...['generation', 'resourceVersion', 'managedFields'],
])
const OUTSIDE_CONTENT: ReadonlySet<string> = new Set(['apiVersion', 'kind', 'metadata'])

class Collector {
  written: GrowingNode | undefined
  removed: GrowingNode | undefined

  add(step: string, { written, removed }: Changes): void {
    this.written = grow(this.written, step, written)
    this.removed = grow(this.removed, step, removed)
  }
}

function compareKeys(
  schema: Schema,
  before: Fields,
  after: Fields,
  skipped?: ReadonlySet<string>,
): Collector {
  const found = new Collector()
  for (const key in after) {
    const previous = own(before, key)
    if (previous === after[key] || skipped?.has(key)) continue
    const changes = compare(schemaOfKey(schema, key), previous, after[key])
    if (changes !== UNCHANGED) found.add(fieldStep(key), changes)
  }
  for (const key in before) {
    if (Object.hasOwn(after, key) || skipped?.has(key)) continue
    found.add(fieldStep(key), compare(schemaOfKey(schema, key), before[key], undefined))
  }
  return found
}

/** Items that share a key are owned together, as one value. */
function compareGroups(schema: Schema, before: readonly unknown[], after: readonly unknown[]): Changes {
  if (before.length < 2 && after.length < 2) return compare(schema, before[0], after[0])
  if (before.length > 1 && after.length > 1) return jsonEqual(before, after) ? UNCHANGED : WRITTEN
  return before.length > 1
    ? { written: compare(schema, undefined, after[0]).written, removed: MEMBER }
    : { written: MEMBER, removed: compare(schema, before[0], undefined).removed }
}

function compareItems(schema: ListSchema, before: unknown, after: unknown): Collector {
  const found = new Collector()
  const previous = itemsByStep(schema, before)
  const next = itemsByStep(schema, after)
  for (const [step, items] of next)
    found.add(step, compareGroups(schema.items, previous.get(step) ?? [], items))
  for (const [step, items] of previous) {
    if (!next.has(step)) found.add(step, compareGroups(schema.items, items, []))
  }
  return found
}

const keysOf = (value: unknown): Fields => (isFields(value) ? value : NO_FIELDS)

/** What differs between two values. `undefined` is an absent value, which null is not. */
export function compare(schema: Schema, before: unknown, after: unknown): Changes {
  if (before === after) return UNCHANGED
  const byKey = isGranularMap(schema) && (isFields(before) || isFields(after))
  const inside = byKey
    ? compareKeys(schema, keysOf(before), keysOf(after))
    : isGranularList(schema)
      ? compareItems(schema, before, after)
      : undefined
  if (!inside?.written && !inside?.removed) {
    if (after === undefined) return REMOVED
    if (before === undefined) return WRITTEN
    const sameShape =
      inside && before !== null && after !== null && (!byKey || isFields(before) === isFields(after))
    return sameShape || (!inside && jsonEqual(before, after)) ? UNCHANGED : WRITTEN
  }
  const isOtherShape = (value: unknown): boolean => byKey && value != null && !isFields(value)
  const reshaped =
    before !== undefined && after !== undefined && (isOtherShape(before) || isOtherShape(after))
  return {
    written: seal(inside.written, before === undefined || reshaped),
    removed: seal(inside.removed, after === undefined),
  }
}

/** Like `compare`, without the fields that nobody owns. */
export function compareObjects(schema: ObjectSchema, before: Fields, after: KubeObject): Changes {
  const content = compareKeys(schema, before, after, OUTSIDE_CONTENT)
  const metadataSchema = schemaOfKey(schema, 'metadata')
  content.add(
    'f:metadata',
    compareKeys(metadataSchema, keysOf(before.metadata), keysOf(after.metadata), UNOWNED_METADATA),
  )
  return content
}

export const touched = ({ written, removed }: Changes): FieldSet => union(written, removed)
