import type { EventContent } from '../../events/build.js'
import { describeRef, type KubeObject } from '../../objects/object.js'
import { lostFields } from '../../sync/difference.js'
import { isKept } from '../../sync/marks.js'
import { isAbout } from '../api/messages.js'
import { describeOwner } from '../api/problems.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'
import type { MemberWrite } from '../what-to-write/member-write.js'
import { holderOf } from '../who-owns-a-copy/who-may-take.js'

const MAX_NAMED_FIELDS = 5

function describeRepair(repairs: NonNullable<MemberWrite['repairs']>): string {
  const named = repairs
    .slice(0, MAX_NAMED_FIELDS)
    .map(({ path, manager }) => (manager === undefined ? path : `${path} (changed by ${manager})`))
  const more = repairs.length > named.length ? ` and ${repairs.length - named.length} more` : ''
  return `put back ${named.join(', ')}${more} of`
}

/** What a write did, as a reason and the words before the object. A new revision or share is no news. */
function deedOf(
  write: MemberWrite,
  stored: KubeObject | undefined,
  owner: string,
  mayBeNew: boolean,
): readonly [string, string] | undefined {
  const { type, copy, observed, repairs } = write
  if (type === 'delete') return copy ? ['Replaced', 'replaced'] : ['Deleted', 'deleted']
  if (type === 'release') return isKept(write.object) ? ['Kept', 'let go of the kept'] : undefined
  const holder = observed && holderOf(observed)
  if (holder !== undefined && holder !== owner)
    return ['HandedOver', `took over from ${describeOwner(holder)}`]
  if (!repairs?.length) return undefined
  if (observed) {
    const putBack = copy ? lostFields(copy, observed, stored) : repairs
    return putBack.length > 0 ? ['DriftRepaired', describeRepair(putBack)] : undefined
  }
  return mayBeNew ? undefined : ['DriftRepaired', 'made again the deleted']
}

/** The event, and log line, for a write that deleted, replaced, handed over or repaired a copy. */
export function eventAbout(
  { owner }: Intent,
  { settled, previous }: Goal,
  write: MemberWrite,
  stored: KubeObject | undefined,
  rescheduled: boolean,
): EventContent | undefined {
  // The member may never have had the copy: under a new schedule, or if another's contest has hidden a conflict.
  const mayBeNew = rescheduled || !(settled || isAbout(previous?.message ?? '', describeRef(write.object)))
  const [reason, deed] = deedOf(write, stored, owner.name, mayBeNew) ?? []
  if (reason === undefined) return undefined
  return { type: 'Normal', reason, note: `${describeOwner(owner.name)} ${deed} ${describeRef(write.object)}` }
}
