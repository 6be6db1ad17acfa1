import { identityOf, type KubeObject, type ObjectRef } from '../../../../core/objects/object.js'
import { isSharedDependency } from '../model/dependencies.js'
import { mayGetNone } from '../model/division.js'
import { isAutoscaler, plansOf, shareIn, sumOf, totalOf } from '../model/ledger.js'
import { markedOwner, ownerNameOf } from '../model/marks.js'
import { entryOf, isSchedulable, matches, type Placement } from '../model/placement.js'
import { canSelect, selects } from '../model/selection.js'
import type { Member } from '../model/shape.js'
import type { Chronicle } from './chronicle.js'
import { mayBeClosed } from './closures.js'
import { hasBrought, mayBeWrapper } from './wide-wants.js'
import { isPicked, suspends } from '../model/membership.js'
import { isStaged, turnsOf } from '../model/stages.js'

/** The plan is about the oldest revision in use. A later one with a lower maximum may leave its member none of it. */
function losesToLowerMaximum(
  chronicle: Chronicle,
  placement: Placement,
  member: string,
  identity: string,
): boolean {
  const resource = chronicle.revisionGiven(placement, member)?.content()?.resources.get(identity)
  const { shares = {}, refusing } = plansOf(placement).get(identity) ?? {}
  if (!resource || !isStaged(placement) || totalOf(resource) >= sumOf(shares)) return false
  const names = Object.keys(shares)
  const isHeld = (name: string): boolean =>
    mayBeClosed(chronicle, placement, name) ||
    !!refusing?.has(name) ||
    !!placement.status?.scheduling?.outages?.some((outage) => outage.name === name)
  // By Webster's method, a limit on another member takes nothing from this one. By Federation's it may.
  const isOpen = (placement.spec.replicas?.method === 'Federation' ? names : [member]).some(isHeld)
  const capacities = new Map(names.map((name) => [name, Infinity]))
  return isOpen || mayGetNone({ placement, resource, shares, capacities }, member)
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
    (shareIn(plan.shares, member) === 0 ||
      losesToLowerMaximum(chronicle, placement, member, identityOf(object)))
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
  const isGiven = (placement: Placement): boolean => {
    if (!isStaged(placement) || !turnsOf(placement).has(member)) return false
    const given = chronicle.revisionGiven(placement, member)?.content()
    // Of a revision that somebody has deleted, only the copies tell.
    const mayBeLost = chronicle.ownerRecord(placement.metadata.uid).isTampered
    return given?.resources.has(identityOf(object)) ?? (mayBeLost && markedOwner(object) === owner)
  }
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

/** The pods on a suspended member go on needing what they needed in the revision that it last ran. */
export function isNeededInPause(
  chronicle: Chronicle,
  placement: Placement,
  member: Member,
  identity: string,
): boolean {
  const { spec, metadata } = placement
  if (!suspends(placement, member.labels) || !matches(spec.clusterSelector, member.labels)) return false
  const lastRun = chronicle
    .ownerRecord(metadata.uid)
    .revisions.get(entryOf(placement, member.name)?.revision ?? -1)
  return !metadata.deletionTimestamp && isSharedDependency(lastRun?.content()?.resources.get(identity))
}

/** Whether the revision that a placement last ran needs the object, as its pods do for as long as it is halted. */
export function wasLastNeeded(
  chronicle: Chronicle,
  { metadata, status }: Placement,
  identity: string,
): boolean {
  const lastRun = chronicle.ownerRecord(metadata.uid).revisions.get(status?.revision ?? -1)
  return !metadata.deletionTimestamp && isSharedDependency(lastRun?.content()?.resources.get(identity))
}
