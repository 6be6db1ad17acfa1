import * as E from 'fp-ts/lib/Either.js'
import type { Kind } from '../../objects/object.js'
import { patch } from '../../programs/client.js'
import { all, attempt, fleet, log, now, type Program, requeue } from '../../programs/program.js'
import type { RequestError } from '../../objects/errors/request.js'
import { FIELD_MANAGER, unmarkingPatch } from '../../sync/marks.js'
import { FINALIZER, type Placement } from './api.js'
import { orphansCopies } from './claims.js'
import { type Intent, intentOf } from './intent.js'
import { notesOn } from './notes.js'
import { listLive } from './observe.js'
import { rollOut } from './rollout.js'
import { statusOf, writeStatus } from './status.js'

/** How long after the deletion a member's passing errors may hold up an Orphan. */
const RELEASE_PATIENCE_MS = 30_000

/** The version keeps the patch from overwriting a list that somebody has changed since. */
export function setFinalizers(placement: Placement, finalizers: readonly string[]): Program<Placement> {
  const { uid, resourceVersion } = placement.metadata
  return patch(placement, { metadata: { uid, resourceVersion, finalizers } })
}

const deservesRetry = (result: E.Either<RequestError, unknown>): boolean =>
  E.isLeft(result) && (result.left._tag === 'ServerError' || result.left._tag === 'Conflict')

/** Takes the marks off, so that a later placement of the same name does not take the copies for its own. */
function* release(intent: Intent, cluster: string, kind: Kind): Program<'done' | 'retry'> {
  const listed = yield* attempt(listLive(intent, cluster, kind))
  if (E.isLeft(listed)) return deservesRetry(listed) ? 'retry' : 'done'
  const options = { cluster, fieldManager: FIELD_MANAGER }
  const results = yield* all(listed.right.map((copy) => attempt(patch(copy, unmarkingPatch(copy), options))))
  return results.some(deservesRetry) ? 'retry' : 'done'
}

/** Whether the placement can go. Orphan is the way past a member that is down, so it waits for none. */
function* orphan(placement: Placement, intent: Intent): Program<boolean> {
  const reachable = intent.goals.filter(({ member }) => member.reachable)
  const results = yield* all(
    reachable.flatMap(({ member }) => intent.formerKinds.map((kind) => release(intent, member.name, kind))),
  )
  const waitedMs = (yield* now()) - Date.parse(placement.metadata.deletionTimestamp ?? '')
  if (!results.includes('retry') || waitedMs >= RELEASE_PATIENCE_MS) return true
  yield* requeue('backoff')
  return false
}

/**
 * Removes or abandons the copies, and then lets the placement go. It relies on the status alone: the
 * spec may be invalid, and the snapshots and the selected objects may have gone first.
 */
export function* finishDeletion(placement: Placement): Program<void> {
  const { finalizers = [] } = placement.metadata
  if (!finalizers.includes(FINALIZER)) return
  const status = statusOf(placement)
  const intent = intentOf(placement, status, (yield* fleet()).members, undefined)
  if (orphansCopies(placement)) {
    yield* log('debug', 'leaving the copies of a deleted placement')
    if (!(yield* orphan(placement, intent))) return
  } else {
    const after = yield* rollOut(placement, status, intent, yield* notesOn(placement))
    if (after.status.clusters?.length) return void (yield* writeStatus(after.placement, after.status))
  }
  yield* setFinalizers(
    placement,
    finalizers.filter((name) => name !== FINALIZER),
  )
}
