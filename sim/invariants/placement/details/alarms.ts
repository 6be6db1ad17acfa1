import { valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf } from '../../../../core/objects/object.js'
import { succeeded } from '../../../../core/programs/wire.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { BuiltInInvariant, Inspection } from '../../invariant.js'
import { markedOwner } from '../model/marks.js'
import { isPlacement, type MemberEntry } from '../model/placement.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { falseHalt } from './false-halts.js'

/** A failure that may pass is retried, and is progress, for at least this many requests. */
const PASSING_FAILURES = 3
const REPAIRS_IN_A_FIGHT = 5

/** What a member has given the controllers to complain of. */
interface Grounds {
  failures: number
  hasRefused: boolean
  /** Whether anybody has asked to delete anything there. */
  hasDeleted: boolean
  /** Whether anybody else has written there, or a copy has been let go. */
  isShared: boolean
  readonly applies: Map<string, number>
}

function groundless(
  { state, reason, message = '' }: MemberEntry,
  grounds: Grounds,
  isTroubled: boolean,
  hasRivals: boolean,
): boolean {
  if (state === 'Unreachable') return !isTroubled
  if (state === 'Conflict') return !grounds.isShared && !hasRivals
  if (reason === 'Contested' && message.includes('keeps deleting') && !grounds.hasDeleted) return true
  if (reason === 'Contested')
    return !grounds.isShared || Math.max(0, ...grounds.applies.values()) <= REPAIRS_IN_A_FIGHT
  if (reason === 'Deleting') return !grounds.hasDeleted && message.includes('is being deleted')
  if (reason === 'ReadFailed') return grounds.failures === 0 && !isTroubled
  return reason === 'WriteRefused' && !grounds.hasRefused && grounds.failures < PASSING_FAILURES
}

const hasHadTwin = ({ faults }: Inspection): boolean =>
  faults.some(({ fault }) => fault.type === 'partition' && fault.leadsTo !== undefined)

/** A healthy rollout gives no Warning: no member is ever blamed for what it did not do, nor for one passing failure. */
export const noFalseAlarm: BuiltInInvariant = placementInvariant('no-false-alarm', (chronicle) => {
  const members = new Map<string, Grounds>()
  const placements = new Set<unknown>()
  const groundsOf = (name: string): Grounds => {
    const grounds = members.get(name) ?? {
      failures: 0,
      hasRefused: false,
      hasDeleted: false,
      isShared: false,
      applies: new Map(),
    }
    members.set(name, grounds)
    return grounds
  }
  return {
    observe(happening) {
      if (happening.type !== 'request' || happening.actor !== 'controllers') return
      const { cluster, request, response } = happening
      const grounds = groundsOf(cluster)
      // A headless Service refuses an address without a word.
      grounds.hasRefused ||= valueAt(response.body, 'spec', 'clusterIP') === 'None'
      if (succeeded(response) || (request.verb === 'get' && response.status === 404)) return
      grounds.failures++
      // An answer that a kind is unknown is remembered, and fails further writes unasked.
      grounds.hasRefused ||= [400, 401, 403, 404, 405, 413, 422, 429].includes(response.status)
    },
    afterRequest({ actor, cluster, request, writes }) {
      const grounds = groundsOf(cluster)
      grounds.hasDeleted ||=
        request.verb === 'delete' || writes.some(({ after }) => after?.metadata.deletionTimestamp)
      grounds.isShared ||= actor === 'user' || !!(request as MutatedRequest).mutations
      for (const { before, after } of actor === 'controllers' ? writes : []) {
        if (!after) continue
        grounds.isShared ||= !!before && markedOwner(after) === undefined && after.kind !== 'Event'
        grounds.applies.set(identityOf(after), (grounds.applies.get(identityOf(after)) ?? 0) + 1)
      }
    },
    afterWrite({ actor, before, after }) {
      if (!isPlacement(after)) return undefined
      const halt = actor === 'controllers' && falseHalt(chronicle, before, after)
      if (halt) return `${describeRef(after)} is halted without cause: ${halt}`
      placements.add(after.metadata.uid)
      const isTroubled = (name: string): boolean =>
        chronicle.troubledAtMs.has(name) ||
        [name, chronicle.fleet.hub].some((each) => chronicle.fleet.hasMetFault(each))
      const blamed = after.status?.clusters?.find((entry) =>
        entry.reason === 'DuplicateCluster'
          ? !hasHadTwin(chronicle.fleet)
          : groundless(entry, groundsOf(entry.name), isTroubled(entry.name), placements.size > 1),
      )
      return (
        blamed &&
        `${describeRef(after)} has ${blamed.name} as ${blamed.state}, for the reason ${blamed.reason}, without cause`
      )
    },
  }
})
