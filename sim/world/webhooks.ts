import * as E from 'fp-ts/lib/Either.js'
import { type Fields, isFields } from '../../core/objects/json/fields.js'
import { mergePatch } from '../../core/objects/json/merge-patch.js'
import { type ApiRequest, type ApiResponse, failureResponse, succeeded } from '../../core/programs/wire.js'
import { strategicMergePatch } from '../apiserver/patch/strategic.js'
import { builtInKinds } from '../apiserver/schema/built-in.js'
import type { MutatedRequest } from '../faults/fault.js'

/**
 * What to send to a real server, as if webhooks had patched a write. The patches are folded into a body that is an object; a
 * body that is itself a patch lacks the lists to merge with, so there they follow as writes of their own.
 */
export function* mutatedRequests(
  given: ApiRequest | MutatedRequest,
): Generator<ApiRequest, ApiResponse, ApiResponse> {
  if (!('mutations' in given)) return yield given
  const { mutations = [], ...request } = given
  const { apiVersion, kind, namespace, name, fieldManager } = request
  const schema = builtInKinds.find((each) => each.kind === kind && each.apiVersion === apiVersion)?.schema()
  if (request.verb === 'patch' && request.patchType !== 'apply') {
    const target = { apiVersion, kind, namespace, name, fieldManager }
    let response = yield request
    for (const body of request.dryRun ? [] : mutations) {
      if (!succeeded(response)) break
      const next = yield { verb: 'patch', patchType: schema ? 'strategic' : 'merge', ...target, body }
      // The write may have removed the object's last finalizer.
      if (next.status !== 404) response = next
    }
    return response
  }
  if (!isFields(request.body)) return yield request
  let body: Fields = request.body
  for (const patch of mutations) {
    const next = schema
      ? strategicMergePatch(schema, body, patch)
      : E.right(mergePatch(body, patch) as Fields)
    if (E.isLeft(next))
      return failureResponse(
        500,
        'InternalError',
        `the patch of a mutating webhook failed: ${next.left.message}`,
      )
    body = next.right
  }
  return yield { ...request, body }
}
