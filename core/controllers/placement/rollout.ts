import { jsonEqual, valueAt } from '../../objects/json/fields.js'
import { kindKey, refOf } from '../../objects/object.js'
import { all, follow, now, type Program, requeue } from '../../programs/program.js'
import { OWNER_LABEL, ownerOf } from '../../sync/marks.js'
import type { Placement } from './api.js'
import { type Decision, settleClaims } from './claims.js'
import { distinctKinds, type Intent } from './intent.js'
import type { Notes } from './notes.js'
import { followCopies, observe } from './observe.js'
import { isWrite, type Outcome } from './outcome.js'
import { Retries } from './retries.js'
import type { MemberStatus, PlacementStatus } from './status.js'
import { writeStatus } from './status.js'
import { summarise, type Verdict, withVerdicts } from './summary.js'
import { writeChanges } from './write.js'

/** Foreign objects are not cached, so nothing tells us when one goes. */
const RECHECK_MS = 10_000

/**
 * What a pass would change in each member. It writes nothing, and so also serves to show a plan.
 * If `thorough`, each object is read before it is listed as a change.
 */
export function* decideChanges(intent: Intent, thorough: boolean): Program<Decision[]> {
  return yield* settleClaims(intent, yield* all(intent.goals.map((goal) => observe(intent, goal, thorough))))
}

/** The status with the schedule, members and kinds that are about to be acted on; undefined if it has them. */
function withRecord(
  stored: Placement,
  status: PlacementStatus,
  intent: Intent,
  decisions: readonly Decision[],
): PlacementStatus | undefined {
  const writing = decisions.filter(({ changes }) => changes.some(isWrite)).map(({ goal }) => goal)
  const kinds = new Set(status.kinds?.map(kindKey))
  const recorded = intent.kinds.every((kind) => kinds.has(kindKey(kind)))
  const rescheduled =
    !jsonEqual(valueAt(stored, 'status', 'scheduling', 'objects'), status.scheduling?.objects) &&
    decisions.some(({ changes }) => changes.length > 0)
  if (!rescheduled && writing.every(({ previous }) => recorded && previous?.mayHoldCopies)) return undefined
  const clusters = new Map<string, MemberStatus>(status.clusters?.map((entry) => [entry.name, entry]))
  for (const { member, previous } of writing) {
    const state = previous === undefined || previous.state === 'Synced' ? 'Progressing' : previous.state
    clusters.set(member.name, { ...previous, name: member.name, state, mayHoldCopies: true })
  }
  return {
    ...status,
    clusters: [...clusters.values()],
    kinds: distinctKinds([...intent.kinds, ...(status.kinds ?? [])]),
  }
}

function* comeBack(outcomes: readonly Outcome[], retries: Retries): Program<void> {
  const waits = outcomes.some(({ problems }) =>
    problems.some(({ state }) => state === 'Conflict' || state === 'Progressing'),
  )
  const delayMs = Math.min(retries.nextDelayMs(), waits ? RECHECK_MS : Infinity)
  if (delayMs < Infinity) yield* requeue(delayMs)
  // Another owner's copy is in the cache, so it can be replaced the moment it goes.
  const contested = outcomes.flatMap(({ observation: { goal, changes } }) =>
    changes.flatMap(({ type, observed }) =>
      type === 'conflict' && ownerOf(observed) !== undefined
        ? { ...refOf(observed), cluster: goal.member.name, cacheSelector: OWNER_LABEL }
        : [],
    ),
  )
  if (contested.length > 0) yield* follow(...contested)
}

const STARTING: Verdict = {
  type: 'Synced',
  status: 'Unknown',
  reason: 'Progressing',
  message: 'copies are being written',
}

/** Brings the members to the intent. It gives the placement as last written, and the status to write next. */
export function* rollOut(
  placement: Placement,
  status: PlacementStatus,
  intent: Intent,
  notes: Notes,
): Program<{ placement: Placement; status: PlacementStatus }> {
  yield* followCopies(intent)
  const decisions = yield* decideChanges(intent, false)
  const record = withRecord(placement, status, intent, decisions)
  const started = record && withVerdicts(record, [STARTING], intent.generation, yield* now())
  const recorded = started ? yield* writeStatus(placement, started) : placement
  const retries = new Retries(notes.failures, yield* now())
  const outcomes = yield* all(decisions.map((decision) => writeChanges(decision, retries)))
  notes.failures = retries.failures
  yield* comeBack(outcomes, retries)
  return { placement: recorded, status: summarise(started ?? status, intent, outcomes, yield* now()) }
}
