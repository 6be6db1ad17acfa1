import * as E from 'fp-ts/lib/Either.js'
import { decode } from '../../../objects/codecs.js'
import type { Failure } from '../../../objects/errors/render.js'
import { extended } from '../../../objects/json/fields.js'
import type { KubeObject } from '../../../objects/object.js'
import type { Policy } from '../../../placement/api/policy.js'
import { CONFIRMING_DELETE, type Verdict } from '../../../placement/api/problems.js'
import { PlacementStatus } from '../../../placement/api/status.js'
import {
  divideReplicas,
  type Schedule,
  subjectsOf,
} from '../../../placement/how-many-replicas/divide-replicas.js'
import { type Goal, type Intent, intentOf } from '../../../placement/what-to-hold/intent.js'
import type { Decided } from '../../../placement/what-to-report/next-status.js'
import {
  decideMember,
  type Evidence,
  faultsSharedCopy,
  hasStakes,
  type MemberDecision,
  unreadMember,
} from '../../../placement/what-to-write/decide.js'
import {
  isAtRest,
  type StampedDecision,
  standingDecision,
} from '../../../placement/what-to-write/standing.js'
import { snapshottedVerdict } from '../../../placement/which-revision/revisions.js'
import type { Claims } from '../../../placement/who-owns-a-copy/claim.js'
import {
  all,
  attempt,
  fleet,
  followedStamps,
  log,
  now,
  type Program,
  ProgramFailure,
} from '../../../programs/program.js'
import type { SchedulingAdapter } from '../../../scheduling/adapter.js'
import { readElders, readHolders, readOwnClaim } from '../observe/claims.js'
import type { Inquiry } from '../observe/wants.js'
import { readWhetherCopiesStay } from '../observe/installation.js'
import { readMatched } from '../observe/matches.js'
import { followCopies, followRivalCopies, readFurther, readMember } from '../observe/members.js'
import { type LatestRevision, readRevisionToRun } from '../observe/revisions.js'
import { readWorkloads } from '../observe/workloads.js'
import { driftCheck } from './drift.js'
import { sharedFirstBody } from './first-bodies.js'
import { addNotes, notedPolicyOf, notesOn } from './notes.js'
import { type Assigned, assignRevisions } from './revisions.js'

export interface PassOptions {
  readonly adapters: readonly SchedulingAdapter[]
  readonly latestOf: LatestRevision
  readonly thorough?: boolean
  /** Takes each member to have had its turn, unless the rollout has stopped. */
  readonly eventually?: boolean
}

/** What to do on each member. */
export interface FleetDecision {
  readonly intent: Intent
  readonly decisions: readonly MemberDecision[]
}

/** What one pass over a placement is to do. */
export type PassDecision = { readonly status: PlacementStatus } & (
  | {
      readonly course: 'halt'
      readonly cause: Verdict
      readonly matched?: Verdict
      readonly failure?: Failure
    }
  | { readonly course: 'wait' }
  | ({ readonly course: 'withdraw' } & FleetDecision)
  | ({
      readonly course: 'place'
      readonly policy: Policy
      /** The conditions that tell of the hub. */
      readonly observed: readonly Verdict[]
    } & Decided &
      FleetDecision)
)

interface Concluded {
  readonly decision: MemberDecision
  readonly evidence?: Evidence
}

/** Reads a member until its decision has no question left, other than one for the hub. */
function* readAndDecide(intent: Intent, goal: Goal, given: Partial<Evidence>): Program<Concluded> {
  if (!goal.member.reachable) return { decision: unreadMember(goal, 'unreachable') }
  let reading = given.reading ? E.right(given.reading) : yield* attempt(readMember(intent, goal))
  while (E.isRight(reading)) {
    const evidence = extended(given, { reading: reading.right })
    const decision = decideMember(intent, goal, evidence)
    if (!decision.question) return { decision, evidence }
    reading = yield* attempt(readFurther(intent, goal, reading.right, decision.question))
  }
  yield* log('debug', 'a member could not be read')
  return { decision: unreadMember(goal, reading.left._tag === 'Unreachable' ? 'unreachable' : reading.left) }
}

/** Reads only the members that may have changed, since a pass is mostly about a few of many. */
function* decideMembers({ intent, placement }: Inquiry, { thorough }: PassOptions): Program<Concluded[]> {
  // A plan has made no write, and would take each value that a webhook gave a Secret for an edit.
  const drifted = thorough ? undefined : yield* driftCheck()
  const firstBodyOf = yield* sharedFirstBody()
  const { attempts, atRest: earlier } = yield* notesOn(placement)
  const stamps = yield* followedStamps()
  const standing = intent.goals.map((goal) =>
    standingDecision(goal, stamps.get(goal.member.name), earlier?.get(goal.member.name)),
  )
  const read = yield* all(
    intent.goals
      .filter((_, index) => !standing[index])
      .map((goal) =>
        readAndDecide(intent, goal, {
          thorough,
          drifted,
          firstBodyOf,
          replaceable: attempts?.get(goal.member.name)?.replaceable,
        }),
      ),
  )
  let next = 0
  const decided = standing.map((decision) => (decision ? { decision } : (read[next++] as Concluded)))
  const atRest = new Map<string, StampedDecision>()
  for (const { decision } of decided) {
    const { name } = decision.goal.member
    if (isAtRest(decision)) atRest.set(name, { decision, stamp: stamps.get(name) })
  }
  yield* addNotes(placement, { atRest })
  return decided
}

