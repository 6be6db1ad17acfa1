import { own } from '../../objects/json/fields.js'
import { describeRef, groupKind, identityOf, type KubeObject } from '../../objects/object.js'
import { hasSpoiltMarksOfAnother, ORPHANED_ANNOTATION, ownerOf } from '../../sync/marks.js'
import { isNamespaceOrCrd } from '../../sync/order.js'
import { ownerNameOf, placementNamed } from '../api/names.js'
import { HANDING_OVER, inProgress, type MemberProblem } from '../api/problems.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'
import { type Claims, disclaims, UNKNOWN_CLAIM, wants } from './claim.js'
import { isDependency } from '../../snapshots/provenance.js'

/** On a namespace that was made only to hold copies. Its value is the namespace's name. */
export const UNCLAIMED_ANNOTATION = 'fleetwright.dev/unclaimed-namespace'

/** Such a namespace is ours but no placement's, so the first that selects it need not say Adopt. */
const isUnclaimedNamespace = (object: KubeObject): boolean =>
  groupKind(object) === '/Namespace' &&
  own(object.metadata.annotations, UNCLAIMED_ANNOTATION) === object.metadata.name

/** The placement whose marks an object has. Other controllers may mark copies too. */
export function holderOf(object: KubeObject): string | undefined {
  const owner = ownerOf(object)
  return owner !== undefined && placementNamed(owner) ? owner : undefined
}

/** Whether an object is there for the taking by a placement of this name. */
function isFree(
  name: string,
  adopts: boolean,
  member: string,
  wanted: KubeObject | undefined,
  observed: KubeObject,
  { holders }: Claims,
): boolean {
  const holder = holderOf(observed)
  if (holder === undefined) {
    const isLeftForIt =
      own(observed.metadata.annotations, ORPHANED_ANNOTATION) === name || isUnclaimedNamespace(observed)
    return adopts || (isLeftForIt && ownerOf(observed) === undefined)
  }
  const claim = holders?.get(holder) ?? UNKNOWN_CLAIM
  // The marks may be another hub's, or an Orphan's that could not reach the member.
  if (claim.state === 'gone') return adopts || isNamespaceOrCrd(observed)
  if (claim.state === 'leaving') return !claim.suspended?.has(member)
  if (disclaims(claim, member, identityOf(observed))) return true
  // A placement that selects an object itself gets it from one that only needs it.
  if (claim.state !== 'active' || claim.suspended?.has(member) || !wanted || isDependency(wanted))
    return false
  return [observed, claim.wanted?.get(identityOf(observed)) ?? observed].every(isDependency)
}

/** Whether a placement may make its own an object that is in its way, by adoption or by hand-over. */
export function mayTake(
  { owner, adopt }: Intent,
  { member, wanted }: Goal,
  observed: KubeObject,
  claims: Claims,
): boolean {
  // Two placements that both adopted an object with spoilt marks would take it from each other for ever.
  if (observed.metadata.deletionTimestamp || hasSpoiltMarksOfAnother(owner, observed)) return false
  return isFree(
    owner.name,
    adopt,
    member.name,
    wanted.copies.get(identityOf(observed))?.content,
    observed,
    claims,
  )
}

/** A Namespace or CRD of another placement serves all that want it. */
export const isShared = (observed: KubeObject): boolean =>
  isNamespaceOrCrd(observed) && holderOf(observed) !== undefined && !observed.metadata.deletionTimestamp

/** Two placements whose caches lag behind the hub would each find that the other has given the copy up. */
export function objectionByHub(
  { member }: Goal,
  wanted: KubeObject,
  { taker }: Claims,
): MemberProblem | undefined {
  const identity = identityOf(wanted)
  if (taker?.state !== 'active' || !taker.wanted || taker.staged?.get(member.name)?.has(identity))
    return undefined
  const onHub = taker.wanted.get(identity)
  if (onHub && (isDependency(wanted) || !isDependency(onHub))) return undefined
  return inProgress(
    HANDING_OVER,
    `${describeRef(wanted)} is taken over once the hub confirms that it is wanted`,
  )
}

/** What keeps a placement from creating or taking an object: an older one that wants it too, and can have it. */
export function objectionByElder(
  { member }: Goal,
  wanted: KubeObject,
  observed: KubeObject | undefined,
  claims: Claims,
): MemberProblem | undefined {
  const identity = identityOf(wanted)
  const elder = claims.elders?.find((claim) => {
    if (!wants(claim, member.name, identity)) return false
    const its = claim.wanted?.get(identity)
    // One that only needs the object comes after one that selects it, and is not waited for if it may be slow.
    const mayBeSlow = claim.spec.rollout !== undefined || claim.suspended?.has(member.name)
    if (its ? isDependency(its) && (mayBeSlow || !isDependency(wanted)) : isDependency(wanted)) return false
    const adopts = claim.spec.whenExists === 'Adopt'
    return !observed || isFree(ownerNameOf(claim.placement), adopts, member.name, its, observed, claims)
  })
  if (elder === undefined) return undefined
  const message = `${describeRef(wanted)} goes to the older ${describeRef(elder.placement)}`
  return isNamespaceOrCrd(wanted) || isDependency(wanted)
    ? inProgress('Sharing', message)
    : { state: 'Conflict', reason: 'Conflict', message }
}
