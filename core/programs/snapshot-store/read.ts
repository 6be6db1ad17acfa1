import * as E from 'fp-ts/lib/Either.js'
import { deepFreeze } from '../../objects/json/fields.js'
import { describeRef, type KubeObject, type ObjectRef, refOf } from '../../objects/object.js'
import { memory, type Program } from '../program.js'
import { cleanResource } from '../../snapshots/clean.js'
import type { RevisionError } from '../../objects/errors/snapshots.js'
import {
  decodeSecrets,
  hasSecrets,
  indexOf,
  type SnapshotOwner,
  snapshotOwner,
  ownerUidOf,
} from '../../snapshots/format.js'
import { partRef, PartSpec, secretRef } from '../../snapshots/format.js'
import { hashResources } from '../../snapshots/hash.js'
import { listParts, listSecrets } from './history.js'
import { requireIndex } from '../../snapshots/name.js'
import type { Revision } from '../../snapshots/revision.js'
import { sortByIdentity } from '../../snapshots/split.js'

type Find = (ref: ObjectRef) => KubeObject | undefined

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
  const byName = new Map(from.map((object) => [describeRef(object), object]))
  const result = assemble(owner, index, (ref) => byName.get(describeRef(ref)))
  if (E.isRight(result)) verified.set(first, { from, revision: result.right })
  return result
}

const corrupt = (index: number, part: ObjectRef, flaw: string): E.Either<RevisionError, never> =>
  E.left({ _tag: 'PartCorrupt', index, part, flaw })

function assemble(owner: SnapshotOwner, index: number, find: Find): E.Either<RevisionError, Revision> {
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
    for (const resource of content.right) resources.push(cleanResource(deepFreeze(resource)))
  }
  if (hashResources(resources) !== hash)
    return corrupt(index, primaryRef, 'the resources do not match its hash')
  const { namespace } = owner.ref
  const outsider = namespace && resources.find(({ metadata }) => metadata.namespace !== namespace)
  if (outsider) return corrupt(index, primaryRef, `${describeRef(outsider)} is outside its namespace`)
  return E.right(deepFreeze({ index, hash, resources: sortByIdentity(resources) }))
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
