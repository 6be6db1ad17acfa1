import { describeRef } from '../../objects/object.js'
import { isWorkload, replicasOf } from '../../scheduling/workload.js'
import type { Verdict } from '../api/problems.js'
import type { PlacementStatus } from '../api/status.js'
import type { Schedule } from '../how-many-replicas/divide-replicas.js'
import type { Goal } from '../what-to-hold/intent.js'

export const DRAINED = 'Drained'

const cannotMove = (message: string): Verdict => ({
  type: DRAINED,
  status: 'False',
  reason: 'CannotMove',
  message,
})
const moving = (message: string): Verdict => ({ type: DRAINED, status: 'Unknown', reason: 'Moving', message })

/** Undefined for a member that is left with no divided replica, and only the objects around them. */
function verdictOn(
  { member: { name }, selected, hold }: Goal,
  { assignments, sites }: Schedule,
  { picks }: PlacementStatus,
): Verdict | undefined {
  if (hold === 'suspended') return cannotMove(`${name} is suspended`)
  const kept = assignments.find(({ undrained }) => undrained?.members.includes(name))
  if (kept?.undrained?.isStuck)
    return cannotMove(`replicas of ${describeRef(kept.object)} stay on ${name}: no other member has room`)
  if (kept)
    return moving(`${name} keeps replicas of ${describeRef(kept.object)} until they are ready elsewhere`)
  if (!selected) return moving(`the copies on ${name} are being removed`)
  const pick = picks?.find((choice) => choice.name === name)
  if (pick?.leaving) return moving(`${name} keeps its copies until its replacement is available`)
  if (!assignments.some(({ shares }) => shares))
    return cannotMove(
      `the copies stay on ${name}: ${pick ? 'no other member can be picked' : 'they are neither divided nor picked'}`,
    )
  const { copies } = sites.find((site) => site.name === name) ?? {}
  const running = [...(copies?.values() ?? [])].find((copy) => isWorkload(copy) && replicasOf(copy) > 0)
  if (running) return moving(`${describeRef(running)} is being stopped on ${name}`)
  return copies ? undefined : moving(`${name} cannot be read`)
}

/** The `Drained` condition. A placement that has never been on a drained member has none. */
export function drainedVerdict(schedule: Schedule, status: PlacementStatus): Verdict | undefined {
  const holding = new Set(status.clusters?.map(({ name }) => name))
  const drained = schedule.intent.goals.filter((x) => x.closure === 'drained' && holding.has(x.member.name))
  if (drained.length === 0 && !status.conditions?.some(({ type }) => type === DRAINED)) return undefined
  const verdicts = drained.flatMap((goal) => verdictOn(goal, schedule, status) ?? [])
  const done = { type: DRAINED, status: 'True', reason: DRAINED, message: 'nothing is left to move' } as const
  return verdicts.find((verdict) => verdict.status === 'False') ?? verdicts[0] ?? done
}
