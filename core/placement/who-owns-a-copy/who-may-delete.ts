import { describeRef, identityOf, type KubeObject } from '../../objects/object.js'
import {
  CONFIRMING_DELETE,
  HANDING_OVER,
  inProgress,
  type MemberProblem,
  unconfirmedDelete,
} from '../api/problems.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'
import { type Claim, type Claims, disclaims, UNKNOWN_CLAIM, wants } from './claim.js'
import { isCustomResource } from '../../objects/built-in-groups.js'

function hasGivenUp(intent: Intent, goal: Goal, identity: string, own: Claim): boolean {
  if (own.state === 'leaving')
    return intent.revision === undefined && (intent.leaves !== undefined || !own.orphans)
  // A withdrawal rests on the schedule of this pass, which is stored before it is acted on.
  const isWithdrawn = own.state === 'active' && goal.wanted.withdrawn?.has(identity) === true
  return isWithdrawn || disclaims(own, goal.member.name, identity)
}

/**
 * What keeps a placement from deleting an unwanted copy, or from taking the marks off one that stays.
 *
 * Only the placement that wrote a copy does either, and never to a Namespace or CRD that is to be
 * deleted (`computeClusterOperations`). A live read of the hub must show that it no longer wants the copy,
 * and that no other placement does. A read that failed, or was not made, allows nothing.
 */
export function objectionToLettingGo(
  intent: Intent,
  goal: Goal,
  copy: KubeObject,
  { own = UNKNOWN_CLAIM, heirs = [] }: Claims,
): MemberProblem | undefined {
  const identity = identityOf(copy)
  if (!hasGivenUp(intent, goal, identity, own)) return unconfirmedDelete(copy)
  const heir = heirs.find((claim) => wants(claim, goal.member.name, identity))
  if (heir === undefined || copy.metadata.deletionTimestamp) return undefined
  return inProgress(
    HANDING_OVER,
    `${describeRef(copy)} waits to be taken over by ${describeRef(heir.placement)}`,
  )
}

/** A copy is deleted to be made again (`replacement.ts`) only while the hub still wants it there. */
export const objectionToReplacing = (
  goal: Goal,
  copy: KubeObject,
  { own = UNKNOWN_CLAIM }: Claims,
): MemberProblem | undefined =>
  wants(own, goal.member.name, identityOf(copy))
    ? undefined
    : inProgress(
        CONFIRMING_DELETE,
        `${describeRef(copy)} is replaced once the hub confirms that it is wanted`,
      )

/** An operator must outlive the custom resources that carry its finalizers. */
export function objectionByOrder(copy: KubeObject, going: readonly KubeObject[]): MemberProblem | undefined {
  const resource = isCustomResource(copy) ? undefined : going.find(isCustomResource)
  return (
    resource &&
    inProgress('Deleting', `${describeRef(copy)} is deleted once ${describeRef(resource)} is gone`)
  )
}
