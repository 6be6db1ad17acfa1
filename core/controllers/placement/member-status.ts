import { truncateUtf8 } from '../../objects/text/utf8.js'
import type { Intent } from './intent.js'
import type { Observation } from './observe.js'
import { isWrite, type Outcome } from './outcome.js'
import type { Problem } from './problems.js'
import { RETRYING } from './retries.js'
import type { MemberStatus } from './status.js'

/** A member takes the first of these states that one of its problems has. */
const GRAVITY: readonly Problem['state'][] = ['Unreachable', 'Failed', 'Conflict', 'Progressing']

/** For all members' messages together. JSON's escapes can make six times as much, which still fits. */
const MESSAGES_BYTES = 128_000
const MESSAGE_BYTES = 1024

/** Whether the member was read in full and has nothing left that the placement does not want. */
export const hasNoLeftovers = ({ unknown, changes }: Observation): boolean =>
  unknown === undefined && changes.every(({ copy }) => copy !== undefined)

function gravest(problems: readonly Problem[]): Problem | undefined {
  for (const state of GRAVITY) {
    const [first, ...others] = problems.filter((problem) => problem.state === state)
    if (first === undefined) continue
    return others.length === 0 ? first : { ...first, message: `${first.message} (and ${others.length} more)` }
  }
  return undefined
}

/** A first failure after a restart, which forgets the earlier ones, says nothing new. */
function standsThroughRetry({ observation: { goal, unknown }, problems }: Outcome): boolean {
  if (!problems.some(({ reason }) => reason === RETRYING)) return false
  const state = goal.previous?.state
  return (
    state === 'Failed' || (unknown !== undefined && (goal.settled || (goal.selected && state === 'Conflict')))
  )
}

function entryOf(intent: Intent, outcome: Outcome): MemberStatus | undefined {
  const { observation } = outcome
  const { member, selected, wanted, previous } = observation.goal
  const objects = wanted.copies.size + wanted.failures.size + (wanted.withdrawn?.size ?? 0)
  const emptied = objects === 0 && hasNoLeftovers(observation)
  // A refused write counts too, or the record would be set and cleared on every pass.
  const written = observation.holdsCopies || observation.changes.some(isWrite)
  const mayHoldCopies = !emptied && (written || (observation.goal.mayHoldCopies && !observation.provenEmpty))
  if (!selected && emptied) return undefined
  const record = { name: member.name, ...(mayHoldCopies && { mayHoldCopies }) }
  const problems = [...wanted.failures.values(), ...outcome.problems]
  const problem = gravest(problems)
  if (previous && problem?.state === 'Progressing' && standsThroughRetry(outcome))
    return { ...previous, ...record }
  const rolledOut = selected && problems.every(({ state }) => state === 'Conflict')
  const revision = rolledOut ? intent.revision : previous?.revision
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
export function memberStatuses(intent: Intent, outcomes: readonly Outcome[]): MemberStatus[] {
  const maxBytes = Math.min(MESSAGE_BYTES, Math.floor(MESSAGES_BYTES / Math.max(1, outcomes.length)))
  return outcomes.flatMap((outcome) => {
    const entry = entryOf(intent, outcome)
    if (entry?.message === undefined) return entry ?? []
    return { ...entry, message: truncateUtf8(entry.message.toWellFormed(), maxBytes, '...') }
  })
}
