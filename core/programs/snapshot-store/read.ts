import * as E from 'fp-ts/lib/Either.js'
import { deepFreeze } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { memory, type Program } from '../program.js'
import type { RevisionError } from '../../objects/errors/snapshots.js'
import { hasSecrets, indexOf, type SnapshotOwner, snapshotOwner, ownerUidOf } from '../../snapshots/format.js'
import { listParts, listSecrets } from './history.js'
import { requireIndex } from '../../snapshots/name.js'
import { assembleRevision, type Revision } from '../../snapshots/revision.js'

const createVerified = (): WeakMap<KubeObject, { from: readonly KubeObject[]; revision: Revision }> =>
  new WeakMap()

/**
 * A whole revision, checked against its count and hash. While its parts are unchanged, the same
 * object is returned. An error is the server's word, never just the cache's.
 */
export function* readRevision(object: KubeObject, index: number): Program<E.Either<RevisionError, Revision>> {
  const owner = snapshotOwner('readRevision', object)
  requireIndex('readRevision', 'index', index)
  const cached = yield* read(owner, index, false)
  return E.isRight(cached) ? cached : yield* read(owner, index, true)
}

/** `readRevision` by the server's word alone: a cache may still show one that has been pruned. */
export const readRevisionLive = (
  object: KubeObject,
  index: number,
): Program<E.Either<RevisionError, Revision>> => read(snapshotOwner('readRevision', object), index, true)

function* read(
  owner: SnapshotOwner,
  index: number,
  live: boolean,
): Program<E.Either<RevisionError, Revision>> {
  const belongs = (object: KubeObject): boolean =>
    indexOf(object) === index && ownerUidOf(object) === owner.uid
  const parts = (yield* listParts(owner, live)).filter(belongs)
  const first = parts[0]
  if (!first) return E.left({ _tag: 'RevisionNotFound', index })
  const from = parts.some(hasSecrets)
    ? parts.concat((yield* listSecrets(owner, live)).filter(belongs))
    : parts

  const verified = yield* memory(createVerified)
  const last = verified.get(first)
  if (last?.from.length === from.length && last.from.every((x, i) => x === from[i]))
    return E.right(last.revision)
  const result = assembleRevision(owner, index, from)
  if (E.isRight(result)) verified.set(first, { from, revision: deepFreeze(result.right) })
  return result
}
