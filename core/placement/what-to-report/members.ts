import { fitMessage, NOTE_BYTES } from '../api/messages.js'
import {
  AWAITING_TURN,
  isOutOfReach,
  type MemberProblem,
  UNREACHABLE,
  unreachableBy,
} from '../api/problems.js'
import type { MemberStatus } from '../api/status.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'
import { isConflict } from '../what-to-write/decide.js'
import { placesCopy } from '../what-to-write/member-write.js'
import { readsBeforeWriting } from '../what-to-write/reading.js'
import { hasFailed, type MemberOutcome, RETRYING } from '../when-to-retry/retries.js'

/** A member takes the first of these states that one of its problems has. */
const GRAVITY: readonly MemberProblem['state'][] = ['Unreachable', 'Failed', 'Conflict', 'Progressing']

/** For all members' messages together. JSON's escapes can make six times as much, which still fits. */
const MESSAGES_BYTES = 128_000

function gravest(problems: readonly MemberProblem[], maxBytes: number): MemberProblem | undefined {
  if (problems.length === 0) return undefined
  for (const state of GRAVITY) {
    const [first, ...others] = problems.filter((problem) => problem.state === state)
    if (first === undefined) continue
    const more = others.length > 0 ? ` (and ${others.length} more)` : ''
    return { ...first, message: fitMessage(first.message, Math.max(0, maxBytes - more.length)) + more }
  }
  return undefined
}

/** A pass in which a member is lost does not know the cause yet, and keeps one that is on record. */
function withCause(problems: readonly MemberProblem[], { member, previous }: Goal): readonly MemberProblem[] {
  if (!problems.includes(UNREACHABLE)) return problems
  if (member.outage) return [unreachableBy(member.outage)]
  const { reason, message } = (member.reachable && previous && isOutOfReach(previous) && previous) || {}
  return [reason && message ? { ...UNREACHABLE, reason, message } : UNREACHABLE]
}

/** A first failure after a restart, which forgets the earlier ones, says nothing new. */
function standsThroughRetry({ decision: { goal, unread }, problems }: MemberOutcome): boolean {
  if (!problems.some(({ reason }) => reason === RETRYING)) return false
  const state = goal.previous?.state
  const isSettled = goal.settled && !goal.isRescheduled
  return (
    state === 'Failed' || (unread !== undefined && (isSettled || (goal.selected && state === 'Conflict')))
  )
}

/** Whether each wanted object is somebody else's or could not be made, and nothing older is left either. */
function hasNoCopy(intent: Intent, outcome: MemberOutcome): boolean {
  const { goal, writes, obstacles, holding, unread } = outcome.decision
  if (outcome.problems.length === 0 || unread || holding === 'copies') return false
  // A create that was sent on a cache's word may have failed over a copy that is there.
  const absent = readsBeforeWriting(intent, goal) ? writes.filter(placesCopy) : []
  const refused = absent.filter((write) => hasFailed(outcome, write))
  const lacking = obstacles.filter(isConflict).length + refused.length
  return lacking > 0 && lacking >= goal.wanted.copies.size
}

const HOLDS = {
  suspended: { state: 'Suspended', reason: 'Suspended', message: 'spec.suspend keeps all writes from it' },
  turn: {
    state: 'Progressing',
    reason: AWAITING_TURN,
    message: 'it gets its first revision with its stage',
  },
} as const

/** What a member that gets no write was last known to have. */
function heldEntry(
  { member, previous, mayHoldCopies }: Goal,
  standing: Omit<MemberStatus, 'name'>,
): MemberStatus {
  const { revision, observedGeneration } = previous ?? {}
  return {
    name: member.name,
    ...(mayHoldCopies && { mayHoldCopies }),
    ...standing,
    ...(revision !== undefined && { revision }),
    ...(observedGeneration !== undefined && { observedGeneration }),
  }
}

/** A member's entry in `status.clusters`, with a message of at most that size. */
export function entryOf(intent: Intent, outcome: MemberOutcome, maxBytes: number): MemberStatus | undefined {
  const { goal, writes, holding, hasLeftovers } = outcome.decision
  const { member, selected, wanted, previous, hold } = goal
  if (hold === 'suspended' || (hold && outcome.problems.length === 0))
    return heldEntry(goal, { ...HOLDS[hold], message: fitMessage(HOLDS[hold].message, maxBytes) })
  const objects = wanted.copies.size + wanted.failures.size + (wanted.withdrawn?.size ?? 0)
  const emptied = objects === 0 && !hasLeftovers
  // A refused write counts too, or the record would be set and cleared on every pass.
  const written = holding === 'copies' || writes.some(placesCopy)
  const mayHoldCopies = !emptied && (written || (goal.mayHoldCopies && holding !== 'nothing'))
  if (!selected && emptied) return undefined
  const record = mayHoldCopies && { mayHoldCopies }
  const problems = [...wanted.failures.values(), ...outcome.problems]
  const problem = gravest(withCause(problems, goal), maxBytes)
  if (previous && problem?.state === 'Progressing' && standsThroughRetry(outcome))
    return {
      ...previous,
      ...record,
      ...(previous.message && { message: fitMessage(previous.message, maxBytes) }),
    }
  const rolledOut = selected && problems.every(({ state }) => state === 'Conflict')
  const last = rolledOut
    ? { revision: wanted.revision?.index, observedGeneration: intent.generation }
    : previous
  const { revision, observedGeneration } = (!hasNoCopy(intent, outcome) && last) || {}
  const state = selected || problem?.state === 'Failed' ? (problem?.state ?? 'Synced') : 'Pending'
  return {
    name: member.name,
    ...record,
    ...problem,
    state,
    ...(revision !== undefined && { revision }),
    ...(observedGeneration !== undefined && { observedGeneration }),
  }
}

/** `status.clusters`. Its messages get shorter as the fleet grows, so that the status can be stored. */
export function memberStatuses(intent: Intent, outcomes: readonly MemberOutcome[]): MemberStatus[] {
  const maxBytes = Math.min(NOTE_BYTES, Math.floor(MESSAGES_BYTES / Math.max(1, outcomes.length)))
  return outcomes.flatMap((outcome) => entryOf(intent, outcome, maxBytes) ?? [])
}

/** `status.syncedClusters`: how many of the selected members have the placement's revision. */
export function countSynced(
  { goals, revision }: Intent,
  clusters: readonly MemberStatus[],
): string | undefined {
  if (revision === undefined) return undefined
  const selected = new Set<string>()
  for (const goal of goals) if (goal.selected) selected.add(goal.member.name)
  const synced = clusters.filter(
    (x) => x.state === 'Synced' && x.revision === revision && selected.has(x.name),
  )
  return `${synced.length}/${selected.size}`
}
