import { valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { utf8Length } from '../../../../core/objects/text/utf8.js'
import type { Inspection } from '../../invariant.js'
import { type Outlook, STATES } from '../at-rest/outlook.js'
import type { FleetMember } from '../at-rest/standing.js'
import type { Survey } from '../at-rest/survey.js'
import { annotationOf, isReplaceable, markedOwner } from '../model/marks.js'
import { entryOf, type MemberEntry, refOfOwner } from '../model/placement.js'
import { servedKind } from '../model/server.js'
import { overridden, shapeOf } from '../model/shape.js'
import { cameOutOfSecret } from '../model/unwrapping.js'
import { NOTE_BYTES, unnamedIn } from '../model/wording.js'
import type { View } from '../at-rest/member-view.js'
import { fleetMemberOf } from '../model/membership.js'
import { flawInMisfit } from './misfits.js'

/** By member and object, the member's words if it found the last write invalid. */
type Refusals = ReadonlyMap<string, string>

/** What a server puts before the cause. */
const PREAMBLE = /^\S+ "[^"]*" is (invalid|forbidden): /
/** Enough to tell, and less than a cut leaves. */
const TELLING_LENGTH = 16
const WORD_LENGTH = 64

function reasonsFor(
  survey: Survey & View,
  member: FleetMember,
  { object, isUnread }: Outlook,
  state: string,
): string[] {
  if (isUnread) return ['ReadFailed']
  if (state === 'Conflict') return ['Conflict']
  // The member's revision lacks it, and a later one brings it back.
  const returns = survey.awaits(object) && !survey.resources.has(identityOf(object))
  if (state !== 'Failed')
    return ['Deleting', 'HandingOver', 'Sharing', ...(returns ? ['ConfirmingDelete'] : [])]
  const isWanted = survey.members.includes(member) && survey.resources.has(identityOf(object))
  if (!isWanted || shapeOf(survey, member, object).is !== 'failed') return ['WriteRefused', 'OutOfScope']
  return [overridden(survey.placement, member, object) ? 'SchedulingFailed' : 'OverrideFailed']
}

/** A write also fails for want of its namespace or its kind. */
function isNamedIn(message: string, { chronicle }: Survey, member: string, object: KubeObject): boolean {
  const isServed = !!servedKind(chronicle.fleet.server(member), object)
  return [isServed ? describeRef(object) : object.kind, `Namespace ${object.metadata.namespace}`].some(
    (name) => message.includes(name),
  )
}

