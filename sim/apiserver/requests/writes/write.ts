import { deepFreeze, jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject, ManagedFieldsEntry, ObjectMeta } from '../../../../core/objects/object.js'
import type { ApiResponse } from '../../../../core/programs/wire.js'
import { type FieldError, NO_ERRORS, invalid, quote } from '../../contract/field-error.js'
import { randomName, randomUid } from '../../storage/generated-values.js'
import type { Draft, Write } from '../../contract/kind-rules.js'
import { alreadyExists, conflict, invalidObject, unclassified } from '../../contract/refusal.js'
import { admitBySecurity } from '../../pod-security/admission.js'
import { freezeSharing } from '../../storage/sharing.js'
import { sizeRefusal } from '../../storage/size.js'
import { lacksDomain, validateMetadata } from '../../validation/metadata.js'
import { admit } from './admission.js'
import { withoutOwnership } from '../calls/body.js'
import { type Call, isStoredAsRead, readBack, save } from '../calls/call.js'
import { authorizeCreation } from '../calls/request-access.js'
import { takeAfter } from './first-apply.js'
import { tidy, widen } from './metadata-shape.js'
import { blankOf, resetPaths, resetTo } from './reset-fields.js'
import { withEmptyMetadata } from '../calls/residue.js'
import { parseVersion } from '../calls/versions.js'
import { type Webhooks, webhooksOf } from './webhooks.js'

const NAME_ATTEMPTS = 8

const writeOf = (
  { backend, request, identity, name, sent }: Call,
  old: KubeObject | undefined,
  subresource: string | undefined,
  isNameGenerated?: boolean,
): Write => ({
  old,
  subresource,
  isNameGenerated,
  sent,
  dryRun: request.dryRun,
  identity,
  addressedName: request.verb === 'create' ? undefined : name,
  context: backend.context,
})

function faultsOf({ definition, warnings }: Call, object: KubeObject, write: Write): readonly FieldError[] {
  const { rules } = definition
  const faults = rules.validate?.(object, write) ?? NO_ERRORS
  if (faults.length > 0 && rules.checksMetadataLast && !write.old) return faults
  const ofMetadata = validateMetadata(definition, object.metadata, write.old?.metadata)
  const found = ofMetadata.length > 0 ? ofMetadata.concat(faults) : faults
  const last = rules.validateLast?.(object, write, found)
  for (const warning of last?.warnings ?? []) warnings.push(warning)
  return last ? found.concat(last.errors) : found
}

/** Allocates, freezes and validates. The result is `write.old` itself if nothing changes. */
function finish(call: Call, draft: Draft, write: Write): KubeObject {
  const { definition, warnings } = call
  const { rules, served } = definition
  const { old } = write
  // A create through `status` is validated like any other, but is allocated nothing.
  const isSideways = !old && !!call.request.subresource
  const unavailable = (isSideways ? undefined : rules.allocate?.(draft, write)) ?? NO_ERRORS
  tidy(draft)
  if (call.twin && !takeAfter(draft, call.twin)) call.twin = undefined
  const object = freezeSharing(draft, old)
  const errors = unavailable.length > 0 || call.twin ? unavailable : faultsOf(call, object, write)
  if (errors.length > 0) throw invalidObject(rules.validatedAs ?? served, object.metadata.name ?? '', errors)
  if (!old && call.request.verb !== 'create') authorizeCreation(call)
  rules.approve?.(object, write)
  for (const name of object.metadata.finalizers ?? []) {
    if (!definition.custom || !lacksDomain(name) || old?.metadata.finalizers?.includes(name)) continue
    warnings.push(
      `metadata.finalizers: ${quote(name)}: prefer a domain-qualified finalizer name to avoid accidental conflicts with other finalizer writers`,
    )
  }
  for (const warning of rules.warnings?.(object, write) ?? []) warnings.push(warning)
  warnings.push(...admitBySecurity(definition, call.request.subresource, object, write))
  return object
}

/** An object that is too large loses its ownership records before it is refused, except in an apply. */
function saveWithinLimit(call: Call, object: KubeObject): KubeObject {
  const tooLarge = !call.twin && sizeRefusal(call.definition, object)
  if (!tooLarge) return save(call, object)
  const smaller = deepFreeze(withoutOwnership(object))
  if (call.request.patchType === 'apply' || sizeRefusal(call.definition, smaller)) throw tooLarge
  return save(call, smaller)
}

function freeName({ backend, table, namespace }: Call, prefix: string): string {
  for (let attempt = 1; ; attempt++) {
    const name = randomName(prefix, backend.context.random)
    if (attempt === NAME_ATTEMPTS || !table.get(namespace, name)) return name
  }
}

