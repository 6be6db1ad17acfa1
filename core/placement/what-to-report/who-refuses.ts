import { identityOf } from '../../objects/object.js'
import { heedsRefusals, type Refusals } from '../../scheduling/refusals.js'
import { autoscalersByTarget } from '../../scheduling/workload.js'
import type { PlacementStatus } from '../api/status.js'
import { isConflict } from '../what-to-write/decide.js'
import { hasFailed, type MemberOutcome } from '../when-to-retry/retries.js'
import type { Assignment } from '../how-many-replicas/assignment.js'
import { ledgerOfAssignments, type Schedule } from '../how-many-replicas/divide-replicas.js'

/** Whether the member refuses one of these objects. Undefined if this pass could not tell. */
function refuses(outcome: MemberOutcome, identities: readonly string[]): boolean | undefined {
  const { unread, writes, obstacles, goal } = outcome.decision
  if (unread) return outcome.problems.some(({ state }) => state === 'Failed') || undefined
  const inTheWay = obstacles.filter(({ object }) => identities.includes(identityOf(object)))
  if (
    inTheWay.some(isConflict) ||
    writes.some((x) => identities.includes(x.identity) && hasFailed(outcome, x))
  )
    return true
  const isOpen =
    inTheWay.length > 0 ||
    identities.some((identity) => goal.wanted.failures.has(identity)) ||
    outcome.problems.some(({ state }) => state === 'Unreachable')
  return isOpen ? undefined : false
}

function nextRefusals(assignment: Assignment, outcomes: readonly MemberOutcome[], nowMs: number): Refusals {
  const { adapter, identity, object, shares, refusals } = assignment
  if (!shares || !heedsRefusals(adapter)) return refusals
  // An autoscaler's share is of no use without its workload.
  const identities = [identity, ...autoscalersByTarget([object]).keys()]
  let next: Map<string, number> | undefined
  for (const outcome of outcomes) {
    const { name } = outcome.decision.goal.member
    if (!refusals.has(name) && (outcome.problems.length === 0 || !shares.byMember.has(name))) continue
    const answer = refuses(outcome, identities)
    if (answer === undefined || answer === refusals.has(name)) continue
    next ??= new Map(refusals)
    if (answer) next.set(name, Math.ceil(nowMs / 1000))
    else next.delete(name)
  }
  return next ?? refusals
}

/** The status with the refusals that this pass's writes have started or ended. The next pass acts on them. */
export function withRefusals(
  status: PlacementStatus,
  schedule: Schedule,
  outcomes: readonly MemberOutcome[],
  nowMs: number,
): PlacementStatus {
  const assignments = schedule.assignments.map((assignment) => {
    const refusals = nextRefusals(assignment, outcomes, nowMs)
    return refusals === assignment.refusals ? assignment : { ...assignment, refusals }
  })
  if (assignments.every((assignment, index) => assignment === schedule.assignments[index])) return status
  const { ledger, overflowing } = ledgerOfAssignments(schedule.sites, assignments)
  const wouldLoseSchedule = assignments.some(({ object, failure }) => !failure && overflowing.has(object))
  return wouldLoseSchedule ? status : { ...status, scheduling: { ...status.scheduling, ...ledger } }
}
