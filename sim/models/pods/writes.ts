import * as E from 'fp-ts/lib/Either.js'
import { jsonEqual } from '../../../core/objects/json/fields.js'
import type { ObjectReference } from '../../../core/kinds/index.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { patch, update } from '../../../core/programs/client.js'
import { attempt, fail, type Program, requeue } from '../../../core/programs/program.js'
import type { RequestError } from '../../../core/objects/errors/request.js'

/** Like `attempt`, for the named failures only. */
export function* expecting<A>(
  tags: readonly RequestError['_tag'][],
  program: Program<A>,
): Program<E.Either<RequestError, A>> {
  const result = yield* attempt(program)
  if (E.isLeft(result) && !tags.includes(result.left._tag)) return yield* fail(result.left)
  return result
}

/** Models race each other all the time. The loser tries again, and has nothing to report. */
export function* retryingRaces(program: Program<void>): Program<void> {
  if (E.isLeft(yield* expecting(['Conflict', 'NotFound'], program))) yield* requeue('backoff')
}

/** Replaces the status of this version of the object, unless it is the same. */
export function* writeStatus<A extends KubeObject>(object: A, status: A['status']): Program<void> {
  if (!jsonEqual(object.status, status)) yield* update({ ...object, status }, { subresource: 'status' })
}

/** Servers leave most zero counts out, and a status must compare equal to what they return. */
export const unlessZero = (count: number): number | undefined => count || undefined

export const patchMetadata = (object: KubeObject, metadata: object): Program<KubeObject> =>
  patch(object, { metadata: { ...metadata, resourceVersion: object.metadata.resourceVersion } })

export const dropFinalizer = (object: KubeObject, finalizer: string): Program<KubeObject> =>
  patchMetadata(object, { finalizers: object.metadata.finalizers?.filter((each) => each !== finalizer) })

export function referenceTo({ apiVersion, kind, metadata }: KubeObject): ObjectReference {
  const { namespace, name, uid, resourceVersion } = metadata
  return { apiVersion, kind, namespace, name, uid, resourceVersion }
}
