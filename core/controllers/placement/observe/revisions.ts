import * as E from 'fp-ts/lib/Either.js'
import type { Failure } from '../../../objects/errors/render.js'
import { deepFreeze } from '../../../objects/json/fields.js'
import type { KubeObject } from '../../../objects/object.js'
import type { Verdict } from '../../../placement/api/problems.js'
import type { PlacementSpec } from '../../../placement/api/spec.js'
import type { PlacementStatus } from '../../../placement/api/status.js'
import { snapshottedVerdict } from '../../../placement/which-revision/revisions.js'
import { all, attempt, type Program, ProgramFailure, requeue } from '../../../programs/program.js'
import { readCached } from '../../../programs/snapshot-store/history.js'
import { readRevision } from '../../../programs/snapshot-store/read.js'
import { selectResources } from '../../../programs/snapshot-store/select.js'
import {
  latestRevision,
  snapshotIfMissing,
  snapshotIfOutdated,
} from '../../../programs/snapshot-store/write.js'
import { indexOf, recordedHash, snapshotOwner } from '../../../snapshots/format.js'
import { hashResources } from '../../../snapshots/hash.js'
import { nextIndex } from '../../../snapshots/history.js'
import { type Revision, withSources } from '../../../snapshots/revision.js'
import { sourcesIn } from '../../../snapshots/sources.js'
import { splitIntoParts } from '../../../snapshots/split.js'

/** The hub's objects that a revision was found to hold, uncleaned. */
interface Selection {
  readonly selected?: readonly KubeObject[]
}

/** The latest revision of what a placement selects. Its content is given only if it is not stored. */
export type LatestRevision = (
  placement: KubeObject,
  spec: PlacementSpec,
  usedIndex: number | undefined,
) => Program<E.Either<Failure, Selection & { readonly index: number; readonly unstored?: Revision }>>

/**
 * A cache can replay states that the hub has left, and a snapshot of one would roll the members back.
 * So the cache only tells whether anything changed, and a new revision is made from the server's answer.
 */
export const storeLatest: LatestRevision = function* (placement, { resourceSelectors }, usedIndex) {
  const { namespace } = placement.metadata
  const cached = yield* selectResources(resourceSelectors, { namespace })
  if (E.isLeft(cached)) return cached
  if ((yield* latestRevision(placement)) !== undefined) {
    const latest = yield* snapshotIfMissing(placement, cached.right, { usedIndex })
    if (E.isRight(latest) && latest.right.current)
      return E.right({ index: latest.right.index, selected: cached.right })
  }
  const live = yield* selectResources(resourceSelectors, { namespace, live: true })
  if (E.isLeft(live)) return live
  const stored = yield* snapshotIfOutdated(placement, live.right, { usedIndex })
  return E.isLeft(stored) ? stored : E.right({ index: stored.right.index, selected: live.right })
}

/** What `storeLatest` would give, without its writes. */
export const foreseeLatest: LatestRevision = function* (placement, { resourceSelectors }, usedIndex) {
  const { namespace } = placement.metadata
  const selected = yield* selectResources(resourceSelectors, { namespace, live: true })
  if (E.isLeft(selected)) return selected
  const hash = hashResources(selected.right)
  const history = yield* readCached(snapshotOwner('plan', placement))
  const { latest } = history
  if (latest && recordedHash(latest) === hash)
    return E.right({ index: indexOf(latest), selected: selected.right })
  const parts = splitIntoParts(selected.right)
  if (E.isLeft(parts)) return parts
  const index = nextIndex(history, usedIndex)
  const unstored = withSources({ index, hash, resources: parts.right.flat() }, sourcesIn(selected.right))
  return E.right({ index, selected: selected.right, unstored: deepFreeze(unstored) })
}

/** A refusal will last, as will the lack of the snapshots' CRD, so it belongs in the status. Other failed requests end the pass. */
function* orRefusal<A>(program: Program<E.Either<Failure, A>>): Program<E.Either<Failure, A>> {
  const result = yield* attempt(program)
  if (E.isRight(result)) return result.right
  const error = result.left
  if (error._tag !== 'Refused' && error._tag !== 'UnknownKind') throw new ProgramFailure(error)
  yield* requeue('backoff')
  // A webhook may quote the Secret that it refuses.
  return E.left(
    error.request.startsWith('create Secret') ? { ...error, message: `status ${error.status}` } : error,
  )
}

/** Snapshots the hub, pinned or not, and reads the revision to roll out. Left if there is none. */
export function* readRevisionToRun(
  placement: KubeObject,
  spec: PlacementSpec,
  status: PlacementStatus,
  latestOf: LatestRevision,
): Program<E.Either<Failure, Selection & { readonly revision: Revision; readonly snapshotted: Verdict }>> {
  const latest = yield* orRefusal(latestOf(placement, spec, status.revision))
  const index = spec.revision === undefined ? latest : E.right({ index: spec.revision })
  if (E.isLeft(index)) return index
  const unstored = E.isRight(latest) && latest.right.index === index.right.index && latest.right.unstored
  const read = unstored ? E.right(unstored) : yield* orRefusal(readRevision(placement, index.right.index))
  const selected = E.isRight(latest) ? latest.right.selected : undefined
  return E.isLeft(read)
    ? read
    : E.right({ revision: read.right, snapshotted: snapshottedVerdict(latest), selected })
}

/** Those of these revisions that can be read. */
export function* readRevisions(placement: KubeObject, indexes: readonly number[]): Program<Revision[]> {
  const revisions = yield* all(indexes.map((index) => readRevision(placement, index)))
  return revisions.filter(E.isRight).map(({ right }) => right)
}
