import { identityOf, type KubeObject, type ObjectRef } from '../../../../core/objects/object.js'
import { isAutoscaler, plansOf, shareIn, totalOf } from '../model/ledger.js'
import { ownerNameOf } from '../model/marks.js'
import { isSchedulable, matches, type Placement } from '../model/placement.js'
import { canSelect, selects } from '../model/selection.js'
import type { Chronicle } from './chronicle.js'
import { hasBrought, mayBeWrapper } from './wide-wants.js'
import { isPicked } from '../model/membership.js'
import { isStaged, turnsOf } from '../model/stages.js'

/** The plan is about the oldest revision in use. A later one with a lower maximum may leave its member none of it. */
function hasLowerMaximum(
  chronicle: Chronicle,
  placement: Placement,
  member: string,
  identity: string,
): boolean {
  const ownIndex = chronicle.revisionGiven(placement, member)?.index ?? -1
  const { revisions } = chronicle.ownerRecord(placement.metadata.uid)
  const versionIn = (index: number): KubeObject | undefined =>
    revisions.get(index)?.content()?.resources.get(identity)
  const own = versionIn(ownIndex)
  const earlier = [...new Set(turnsOf(placement).values())].filter((index) => index < ownIndex).map(versionIn)
  return !!own && earlier.some((version) => version && totalOf(own) < totalOf(version))
}

/** An autoscaler goes with its share, and a user's adapter may withdraw any object that it schedules. */
function mayBeWithdrawn(
  chronicle: Chronicle,
  placement: Placement,
  member: string,
  object: KubeObject,
): boolean {
  const plan = plansOf(placement).get(identityOf(object))
  if (!plan?.shares) return !!plan
  return (
    isAutoscaler(object) &&
    (shareIn(plan.shares, member) === 0 || hasLowerMaximum(chronicle, placement, member, identityOf(object)))
  )
}

const isTakenBack = (placement: Placement): boolean =>
  isStaged(placement) && placement.status?.rollout?.state === 'RolledBack'

/** Whether the placement has wanted the object on the member at every instant since then. */
export function hasWanted(
  chronicle: Chronicle,
  owner: string,
  member: string,
  object: KubeObject,
  sinceMs: number = chronicle.actingSinceMs(),
): boolean {
  const { past } = chronicle
  const statesOf = (ref: ObjectRef | KubeObject): (KubeObject | undefined)[] =>
    past.objectStates(ref, sinceMs)
  const holds = (placement: Placement): boolean =>
    placement.spec.revision === undefined
      ? (statesOf(object).every((source) => source && selects(placement, source, statesOf)) &&
          !mayBeWrapper(placement, statesOf(object))) ||
        hasBrought(chronicle, placement, object, statesOf)
      : !!chronicle.revisionToRun(placement)?.content()?.resources.has(identityOf(object))
  // Until its turn a member keeps the objects that a new revision drops.
  const isGiven = (placement: Placement): boolean =>
    isStaged(placement) &&
    !!placement.status?.rollout &&
    !!chronicle.revisionGiven(placement, member)?.content()?.resources.has(identityOf(object))
  return chronicle
    .statesOf(owner, sinceMs)
    .every(
      (placement) =>
        placement &&
        !placement.metadata.deletionTimestamp &&
        past
          .labelStates(member, sinceMs)
          .every((labels) => labels && matches(placement.spec.clusterSelector, labels)) &&
        !mayBeWithdrawn(chronicle, placement, member, object) &&
        isPicked(placement, member) &&
        (isGiven(placement) || (!isTakenBack(placement) && holds(placement))),
    )
}

/** The placements besides the owner that have wanted the object throughout, with a spec that they can act on. */
export function rivalsFor(
  chronicle: Chronicle,
  owner: string,
  member: string,
  object: KubeObject,
  sinceMs: number = chronicle.actingSinceMs(),
): Placement[] {
  const canAct = (state: Placement | undefined): boolean =>
    !!state &&
    isSchedulable(state) &&
    (state.spec.revision !== undefined || canSelect(state, chronicle.fleet))
  return [...chronicle.placements.values()].filter((placement) => {
    const name = ownerNameOf(placement)
    return (
      name !== owner &&
      hasWanted(chronicle, name, member, object, sinceMs) &&
      chronicle.statesOf(name, sinceMs).every(canAct)
    )
  })
}
