import * as E from 'fp-ts/lib/Either.js'
import { type Fields, jsonEqual, deepFreeze } from '../../../core/objects/json/fields.js'
import { type KubeObject, type ManagedFieldsEntry, groupOf } from '../../../core/objects/object.js'
import type { ObjectSchema } from '../schema/schema.js'
import { appliedFields } from './applied-fields.js'
import {
  type ApplyError,
  badRequest,
  type Conflict,
  conflictError,
  describeKind,
  schemaMismatch,
} from './apply-error.js'
import { configProblems } from './check-config.js'
import { type Changes, compareObjects, touched, UNCHANGED, UNOWNED_METADATA } from './compare.js'
import {
  capUpdates,
  type Entries,
  entryOf,
  fieldsOf,
  type Identity,
  isSameManager,
  release,
  startingEntries,
  storedEntries,
  withEntries,
} from './entries.js'
import {
  difference,
  type FieldNode,
  type FieldSet,
  intersection,
  isIdentical,
  MEMBER,
  setOfPath,
  union,
  withoutField,
} from './field-set.js'
import { clientSideFields, KUBECTL, refreshLastApplied } from './last-applied.js'
import { merge } from './merge.js'
import { otherVersionOf, pruneAcross, type Versions } from './other-versions.js'
import { prune } from './prune.js'
import { fitToSchema } from './schema-change.js'
import { isBuiltIn } from './steps.js'
import { onceEach } from '../schema/once-each.js'
import { zeroOf } from '../schema/struct-layout.js'

export interface Writer {
  readonly manager: string
  readonly subresource?: string
  /** RFC 3339 in UTC, in whole seconds. */
  readonly time: string
  /** What this endpoint cannot change, and so never owns: `[['status']]` for most main resources. */
  readonly resetFields?: readonly (readonly string[])[]
  readonly versions?: Versions
}

const NO_ENTRIES: Entries = []
const UNOWNED: FieldSet = [['apiVersion'], ['kind'], ['metadata']]
  .concat([...UNOWNED_METADATA].map((name) => ['metadata', name]))
  .map(setOfPath)
  .reduce<FieldSet>(union, undefined)

/** What a create starts from. A built-in kind's structs exist already, so their creator does not own them. */
const emptyObject = onceEach((schema: ObjectSchema) => deepFreeze((zeroOf(schema) ?? {}) as Fields))

function ownable(fields: FieldSet, { resetFields }: Writer): FieldSet {
  let rest = fields
  if (resetFields) for (const path of resetFields) rest = withoutField(rest, path)
  return rest
}

function changesBy(writer: Writer, schema: ObjectSchema, before: Fields, after: KubeObject): Changes {
  const { written, removed } = compareObjects(schema, before, after)
  return { written: ownable(written, writer), removed: ownable(removed, writer) }
}

/** A write's changes as each entry would name them, given how its own version does. */
function changesFor(
  writer: Writer,
  schema: ObjectSchema,
  before: Fields,
  after: KubeObject,
  own: Changes,
): (entry: ManagedFieldsEntry) => Changes {
  const { versions } = writer
  return (entry) => {
    if (entry.apiVersion === after.apiVersion || !before.apiVersion) return own
    // A custom resource's reset fields are ignored only in the request's version, so other owners can lose them.
    const counting = isBuiltIn(schema) ? writer : { ...writer, resetFields: undefined }
    const other = otherVersionOf(versions, entry, after.apiVersion)
    if (!versions || !other) return counting === writer ? own : changesBy(counting, schema, before, after)
    const seen = (object: KubeObject): KubeObject => versions.convert(object, other.apiVersion)
    return changesBy(counting, other.schema, seen(before as KubeObject), seen(after))
  }
}

/** A real server cannot convert ownership between groups, such as the two of events, and forgets it. */
function convertible(entries: Entries, { apiVersion }: KubeObject): Entries {
  const fits = (entry: ManagedFieldsEntry): boolean =>
    entry.apiVersion === apiVersion || groupOf(entry.apiVersion ?? '') === groupOf(apiVersion)
  return entries.every(fits) ? entries : entries.filter(fits)
}

function afterUpdate(
  schema: ObjectSchema,
  before: Fields,
  after: KubeObject,
  entries: Entries,
  writer: Writer,
): Entries {
  const changes = changesBy(writer, schema, before, after)
  const changesOf = changesFor(writer, schema, before, after, changes)
  const remaining = release(convertible(entries, after), (entry) => touched(changesOf(entry)))
  if (changes.written) {
    const { manager, subresource, time } = writer
    const identity = { manager, operation: 'Update', apiVersion: after.apiVersion, subresource }
    const index = remaining.findIndex((entry) => isSameManager(entry, identity))
    const fields = union(fieldsOf(remaining[index]), changes.written) ?? MEMBER
    remaining[index < 0 ? remaining.length : index] = entryOf(identity, time, fields)
  }
  return capUpdates(remaining)
}

/** A real server cannot convert a custom resource with repeated items for an owner in another version. */
const obstacleToConverting = (
  schema: ObjectSchema,
  object: KubeObject,
  entries: Entries,
): string | undefined =>
  !isBuiltIn(schema) && entries.some(({ apiVersion }) => apiVersion !== object.apiVersion)
    ? configProblems(schema, object).find((problem) => problem.includes('duplicate entries'))
    : undefined

