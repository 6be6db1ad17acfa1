import { compareText, isFields, jsonEqual } from '../../../core/objects/json/fields.js'
import { parseJson } from '../../../core/objects/json/json-text.js'
import type { KubeObject, ManagedFieldsEntry } from '../../../core/objects/object.js'
import { copyOf, withMetadata } from './shallow-copy.js'
import {
  difference,
  type FieldNode,
  type FieldSet,
  grow,
  type GrowingNode,
  isLeaf,
  seal,
  union,
} from './field-set.js'
import { canonicalJson } from './steps.js'

export type Entries = readonly ManagedFieldsEntry[]
export type Identity = Pick<ManagedFieldsEntry, 'manager' | 'operation' | 'apiVersion' | 'subresource'>

const MAX_UPDATE_ENTRIES = 10
const OLD_UPDATES_MANAGER = 'ancient-changes'

export function fieldsOf(entry: ManagedFieldsEntry | undefined): FieldSet {
  const fields = entry?.fieldsV1 as FieldSet
  return fields && !isLeaf(fields) ? fields : undefined
}

/** One manager has an entry for each version that it updates through, but only one for its applies. */
export const isSameManager = (left: Identity, right: Identity): boolean =>
  (left.manager ?? '') === (right.manager ?? '') &&
  left.operation === right.operation &&
  (left.subresource ?? '') === (right.subresource ?? '') &&
  (left.operation === 'Apply' || left.apiVersion === right.apiVersion)

export function entryOf(identity: Identity, time: string | undefined, fields: FieldNode): ManagedFieldsEntry {
  const entry: { -readonly [K in keyof ManagedFieldsEntry]: ManagedFieldsEntry[K] } = {}
  if (identity.manager) entry.manager = identity.manager
  entry.operation = identity.operation
  entry.apiVersion = identity.apiVersion
  if (time) entry.time = time
  entry.fieldsType = 'FieldsV1'
  entry.fieldsV1 = fields
  if (identity.subresource) entry.subresource = identity.subresource
  return entry
}

/** Takes fields from every entry. An entry that is left with none goes. */
export function release(
  entries: Entries,
  lostBy: (entry: ManagedFieldsEntry) => FieldSet,
): ManagedFieldsEntry[] {
  const remaining: ManagedFieldsEntry[] = []
  for (const entry of entries) {
    const fields = difference(fieldsOf(entry), lostBy(entry))
    if (fields) remaining.push(fields === entry.fieldsV1 ? entry : entryOf(entry, entry.time, fields))
  }
  return remaining
}

const compareBy = (left: string = '', right: string = ''): number => compareText(left, right)

const compareEntries = (left: ManagedFieldsEntry, right: ManagedFieldsEntry): number =>
  compareBy(left.operation, right.operation) ||
  compareBy(left.time, right.time) ||
  compareBy(left.manager, right.manager) ||
  compareBy(left.apiVersion, right.apiVersion) ||
  compareBy(left.subresource, right.subresource)

/** Folds the oldest updates into one entry for each version, until ten are left. */
export function capUpdates(entries: Entries): Entries {
  if (entries.length <= MAX_UPDATE_ENTRIES) return entries
  const updates = entries.filter(({ operation }) => operation === 'Update').sort(compareEntries)
  const kept = new Set(entries)
  const oldest = new Map<string | undefined, ManagedFieldsEntry>()
  let excess = updates.length - MAX_UPDATE_ENTRIES
  for (const entry of updates) {
    if (excess <= 0) break
    const first = oldest.get(entry.apiVersion)
    if (!first) oldest.set(entry.apiVersion, entry)
    if (!first || !kept.has(entry)) continue
    const identity = { manager: OLD_UPDATES_MANAGER, operation: 'Update', apiVersion: entry.apiVersion }
    const bucket = [...kept].find((other) => other !== entry && isSameManager(other, identity)) ?? first
    kept.delete(bucket)
    kept.delete(entry)
    kept.add(entryOf(identity, entry.time, union(fieldsOf(bucket), fieldsOf(entry)) ?? {}))
    excess--
  }
  return [...kept]
}

/** The object with these entries, in the real server's order. */
export function withEntries(object: KubeObject, entries: Entries): KubeObject {
  const current = object.metadata.managedFields
  if (entries.length === 0) {
    const { managedFields, ...metadata } = object.metadata
    return managedFields === undefined ? object : { ...object, metadata }
  }
  // A copy, since a list that has grown by `push` would be stored with all its spare room.
  const managedFields = entries.length > 1 ? entries.toSorted(compareEntries) : entries.slice()
  if (current?.length === entries.length && managedFields.every((entry, i) => entry === current[i]))
    return object
  const metadata = copyOf(object.metadata)
  metadata.managedFields = managedFields
  return withMetadata(object, metadata)
}

/** Of several entries for one manager, the last counts. */
function distinct(entries: Entries): Entries {
  const keyOf = ({ manager, operation, apiVersion, subresource }: Identity): string =>
    JSON.stringify([manager ?? '', subresource ?? '', operation === 'Update' && apiVersion])
  return [...new Map(entries.map((entry) => [keyOf(entry), entry])).values()]
}

/** Only a write through `scale` stores two entries for one manager, and one of them then has no time. */
export function storedEntries(object: KubeObject | undefined): Entries {
  const entries = object?.metadata.managedFields ?? []
  return entries.some(({ time }) => time === undefined) ? distinct(entries) : entries
}

/** Throws a SyntaxError unless the value is a well-formed trie. Steps of an unknown type are dropped. */
function parseFields(value: unknown): FieldSet {
  if (!isFields(value)) throw new SyntaxError('a node of fieldsV1 is a map')
  let children: GrowingNode | undefined
  for (const step in value) {
    if (step === '.') continue
    if (step[1] !== ':') throw new SyntaxError('a step of fieldsV1 has a prefix')
    if (step[0] === 'f') children = grow(children, step, parseFields(value[step]))
    else if (/^[kvi]/.test(step)) {
      const identity: unknown = parseJson(step.slice(2))
      if (step[0] === 'k' && !isFields(identity)) throw new SyntaxError("an item's key is a map")
      children = grow(children, step.slice(0, 2) + canonicalJson(identity), parseFields(value[step]))
    }
  }
  return seal(children, '.' in value || children === undefined)
}

/** Undefined if any is malformed. */
export function parseEntries(sent: Entries): Entries | undefined {
  const isComplete = ({ operation, apiVersion, fieldsType }: ManagedFieldsEntry): boolean =>
    (operation === 'Apply' || operation === 'Update') && Boolean(apiVersion) && fieldsType === 'FieldsV1'
  if (!sent.every((entry) => isFields(entry) && isComplete(entry))) return undefined
  try {
    const parsed = sent.map((entry) => entryOf(entry, entry.time, parseFields(entry.fieldsV1 ?? {}) ?? {}))
    return distinct(parsed)
  } catch (error) {
    if (error instanceof SyntaxError) return undefined
    throw error
  }
}

/** A client may rewrite the entries, or clear them with `[]` or `[{}]`. Malformed ones are ignored. */
export function startingEntries(stored: Entries, sent: Entries | undefined): Entries {
  if (!Array.isArray(sent) || jsonEqual(sent, stored)) return stored
  if (sent.length === 0 || (sent.length === 1 && Object.values(sent[0] ?? {}).every((value) => !value)))
    return []
  return parseEntries(sent) ?? stored
}
