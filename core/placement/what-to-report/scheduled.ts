import { isRecent } from '../../scheduling/capacity.js'
import { countMembers } from '../api/messages.js'
import type { Verdict } from '../api/problems.js'
import type { PlacementSpec } from '../api/spec.js'
import type { PlacementStatus } from '../api/status.js'
import type { Schedule } from '../how-many-replicas/divide-replicas.js'
import type { MemberSelection } from '../which-members/selection.js'
import { describeLeftOut, lacksCapacity } from './available.js'

/** The `Scheduled` condition. */
export function scheduledVerdict(
  { schedule, selection, spec }: { schedule: Schedule; selection: MemberSelection; spec: PlacementSpec },
  status: PlacementStatus,
  ready: boolean,
): Verdict {
  const { assignments, nowMs } = schedule
  const type = 'Scheduled'
  const count = selection.members.length
  const barred = selection.barred > 0 ? `; ${selection.barred} more cordoned` : ''
  if (spec.pick && count < spec.pick.count) {
    const message = `spec.pick asks for ${countMembers(spec.pick.count)}, and ${count} can be chosen${barred}`
    return { type, status: 'False', reason: 'NotEnoughMembers', message }
  }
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
  const reason = count > 0 ? 'Scheduled' : 'NoMemberSelected'
  return { type, status: 'True', reason, message: `${countMembers(count)} selected${barred}` }
}
