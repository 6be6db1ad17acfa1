import type { RequestError } from '../../objects/errors/request.js'
import { identityOf, type KubeObject } from '../../objects/object.js'
import { AWAITING_TURN } from '../api/problems.js'
import type { MemberStatus } from '../api/status.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'

/** What has been read of one member. */
export interface MemberReading {
  /** The copies that lists showed, and what has been read by name since. Keyed by identity. */
  readonly objects: ReadonlyMap<string, KubeObject>
  /** The identities that have been read by name from the member's server. */
  readonly reread?: ReadonlySet<string>
  /** The placement's copies of the wanted kinds, if the server was asked for all of them. */
  readonly everyCopy?: readonly KubeObject[]
}

/** Why a member could not be read in full. */
export type Unread = RequestError | 'unreachable'

/** The reading, with what the server says of these objects in place of what the lists did. */
export function withRereads(
  reading: MemberReading,
  asked: readonly KubeObject[],
  found: readonly (KubeObject | undefined)[],
): MemberReading {
  const objects = new Map(reading.objects)
  const reread = new Set(reading.reread)
  for (const [index, identity] of asked.map(identityOf).entries()) {
    const object = found[index]
    if (object) objects.set(identity, object)
    else objects.delete(identity)
    reread.add(identity)
  }
  return { ...reading, objects, reread }
}

const hasOnlyWaited = ({ reason, mayHoldCopies }: MemberStatus): boolean =>
  reason === AWAITING_TURN && !mayHoldCopies

/**
 * A first rollout or a new revision is written on the cache's word, at one request a copy: the guards
 * make that safe. Any other difference may be a conflict or a stale cache, and would cost a failed
 * write on every pass, so the object is read first.
 */
export const readsBeforeWriting = ({ adopt }: Intent, { previous, settled }: Goal): boolean =>
  adopt || settled || (previous !== undefined && previous.state !== 'Synced' && !hasOnlyWaited(previous))
