import * as E from 'fp-ts/lib/Either.js'
import type { RevisionError } from '../objects/errors/snapshots.js'
import { describeRef, type KubeObject, type ObjectRef, refOf } from '../objects/object.js'
import { cleanResource } from './clean.js'
import { decodeSecrets, partRef, PartSpec, secretRef, type SnapshotOwner } from './format.js'
import { digestOf, hashDigests } from './hash.js'
import { sortByIdentity } from './split.js'

/** One stored version of an owner's resources. */
export interface Revision {
  readonly index: number
  readonly hash: string
  /** Cleaned, frozen, and ordered by group, kind, namespace and name. */
  readonly resources: readonly KubeObject[]
}

type Find = (ref: ObjectRef) => KubeObject | undefined

const corrupt = (index: number, part: ObjectRef, flaw: string): E.Either<RevisionError, never> =>
  E.left({ _tag: 'PartCorrupt', index, part, flaw })

/** Puts a revision together from its parts and Secrets, and checks it against its count and hash. */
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
  for (let subIndex = 0; subIndex < partCount; subIndex++) {
    const content = readPart(owner, { index, hash }, subIndex, find)
    if (E.isLeft(content)) return content
    // The hash covers only what cleaning leaves, so nothing else may be handed on.
    for (const resource of content.right) resources.push(cleanResource(resource))
  }
  if (hashDigests(resources.map(digestOf)) !== hash)
    return corrupt(index, primaryRef, 'the resources do not match its hash')
  const { namespace } = owner.ref
  const outsider = namespace && resources.find(({ metadata }) => metadata.namespace !== namespace)
  if (outsider) return corrupt(index, primaryRef, `${describeRef(outsider)} is outside its namespace`)
  return E.right({ index, hash, resources: sortByIdentity(resources) })
}

function readPart(
  owner: SnapshotOwner,
  { index, hash }: Omit<Revision, 'resources'>,
  subIndex: number,
  find: Find,
): E.Either<RevisionError, readonly KubeObject[]> {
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
  if (!pieces[0]) return E.right(part.spec.resources)
  const secrets = decodeSecrets(pieces)
  if (!secrets) return corrupt(index, refOf(pieces[0]), 'its data is not a list of resources')
  return E.right([...part.spec.resources, ...secrets])
}
