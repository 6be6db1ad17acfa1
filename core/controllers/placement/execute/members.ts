import * as E from 'fp-ts/lib/Either.js'
import type { RequestError } from '../../../objects/errors/request.js'
import { groupBy } from '../../../objects/group-by.js'
import { own } from '../../../objects/json/fields.js'
import { NAMESPACE } from '../../../objects/object.js'
import { outOfScope, UNREACHABLE } from '../../../placement/api/problems.js'
import type { Goal } from '../../../placement/what-to-hold/intent.js'
import type { MemberWrite } from '../../../placement/what-to-write/member-write.js'
import {
  acceptsCreate,
  isIrreplaceable,
  isRemade,
  notReplaced,
  permitsPatches,
  refusesChange,
  replacing,
} from '../../../placement/what-to-write/replacement.js'
import { refusalOf, type WriteResult } from '../../../placement/when-to-retry/retries.js'
import { UNCLAIMED_ANNOTATION } from '../../../placement/who-owns-a-copy/who-may-take.js'
import { apply, create, discover, get, patch, remove } from '../../../programs/client.js'
import { all, attempt, type Program } from '../../../programs/program.js'
import { type Copy, createBody, ONLY_IF_ABSENT } from '../../../sync/copy.js'
import { FIELD_MANAGER, ORPHANED_ANNOTATION, unmarkingPatch } from '../../../sync/marks.js'
import { stepOf } from '../../../sync/order.js'
import { applyCopy } from './apply-copy.js'

/** Creates a namespace if it is missing, and gives the error if it then still is. */
function* ensureNamespace(cluster: string, name: string): Program<RequestError | undefined> {
  const found = yield* attempt(get({ name, ...NAMESPACE }, { cluster, live: true }))
  // Without the right to read namespaces, the copies' own writes will tell.
  if (E.isLeft(found)) return found.left._tag === 'Refused' ? undefined : found.left
  if (found.right !== undefined) return undefined
  const metadata = { name, resourceVersion: ONLY_IF_ABSENT, annotations: { [UNCLAIMED_ANNOTATION]: name } }
  const created = yield* attempt(apply({ ...NAMESPACE, metadata }, { cluster, fieldManager: FIELD_MANAGER }))
  return E.isLeft(created) && created.left._tag !== 'Conflict' ? created.left : undefined
}

function* send(cluster: string, write: MemberWrite): Program<WriteResult> {
  const { type, object, observed } = write
  const { namespace, resourceVersion, annotations } = object.metadata
  if (type === 'delete')
    return E.right((yield* remove(object, { cluster, resourceVersion })) ? object : undefined)
  if (type === 'release') {
    // As a patch, since an apply would claim the fields of others.
    const unmarking = unmarkingPatch(object, own(annotations, ORPHANED_ANNOTATION))
    return E.right(yield* patch(object, unmarking, { cluster, fieldManager: FIELD_MANAGER }))
  }
  // A server ignores the namespace of a cluster-scoped object, so the write would reach beyond it.
  if (namespace && !observed?.metadata.namespace && !(yield* discover(object, { cluster })).namespaced)
    return E.left({ problem: outOfScope(object), passing: false })
  return E.right(yield* applyCopy(cluster, write))
}

/** Dry runs: a create of the new object, and an empty patch, since a copy is made by an apply. */
function* wouldAcceptNew(cluster: string, copy: Copy): Program<boolean> {
  const options = { cluster, fieldManager: FIELD_MANAGER, dryRun: true, fieldValidation: 'Strict' }
  const body = createBody(copy)
  const { resourceVersion, ...metadata } = body.metadata
  return (
    acceptsCreate(yield* attempt(create({ ...body, metadata }, options))) &&
    permitsPatches(yield* attempt(patch(body, {}, options)))
  )
}

function* explain(goal: Goal, write: MemberWrite, error: RequestError): Program<WriteResult> {
  const failure = refusalOf(error, write.object)
  if (!write.copy || !refusesChange(error) || !isRemade(goal, write)) return E.left(failure)
  if (isIrreplaceable(write)) return E.left({ ...failure, problem: notReplaced(failure.problem) })
  const accepted = yield* wouldAcceptNew(goal.member.name, write.copy)
  return E.left(accepted ? { problem: replacing(write), passing: true, replaceable: true } : failure)
}

const namespaceNeededBy = ({ type, object }: MemberWrite): string =>
  (type === 'create' && object.metadata.namespace) || ''

/** `missing` says why the write's namespace is not there. */
function* make(goal: Goal, write: MemberWrite, missing: RequestError | undefined): Program<WriteResult> {
  if (missing) return E.left(refusalOf(missing))
  const sent = yield* attempt(send(goal.member.name, write))
  return E.isRight(sent) ? sent.right : yield* explain(goal, write, sent.left)
}

/** Makes a member's writes. One that fails holds up no other. */
export function* writeMember(
  goal: Goal,
  writes: readonly MemberWrite[],
): Program<Map<MemberWrite, WriteResult>> {
  const cluster = goal.member.name
  const results = new Map<MemberWrite, WriteResult>()
  const namespaces = new Map<string, RequestError | undefined>([['', undefined]])
  for (const step of groupBy(writes, ({ type, object }) => stepOf(type, object)).values()) {
    const unseen = [...new Set(step.map(namespaceNeededBy))].filter((name) => !namespaces.has(name))
    const errors = yield* all(unseen.map((name) => ensureNamespace(cluster, name)))
    unseen.forEach((name, index) => namespaces.set(name, errors[index]))
    const made = yield* all(step.map((write) => make(goal, write, namespaces.get(namespaceNeededBy(write)))))
    step.forEach((write, index) => results.set(write, made[index] as WriteResult))
    if (made.some((x) => E.isLeft(x) && x.left.problem === UNREACHABLE)) break
  }
  return results
}
