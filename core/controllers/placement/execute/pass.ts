import * as E from 'fp-ts/lib/Either.js'
import type { KubeObject } from '../../../objects/object.js'
import type { PlacementStatus } from '../../../placement/api/status.js'
import { scheduleExpiryMs } from '../../../placement/how-many-replicas/divide-replicas.js'
import type { Intent } from '../../../placement/what-to-hold/intent.js'
import {
  failedJobVerdict,
  hasWorkloads,
  plainAvailability,
} from '../../../placement/what-to-report/available.js'
import { withVerdicts } from '../../../placement/what-to-report/conditions.js'
import { eventAbout } from '../../../placement/what-to-report/copy-events.js'
import { drainedVerdict } from '../../../placement/what-to-report/drained.js'
import {
  decidedStatus,
  haltedStatus,
  statusAfterWrites,
  statusBeforeWrites,
} from '../../../placement/what-to-report/next-status.js'
import { turnsExpiryMs, withNextTurns } from '../../../placement/what-to-report/next-turns.js'
import { totalsOf, withTotals } from '../../../placement/what-to-report/summed-status.js'
import { withRefusals } from '../../../placement/what-to-report/who-refuses.js'
import type { MemberDecision } from '../../../placement/what-to-write/decide.js'
import type { MemberWrite } from '../../../placement/what-to-write/member-write.js'
import { nextPassMs, orphanWaitsUntilMs } from '../../../placement/when-to-retry/next-pass.js'
import {
  type Attempts,
  dueWrites,
  firstAttempts,
  type MemberOutcome,
  NO_ATTEMPTS,
  outcomeOf,
  type WriteResult,
} from '../../../placement/when-to-retry/retries.js'
import { revisionsToKeep } from '../../../placement/which-revision/revisions.js'
import { all, log, now, type Program, recordEvent, requeue } from '../../../programs/program.js'
import { pruneRevisions } from '../../../programs/snapshot-store/prune.js'
import type { DriftCheck } from '../../../sync/difference.js'
import { driftCheck } from '../decide/drift.js'
import { addNotes, notesOn } from '../decide/notes.js'
import type { FleetDecision, PassDecision } from '../decide/pass.js'
import { readAvailability } from '../observe/workloads.js'
import { announceHalt, noteHalt } from './halts.js'
import { holdPlacement, mirrorTotals, writeStatus } from './hub.js'
import { writeMember } from './members.js'

/** An uninstall changes nothing on a placement that is being deleted already, so no watch tells of it. */
const UNINSTALL_CHECK_MS = 30_000

const NO_RESULTS: ReadonlyMap<MemberWrite, WriteResult> = new Map()

type Course<C> = Extract<PassDecision, { course: C }>

function* runAgainAt(atMs: number): Program<void> {
  if (atMs < Infinity) yield* requeue(atMs - (yield* now()))
}

/** Tells the log, and whoever looks at the copy in its member. */
function* announce(
  intent: Intent,
  { decision, made, written }: MemberOutcome,
  rescheduled: boolean,
): Program<void> {
  const cluster = decision.goal.member.name
  for (const write of made) {
    const event = eventAbout(intent, decision.goal, write, written?.get(write.identity), rescheduled)
    if (event === undefined) continue
    yield* log('info', `${cluster}: ${event.note}`)
    yield* recordEvent(write.observed ?? write.object, event, { cluster })
  }
}

interface Round {
  readonly intent: Intent
  readonly rescheduled: boolean
  readonly nowMs: number
  readonly drifted: DriftCheck
}

function* writeWhatIsDue(
  decision: MemberDecision,
  before: Attempts,
  { intent, rescheduled, nowMs, drifted }: Round,
): Program<MemberOutcome> {
  const due = dueWrites(decision, before, nowMs)
  const results = due.length > 0 ? yield* writeMember(decision.goal, due) : NO_RESULTS
  const outcome = outcomeOf(decision, results, before, nowMs, drifted)
  if (outcome.made.length > 0) yield* announce(intent, outcome, rescheduled)
  return outcome
}

