import { jsonEqual } from '../../objects/json/fields.js'
import type { Program } from '../../programs/program.js'
import { isRecent } from '../../scheduling/capacity.js'
import { isWorkload } from '../../scheduling/workload.js'
import { availability, available, describeLeftOut, lacksCapacity } from './availability.js'
import type { Scheduled } from './schedule.js'
import type { PlacementStatus } from './status.js'
import { countMembers, type Verdict, withVerdicts } from './summary.js'

const hasWorkloads = ({ assignments }: Scheduled): boolean =>
  assignments.some(({ object }) => isWorkload(object))

function scheduledVerdict(
  { intent, assignments, nowMs }: Scheduled,
  status: PlacementStatus,
  ready: boolean,
): Verdict {
  const type = 'Scheduled'
  const failure = assignments.find((assignment) => assignment.failure)?.failure
  if (failure) return { type, status: 'False', reason: failure.reason, message: failure.message }
  const short = assignments.find(({ leftOut }) => leftOut > 0)
  if (short) {
    const reason = lacksCapacity(short, nowMs) ? 'InsufficientCapacity' : 'ReplicasLeftOut'
    return { type, status: 'False', reason, message: describeLeftOut(short) }
  }
  // An expired estimate is no proof of room: only ready pods are.
  const wasCrowded = status.conditions?.some((x) => x.type === type && x.reason === 'InsufficientCapacity')
  if (
    wasCrowded &&
    !ready &&
    assignments.some((x) => [...x.estimates.values()].some((e) => isRecent(e, nowMs)))
  )
    return { type, status: 'Unknown', reason: 'Progressing', message: 'replicas are being tried again' }
  const count = intent.goals.filter(({ selected }) => selected).length
  const reason = count > 0 ? 'Scheduled' : 'NoMemberSelected'
  return { type, status: 'True', reason, message: `${countMembers(count)} selected` }
}

const UNSYNCED = available('Unknown', 'Progressing', 'not every member is synced')

/** The status with the schedule, and with the `Scheduled` and `Available` conditions. */
export function* withSchedule(status: PlacementStatus, scheduled: Scheduled): Program<PlacementStatus> {
  const { verdict, readyDigest } = hasWorkloads(scheduled)
    ? yield* availability(scheduled, status.scheduling?.readyDigest)
    : { verdict: undefined, readyDigest: undefined }
  const ledger = { ...scheduled.ledger, ...(readyDigest && { readyDigest }) }
  const verdicts = [
    scheduledVerdict(scheduled, status, verdict?.status === 'True'),
    ...(verdict ? [verdict] : []),
  ]
  const next = { ...status, scheduling: jsonEqual(ledger, {}) ? undefined : ledger }
  return withVerdicts(next, verdicts, scheduled.intent.generation, scheduled.nowMs)
}

/** Objects that run no replicas are available once they are synced. */
export function withPlainAvailability(
  status: PlacementStatus,
  scheduled: Scheduled,
  nowMs: number,
): PlacementStatus {
  if (hasWorkloads(scheduled)) return status
  const synced = status.conditions?.some((x) => x.type === 'Synced' && x.status === 'True')
  const verdict = synced ? available('True', 'NoWorkloads', 'there are no replicas to wait for') : UNSYNCED
  return withVerdicts(status, [verdict], scheduled.intent.generation, nowMs)
}
