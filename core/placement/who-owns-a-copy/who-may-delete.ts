import type { Goal, Intent } from '../what-to-hold/intent.js'
import { type Claims, disclaims, UNKNOWN_CLAIM } from './claim.js'

/**
 * Only the placement that wrote a copy deletes it (`isRemovable`), and only once a live read of the hub
 * shows that it no longer wants it. A read that failed, or was not made, allows nothing.
 */
export function mayDelete({ owner }: Intent, goal: Goal, identity: string, claims?: Claims): boolean {
  // A withdrawal rests on the schedule, which is read live and stored before it is acted on.
  if (goal.wanted.withdrawn?.has(identity)) return true
  const claim = claims?.get(owner.name) ?? UNKNOWN_CLAIM
  return claim.state === 'leaving' ? !claim.orphans : disclaims(claim, goal.member.name, identity)
}
