import { truncateUtf8 } from '../../objects/text/utf8.js'
import type { MemberProblem } from '../api/problems.js'
import type { MemberStatus } from '../api/status.js'
import type { Intent } from '../what-to-hold/intent.js'
import { placesCopy } from '../what-to-write/decide.js'
import { type MemberOutcome, RETRYING } from '../when-to-retry/retries.js'

/** A member takes the first of these states that one of its problems has. */
const GRAVITY: readonly MemberProblem['state'][] = ['Unreachable', 'Failed', 'Conflict', 'Progressing']

/** For all members' messages together. JSON's escapes can make six times as much, which still fits. */
const MESSAGES_BYTES = 128_000
const MESSAGE_BYTES = 1024

function gravest(problems: readonly MemberProblem[]): MemberProblem | undefined {
  for (const state of GRAVITY) {
    const [first, ...others] = problems.filter((problem) => problem.state === state)
    if (first === undefined) continue
    return others.length === 0 ? first : { ...first, message: `${first.message} (and ${others.length} more)` }
  }
  return undefined
}

/** A first failure after a restart, which forgets the earlier ones, says nothing new. */
function standsThroughRetry({ decision: { goal, unread }, problems }: MemberOutcome): boolean {
  if (!problems.some(({ reason }) => reason === RETRYING)) return false
  const state = goal.previous?.state
  return (
    state === 'Failed' || (unread !== undefined && (goal.settled || (goal.selected && state === 'Conflict')))
  )
}

function entryOf(intent: Intent, outcome: MemberOutcome): MemberStatus | undefined {
  const { goal, writes, holding, hasLeftovers } = outcome.decision
  const { member, selected, wanted, previous } = goal
  const objects = wanted.copies.size + wanted.failures.size + (wanted.withdrawn?.size ?? 0)
  const emptied = objects === 0 && !hasLeftovers
  // A refused write counts too, or the record would be set and cleared on every pass.
  const written = holding === 'copies' || writes.some(placesCopy)
  const mayHoldCopies = !emptied && (written || (goal.mayHoldCopies && holding !== 'nothing'))
  if (!selected && emptied) return undefined
  const record = { name: member.name, ...(mayHoldCopies && { mayHoldCopies }) }
  const problems = [...wanted.failures.values(), ...outcome.problems]
  const problem = gravest(problems)
  if (previous && problem?.state === 'Progressing' && standsThroughRetry(outcome))
    return { ...previous, ...record }
  const rolledOut = selected && problems.every(({ state }) => state === 'Conflict')
  const revision = rolledOut ? wanted.revision?.index : previous?.revision
  const observedGeneration = rolledOut ? intent.generation : previous?.observedGeneration
  const state = selected || problem?.state === 'Failed' ? (problem?.state ?? 'Synced') : 'Pending'
  return {
    ...record,
    ...problem,
    state,
    ...(revision !== undefined && { revision }),
    ...(observedGeneration !== undefined && { observedGeneration }),
  }
}

/** `status.clusters`. Its messages get shorter as the fleet grows, so that the status can be stored. */
export function memberStatuses(intent: Intent, outcomes: readonly MemberOutcome[]): MemberStatus[] {
  const maxBytes = Math.min(MESSAGE_BYTES, Math.floor(MESSAGES_BYTES / Math.max(1, outcomes.length)))
  return outcomes.flatMap((outcome) => {
    const entry = entryOf(intent, outcome)
    if (entry?.message === undefined) return entry ?? []
    return { ...entry, message: truncateUtf8(entry.message.toWellFormed(), maxBytes, '...') }
  })
}
