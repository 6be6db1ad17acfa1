import * as E from 'fp-ts/lib/Either.js'
import { type Failure, renderError } from '../../objects/errors/render.js'
import { identityOf, type KubeObject } from '../../objects/object.js'
import type { Member } from '../../objects/fleet.js'
import { attempt, type Program, ProgramFailure, requeue } from '../../programs/program.js'
import { latestRevision, snapshotIfMissing, snapshotIfOutdated } from '../../programs/snapshot-store/write.js'
import { type Revision } from '../../snapshots/revision.js'
import { readRevision } from '../../programs/snapshot-store/read.js'
import { selectResources } from '../../programs/snapshot-store/select.js'
import type { Placement } from './api.js'
import type { PlacementSpec } from './spec.js'
import type { PlacementStatus } from './status.js'
import type { Verdict } from './summary.js'

/** The revision that members should run, if there is one, and the `Snapshotted` condition. */
export interface Snapshotted {
  readonly revision?: Revision
  readonly verdict: Verdict
}

/**
 * A cache can replay states that the hub has left, and a snapshot of one would roll the members back.
 * So the cache only tells whether anything changed, and a new revision is made from the server's answer.
 */
function* takeSnapshot(
  placement: Placement,
  { resourceSelectors }: PlacementSpec,
  status: PlacementStatus,
): Program<E.Either<Failure, { readonly index: number }>> {
  const { namespace } = placement.metadata
  const options = { usedIndex: status.revision }
  const cached = yield* selectResources(resourceSelectors, { namespace })
  if (E.isLeft(cached)) return cached
  if ((yield* latestRevision(placement)) !== undefined) {
    const latest = yield* snapshotIfMissing(placement, cached.right, options)
    if (E.isRight(latest) && latest.right.current) return latest
  }
  const live = yield* selectResources(resourceSelectors, { namespace, live: true })
  return E.isLeft(live) ? live : yield* snapshotIfOutdated(placement, live.right, options)
}

/** A refusal will last, so it belongs in the status. Other failed requests end the pass. */
function* orRefusal<A>(program: Program<E.Either<Failure, A>>): Program<E.Either<Failure, A>> {
  const result = yield* attempt(program)
  if (E.isRight(result)) return result.right
  const error = result.left
  if (error._tag !== 'Refused') throw new ProgramFailure(error)
  yield* requeue('backoff')
  // A webhook may quote the Secret that it refuses.
  return E.left(
    error.request.startsWith('create Secret') ? { ...error, message: `status ${error.status}` } : error,
  )
}

const failed = (error: Failure): Verdict => ({
  type: 'Snapshotted',
  status: 'False',
  reason: error._tag,
  message: renderError(error),
})

/** Snapshots the hub, pinned or not, and reads the revision to roll out. */
export function* snapshot(
  placement: Placement,
  spec: PlacementSpec,
  status: PlacementStatus,
): Program<Snapshotted> {
  const latest = yield* orRefusal(takeSnapshot(placement, spec, status))
  const verdict: Verdict = E.isLeft(latest)
    ? failed(latest.left)
    : {
        type: 'Snapshotted',
        status: 'True',
        reason: 'Snapshotted',
        message: `the latest revision is ${latest.right.index}`,
      }
  const index = spec.revision ?? (E.isRight(latest) ? latest.right.index : undefined)
  if (index === undefined) return { verdict }
  const revision = yield* orRefusal(readRevision(placement, index))
  return E.isLeft(revision) ? { verdict: failed(revision.left) } : { verdict, revision: revision.right }
}

/** What the revisions that reachable members last ran have, and the current one lacks. */
export function* droppedObjects(
  placement: Placement,
  status: PlacementStatus,
  members: readonly Member[],
  current: Revision,
): Program<KubeObject[]> {
  const reachable = new Set(members.filter((member) => member.reachable).map(({ name }) => name))
  const running = (status.clusters ?? []).filter(({ name }) => reachable.has(name))
  const dropped = new Map<string, KubeObject>()
  for (const index of new Set([status, ...running].map(({ revision }) => revision))) {
    if (index === undefined || index === current.index) continue
    const earlier = yield* readRevision(placement, index)
    for (const object of E.isRight(earlier) ? earlier.right.resources : [])
      dropped.set(identityOf(object), object)
  }
  if (dropped.size > 0) for (const object of current.resources) dropped.delete(identityOf(object))
  return [...dropped.values()]
}
