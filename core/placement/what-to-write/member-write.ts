import { own } from '../../objects/json/fields.js'
import { identityOf, type KubeObject } from '../../objects/object.js'
import type { Copy } from '../../sync/copy.js'
import { lostFields } from '../../sync/difference.js'
import { DIGEST_ANNOTATION, ownerOf } from '../../sync/marks.js'
import type { ClusterOperation } from '../../sync/operations.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'
import type { MemberReading } from './reading.js'

/** One of `computeClusterOperations`' operations, with what it was made from. */
export interface MemberWrite {
  /** A `release` takes the marks off a copy, and leaves it. A `delete` with a `copy` starts a replacement. */
  readonly type: ClusterOperation['type'] | 'release'
  readonly identity: string
  /** The body to apply, or the copy to delete or release. */
  readonly object: KubeObject
  readonly copy?: Copy
  readonly observed?: KubeObject
  /** If it puts back what was changed on the member: the fields. A deleted copy has one, with an empty path. */
  readonly repairs?: ReturnType<typeof lostFields>
}

export const placesCopy = ({ type }: MemberWrite): boolean => type === 'create' || type === 'update'

export const CONTESTED = 'Contested'

function repairsBy(
  { owner, generation }: Intent,
  goal: Goal,
  copy: Copy,
  observed?: KubeObject,
): MemberWrite['repairs'] {
  const holder = observed && ownerOf(observed)
  if (observed && holder !== undefined) {
    const isCurrent =
      holder === owner.name && own(observed.metadata.annotations, DIGEST_ANNOTATION) === copy.digest
    return isCurrent ? lostFields(copy, observed) : undefined
  }
  const { previous, settled, wanted } = goal
  const hadIt = previous?.revision === wanted.revision?.index && previous?.observedGeneration === generation
  if (!settled && !(hadIt && previous?.reason === CONTESTED)) return undefined
  // An edit that replaces a copy whole takes its marks too, and is undone by adopting it again.
  return observed ? lostFields(copy, observed) : [{ path: '' }]
}

export function memberWriteOf(
  intent: Intent,
  goal: Goal,
  { objects }: MemberReading,
  { type, object }: ClusterOperation,
): MemberWrite {
  const identity = identityOf(object)
  const copy = goal.wanted.copies.get(identity)
  const observed = objects.get(identity)
  if (type === 'delete' || !copy)
    return { type: type === 'delete' ? type : 'release', identity, object, copy, observed }
  return { type, identity, object, copy, observed, repairs: repairsBy(intent, goal, copy, observed) }
}
