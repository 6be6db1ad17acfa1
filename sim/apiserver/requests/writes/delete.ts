import type { KubeObject, ObjectMeta } from '../../../../core/objects/object.js'
import { formatTime } from '../../../../core/objects/text/time.js'
import type { ApiResponse } from '../../../../core/programs/wire.js'
import type { Draft, KindRules } from '../../contract/kind-rules.js'
import { conflict, detailsOf, preconditionFailed } from '../../contract/refusal.js'
import { freezeSharing } from '../../storage/sharing.js'
import { type DeleteOptions, readDeleteOptions } from '../../validation/options.js'
import {
  type Call,
  draftOf,
  existingObject,
  findObject,
  isStoredAsRead,
  pinned,
  save,
  withVersion,
} from '../calls/call.js'
import { listBody, readPage } from '../reads/list.js'
import { tidy } from './metadata-shape.js'
import { blankOf } from './reset-fields.js'
import { admitDeletion } from './webhooks.js'

const POLICY_FINALIZERS = new Map([
  ['Orphan', 'orphan'],
  ['Foreground', 'foregroundDeletion'],
])
const isPolicyFinalizer = (name: string): boolean => name === 'orphan' || name === 'foregroundDeletion'

export function checkPreconditions(
  { definition: { rules, served }, name }: Call,
  old: ObjectMeta,
  options: DeleteOptions,
): void {
  const refuse = (what: string, wanted: string, actual: string | undefined, cause: string): never => {
    if (rules.beginDeletion) throw conflict(served, name, preconditionFailed(what, wanted, actual))
    throw conflict(
      { apiVersion: served.apiVersion, plural: served.kind },
      name,
      `the ${what} in the precondition (${wanted}) does not match the ${what} in record (${actual}). The object might have been ${cause}`,
    )
  }
  const { uid, resourceVersion } = options
  if (uid !== undefined && uid !== old.uid) refuse('UID', uid, old.uid, 'deleted and then recreated')
  if (resourceVersion !== undefined && resourceVersion !== old.resourceVersion) {
    refuse('ResourceVersion', resourceVersion, old.resourceVersion, 'modified')
  }
}

/** Leaves the finalizer that tells the garbage collector what to do with dependents. */
function recordPolicy(
  { defaultPropagation, beginDeletion }: KindRules,
  { metadata }: Draft,
  policy: string | undefined,
): void {
  const finalizers = metadata.finalizers ?? []
  const isIgnored = defaultPropagation === 'Unsupported'
  if (isIgnored ? beginDeletion : !policy && finalizers.some(isPolicyFinalizer)) return
  const wanted = isIgnored ? undefined : POLICY_FINALIZERS.get(policy ?? defaultPropagation ?? 'Background')
  const kept = finalizers.filter((name) => name === wanted || !isPolicyFinalizer(name))
  metadata.finalizers = wanted && !kept.includes(wanted) ? [...kept, wanted] : kept
}

/** For a namespace alone, not orphaning means the foreground, and a change of policy drops repeated finalizers. */
function recordNamespacePolicy(rules: KindRules, draft: Draft, options: DeleteOptions): void {
  const before = draft.metadata.finalizers ?? []
  recordPolicy(rules, draft, options.orphanDependents === false ? 'Foreground' : options.policy)
  const after = draft.metadata.finalizers ?? []
  if (after.find(isPolicyFinalizer) !== before.find(isPolicyFinalizer)) {
    draft.metadata.finalizers = [...new Set(after)]
  }
}

function markDeleted({ metadata }: Draft, deadlineMs: number, gracePeriodSeconds: number): void {
  if (!metadata.deletionTimestamp && metadata.generation) metadata.generation++
  metadata.deletionTimestamp = formatTime(deadlineMs)
  metadata.deletionGracePeriodSeconds = gracePeriodSeconds
}

/** Starts or shortens a grace period, and says whether it did. */
function grantGrace({ definition, backend }: Call, draft: Draft, requested: number | undefined): boolean {
  const { deletionTimestamp, deletionGracePeriodSeconds: current } = draft.metadata
  const nowMs = backend.context.now()
  if (!deletionTimestamp) {
    const seconds = definition.rules.gracePeriodSeconds?.(draft, requested)
    if (seconds !== undefined) markDeleted(draft, nowMs + seconds * 1000, seconds)
    return seconds !== undefined
  }
  if (!current || requested === undefined || requested >= current) return false
  const deadlineMs = Date.parse(deletionTimestamp) + (requested - current) * 1000
  markDeleted(draft, Math.max(deadlineMs, nowMs), deadlineMs < nowMs ? Math.min(requested, 1) : requested)
  return true
}

