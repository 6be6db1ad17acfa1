import * as E from 'fp-ts/lib/Either.js'
import type { Failure } from '../../objects/errors/render.js'
import { deepFreeze } from '../../objects/json/fields.js'
import type { Program } from '../../programs/program.js'
import { indexOf, snapshotOwner, recordedHash } from '../../snapshots/format.js'
import { hashResources } from '../../snapshots/hash.js'
import { readCached } from '../../programs/snapshot-store/history.js'
import { type Revision } from '../../snapshots/revision.js'
import { readRevision } from '../../programs/snapshot-store/read.js'
import { selectResources } from '../../programs/snapshot-store/select.js'
import { splitIntoParts } from '../../snapshots/split.js'
import type { Placement } from './api.js'
import type { PlacementSpec } from './spec.js'
import type { PlacementStatus } from './status.js'

/** A revision, which a pass would first have to store if it `isNew`. */
export interface ForeseenRevision extends Revision {
  readonly isNew?: boolean
}

type Foreseen = E.Either<Failure, ForeseenRevision>

function* foreseeLatest(placement: Placement, spec: PlacementSpec, usedIndex = -1): Program<Foreseen> {
  const { namespace } = placement.metadata
  const selected = yield* selectResources(spec.resourceSelectors, { namespace, live: true })
  if (E.isLeft(selected)) return selected
  const hash = hashResources(selected.right)
  const { latest } = yield* readCached(snapshotOwner('foreseeRevision', placement))
  if (latest && recordedHash(latest) === hash) return yield* readRevision(placement, indexOf(latest))
  const parts = splitIntoParts(selected.right)
  if (E.isLeft(parts)) return parts
  const index = Math.max(latest ? indexOf(latest) : -1, usedIndex) + 1
  return E.right(deepFreeze({ index, hash, resources: parts.right.flat(), isNew: true }))
}

/** The revision that a pass would roll out, without storing it. */
export function* foreseeRevision(
  placement: Placement,
  spec: PlacementSpec,
  status: PlacementStatus,
): Program<Foreseen> {
  const pinned = spec.revision === undefined ? undefined : yield* readRevision(placement, spec.revision)
  if (pinned && E.isRight(pinned)) return pinned
  const latest = yield* foreseeLatest(placement, spec, status.revision)
  // A pin may name the very revision that is about to be made.
  return pinned === undefined || (E.isRight(latest) && latest.right.index === spec.revision) ? latest : pinned
}