/** Creates an object whose field ownership has been recorded. */
export function insert(call: Call, owned: Draft): ApiResponse {
  const { backend, definition, request } = call
  const { rules, served } = definition
  const isNameGenerated = !owned.metadata.name
  const write = writeOf(call, undefined, undefined, isNameGenerated)
  const webhooks = webhooksOf(call, undefined)
  const sent = admit(call, widen(owned), write, webhooks)
  const paths = rules.createKeepsStatus ? [] : resetPaths(definition, '')
  const draft = paths.length > 0 ? resetTo(sent, blankOf(definition), paths) : sent
  const { metadata } = draft
  const sentVersion = metadata.resourceVersion
  if (!metadata.name && metadata.generateName) metadata.name = freeName(call, metadata.generateName)
  metadata.uid = randomUid(backend.context.random)
  metadata.creationTimestamp = backend.timestamp()
  metadata.deletionTimestamp = metadata.deletionGracePeriodSeconds = undefined
  if (!request.dryRun) metadata.resourceVersion = String(backend.store.version + 1)
  if (rules.raisesGeneration) metadata.generation = 1
  if (rules.defaultsStatusOnRead) call.residue = 'defaults'
  rules.prepare?.(draft, write)
  const object = finish(call, draft, write)
  webhooks.validate(object)
  if (request.verb === 'create' && !request.dryRun && /^0*[1-9]\d*$/.test(sentVersion ?? '')) {
    throw unclassified('resourceVersion should not be set on objects to be created')
  }
  const taken = call.table.get(call.namespace, object.metadata.name)?.metadata
  if (taken)
    throw alreadyExists(served, taken.name, taken.deletionTimestamp ? 'object is being deleted: ' : '')
  return { status: 201, body: request.dryRun ? readBack(call, object) : saveWithinLimit(call, object) }
}

function checkVersion(
  { definition: { rules, served }, name }: Call,
  sent: ObjectMeta,
  old: ObjectMeta,
): void {
  if (sent.resourceVersion === old.resourceVersion) return
  const version = parseVersion(sent.resourceVersion, unclassified)
  if (version === 0 && rules.unconditionalUpdate === false) {
    const missing = invalid('metadata.resourceVersion', 0, 'must be specified for an update')
    throw invalidObject({ apiVersion: served.apiVersion, kind: served.plural }, name, [missing])
  }
  if (version === 0 || version === Number(old.resourceVersion)) return
  throw conflict(
    served,
    name,
    'the object has been modified; please apply your changes to the latest version and try again',
  )
}

/**
 * Whether only the times of ownership records differ, and not their order, which is not worth a write.
 * Equal parts must be shared.
 */
function differsOnlyInTimes(old: KubeObject, object: KubeObject): boolean {
  for (const key in object) if (key !== 'metadata' && object[key] !== old[key]) return false
  if (!jsonEqual(withoutOwnership(object), withoutOwnership(old))) return false
  const [entries, earlier] = [object.metadata.managedFields ?? [], old.metadata.managedFields ?? []]
  const isStored = (entry: ManagedFieldsEntry, index: number): boolean =>
    jsonEqual({ ...earlier[index], time: '' }, { ...entry, time: '' })
  return entries.length === earlier.length && entries.every(isStored)
}

function isReleased({ definition }: Call, object: KubeObject, old: ObjectMeta): boolean {
  if (!old.deletionTimestamp || old.deletionGracePeriodSeconds || object.metadata.finalizers) return false
  return !definition.rules.holdsDeletion?.(object)
}

/** Updates an object whose field ownership has been recorded. The last finalizer to go deletes it. */
export function replace(
  call: Call,
  owned: Draft,
  old: KubeObject,
  webhooks: Webhooks = webhooksOf(call, old),
): ApiResponse {
  const { backend, definition, request } = call
  const { rules } = definition
  const subresource = request.subresource === 'scale' ? undefined : request.subresource || undefined
  const write = writeOf(call, old, subresource)
  const sent = admit(call, widen(owned), write, webhooks)
  checkVersion(call, sent.metadata, old.metadata)
  const draft = resetTo(sent, old, resetPaths(definition, subresource ?? ''))
  draft.metadata.resourceVersion = old.metadata.resourceVersion
  draft.metadata.generation = old.metadata.generation
  rules.prepare?.(draft, write)
  const { metadata } = draft
  metadata.uid ||= old.metadata.uid
  metadata.creationTimestamp = old.metadata.creationTimestamp
  metadata.deletionTimestamp = old.metadata.deletionTimestamp ?? metadata.deletionTimestamp
  metadata.deletionGracePeriodSeconds ??= old.metadata.deletionGracePeriodSeconds
  if (!subresource && (call.storesUnknownFields || rules.raisesGeneration?.(draft, old)))
    metadata.generation = (old.metadata.generation ?? 0) + 1
  const object = finish(call, draft, write)
  webhooks.validate(object)
  if (isReleased(call, object, old.metadata)) {
    if (!request.dryRun) backend.commit(definition, call.namespace, call.name, undefined)
    const isEchoed = definition.custom && request.patchType === 'apply' && !subresource
    return { status: 200, body: isEchoed ? withEmptyMetadata(object, call.sent) : object }
  }
  // A real server compares with its cache's tidy object first, so to leave the same residue again is a change too.
  const isUnchanged = object === old || differsOnlyInTimes(old, object)
  if (isUnchanged && !call.residue && isStoredAsRead(call, old)) return { status: 200, body: old }
  return { status: 200, body: request.dryRun ? readBack(call, object) : saveWithinLimit(call, object) }
}