function finalAnswer({ definition: { rules, served }, name }: Call, object: KubeObject): unknown {
  if (rules.deleteReturnsObject) return object
  const details = detailsOf(served, name)
  details.uid = object.metadata.uid
  return { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Success', details }
}

function deleteObject(call: Call, old: KubeObject, options: DeleteOptions): ApiResponse {
  const { backend, definition } = call
  const { rules } = definition
  const draft = draftOf(old)
  const store = (): KubeObject => {
    const object = freezeSharing(tidy(draft), old)
    return (object === old && isStoredAsRead(call, old)) || options.dryRun ? object : save(call, object)
  }
  const waiting = (body: unknown): ApiResponse => ({
    status: options.orphanDependents === false ? 202 : 200,
    body,
  })
  checkPreconditions(call, old.metadata, options)
  rules.checkDeletion?.(old)
  if (rules.beginDeletion && !old.metadata.deletionTimestamp) {
    draft.metadata.deletionTimestamp = backend.timestamp()
    rules.beginDeletion(draft, backend.context)
    admitDeletion(call, old, { ...options, uid: old.metadata.uid })
    if (definition.storage === 'namespaces') recordNamespacePolicy(rules, draft, options)
    else recordPolicy(rules, draft, options.policy)
    return waiting(store())
  }
  if (rules.holdsDeletion?.(old)) return waiting(old)
  const isGraceful = grantGrace(call, draft, options.gracePeriodSeconds)
  if (!isGraceful && old.metadata.deletionGracePeriodSeconds) return waiting(finalAnswer(call, old))
  const granted = isGraceful
    ? { ...options, gracePeriodSeconds: draft.metadata.deletionGracePeriodSeconds }
    : options
  admitDeletion(call, old, granted)
  recordPolicy(rules, draft, options.policy)
  const { finalizers = [], deletionTimestamp, deletionGracePeriodSeconds } = draft.metadata
  if (finalizers.length > 0 && !isGraceful) {
    markDeleted(
      draft,
      Math.min(backend.context.now(), deletionTimestamp ? Date.parse(deletionTimestamp) : Infinity),
      0,
    )
  }
  if (finalizers.length > 0 || deletionGracePeriodSeconds) return waiting(store())
  // A pod that goes at once is marked first, and each of the two writes is reviewed.
  if (isGraceful && !options.dryRun) admitDeletion(call, tidy(draft), granted)
  const last = isGraceful ? store() : old
  if (options.dryRun) {
    // A dry run that would remove the last finalizer answers with an object that was never filled in.
    const isBlank = !isGraceful && old.metadata.finalizers !== undefined
    const blank = definition.custom ? { kind: old.kind, apiVersion: old.apiVersion } : blankOf(definition)
    return { status: 200, body: isBlank ? blank : finalAnswer(call, last) }
  }
  const body = finalAnswer(
    call,
    rules.deleteReturnsObject ? withVersion(last, backend.store.version + 1) : last,
  )
  backend.commit(definition, call.namespace, call.name, undefined)
  return { status: 200, body }
}

export function deleteOne(call: Call): ApiResponse {
  const options = readDeleteOptions(call.request)
  return deleteObject(call, existingObject(call), options)
}

/** Answers with the objects as they were before. */
export function deleteCollection(call: Call): ApiResponse {
  // Each object has its own webhooks to wait for, so a later try goes on where the last gave up.
  const progress = pinned(call, 'deletion', () => ({
    page: readPage(call),
    done: 0,
    warnings: [] as string[],
  }))
  const { page } = progress
  const options = readDeleteOptions(call.request)
  call.warnings.push(...progress.warnings)
  for (const { metadata } of page.objects.slice(progress.done)) {
    const one = { ...call, namespace: metadata.namespace ?? '', name: metadata.name }
    const object = findObject(one)
    if (object) deleteObject(one, object, options)
    progress.done++
    progress.warnings = [...new Set(call.warnings)]
  }
  return { status: 200, body: listBody(call.definition, page) }
}
