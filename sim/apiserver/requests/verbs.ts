import type { KubeObject } from '../../../core/objects/object.js'
import type { ApiResponse } from '../../../core/programs/wire.js'
import type { Draft } from '../contract/kind-rules.js'
import {
  badRequest,
  conflict,
  detailsOf,
  methodNotAllowed,
  notFound,
  notModelled,
  refusal,
  resourceName,
  unclassified,
  noSuchResource,
  preconditionFailed,
} from '../contract/refusal.js'
import { pathSegmentName } from '../validation/names.js'
import { checkWriteOptions } from '../validation/options.js'
import { bindName, bindNamespace, receive } from './calls/body.js'
import { type Call, existingObject, findObject } from './calls/call.js'
import { deleteCollection, deleteOne } from './writes/delete.js'
import { firstApplied, noteCreated, receivePatch } from './writes/first-apply.js'
import { checkPatchType, patched, sentObject, withOwnership } from './writes/edit.js'
import { listBody, readPage } from './reads/list.js'
import { POD_ACTIONS } from './writes/pod-actions.js'
import { getScale, writeScale } from './writes/scale.js'
import { checkReached, parseRequestedVersion } from './calls/versions.js'
import { insert, replace } from './writes/write.js'
import { computedAnswer } from './reviews/reviews.js'

function get(call: Call): ApiResponse {
  checkReached(call.backend.store, parseRequestedVersion(call.request.resourceVersion, unclassified))
  return call.request.subresource === 'scale' ? getScale(call) : { status: 200, body: existingObject(call) }
}

function create(call: Call): ApiResponse {
  const action = POD_ACTIONS.get(call.request.subresource ?? '')
  const answer = action ? action(call) : computedAnswer(call)
  if (answer) return answer
  const body = receive(call.request.body)
  checkWriteOptions('CreateOptions', call.request)
  const draft = sentObject(call, call.definition, body)
  bindNamespace(call, draft)
  if (draft.metadata.deletionGracePeriodSeconds !== undefined)
    delete draft.metadata.deletionGracePeriodSeconds
  return insert(call, withOwnership(call, call.definition, undefined, draft))
}

/** An update's uid is a precondition. */
function checkUid({ definition, namespace, name }: Call, { metadata }: Draft, old?: KubeObject): void {
  if (!metadata.uid || metadata.uid === old?.metadata.uid) return
  const key = ['/registry', definition.served.plural, namespace, name].filter(Boolean).join('/')
  const failure = preconditionFailed('UID', metadata.uid, old?.metadata.uid ?? '')
  const cause = `StorageError: invalid object, Code: 4, Key: ${key}, ResourceVersion: 0, AdditionalErrorMsg: ${failure}`
  throw conflict(definition.served, name, cause)
}

function update(call: Call): ApiResponse {
  const { definition, request } = call
  checkWriteOptions('UpdateOptions', request)
  if (request.subresource === 'scale') return writeScale(call)
  const old = findObject(call)
  const draft = sentObject(call, definition, receive(request.body), old)
  bindName(call, draft)
  if (!old && !definition.rules.createOnUpdate) throw notFound(definition.served, call.name)
  checkUid(call, draft, old)
  const owned = withOwnership(call, definition, old, draft)
  return old ? replace(call, owned, old) : insert(call, owned)
}

function patch(call: Call): ApiResponse {
  const { definition, request } = call
  checkPatchType(call)
  checkWriteOptions('PatchOptions', request)
  if (request.subresource === 'scale') return writeScale(call)
  const body = receivePatch(request.body)
  const old = findObject(call)
  if (old) {
    const draft = patched(call, definition, old, body)
    bindName(call, draft)
    return replace(call, draft, old)
  }
  const mayCreate = !request.subresource || definition.rules.createOnUpdate
  if (request.patchType !== 'apply' || !mayCreate) throw notFound(definition.served, call.name)
  const draft = firstApplied(call, body)
  if (draft.metadata.uid) {
    const cause = `uid mismatch: the provided object specified uid ${draft.metadata.uid}, and no existing object was found`
    throw conflict(definition.served, call.name, cause)
  }
  bindName(call, draft)
  const response = insert(call, draft)
  noteCreated(call, response.body as KubeObject)
  return response
}

const list = (call: Call): ApiResponse => ({ status: 200, body: listBody(call.definition, readPage(call)) })

const VERBS = new Map(
  Object.entries({ get, list, create, update, patch, delete: deleteOne, deleteCollection }),
)

const SUBRESOURCE_VERBS = new Map([
  ['status', ['get', 'update', 'patch']],
  ['scale', ['get', 'update', 'patch']],
  ['approval', ['get', 'update', 'patch']],
  ['finalize', ['update']],
  ['token', ['create']],
  ['binding', ['create']],
  ['eviction', ['create']],
])

function checkSubresource(
  { definition: { served, custom }, request, name }: Call,
  subresource: string,
): void {
  if (!served.subresources.includes(subresource)) throw custom ? notFound(served, name) : noSuchResource()
  const verbs = SUBRESOURCE_VERBS.get(subresource)
  if (!verbs) throw notModelled(`the subresource ${served.plural}/${subresource}`)
  if (verbs.includes(request.verb)) return
  if (!custom) throw methodNotAllowed()
  const message = `${request.verb} is not supported on resources of kind "${resourceName(served)}"`
  throw refusal(405, 'MethodNotAllowed', message, detailsOf(served, ''))
}

function checkAddress({ definition: { served }, request: { verb }, namespace, name }: Call): void {
  if (verb === 'list') return
  if (served.namespaced && !namespace) {
    throw verb === 'create' || verb === 'deleteCollection'
      ? methodNotAllowed()
      : badRequest('Namespace parameter required.')
  }
  if (verb === 'create' || verb === 'deleteCollection') return
  if (!name) throw badRequest('Name parameter required.')
  const objections = pathSegmentName(name, false)
  if (objections.length > 0)
    throw badRequest(`Name parameter invalid: ${JSON.stringify(name)}: ${objections.join(';')}`)
}

/** Answers a request, or throws a `Refusal`. */
export function perform(call: Call): ApiResponse {
  const { verb, subresource } = call.request
  const handler = VERBS.get(verb)
  if (!handler) throw methodNotAllowed()
  if (subresource) checkSubresource(call, subresource)
  else if (!call.definition.served.verbs.includes(verb.toLowerCase())) throw methodNotAllowed()
  checkAddress(call)
  const response = handler(call)
  const { rules, served } = call.definition
  const body = response.body as KubeObject
  if (!rules.shown || subresource) return response
  // A delete that has to wait answers with the object as it is stored, and so does the write that ends it.
  const { deletionTimestamp, finalizers } = body.metadata
  const isRaw = deletionTimestamp !== undefined && (verb === 'delete' || (verb !== 'get' && !finalizers))
  return body.kind === served.kind && !isRaw ? { ...response, body: rules.shown(body) } : response
}
