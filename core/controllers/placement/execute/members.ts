import * as E from 'fp-ts/lib/Either.js'
import type { RequestError } from '../../../objects/errors/request.js'
import { groupBy } from '../../../objects/group-by.js'
import { own } from '../../../objects/json/fields.js'
import { groupOf, type Kind } from '../../../objects/object.js'
import { outOfScope, UNREACHABLE } from '../../../placement/api/problems.js'
import type { Goal } from '../../../placement/what-to-hold/intent.js'
import type { MemberWrite } from '../../../placement/what-to-write/member-write.js'
import {
  refusesChange,
  staysHeadless,
  wouldStayHeadless,
} from '../../../placement/what-to-write/replacement.js'
import { PATIENCE_MS, refusalOf, type WriteResult } from '../../../placement/when-to-retry/retries.js'
import { discover, patch, remove } from '../../../programs/client.js'
import { all, attempt, type Program } from '../../../programs/program.js'
import { lastServed } from '../../../programs/snapshot-store/select.js'
import { ORPHANED_ANNOTATION, unmarkingPatch } from '../../../sync/marks.js'
import { stepOf } from '../../../sync/order.js'
import { noteApplied } from '../decide/drift.js'
import { applyCopy, asUs } from './apply-copy.js'
import { ensureNamespace } from './namespaces.js'
import { considerReplacing } from './replacement.js'

/** A group without a dot cannot be a CRD's, so its kinds have the same scope in every cluster. */
function* hasNamespaces(cluster: string, kind: Kind): Program<boolean> {
  const onHub = groupOf(kind.apiVersion).includes('.') ? undefined : yield* lastServed(kind)
  return (onHub ?? (yield* discover(kind, { cluster }))).namespaced
}

function* send(cluster: string, write: MemberWrite): Program<WriteResult> {
  const { type, object, observed } = write
  const { namespace, resourceVersion, annotations } = object.metadata
  if (type === 'delete')
    return E.right(
      (yield* remove(object, { cluster, resourceVersion, patienceMs: PATIENCE_MS })) ? object : undefined,
    )
  if (type === 'release') {
    // As a patch, since an apply would claim the fields of others.
    const unmarking = unmarkingPatch(object, own(annotations, ORPHANED_ANNOTATION))
    return E.right(yield* patch(object, unmarking, asUs(cluster)))
  }
  // A server ignores the namespace of a cluster-scoped object, so the write would reach beyond it.
  if (namespace && !observed?.metadata.namespace && !(yield* hasNamespaces(cluster, object)))
    return E.left({ problem: outOfScope(object), passing: false })
  const stored = yield* applyCopy(cluster, write)
  if (write.copy) yield* noteApplied(write.copy, stored)
  return E.right(stored)
}

/** `missing` says why the write's namespace is not there. */
function* make(goal: Goal, write: MemberWrite, missing: RequestError | undefined): Program<WriteResult> {
  if (missing) return E.left(refusalOf(missing))
  const isInVain = write.type === 'update' && wouldStayHeadless(write)
  const instead =
    isInVain && (yield* considerReplacing(goal, write, { problem: staysHeadless(write), passing: false }))
  if (instead) return E.left(instead)
  const sent = yield* attempt(send(goal.member.name, write))
  if (E.isRight(sent)) return sent.right
  const failure = refusalOf(sent.left, write.object)
  return E.left((refusesChange(sent.left) && (yield* considerReplacing(goal, write, failure))) || failure)
}

const namespaceNeededBy = ({ type, object }: MemberWrite): string =>
  (type === 'create' && object.metadata.namespace) || ''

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
