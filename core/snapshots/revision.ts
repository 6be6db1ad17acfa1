import * as E from 'fp-ts/lib/Either.js'
import type { RevisionError } from '../objects/errors/snapshots.js'
import { describeRef, type KubeObject, type ObjectRef, refOf } from '../objects/object.js'
import { decodeSecrets, partRef, PartSpec, secretRef, type SnapshotOwner } from './format.js'
import { digestAsIs, hashDigests } from './hash.js'
import { decodeSources, type Source, type Sources } from './sources.js'
import { sortByIdentity } from './split.js'

/** One stored version of an owner's resources. */
export interface Revision {
  readonly index: number
  readonly hash: string
  /** Cleaned by the rules of their day, frozen, and ordered by group, kind, namespace and name. */
  readonly resources: readonly KubeObject[]
}

interface Extras {
  readonly sources?: Sources
  /** Of the resources as they are stored. */
  readonly digests?: ReadonlyMap<KubeObject, string>
}

/** Not enumerable, since the fields of a revision are public and this is not. */
const EXTRAS = Symbol('extras')

const extrasOf = (revision: Revision & { readonly [EXTRAS]?: Extras }): Extras => revision[EXTRAS] ?? {}

const withExtras = ({ index, hash, resources }: Revision, extras: Extras): Revision =>
  Object.defineProperty({ index, hash, resources }, EXTRAS, { value: extras })

export const withSources = (revision: Revision, sources: Sources): Revision =>
  withExtras(revision, { sources })

export const withResources = (revision: Revision, resources: readonly KubeObject[]): Revision =>
  withExtras({ ...revision, resources }, extrasOf(revision))

/** What checking the revision has found, which a copy of the very same resource need not find again. */
export const digestsOf = (revision: Revision): Extras['digests'] => extrasOf(revision).digests

/** The hub's objects as they were when the revision was made. Release 0.1.0 recorded none. */
export const sourcesOf = (revision: Revision): Sources => extrasOf(revision).sources ?? new Map()

/** Release 0.1.0 stored what the hub's admission wrote, and nothing tells that from a user's choice. */
export const mayHoldHubDefaults = (revision: Revision): boolean => extrasOf(revision).sources === undefined

type Find = (ref: ObjectRef) => KubeObject | undefined

const corrupt = (index: number, part: ObjectRef, flaw: string): E.Either<RevisionError, never> =>
  E.left({ _tag: 'PartCorrupt', index, part, flaw })

/**
 * Puts a revision together from its parts and Secrets, and checks it against its count and hash. What is
 * stored is hashed as it is, so the check holds whichever rules cleaned it.
 */
export function assembleRevision(
  owner: SnapshotOwner,
  index: number,
  stored: readonly KubeObject[],
): E.Either<RevisionError, Revision> {
  const byName = new Map(stored.map((object) => [describeRef(object), object]))
  const find: Find = (ref) => byName.get(describeRef(ref))
  const primaryRef = partRef(owner, index, 0)
  const primary = find(primaryRef)
  if (!primary) return E.left({ _tag: 'RevisionNotFound', index })
  if (!PartSpec.is(primary.spec)) return corrupt(index, primaryRef, 'its spec is malformed')
  const { hash, partCount } = primary.spec
  if (partCount === undefined) return corrupt(index, primaryRef, 'it has no count of parts')

  const resources: KubeObject[] = []
  let sources: Map<string, Source> | undefined
  for (let subIndex = 0; subIndex < partCount; subIndex++) {
    const content = readPart(owner, { index, hash }, subIndex, find)
    if (E.isLeft(content)) return content
    resources.push(...content.right.resources)
    const recorded = decodeSources(content.right.part, content.right.resources)
    if (recorded) sources ??= new Map()
    recorded?.forEach((source, identity) => sources?.set(identity, source))
  }
  const digests = new Map(resources.map((resource) => [resource, digestAsIs(resource)]))
  if (hashDigests([...digests.values()]) !== hash)
    return corrupt(index, primaryRef, 'the resources do not match its hash')
  const { namespace } = owner.ref
  const outsider = namespace && resources.find(({ metadata }) => metadata.namespace !== namespace)
  if (outsider) return corrupt(index, primaryRef, `${describeRef(outsider)} is outside its namespace`)
  const revision = { index, hash, resources: sortByIdentity(resources) }
  return E.right(withExtras(revision, { sources, digests }))
}

function readPart(
  owner: SnapshotOwner,
  { index, hash }: Omit<Revision, 'resources'>,
  subIndex: number,
  find: Find,
): E.Either<RevisionError, { part: KubeObject; resources: readonly KubeObject[] }> {
  const ref = partRef(owner, index, subIndex)
  const part = find(ref)
  if (!part) return E.left({ _tag: 'PartMissing', index, part: ref })
  if (!PartSpec.is(part.spec)) return corrupt(index, ref, 'its spec is malformed')
  if (part.spec.hash !== hash) return corrupt(index, ref, 'its hash is not that of part 0')

  const pieces: KubeObject[] = []
  for (let piece = 0; piece < (part.spec.secretCount ?? 0); piece++) {
    const wanted = secretRef(owner, index, subIndex, piece)
    const secret = find(wanted)
    if (!secret) return E.left({ _tag: 'PartMissing', index, part: wanted })
    pieces.push(secret)
  }
  if (!pieces[0]) return E.right({ part, resources: part.spec.resources })
  const secrets = decodeSecrets(pieces)
  if (!secrets) return corrupt(index, refOf(pieces[0]), 'its data is not a list of resources')
  return E.right({ part, resources: [...part.spec.resources, ...secrets] })
}