/** The decisions, once the hub has said what other placements want of the objects at stake. */
function* withClaims(inquiry: Inquiry, decided: readonly Concluded[]): Program<MemberDecision[]> {
  const { intent } = inquiry
  let decisions = decided.map(({ decision }) => decision)
  yield* followRivalCopies(decisions)
  let claims: Claims = {}
  // Each answer can raise the next question: a copy that is free to take may go to an elder.
  for (const read of [readHolders, readOwnClaim, readElders]) {
    const answer = yield* read(inquiry, decisions)
    if (answer === undefined) continue
    claims = { ...claims, ...answer }
    decisions = decided.map(({ decision, evidence }) =>
      evidence && hasStakes(decision)
        ? decideMember(intent, decision.goal, { claims, ...evidence })
        : decision,
    )
  }
  // Whether another's dependency is a conflict is known only now.
  for (const [index, { goal, question }] of decisions.entries()) {
    if (question?.ask !== 'everyCopy') continue
    const concluded = yield* readAndDecide(intent, goal, { ...decided[index]?.evidence, claims })
    decisions[index] = concluded.decision
  }
  return decisions
}

function* readAgainIf(doubted: ReadonlySet<Goal>, intent: Intent, concluded: Concluded): Program<Concluded> {
  const { decision, evidence } = concluded
  if (!doubted.has(decision.goal)) return concluded
  return yield* readAndDecide(intent, decision.goal, { ...evidence, reading: undefined, doubtsCache: true })
}

function* decideFleet(inquiry: Inquiry, options: PassOptions): Program<FleetDecision> {
  const { intent } = inquiry
  const decided = yield* decideMembers(inquiry, options)
  let decisions = yield* withClaims(inquiry, decided)
  // On a stale cache's word the member would be unsettled, read live, and settled again, without end.
  const doubted = new Set(decisions.filter((each) => faultsSharedCopy(intent, each)).map(({ goal }) => goal))
  if (doubted.size > 0) {
    const confirmed = yield* all(decided.map((each) => readAgainIf(doubted, intent, each)))
    decisions = yield* withClaims(inquiry, confirmed)
  }
  if (
    decisions.some(({ obstacles }) => obstacles.some(({ problem }) => problem.reason === CONFIRMING_DELETE))
  )
    yield* log('debug', 'the hub did not confirm a delete')
  return { intent, decisions }
}

function* readSchedule(
  placement: KubeObject,
  status: PlacementStatus,
  { toPlace, members }: Assigned,
  { adapters }: PassOptions,
): Program<Schedule> {
  const notes = yield* notesOn(placement)
  const intent = intentOf(placement, status, members, { shapes: notes.shapes, ...toPlace })
  yield* followCopies(intent)
  const subjects = subjectsOf(intent, adapters)
  const readings = yield* readWorkloads(intent, subjects)
  const stored = { ledger: status.scheduling, earlier: notes.schedule, nowMs: yield* now() }
  const schedule = divideReplicas({ intent, policy: toPlace.policy.replicas, subjects, readings, ...stored })
  const { assignments, looseCopies } = schedule
  yield* addNotes(placement, { shapes: intent.shapes, schedule: { assignments, looseCopies } })
  return schedule
}

/** Observes, and puts what it sees to the decisions of `core/placement`. It writes to no member. */
export function* decidePass(placement: KubeObject, options: PassOptions): Program<PassDecision> {
  const decoded = decode(PlacementStatus, placement.status ?? {})
  // The status is the only record of where the copies are.
  if (E.isLeft(decoded)) throw new ProgramFailure(decoded.left)
  const status = decoded.right
  if (placement.metadata.deletionTimestamp) {
    // This relies on the status alone: the spec may be invalid, and the snapshots may have gone first.
    const leaves = yield* readWhetherCopiesStay(placement)
    if (leaves === 'later') return { course: 'wait', status }
    const intent = { ...intentOf(placement, status, (yield* fleet()).members), leaves }
    yield* followCopies(intent)
    return {
      course: 'withdraw',
      status,
      ...(yield* decideFleet({ placement, intent, adapters: options.adapters }, options)),
    }
  }
  const policy = yield* notedPolicyOf(placement)
  if (E.isLeft(policy)) return { course: 'halt', status, cause: policy.left }
  const { spec } = policy.right
  const toRun = yield* readRevisionToRun(placement, spec, status, options.latestOf)
  if (E.isLeft(toRun)) {
    const matched = yield* readMatched(placement, status, policy.right, {})
    return { course: 'halt', status, cause: snapshottedVerdict(toRun), matched, failure: toRun.left }
  }
  const { snapshotted, selected } = toRun.right
  const assigned = yield* assignRevisions(placement, status, policy.right, toRun.right, options)
  const { selection, progress, toPlace } = assigned
  const { revision } = toPlace
  const schedule = yield* readSchedule(placement, status, assigned, options)
  const decided = yield* decideFleet(
    { placement, intent: schedule.intent, adapters: options.adapters, revision },
    options,
  )
  const scheduled = schedule.assignments.some(({ shares }) => shares)
  const matched = yield* readMatched(placement, status, policy.right, {
    selected,
    placed: toRun.right.revision.resources,
    scheduled,
  })
  const observed = matched ? [snapshotted, matched] : [snapshotted]
  return {
    course: 'place',
    status,
    spec,
    policy: policy.right,
    observed,
    selection,
    progress,
    schedule,
    ...decided,
  }
}