function* writeFleet(
  placement: KubeObject,
  { intent, decisions }: FleetDecision,
  rescheduled = false,
): Program<MemberOutcome[]> {
  const { attempts: earlier } = yield* notesOn(placement)
  const drifted = yield* driftCheck()
  const nowMs = yield* now()
  const attemptsOn = ({ goal }: MemberDecision): Attempts =>
    earlier ? (earlier.get(goal.member.name) ?? NO_ATTEMPTS) : firstAttempts(goal, nowMs)
  const round = { intent, rescheduled, nowMs, drifted }
  const writing = decisions.filter(({ writes }) => writes.length > 0)
  const written = yield* all(writing.map((decision) => writeWhatIsDue(decision, attemptsOn(decision), round)))
  let next = 0
  const outcomes = decisions.map((decision) =>
    decision === writing[next]
      ? (written[next++] as MemberOutcome)
      : outcomeOf(decision, NO_RESULTS, attemptsOn(decision), nowMs),
  )
  const troubled = outcomes.filter(({ attempts }) => attempts !== NO_ATTEMPTS)
  yield* addNotes(placement, {
    attempts: new Map(troubled.map((x) => [x.decision.goal.member.name, x.attempts])),
  })
  yield* runAgainAt(nextPassMs(outcomes, nowMs))
  return outcomes
}

function* withSummedStatus(
  placement: KubeObject,
  status: PlacementStatus,
  { schedule, spec }: Course<'place'>,
): Program<PlacementStatus> {
  const totals = totalsOf(schedule)
  if (totals === undefined) return status
  const summed = totals.filter(E.isRight).map(({ right }) => right)
  const written = spec.mirrorStatus ? yield* mirrorTotals(placement, summed, schedule.sites) : undefined
  return withTotals(status, schedule, totals, written)
}

function* place(placement: KubeObject, pass: Course<'place'>): Program<void> {
  const { intent, schedule, policy } = pass
  yield* announceHalt(placement, pass.status)
  yield* runAgainAt(scheduleExpiryMs(schedule))
  const workloads = yield* readAvailability(schedule, pass.status.scheduling?.readyDigest)
  const failedJob = failedJobVerdict(pass.decisions, pass.status)
  const availability = failedJob ? { ...workloads, verdict: failedJob } : workloads
  const decided = decidedStatus(pass.status, pass.observed, pass, availability)
  const record = statusBeforeWrites(placement, decided, pass, yield* now())
  const recorded = record ? yield* writeStatus(placement, record) : placement
  const outcomes = yield* writeFleet(placement, pass, record !== undefined)
  const nowMs = yield* now()
  const advanced = withNextTurns(record ?? decided, policy, pass, outcomes, nowMs)
  yield* runAgainAt(turnsExpiryMs(policy, advanced, nowMs))
  const reported = statusAfterWrites(advanced, intent, outcomes, nowMs)
  const synced = yield* withSummedStatus(placement, withRefusals(reported, schedule, outcomes, nowMs), pass)
  const plain = failedJob || hasWorkloads(schedule) ? [] : plainAvailability(synced)
  const verdicts = [plain, drainedVerdict(schedule, synced) ?? []].flat()
  yield* noteHalt(placement, decided, synced)
  const written = yield* writeStatus(recorded, withVerdicts(synced, verdicts, intent.generation, nowMs))
  yield* announceHalt(written, synced)
  yield* pruneRevisions(written, revisionsToKeep(pass.spec, synced))
}

/** Removes or abandons the copies, and then lets the placement go. */
function* withdraw(placement: KubeObject, pass: Course<'withdraw'>): Program<unknown> {
  const outcomes = yield* writeFleet(placement, pass)
  const nowMs = yield* now()
  if (pass.intent.leaves) {
    yield* log('debug', 'leaving the copies of a deleted placement')
    const untilMs = orphanWaitsUntilMs(placement, outcomes, nowMs)
    if (nowMs < untilMs) return yield* runAgainAt(untilMs)
  } else {
    const status = statusAfterWrites(pass.status, pass.intent, outcomes, nowMs)
    if (status.clusters?.length) {
      yield* requeue(UNINSTALL_CHECK_MS)
      return yield* writeStatus(placement, status)
    }
  }
  return yield* holdPlacement(placement, false)
}

/** Carries out what was decided, and reports on it. */
export function* executePass(placement: KubeObject, pass: PassDecision): Program<void> {
  if (pass.course === 'place') yield* place(placement, pass)
  else if (pass.course === 'withdraw') yield* withdraw(placement, pass)
  else if (pass.course === 'halt')
    yield* writeStatus(
      placement,
      haltedStatus(placement, pass.status, pass.cause, pass.matched, yield* now()),
    )
}
