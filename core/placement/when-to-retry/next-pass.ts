import type { KubeObject } from '../../objects/object.js'
import { HANDING_OVER } from '../api/problems.js'
import { nextContestMs } from './contests.js'
import type { MemberOutcome } from './retries.js'

/** Foreign objects are not cached, so nothing tells us when one goes. */
const RECHECK_MS = 10_000
/** How long after the deletion a member's passing errors may hold up an Orphan. */
const RELEASE_PATIENCE_MS = 30_000

/** When the placement must run again although nothing has changed; Infinity for never. */
export function nextPassMs(outcomes: readonly MemberOutcome[], nowMs: number): number {
  let atMs = Infinity
  for (const { problems, attempts } of outcomes) {
    if (problems.some(({ state }) => state === 'Conflict' || state === 'Progressing'))
      atMs = Math.min(atMs, nowMs + RECHECK_MS)
    for (const retry of attempts.retries.values()) atMs = Math.min(atMs, retry.atMs)
    atMs = Math.min(atMs, nextContestMs(attempts.repairs, nowMs))
  }
  return atMs
}

export const orphanDeadlineMs = ({ metadata }: KubeObject): number =>
  Date.parse(metadata.deletionTimestamp ?? '') + RELEASE_PATIENCE_MS

/** Until when an Orphan stays, for marks to come off or heirs to step in. It is the way past a member that is down. */
export function orphanWaitsUntilMs(
  placement: KubeObject,
  outcomes: readonly MemberOutcome[],
  nowMs: number,
): number {
  // Past the deadline, one more pass takes the marks off what no heir has taken.
  if (outcomes.some(({ problems }) => problems.some(({ reason }) => reason === HANDING_OVER)))
    return Math.max(orphanDeadlineMs(placement), nowMs + 1)
  const waits = outcomes.some(
    ({ decision, attempts }) =>
      decision.obstacles.length > 0 || [...attempts.retries.values()].some((x) => x.passing),
  )
  return waits ? orphanDeadlineMs(placement) : 0
}
