import { extended } from '../../objects/json/fields.js'
import type { Policy } from '../api/policy.js'
import type { PlacementStatus } from '../api/status.js'
import type { MemberOutcome } from '../when-to-retry/retries.js'
import { choicesAfter, lostAtMs } from '../which-members/picks.js'
import { advanceRollout, progressExpiryMs } from '../which-revision/advance.js'
import type { Health } from '../which-revision/health.js'
import { stagesOf } from '../which-revision/stages.js'
import { healthAfter } from './member-health.js'
import type { Decided } from './next-status.js'
import { nextMomentMs } from '../../objects/text/time.js'

const UNSEEN: Health = { state: 'unknown' }

/** The status with the turns and picks that follow from the members' health. The next pass acts on them. */
export function withNextTurns(
  status: PlacementStatus,
  policy: Policy,
  { selection, schedule }: Pick<Decided, 'selection' | 'schedule'>,
  outcomes: readonly MemberOutcome[],
  nowMs: number,
): PlacementStatus {
  const { rollout: spec, pick } = policy.spec
  if (!spec && !pick) return status
  const byName = new Map(outcomes.map((outcome) => [outcome.decision.goal.member.name, outcome]))
  const healths = new Map<string, Health>()
  const healthOf = (name: string): Health => {
    const outcome = byName.get(name)
    const health = healths.get(name) ?? (outcome ? healthAfter(outcome) : UNSEEN)
    healths.set(name, health)
    return health
  }
  const suspended = new Set(
    schedule.intent.goals.filter((x) => x.hold === 'suspended').map((x) => x.member.name),
  )
  const stages = spec ? stagesOf(policy, selection.members) : []
  const rollout =
    spec && status.rollout && advanceRollout(status.rollout, { spec, stages, healthOf, suspended, nowMs })
  const sightings = {
    answers(name: string): boolean | undefined {
      const unread = byName.get(name)?.decision.unread
      if (!unread) return true
      return unread === 'unreachable' ? false : undefined
    },
    isAvailable: (name: string) => healthOf(name).state === 'available',
    isHeld: (name: string) =>
      suspended.has(name) || schedule.assignments.some((x) => x.undrained?.members.includes(name)),
  }
  return extended(status, {
    rollout,
    picks: pick && status.picks && choicesAfter(pick, status.picks, sightings, nowMs),
  })
}

/** When time alone could next change the turns or the picks; Infinity if it cannot. */
export function turnsExpiryMs(
  { spec }: Policy,
  { rollout, picks = [] }: PlacementStatus,
  nowMs: number,
): number {
  const staged = spec.rollout && rollout ? progressExpiryMs(spec.rollout, rollout, nowMs) : Infinity
  return Math.min(staged, nextMomentMs(picks.map(lostAtMs), nowMs))
}
