import { extended } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { type History, historyOf } from '../../snapshots/history.js'
import { get, list, remove } from '../client.js'
import { all, follow, memory, type Program } from '../program.js'
import { isPrimary, isSnapshotSecret, type SnapshotOwner, SECRET } from '../../snapshots/format.js'
import { OWNER_KEY_LABEL, OWNER_NAME_LABEL } from '../../snapshots/keys.js'

interface CachedHistory extends History {
  /** The server has agreed with this view, and we have attempted no write since. */
  readonly confirmed: boolean
}

/** Cached primary parts that are known to be the latest. Held weakly, so that owners can come and go. */
const createConfirmed = (): WeakSet<KubeObject> => new WeakSet()

export function* listParts(owner: SnapshotOwner, live: boolean): Program<readonly KubeObject[]> {
  const scope = { namespace: owner.ref.namespace, labelSelector: `${OWNER_KEY_LABEL}=${owner.key}` }
  if (!live) yield* follow(extended(owner.partKind, scope))
  return yield* list(owner.partKind, { live, ...scope })
}

export function* listSecrets(owner: SnapshotOwner, live: boolean): Program<readonly KubeObject[]> {
  const labelSelector = `${OWNER_KEY_LABEL}=${owner.key},${OWNER_NAME_LABEL}`
  const scope = { namespace: owner.secretNamespace, labelSelector }
  // The cache is kept to our own Secrets.
  if (!live) yield* follow({ cacheSelector: OWNER_NAME_LABEL, ...SECRET, ...scope })
  return (yield* list(SECRET, { live, ...scope })).filter(isSnapshotSecret)
}

/** The parts in the cache, without Secrets. */
export function* readCached(owner: SnapshotOwner): Program<CachedHistory> {
  const history = historyOf(owner, yield* listParts(owner, false))
  const confirmed = yield* memory(createConfirmed)
  return { confirmed: history.latest !== undefined && confirmed.has(history.latest), ...history }
}

/** Asks the server. Writes may follow and their answers be lost, so the cache is doubted until `confirm`. */
export function* readLive(owner: SnapshotOwner, cached: History): Program<History> {
  const confirmed = yield* memory(createConfirmed)
  for (const primary of cached.primaries) confirmed.delete(primary)
  return historyOf(owner, (yield* all([listParts(owner, true), listSecrets(owner, true)])).flat())
}

/** Trusts the cache again if its latest primary part is the server's. */
export function* confirm(cached: KubeObject | undefined, live: KubeObject | undefined): Program<void> {
  if (cached && cached.metadata.uid === live?.metadata.uid) (yield* memory(createConfirmed)).add(cached)
}

/**
 * The owner as the server has it, unless it is gone or replaced. Asked after `readLive`, it proves
 * that parts with another uid are a predecessor's and not a successor's.
 */
export function* liveOwner(owner: SnapshotOwner): Program<KubeObject | undefined> {
  const object = yield* get(owner.ref, { live: true })
  return object?.metadata.uid === owner.uid ? object : undefined
}

/** Deletes primary parts first, so that no reader finds half a revision. */
export function* sweep(objects: readonly KubeObject[]): Program<void> {
  yield* all(objects.filter(isPrimary).map((object) => remove(object)))
  yield* all(objects.filter((object) => !isPrimary(object)).map((object) => remove(object)))
}
