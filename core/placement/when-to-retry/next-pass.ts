import { type KubeObject, type ObjectRef, refOf } from '../../objects/object.js'
import { ownerOf } from '../../sync/marks.js'
import { isConflict } from '../what-to-write/decide.js'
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
  }
  return atMs
}

/** Other owners' copies that are in the way. They are cached, so each can be replaced the moment it goes. */
export const rivalCopies = (outcomes: readonly MemberOutcome[]): (ObjectRef & { cluster: string })[] =>
  outcomes.flatMap(({ decision: { goal, obstacles } }) =>
    obstacles
      .filter((obstacle) => isConflict(obstacle) && ownerOf(obstacle.object) !== undefined)
      .map(({ object }) => ({ ...refOf(object), cluster: goal.member.name })),
  )

/** Until when an Orphan stays for its marks to come off. It is the way past a member that is down. */
export function orphanWaitsUntilMs(placement: KubeObject, outcomes: readonly MemberOutcome[]): number {
  const isRetried = outcomes.some(({ attempts }) => [...attempts.retries.values()].some((x) => x.passing))
  return isRetried ? Date.parse(placement.metadata.deletionTimestamp ?? '') + RELEASE_PATIENCE_MS : 0
}
