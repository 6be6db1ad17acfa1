import { isContainer } from '../../../../core/objects/json/fields.js'
import { isDeepFrozen } from '../../../../core/objects/json/wire-value.js'
import type { Draft, KindDefinition } from '../../contract/kind-rules.js'
import { copyOf } from '../../fields/shallow-copy.js'
import type { Call } from '../calls/call.js'
import { applied } from './edit.js'

/** What a body came to, and all else that this depends on. */
interface Reading extends Pick<Call, 'sent' | 'pruned'> {
  readonly definition: KindDefinition
  readonly writer: string
  readonly draft: Draft
}

const readings = new WeakMap<object, Reading>()

/** Ownership records are never changed in place, so they are shared. */
function freshCopy<A>(value: A): A {
  if (!isContainer(value)) return value
  if (Array.isArray(value)) return value.map(freshCopy) as A
  const copy = copyOf(value)
  for (const key in copy)
    if (key !== 'managedFields' && isContainer(copy[key])) copy[key] = freshCopy(copy[key])
  return copy
}

/** The draft of an apply that creates. A frozen body that goes to many servers is merged and decoded once. */
export function firstApplied(call: Call, body: unknown): Draft {
  const { definition, request, backend } = call
  if (definition.custom || request.subresource || !isContainer(body) || !Object.isFrozen(body))
    return applied(call, definition, undefined, body)
  const writer = `${backend.timestamp()} ${request.fieldManager ?? ''}`
  const known = readings.get(body)
  if (known?.definition === definition && known.writer === writer) {
    call.sent = known.sent
    call.pruned = known.pruned
    return freshCopy(known.draft)
  }
  const draft = applied(call, definition, undefined, body)
  const { sent, pruned } = call
  // What becomes of an unknown field depends on the request's options.
  if (!pruned?.length && isDeepFrozen(body))
    readings.set(body, { definition, writer, sent, pruned, draft: freshCopy(draft) })
  return draft
}
