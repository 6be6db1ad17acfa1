import * as E from 'fp-ts/lib/Either.js'
import { requirePlainObject, requireShape } from '../../objects/arguments.js'
import { isDeepFrozen, wireCopy } from '../../objects/json/wire-value.js'
import { type KubeObject, refOf } from '../../objects/object.js'
import { create, get } from '../client.js'
import { all, attempt, log, memory, type Program, ProgramFailure } from '../program.js'
import { sealed } from '../unchanging.js'
import type { SnapshotError } from '../../objects/errors/snapshots.js'
import {
  encodePart,
  indexOf,
  type SnapshotOwner,
  snapshotOwner,
  recordedHash,
} from '../../snapshots/format.js'
import { digestOf, hashDigests } from '../../snapshots/hash.js'
import { confirm, liveOwner, readCached, readLive, sweep } from './history.js'
import { type History, nextIndex } from '../../snapshots/history.js'
import { SYSTEM_NAMESPACE } from '../../snapshots/keys.js'
import { requireIndex } from '../../snapshots/name.js'
import { sourcesIn } from '../../snapshots/sources.js'
import { splitIntoParts } from '../../snapshots/split.js'

/** An owner's latest revision. */
export interface Snapshot {
  readonly index: number
  readonly hash: string
  /** Whether it holds the resources that were passed. */
  readonly current: boolean
  /** Whether this call made it. */
  readonly created: boolean
}

export interface SnapshotOptions {
  /**
   * An index that the owner is known to have used, such as the one in its status. A new revision is
   * numbered above it, even if somebody has deleted the newest parts.
   */
  readonly usedIndex?: number
  /** @internal The placement controller passes only plain JSON, which is frozen throughout or not at all. */
  readonly arePlain?: boolean
}

export type SnapshotResult = E.Either<SnapshotError, Snapshot>

/**
 * Makes a revision if the owner has none, and else reports whether the latest is current.
 * Like every snapshot program, it must not run twice at once for one owner: call it from the
 * owner's reconcile. A failed request fails the program, and running it again is safe.
 */
export function snapshotIfMissing(
  owner: KubeObject,
  resources: readonly KubeObject[],
  options: SnapshotOptions = {},
): Program<SnapshotResult> {
  return snapshot('snapshotIfMissing', owner, resources, options)
}

/** Makes a revision unless the latest already holds these resources. */
export function snapshotIfOutdated(
  owner: KubeObject,
  resources: readonly KubeObject[],
  options: SnapshotOptions = {},
): Program<SnapshotResult> {
  return snapshot('snapshotIfOutdated', owner, resources, options)
}

/** The index of the owner's latest revision, or undefined if it has none. It writes nothing. */
export function* latestRevision(object: KubeObject): Program<number | undefined> {
  const owner = snapshotOwner('latestRevision', object)
  const cached = yield* readCached(owner)
  const { latest } = cached.confirmed ? cached : yield* readLive(owner, cached)
  return latest && indexOf(latest)
}

function* snapshot(
  caller: 'snapshotIfMissing' | 'snapshotIfOutdated',
  object: KubeObject,
  given: readonly KubeObject[],
  { usedIndex, arePlain = false }: SnapshotOptions,
): Program<SnapshotResult> {
  const owner = snapshotOwner(caller, object)
  if (usedIndex !== undefined) requireIndex(caller, 'usedIndex', usedIndex)
  const { resources, digests } = yield* takeResources(caller, given, arePlain)
  const cached = yield* readCached(owner)
  const hash = yield* hashBeside(cached.latest, digests)
  const sufficient = ({ latest }: History): Snapshot | undefined => {
    if (!latest) return undefined
    const current = recordedHash(latest) === hash
    if (!current && caller === 'snapshotIfOutdated') return undefined
    return { index: indexOf(latest), hash: recordedHash(latest), current, created: false }
  }
  const known = cached.confirmed && sufficient(cached)
  if (known) return E.right(known)

  const live = yield* readLive(owner, cached)
  const existing = sufficient(live)
  if ((!existing || live.leftovers.length > 0) && !(yield* liveOwner(owner))) {
    return E.left({ _tag: 'OwnerGone', owner: refOf(object) })
  }
  if (live.leftovers.length > 0) yield* log('debug', 'removing leftover parts of a snapshot')
  yield* sweep(live.leftovers)
  if (existing) {
    yield* confirm(cached.latest, live.latest)
    return E.right(existing)
  }
  return yield* writeRevision(owner, nextIndex(live, usedIndex), hash, resources)
}

const createDigests = (): WeakMap<KubeObject, string> => new WeakMap()

/**
 * An object that cannot change is hashed only once. Any other is copied, so that what is stored is what
 * was hashed, whatever its caller does with it while requests are under way.
 */
function* takeResources(
  caller: string,
  given: readonly KubeObject[],
  arePlain: boolean,
): Program<{ resources: KubeObject[]; digests: string[] }> {
  requireShape(caller, 'resources', given, 'a list')
  const remembered = yield* memory(createDigests)
  const resources = [...given]
  const digests = resources.map((resource, index) => {
    const known = remembered.get(resource)
    if (known !== undefined) return known
    const argument = `resources[${index}]`
    const isFixed = arePlain ? Object.isFrozen(resource) : isDeepFrozen(resource)
    const fixed = isFixed ? resource : wireCopy(resource, `${caller}: ${argument}`)
    const digest = digestOf((resources[index] = requirePlainObject(caller, argument, fixed)))
    if (isFixed) remembered.set(resource, digest)
    return digest
  })
  return { resources, digests }
}

const createHashes = (): WeakMap<KubeObject, { digests: readonly string[]; hash: string }> => new WeakMap()

/** The hash is remembered beside the latest primary part, so it is forgotten together with the owner. */
function* hashBeside(latest: KubeObject | undefined, digests: readonly string[]): Program<string> {
  const hashes = yield* memory(createHashes)
  const last = latest && hashes.get(latest)
  if (last?.digests.length === digests.length && last.digests.every((x, i) => x === digests[i]))
    return last.hash
  const hash = hashDigests(digests)
  if (latest) hashes.set(latest, { digests, hash })
  return hash
}

function* writeRevision(
  owner: SnapshotOwner,
  index: number,
  hash: string,
  resources: readonly KubeObject[],
): Program<SnapshotResult> {
  const { namespace } = owner.ref
  const outsider = resources.find(({ metadata }) => metadata.namespace !== namespace)
  if (namespace && outsider)
    return E.left({ _tag: 'ResourceOutOfScope', resource: refOf(outsider), namespace })
  const split = splitIntoParts(resources)
  if (E.isLeft(split)) return split

  const revision = { index, hash, partCount: split.right.length, sources: sourcesIn(resources) }
  const encoded = split.right.map((content, subIndex) => encodePart(owner, revision, subIndex, content))
  const secrets = encoded.flatMap((entry) => entry.secrets)
  const parts = encoded.map((entry) => sealed(entry.part))
  if (!namespace && secrets.length > 0) yield* ensureSystemNamespace()
  yield* all([...secrets, ...parts.slice(1)].map((object) => create(object)))
  // The primary part commits the revision.
  const primary = yield* create(parts[0] as KubeObject)
  yield* confirm(primary, primary)
  return E.right({ index, hash, current: true, created: true })
}

function* ensureSystemNamespace(): Program<void> {
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: SYSTEM_NAMESPACE } }
  if (yield* get(namespace, { live: true })) return
  const result = yield* attempt(create(namespace))
  if (E.isLeft(result) && result.left._tag !== 'Conflict') throw new ProgramFailure(result.left)
}
