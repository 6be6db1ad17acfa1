import * as E from 'fp-ts/lib/Either.js'
import { extended, valueAt } from '../../../core/objects/json/fields.js'
import { type Kind, kindKey, type KubeObject, type ObjectRef } from '../../../core/objects/object.js'
import { requestError } from '../../../core/programs/request-error.js'
import { type RequestError } from '../../../core/objects/errors/request.js'
import { type ApiRequest, type Collection, type ServedKind, succeeded } from '../../../core/programs/wire.js'
import type { Play } from '../../world/stage.js'
import type { StepContext } from './verb.js'

export type Answer<A> = E.Either<RequestError, A>

export function* send<A>({ stage, cluster, journal }: StepContext, request: ApiRequest): Play<Answer<A>> {
  const response = yield* stage.request(cluster, request)
  if (succeeded(response)) return E.right(response.body as A)
  const error = requestError(cluster, request, response)
  return E.left({ ...error, message: journal.scrubber.scrub(error.message) })
}

export function* discover(context: StepContext, { apiVersion, kind }: Kind): Play<Answer<ServedKind>> {
  const served = yield* send<ServedKind>(context, { verb: 'discover', apiVersion, kind })
  if (E.isRight(served)) context.realKinds.add(kindKey({ apiVersion, kind }))
  return served
}

/** Gives a namespaced object its namespace, and takes it from any other. */
export function placed(context: StepContext, ref: ObjectRef, { namespaced }: ServedKind): ObjectRef {
  const { apiVersion, kind, name, namespace = context.namespace ?? 'default' } = ref
  return namespaced ? { apiVersion, kind, name, namespace } : { apiVersion, kind, name }
}

function* locate(context: StepContext, ref: ObjectRef): Play<Answer<ObjectRef>> {
  const served = yield* discover(context, ref)
  return E.isLeft(served) ? served : E.right(placed(context, ref, served.right))
}

/** A cluster holds nothing of a kind that it lacks; but a kind that all of them lack is a typo. */
function* emptyIfKindIsReal<A>(
  context: StepContext,
  kind: Kind,
  error: RequestError,
  empty: A,
): Play<Answer<A>> {
  if (error._tag !== 'UnknownKind') return E.left(error)
  for (const cluster of context.roster.names()) {
    if (!context.realKinds.has(kindKey(kind))) yield* discover({ ...context, cluster }, kind)
  }
  if (context.realKinds.has(kindKey(kind))) return E.right(empty)
  return E.left({ ...error, message: `no cluster has a kind ${kind.kind} in ${kind.apiVersion}` })
}

export interface Lookup {
  readonly ref: ObjectRef
  /** Undefined only when the server said that there is none. */
  readonly object: KubeObject | undefined
}

export function* readObject(context: StepContext, given: ObjectRef): Play<Answer<Lookup>> {
  const located = yield* locate(context, given)
  if (E.isLeft(located)) {
    return yield* emptyIfKindIsReal(context, given, located.left, { ref: given, object: undefined })
  }
  const ref = located.right
  const answer = yield* send<KubeObject>(context, { verb: 'get', ...ref })
  if (E.isRight(answer)) return E.right({ ref, object: answer.right })
  return answer.left._tag === 'NotFound' ? E.right({ ref, object: undefined }) : answer
}

/** Without a namespace, it covers all of them. */
export function* readCollection(
  context: StepContext,
  collection: Collection,
): Play<Answer<readonly KubeObject[]>> {
  const { apiVersion, kind } = collection
  const answer = yield* send(context, { verb: 'list', ...collection })
  if (E.isLeft(answer)) return yield* emptyIfKindIsReal(context, collection, answer.left, [])
  context.realKinds.add(kindKey(collection))
  const items = (valueAt(answer.right, 'items') ?? []) as readonly KubeObject[]
  return E.right(items.map((item) => extended(item, { apiVersion, kind })))
}
