import * as E from 'fp-ts/lib/Either.js'
import type { Fields } from '../../../../core/objects/json/fields.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Draft } from '../../contract/kind-rules.js'
import { strategicMergePatch } from '../../patch/strategic.js'
import { type Refusal, refusal } from '../../contract/refusal.js'
import { readObject } from '../calls/body.js'
import type { Call } from '../calls/call.js'

const webhookFailure = (cause: string): Refusal =>
  refusal(500, 'InternalError', `Internal error occurred: the patch of a mutating webhook failed: ${cause}`)

function patched({ definition }: Call, object: Fields, patch: Fields): unknown {
  if (definition.custom) return mergePatch(object, patch)
  const result = strategicMergePatch(definition.schema(), object, patch)
  if (E.isLeft(result)) throw webhookFailure(result.left.message)
  return result.right
}

/** Applies the request's webhook patches. They come after field ownership, so they move none. */
export function mutate(call: Call, draft: Draft): void {
  for (const patch of (call.request as MutatedRequest).mutations ?? []) {
    const next = readObject(call, call.definition, patched(call, draft, patch), draft, webhookFailure)
    for (const key of Object.keys(draft)) Reflect.deleteProperty(draft, key)
    Object.assign(draft, next)
  }
}
