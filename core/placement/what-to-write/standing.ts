import type { Goal } from '../what-to-hold/intent.js'
import { hasStakes, type MemberDecision } from './decide.js'

/** A decision, and how far the member's caches had got before it was read. */
export interface StampedDecision {
  readonly decision: MemberDecision
  readonly stamp: number | undefined
}

/** Whether it found nothing to do, and rests on the member's copies alone. */
export const isAtRest = (decision: MemberDecision): boolean =>
  !decision.unread && decision.writes.length === 0 && decision.obstacles.length === 0 && !hasStakes(decision)

/** An earlier decision at rest stands while the member is settled, is to hold the same, and has not changed. */
export function standingDecision(
  goal: Goal,
  stamp: number | undefined,
  earlier: StampedDecision | undefined,
): MemberDecision | undefined {
  if (earlier === undefined || stamp === undefined || earlier.stamp !== stamp || !goal.settled)
    return undefined
  const { decision } = earlier
  return decision.goal.wanted === goal.wanted && decision.goal.hold === goal.hold
    ? { ...decision, goal }
    : undefined
}
