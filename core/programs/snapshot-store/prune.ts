import type { KubeObject } from '../../objects/object.js'
import type { Program } from '../program.js'
import { indexOf, snapshotOwner } from '../../snapshots/format.js'
import { confirm, liveOwner, readCached, readLive, sweep } from './history.js'
import { surplusRevisions } from '../../snapshots/history.js'
import { requireIndex } from '../../snapshots/name.js'

export interface PruneOptions {
  /** How many revisions before the latest are kept, as in a Deployment's `revisionHistoryLimit`. */
  readonly limit: number
  /** Revisions that stay however old they are: a pinned one, and those that members still run. */
  readonly keep?: readonly number[]
}

/** Deletes old revisions, never the latest, and returns their indexes. */
export function* pruneRevisions(object: KubeObject, { limit, keep = [] }: PruneOptions): Program<number[]> {
  const owner = snapshotOwner('pruneRevisions', object)
  requireIndex('pruneRevisions', 'limit', limit)
  const kept = new Set(keep)
  const cached = yield* readCached(owner)
  if (cached.confirmed && surplusRevisions(cached, limit, kept).length === 0) return []

  const live = yield* readLive(owner, cached)
  const surplus = new Set(surplusRevisions(live, limit, kept))
  const unwanted = [...live.leftovers, ...live.stored.filter((part) => surplus.has(indexOf(part)))]
  if (unwanted.length > 0) {
    // A spec that the caller has not seen may pin one of these revisions.
    const fresh = yield* liveOwner(owner)
    if (!fresh || fresh.metadata.generation !== object.metadata.generation) return []
    yield* sweep(unwanted)
  }
  yield* confirm(cached.latest, live.latest)
  return [...surplus].reverse()
}