/** In a cause that does not fit, a long word gives way to the rest, and keeps both its ends. */
function flawInCut(message: string, cause: string): string | undefined {
  const word = utf8Length(cause) > NOTE_BYTES ? /(?<=^| )[^\s"{]{200,}(?= )/.exec(cause)?.[0] : undefined
  if (word === undefined) return undefined
  const shown = message.split(' ').find((each) => each.startsWith(word.slice(0, TELLING_LENGTH))) ?? ''
  const [head = '', tail = ''] = shown.split('...')
  const isShortened =
    word.startsWith(head) && tail.length > 0 && word.endsWith(tail) && shown.length <= WORD_LENGTH
  return isShortened ? undefined : `does not shorten a long word to its ends: ${shown}`
}

function flawInRefusal(
  message: string,
  survey: Survey,
  object: KubeObject,
  held?: KubeObject,
  words?: string,
): string | undefined {
  const [madeFrom, source] = [
    annotationOf(held, 'source-uid'),
    survey.revision?.content()?.sources.get(identityOf(object)),
  ]
  const isRemade = !!held && markedOwner(held) !== undefined && madeFrom !== source
  const isStuck = isRemade && ![held, object].every(isReplaceable)
  const advises = /\bdelete it\b/.test(message)
  if (advises) return isRemade ? undefined : 'advises to delete a copy whose object was not made again'
  if (words === undefined) return undefined
  if (isStuck && madeFrom && /immutable/.test(words) && survey.resources.has(identityOf(object)))
    return 'does not say what to do about a copy that is never replaced'
  const whole = words.replace(PREAMBLE, '')
  const cause = utf8Length(whole) <= NOTE_BYTES / 2 ? whole : whole.slice(0, TELLING_LENGTH)
  if (object.kind === 'Secret' || cameOutOfSecret(object))
    return message.includes(whole.slice(0, TELLING_LENGTH))
      ? "quotes the member's words about a Secret"
      : undefined
  if (message.includes('headless')) return undefined
  return message.startsWith(cause) ? flawInCut(message, whole) : `does not start with the cause, "${cause}"`
}

function flawInMessage(
  survey: Survey,
  member: FleetMember,
  { reason, message = '' }: MemberEntry,
  object: KubeObject,
  refusals: Refusals,
): string | undefined {
  const held = survey.held(member.name, object)
  if (!message.includes(describeRef(object))) return undefined
  if (reason === 'WriteRefused')
    return flawInRefusal(message, survey, object, held, refusals.get(`${member.name} ${describeRef(object)}`))
  if (reason === 'OverrideFailed') return flawInMisfit(message, survey.placement, member, object)
  const holder = held && markedOwner(held)
  if (reason === 'Conflict' && held && !message.includes('older')) {
    const name = holder === undefined ? 'Adopt' : describeRef(refOfOwner(holder))
    return message.includes(name) ? undefined : `does not name ${name}`
  }
  const finalizer =
    held?.metadata.deletionTimestamp && held.metadata.finalizers?.find((each) => !message.includes(each))
  return reason === 'Deleting' && finalizer ? `does not name the finalizer ${finalizer}` : undefined
}

/** Where partitions of both sorts have met a member, either may be the one that the leader sees. */
const outageReasonsOf = ({ faults }: Inspection, member: string): string[] => [
  ...new Set(
    faults.flatMap(({ fault }) =>
      fault.type === 'partition' && fault.cluster === member
        ? fault.leadsTo
          ? 'DuplicateCluster'
          : 'Unreachable'
        : [],
    ),
  ),
]

/** A member that is not synced has the reason and the name of an object that holds it up, and a count of the others. */
export function unexplainedEntry(
  survey: Survey & View,
  member: FleetMember,
  refusals: Refusals,
): string | undefined {
  const entry = entryOf(survey.placement, member.name)
  if (!entry) return undefined
  const { state, reason, message = '' } = entry
  const what = `${member.name} is ${state}, with the reason ${reason} and the message "${message}", which`
  if (state === 'Synced') return reason || message ? `${what} are out of date` : undefined
  if (survey.hold === 'suspended')
    return reason === 'Suspended' && message ? undefined : `${what} should say Suspended`
  if (survey.hold && member.reachable) return message ? undefined : `${what} should say what it awaits`
  const outlooks = survey.outlooks.get(member.name)
  if (!outlooks) {
    const { fleet } = survey.chronicle
    const due = outageReasonsOf(fleet, member.name)
    if (!due.includes(reason ?? '') || !message) return `${what} should say ${due.join(' or ')}`
    const cause = valueAt(fleet.get(fleetMemberOf(member.name)), 'status', 'message') ?? message
    return cause === message ? undefined : `${what} is not the cause that its FleetMember gives`
  }
  // A fight stays on record for as long as its repair is refused.
  if (reason === 'Contested') return undefined
  const rank = STATES.indexOf(state === 'Pending' ? 'Progressing' : (state as Outlook['states'][0]))
  const possible = outlooks.filter(
    ({ states }) => STATES.indexOf(states[0]) <= rank && rank <= STATES.indexOf(states[1]),
  )
  const named = possible.filter(
    (each) =>
      reasonsFor(survey, member, each, state).includes(reason ?? '') &&
      isNamedIn(message, survey, member.name, each.object),
  )
  if (named.length === 0) return `${what} fit none of its objects`
  const count = unnamedIn(message) + 1
  const certain = possible.filter(({ states }) => states[0] === states[1] && states[0] !== 'Progressing')
  if (count > possible.length || count < certain.length)
    return `${what} counts its ${possible.length} such objects wrongly`
  const flaws = named.map(({ object }) => flawInMessage(survey, member, entry, object, refusals))
  return flaws.every(Boolean) ? `${what} ${flaws[0]}` : undefined
}
