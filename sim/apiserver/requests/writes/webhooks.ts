import { type Fields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { copyJson } from '../../../../core/objects/json/json-text.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { ResourceRequest } from '../../../../core/programs/wire.js'
import { isModelled } from '../../catalog/catalog.js'
import type { Draft } from '../../contract/kind-rules.js'
import { internalError } from '../../contract/refusal.js'
import { parseEntries } from '../../fields/entries.js'
import { withoutMetadata } from '../../fields/shallow-copy.js'
import type { DeleteOptions } from '../../validation/options.js'
import { callMutating, callValidating } from '../../webhooks/admission.js'
import type { AdmissionRequest } from '../../webhooks/admission-request.js'
import { webhooksFor } from '../../webhooks/matching.js'
import { bindNamespace, type Reader, readObject, receive } from '../calls/body.js'
import { type Call, draftOf } from '../calls/call.js'
import { tidy } from './metadata-shape.js'

const OPTIONS_VERSION = 'meta.k8s.io/v1'
const SET_BY_SERVER = ['uid', 'creationTimestamp', 'deletionTimestamp', 'deletionGracePeriodSeconds']
const BROKEN_OWNERSHIP =
  '.metadata.managedFields was in an invalid state after admission; this could be caused by an outdated mutating admission controller; please fix your requests'

/** A manager that was taken from the User-Agent is not among the options that webhooks are told of. */
export type ArrivedRequest = ResourceRequest & { readonly isManagerImplied?: boolean }

/** The webhooks of one write. */
export interface Webhooks {
  /** What the mutating ones make of an object. `readmit` runs the server's own plugins on it again. */
  mutate(draft: Draft, readmit?: (draft: Draft) => void): Draft
  validate(object: KubeObject): void
}

export const NO_WEBHOOKS: Webhooks = { mutate: (draft) => draft, validate: () => undefined }

type Particulars = Pick<AdmissionRequest, 'operation' | 'options' | 'old' | 'ownKind' | 'name' | 'dryRun'>

function admissionOf(call: Call, particulars: Particulars): AdmissionRequest | undefined {
  const { backend, definition, exchange, identity, warnings } = call
  const subject = { context: backend.context, definition }
  if (!exchange || webhooksFor(subject, 'Mutating').length + webhooksFor(subject, 'Validating').length === 0)
    return undefined
  const subresource = call.request.subresource ?? ''
  const equivalents: AdmissionRequest['equivalents'] = () =>
    backend.catalog
      .all()
      .filter(({ storage, served }) => storage === definition.storage && served !== definition.served)
      .filter(
        (other) => isModelled(other) && (!subresource || other.served.subresources.includes(subresource)),
      )
  // A namespace counts as being in itself.
  const namespace = definition.storage === 'namespaces' ? particulars.name : call.namespace
  return { ...subject, ...particulars, subresource, namespace, identity, exchange, warnings, equivalents }
}

const writeOptions = (kind: string, request: ArrivedRequest): Fields => ({
  kind,
  apiVersion: OPTIONS_VERSION,
  ...(request.dryRun && { dryRun: ['All'] }),
  ...(request.fieldManager && !request.isManagerImplied && { fieldManager: request.fieldManager }),
  ...(request.fieldValidation && { fieldValidation: request.fieldValidation }),
})

/** Plain JSON, with metadata of its own. */
const asSent = (object: KubeObject): Draft => copyJson(tidy(draftOf(object))) as Draft

/** Nobody comes to own what a webhook changes, but it may rewrite the records themselves. */
function keepSoundOwnership({ warnings }: Call, before: Draft, { metadata }: Draft): void {
  const entries = before.metadata.managedFields
  if (!jsonEqual(metadata.managedFields, entries)) {
    if (parseEntries(metadata.managedFields ?? [])) return
    warnings.push(BROKEN_OWNERSHIP)
  }
  metadata.managedFields = entries
}

function mutated(
  call: Call,
  admission: AdmissionRequest,
  draft: Draft,
  reader?: Reader,
  readmit?: (draft: Draft) => void,
): Draft {
  const lenient: Call = {
    ...call,
    request: { ...call.request, fieldValidation: 'Ignore', patchType: undefined },
  }
  const sent = admission.old ? asSent(draft) : withoutMetadata(asSent(draft), SET_BY_SERVER)
  const result = callMutating(admission, sent, {
    read: (seen, patched) =>
      asSent(readObject(lenient, reader ?? seen, receive(patched), undefined, internalError)),
    readmit(object) {
      const copy = draftOf(object)
      readmit?.(copy)
      return asSent(copy)
    },
  })
  if (!result || result === sent) return draft
  const next = draftOf(result)
  bindNamespace(call, next)
  keepSoundOwnership(call, draft, next)
  return next
}

/** For a create, or with `old` an update. `reader` is that of a subresource with a kind of its own. */
export function webhooksOf(call: Call, old: KubeObject | undefined, reader?: Reader): Webhooks {
  if (!call.exchange) return NO_WEBHOOKS
  let { name } = call
  const admissionFor = ({ metadata }: KubeObject): AdmissionRequest | undefined =>
    admissionOf(call, {
      operation: old ? 'UPDATE' : 'CREATE',
      options: writeOptions(old ? 'UpdateOptions' : 'CreateOptions', call.request),
      dryRun: call.request.dryRun === true,
      old,
      ownKind: reader?.served,
      // The first name stays, even if a webhook changes the object's.
      name: (name ||= metadata.name ?? ''),
    })
  return {
    mutate(draft, readmit) {
      const admission = admissionFor(draft)
      return admission ? mutated(call, admission, draft, reader, readmit) : draft
    },
    validate(object) {
      const admission = admissionFor(object)
      if (admission)
        callValidating(admission, asSent(old ? object : withoutMetadata(object, ['resourceVersion'])))
    },
  }
}

function deleteOptions({ body }: ResourceRequest, options: DeleteOptions): Fields {
  const { uid, resourceVersion, gracePeriodSeconds, orphanDependents, dryRun } = options
  return copyJson({
    kind: 'DeleteOptions',
    apiVersion: OPTIONS_VERSION,
    gracePeriodSeconds,
    preconditions: (uid ?? resourceVersion) === undefined ? undefined : { uid, resourceVersion },
    orphanDependents,
    propagationPolicy: valueAt(body, 'propagationPolicy') ?? undefined,
    dryRun: dryRun ? ['All'] : undefined,
  }) as Fields
}

/** Lets webhooks of both kinds refuse a delete. That of a collection does not name the object. */
export function admitDeletion(call: Call, old: KubeObject, options: DeleteOptions): void {
  const admission =
    call.exchange &&
    admissionOf(call, {
      operation: 'DELETE',
      options: deleteOptions(call.request, options),
      dryRun: options.dryRun,
      old,
      name: call.request.name ?? '',
    })
  if (!admission) return
  callMutating(admission, undefined, { read: () => old, readmit: () => old })
  callValidating(admission, undefined)
}
