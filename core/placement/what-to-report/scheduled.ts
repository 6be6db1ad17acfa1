import { isRecent } from '../../scheduling/capacity.js'
import type { Verdict } from '../api/problems.js'
import type { PlacementStatus } from '../api/status.js'
import type { Schedule } from '../how-many-replicas/divide-replicas.js'
import { describeLeftOut, lacksCapacity } from './available.js'
import { countMembers } from './conditions.js'

/** The `Scheduled` condition. */
export function scheduledVerdict(
  { intent, assignments, nowMs }: Schedule,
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
