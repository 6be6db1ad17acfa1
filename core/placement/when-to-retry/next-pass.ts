import { own } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { OWNER_LABEL } from '../../sync/marks.js'
import { HANDING_OVER } from '../api/problems.js'
import { nextContestMs } from './contests.js'
import type { MemberOutcome } from './retries.js'

/** Foreign objects are not cached, so nothing tells us when one goes. */
const RECHECK_MS = 10_000
/** How long after the deletion a member's passing errors may hold up an Orphan. */
const RELEASE_PATIENCE_MS = 30_000

const labelOf = ({ metadata }: KubeObject): string | undefined => own(metadata.labels, OWNER_LABEL)

/** Whether a webhook has spoilt the label by which a copy is watched. */
const hasUnwatchedCopy = ({ decision, written, attempts }: MemberOutcome): boolean =>
  attempts.futile.size > 0 &&
  decision.writes.some(({ identity, copy, object, observed }) => {
    const held = written?.get(identity) ?? observed
    return copy && held && labelOf(held) !== labelOf(object)
  })

/** When the placement must run again although nothing has changed; Infinity for never. */
export function nextPassMs(outcomes: readonly MemberOutcome[], nowMs: number): number {
  let atMs = Infinity
  for (const outcome of outcomes) {
    const { problems, attempts } = outcome
    const waits = problems.some(({ state }) => state === 'Conflict' || state === 'Progressing')
    if (waits || hasUnwatchedCopy(outcome)) atMs = Math.min(atMs, nowMs + RECHECK_MS)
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
