import * as E from 'fp-ts/lib/Either.js'
import type { RequestError } from '../../../objects/errors/request.js'
import { groupBy } from '../../../objects/group-by.js'
import { NAMESPACE } from '../../../objects/object.js'
import { outOfScope, UNREACHABLE } from '../../../placement/api/problems.js'
import type { MemberWrite } from '../../../placement/what-to-write/decide.js'
import { refusedWrite, type WriteResult } from '../../../placement/when-to-retry/retries.js'
import { UNCLAIMED_ANNOTATION } from '../../../placement/who-owns-a-copy/who-may-take.js'
import { apply, discover, get, patch, remove } from '../../../programs/client.js'
import { all, attempt, type Program } from '../../../programs/program.js'
import { ONLY_IF_ABSENT } from '../../../sync/copy.js'
import { FIELD_MANAGER, unmarkingPatch } from '../../../sync/marks.js'
import { stepOf } from '../../../sync/order.js'
import { applyCopy } from './apply-copy.js'

/** Creates a namespace if it is missing, and gives the error if it then still is. */
function* ensureNamespace(cluster: string, name: string): Program<RequestError | undefined> {
  const found = yield* attempt(get({ ...NAMESPACE, name }, { cluster, live: true }))
  // Without the right to read namespaces, the copies' own writes will tell.
  if (E.isLeft(found)) return found.left._tag === 'Refused' ? undefined : found.left
  if (found.right !== undefined) return undefined
  const metadata = { name, resourceVersion: ONLY_IF_ABSENT, annotations: { [UNCLAIMED_ANNOTATION]: name } }
  const created = yield* attempt(apply({ ...NAMESPACE, metadata }, { cluster, fieldManager: FIELD_MANAGER }))
  return E.isLeft(created) && created.left._tag !== 'Conflict' ? created.left : undefined
}

function* send(cluster: string, write: MemberWrite): Program<WriteResult> {
  const { type, object, observed } = write
  const options = { cluster, fieldManager: FIELD_MANAGER }
  const { namespace, resourceVersion } = object.metadata
  if (type === 'delete')
    return E.right((yield* remove(object, { cluster, resourceVersion })) ? object : undefined)
  // As a patch, since an apply would claim the fields of others.
  if (type === 'release') return E.right(yield* patch(object, unmarkingPatch(object), options))
  // A server ignores the namespace of a cluster-scoped object, so the write would reach beyond it.
  if (namespace && !observed?.metadata.namespace && !(yield* discover(object, { cluster })).namespaced)
    return E.left({ problem: outOfScope(object), passing: false })
  return E.right(yield* applyCopy(cluster, write))
}

const namespaceNeededBy = ({ type, object }: MemberWrite): string =>
  (type === 'create' && object.metadata.namespace) || ''

/** Makes a member's writes. One that fails holds up no other. */
export function* writeMember(
  cluster: string,
  writes: readonly MemberWrite[],
): Program<Map<MemberWrite, WriteResult>> {
  const results = new Map<MemberWrite, WriteResult>()
  const namespaces = new Map<string, RequestError | undefined>([['', undefined]])
  function* make(write: MemberWrite): Program<WriteResult> {
    const missing = namespaces.get(namespaceNeededBy(write))
    const sent = missing ? E.left(missing) : yield* attempt(send(cluster, write))
    const result = E.isRight(sent) ? sent.right : refusedWrite(sent.left, missing ? undefined : write.object)
    results.set(write, result)
    return result
  }
  for (const step of groupBy(writes, ({ type, object }) => stepOf(type, object)).values()) {
    const unseen = [...new Set(step.map(namespaceNeededBy))].filter((name) => !namespaces.has(name))
    const errors = yield* all(unseen.map((name) => ensureNamespace(cluster, name)))
    unseen.forEach((name, index) => namespaces.set(name, errors[index]))
    if ((yield* all(step.map(make))).some((x) => E.isLeft(x) && x.left.problem === UNREACHABLE)) break
  }
  return results
}
