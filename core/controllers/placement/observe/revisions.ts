import * as E from 'fp-ts/lib/Either.js'
import type { Failure } from '../../../objects/errors/render.js'
import { deepFreeze, jsonEqual } from '../../../objects/json/fields.js'
import type { KubeObject } from '../../../objects/object.js'
import type { Verdict } from '../../../placement/api/problems.js'
import type { PlacementSpec } from '../../../placement/api/spec.js'
import type { PlacementStatus } from '../../../placement/api/status.js'
import { snapshottedVerdict } from '../../../placement/which-revision/revisions.js'
import {
  type OpenedRevision,
  openRevision,
  overridesRecord,
} from '../../../placement/which-revision/stored-overrides.js'
import { all, attempt, memory, type Program, ProgramFailure, requeue } from '../../../programs/program.js'
import { readCached } from '../../../programs/snapshot-store/history.js'
import { readRevision, readRevisionLive } from '../../../programs/snapshot-store/read.js'
import { readSelection } from '../select/selection.js'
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
export const storeLatest: LatestRevision = function* (placement, spec, usedIndex) {
  const { resourceSelectors } = spec
  const record = overridesRecord(placement, spec)
  const options = { usedIndex, arePlain: true }
  const cached = yield* readSelection(placement, resourceSelectors)
  if (E.isLeft(cached)) return cached
  if ((yield* latestRevision(placement)) !== undefined) {
    const latest = yield* snapshotIfMissing(placement, cached.right.concat(record), options)
    if (E.isRight(latest) && latest.right.current)
      return E.right({ index: latest.right.index, selected: cached.right })
  }
  const live = yield* readSelection(placement, resourceSelectors, { live: true })
  if (E.isLeft(live)) return live
  // The next pass finds the cached ones, which then need not be hashed again.
  const selected = live.right.map((each, i) => (jsonEqual(each, cached.right[i]) && cached.right[i]) || each)
  const stored = yield* snapshotIfOutdated(placement, selected.concat(record), options)
  return E.isLeft(stored) ? stored : E.right({ index: stored.right.index, selected })
}

/** What `storeLatest` would give, without its writes. */
export const foreseeLatest: LatestRevision = function* (placement, spec, usedIndex) {
  const selected = yield* readSelection(placement, spec.resourceSelectors, { live: true })
  if (E.isLeft(selected)) return selected
  const resources = selected.right.concat(overridesRecord(placement, spec))
  const hash = hashResources(resources)
  const history = yield* readCached(snapshotOwner('plan', placement))
  const { latest } = history
  if (latest && recordedHash(latest) === hash)
    return E.right({ index: indexOf(latest), selected: selected.right })
  const parts = splitIntoParts(resources)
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

const createOpened = (): WeakMap<Revision, OpenedRevision> => new WeakMap()

/** The same answer for as long as the store gives the same revision, which saves shaping its copies again. */
function* opened(stored: E.Either<Failure, Revision>): Program<E.Either<Failure, OpenedRevision>> {
  if (E.isLeft(stored)) return stored
  const known = yield* memory(createOpened)
  const result = known.get(stored.right) ?? openRevision(stored.right)
  if (result === undefined) return E.left({ _tag: 'RevisionNotFound', index: stored.right.index })
  known.set(stored.right, result)
  return E.right(result)
}

/** The latest revision or the pinned one, and what was learnt of the hub on the way. */
export interface RevisionToRun extends Selection, OpenedRevision {
  /** Undefined if a pinned placement's objects could not be stored. */
  readonly latest?: number
  readonly snapshotted: Verdict
}

/** Snapshots the hub, pinned or not, and reads the revision to roll out. Left if there is none. */
export function* readRevisionToRun(
  placement: KubeObject,
  spec: PlacementSpec,
  status: PlacementStatus,
  latestOf: LatestRevision,
): Program<E.Either<Failure, RevisionToRun>> {
  const latest = yield* orRefusal(latestOf(placement, spec, status.rollout?.revision ?? status.revision))
  // What ran before the stages borrows its overrides from the latest revision, so even a pin waits for that.
  if (E.isLeft(latest) && spec.rollout && !status.rollout && spec.overrides?.length) return latest
  const index = spec.revision === undefined ? latest : E.right({ index: spec.revision })
  if (E.isLeft(index)) return index
  const found = E.isRight(latest) ? latest.right : undefined
  const unstored = found?.index === index.right.index && found.unstored
  const isNewPin = spec.revision !== undefined && spec.revision !== status.revision
  const readStored = isNewPin ? readRevisionLive : readRevision
  const read = yield* opened(
    unstored ? E.right(unstored) : yield* orRefusal(readStored(placement, index.right.index)),
  )
  if (E.isLeft(read)) return read
  return E.right({
    latest: found?.index,
    selected: found?.selected,
    snapshotted: snapshottedVerdict(latest),
    ...read.right,
  })
}

function* readOpened(placement: KubeObject, index: number): Program<E.Either<Failure, OpenedRevision>> {
  return yield* opened(yield* readRevision(placement, index))
}

/** The later revisions that the cache has. */
export function* readIndexesAfter(placement: KubeObject, earlier: number): Program<number[]> {
  const { primaries } = yield* readCached(snapshotOwner('readIndexesAfter', placement))
  return primaries.map(indexOf).filter((index) => index > earlier)
}

/** Those of these revisions that can be read. */
export function* readRevisions(placement: KubeObject, indexes: readonly number[]): Program<OpenedRevision[]> {
  const read = yield* all(indexes.map((index) => readOpened(placement, index)))
  return read.filter(E.isRight).map(({ right }) => right)
}