/**
 * `next` with its `managedFields` after a create, an update or a patch other than apply. Call it after
 * decoding and defaulting, and before the server's own changes. An object without entries stays untracked.
 */
export function trackUpdate(
  schema: ObjectSchema,
  live: KubeObject | undefined,
  next: KubeObject,
  writer: Writer,
): KubeObject {
  const stored = fitToSchema(schema, storedEntries(live))
  const sent = next.metadata.managedFields
  // A custom resource's metadata loses its empty lists before ownership is looked at.
  const isIgnored = writer.subresource || (sent?.length === 0 && !isBuiltIn(schema))
  const entries = isIgnored ? stored : startingEntries(stored, sent)
  if (live && (entries.length === 0 || obstacleToConverting(schema, next, entries)))
    return withEntries(next, NO_ENTRIES)
  return withEntries(next, afterUpdate(schema, live ?? emptyObject(schema), next, entries, writer))
}

function checkConfig(
  schema: ObjectSchema,
  live: KubeObject | undefined,
  config: KubeObject,
): ApplyError | undefined {
  const isOtherKind = live && (live.apiVersion !== config.apiVersion || live.kind !== config.kind)
  if (isOtherKind || !config.apiVersion || !config.kind) {
    return badRequest(`invalid object type: ${describeKind(config)}`)
  }
  if (Array.isArray(config.metadata?.managedFields)) return badRequest('metadata.managedFields must be nil')
  const problems = configProblems(schema, config)
  return problems.length > 0 ? schemaMismatch(config, problems) : undefined
}

function entriesBeforeApply(schema: ObjectSchema, live: KubeObject | undefined, writer: Writer): Entries {
  if (!live) return NO_ENTRIES
  if (live.metadata.managedFields?.length) return fitToSchema(schema, storedEntries(live))
  return afterUpdate(schema, emptyObject(schema), live, NO_ENTRIES, {
    ...writer,
    manager: 'before-first-apply',
  })
}

const lastOwned = new WeakMap<ObjectSchema, FieldNode>()

/** One body goes to many servers in a row, and their copies need only one record of its fields. */
function sharedWithLast(schema: ObjectSchema, fields: FieldNode): FieldNode {
  const last = lastOwned.get(schema)
  if (last && isIdentical(last, fields)) return last
  lastOwned.set(schema, fields)
  return fields
}

function conflictsOver(contested: (owner: ManagedFieldsEntry) => FieldSet, others: Entries): Conflict[] {
  return others.flatMap((owner) => {
    const fields = intersection(contested(owner), fieldsOf(owner))
    return fields ? [{ owner, fields }] : []
  })
}

/**
 * Merges a raw request body into `live`, removes what its manager no longer applies, and moves ownership.
 * The result may hold nulls, and still has to be decoded and defaulted.
 */
export function serverSideApply(
  schema: ObjectSchema,
  live: KubeObject | undefined,
  config: KubeObject,
  writer: Writer,
  force: boolean,
): E.Either<ApplyError, KubeObject> {
  const refusal = checkConfig(schema, live, config)
  if (refusal) return E.left(refusal)
  const { manager, subresource } = writer
  const identity: Identity = { manager, operation: 'Apply', apiVersion: config.apiVersion, subresource }
  const stored = entriesBeforeApply(schema, live, writer)
  const entries = convertible(stored, config)
  const message = live && obstacleToConverting(schema, live, entries)
  if (message) return E.left({ _tag: 'ApplyError', status: 500, message, causes: [] })
  const previous = entries.find((entry) => isSameManager(entry, identity))
  const others = entries.filter((entry) => entry !== previous)

  const before = live ?? emptyObject(schema)
  const claimed = ownable(appliedFields(schema, config), writer)
  const former = fieldsOf(previous)
  let merged = merge(schema, before, config) as KubeObject
  const { versions } = writer
  if (previous && versions && entries.some((entry) => otherVersionOf(versions, entry, config.apiVersion))) {
    const owners = [entryOf(identity, undefined, claimed ?? MEMBER), ...others]
    merged = pruneAcross(versions, schema, merged, previous, owners, UNOWNED)
  } else if (former && difference(former, claimed)) {
    const owners = [UNOWNED, claimed, ...others.map(fieldsOf)].filter((fields) => fields !== undefined)
    merged = prune(schema, merged, former, owners) as KubeObject
  }
  // What changed matters only to other managers.
  const changes = others.length > 0 ? changesBy(writer, schema, before, merged) : UNCHANGED
  const changesOf = changesFor(writer, schema, before, merged, changes)
  if (live && !force) {
    const upgraded = manager === KUBECTL ? clientSideFields(schema, live) : undefined
    const conflicts = conflictsOver((owner) => difference(changesOf(owner).written, upgraded), others)
    if (conflicts.length > 0) return E.left(conflictError(conflicts))
  }

  const remaining = release(others, (entry) => touched(changesOf(entry)))
  const owned = difference(claimed, UNOWNED)
  const time =
    live && jsonEqual(live, merged)
      ? stored.find((entry) => isSameManager(entry, identity))?.time
      : writer.time
  if (owned) {
    const entry = entryOf(identity, time, sharedWithLast(schema, owned))
    remaining.push(previous && jsonEqual(previous, entry) ? previous : entry)
  }
  const result = withEntries(
    merged.metadata ? merged : ({ ...merged, metadata: {} } as KubeObject),
    remaining,
  )
  return E.right(manager === KUBECTL ? refreshLastApplied(result, config) : result)
}
