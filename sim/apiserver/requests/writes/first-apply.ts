import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { isUnchanging } from '../../../../core/programs/unchanging.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Draft, KindDefinition } from '../../contract/kind-rules.js'
import { freezeDefined } from '../../storage/sharing.js'
import { receive } from '../calls/body.js'
import { type Call, draftOf } from '../calls/call.js'
import { applied } from './edit.js'

/** What a body came to, and all else that this depends on. */
interface Reading extends Pick<Call, 'sent' | 'pruned'> {
  readonly definition: KindDefinition
  readonly time: string
  readonly fieldManager: string | undefined
  readonly draft: Draft
  /** The last object that a server made of it, and stored. */
  twin?: KubeObject
}

const readings = new WeakMap<object, Reading>()

const readingOf = (body: unknown): Reading | undefined => readings.get(body as object)

/** `receive`, but for a body that some server has read as it is. */
export const receivePatch = (body: unknown): unknown => (readingOf(body) ? body : receive(body))

/** Webhooks may differ from server to server, and so may what validation makes of having any. */
const meetsWebhooks = ({ backend, request }: Call): boolean =>
  backend.context.callsWebhooks() || !!(request as MutatedRequest).mutations

function draftFrom(call: Call, known: Reading): Draft {
  call.sent = known.sent
  call.pruned = known.pruned
  const { validateLast, validatesUid } = call.definition.rules
  call.twin = validateLast || validatesUid || meetsWebhooks(call) ? undefined : known.twin
  return draftOf(known.draft)
}

/** The draft of an apply that creates. A frozen body that goes to many servers is merged and decoded once. */
export function firstApplied(call: Call, body: unknown): Draft {
  const { definition, request, backend } = call
  if (definition.custom || request.subresource || !isUnchanging(body))
    return applied(call, definition, undefined, body)
  const [time, fieldManager] = [backend.timestamp(), request.fieldManager]
  const known = readings.get(body)
  if (known?.definition === definition && known.time === time && known.fieldManager === fieldManager)
    return draftFrom(call, known)
  const draft = applied(call, definition, undefined, body)
  const { sent, pruned } = call
  // What becomes of an unknown field depends on the request's options.
  if (pruned?.length) return draft
  const reading = {
    definition,
    time,
    fieldManager,
    sent,
    pruned,
    draft: freezeDefined(draft),
    twin: undefined,
  }
  readings.set(body, reading)
  return draftFrom(call, reading)
}

/** Call it with what an apply has created. */
export function noteCreated(call: Call, object: KubeObject): void {
  const known = readingOf(call.request.body)
  if (known && known.sent === call.sent && !call.request.dryRun && !meetsWebhooks(call)) known.twin = object
}

const OWN_METADATA = ['uid', 'resourceVersion']

/**
 * Takes the twin's parts for the draft's equal ones, and says whether all are equal, but for the uid and the
 * version. The draft is then as valid and as small as the twin was.
 */
export function takeAfter(draft: Draft, twin: KubeObject): boolean {
  const metadata = takeParts(draft.metadata, twin.metadata, OWN_METADATA)
  return takeParts(draft, twin, ['metadata']) && metadata
}

function takeParts(own: object, other: object, except: readonly string[]): boolean {
  const [parts, twins] = [own as Record<string, unknown>, other as Record<string, unknown>]
  let isSame = true
  for (const key in twins) {
    if (parts[key] === twins[key] || except.includes(key)) continue
    if (jsonEqual(parts[key], twins[key])) parts[key] = twins[key]
    else isSame = false
  }
  for (const key in parts) isSame &&= parts[key] === undefined || key in twins
  return isSame
}
