import * as E from 'fp-ts/lib/Either.js'
import { itemsAt, own, valueAt } from '../../objects/json/fields.js'
import { describeRef, identityOf, type KubeObject } from '../../objects/object.js'
import { matchesSelector } from '../../objects/selectors.js'
import { cleanResource } from '../../snapshots/clean.js'
import { isDependency, withProvenanceOf } from '../../snapshots/provenance.js'
import { type Copy, copyOf } from '../../sync/copy.js'
import { type DriftCheck, hasDrifted } from '../../sync/difference.js'
import { DIGEST_ANNOTATION } from '../../sync/marks.js'
import { policyOf } from '../api/policy.js'
import { beingDeleted, conflictWith, describeOwner, inProgress, type MemberProblem } from '../api/problems.js'
import { ignoredIn } from '../what-to-hold/ignored.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'
import { overridden, targets } from '../what-to-hold/overrides.js'
import { type Claim, type Claims, UNKNOWN_CLAIM } from './claim.js'
import { holderOf, isShared } from './who-may-take.js'

/** The copies that would do for a sharer: its own, or if it changes nothing, what the holder makes of its object. */
function acceptableCopies(
  { owner }: Intent,
  goal: Goal,
  copy: Copy,
  observed: KubeObject,
  holder: Claim,
): Copy[] {
  const policy = holder.state === 'active' ? policyOf(holder.placement) : undefined
  if (!policy || E.isLeft(policy))
    return [copyOf(withProvenanceOf(observed, copy.content), owner, copy.ignored)]
  const ignored = ignoredIn(copy.content, policy.right.spec.ignoreFields ?? [])
  const asHeld = (content: KubeObject): Copy => copyOf(withProvenanceOf(observed, content), owner, ignored)
  const stored = goal.wanted.revision?.resources.find((resource) => identityOf(resource) === copy.identity)
  const resource = stored && cleanResource(stored)
  if (!resource || copyOf(resource, owner, copy.ignored).digest !== copy.digest) return [asHeld(copy.content)]
  const overrides = [...policy.right.overrides.entries()].filter(
    ([, each]) => targets(each, resource) && matchesSelector(each.members, goal.member.labels),
  )
  const shaped = overridden(resource, overrides, goal.member)
  return [asHeld(copy.content), ...(E.isRight(shaped) ? [asHeld(shaped.right)] : [])]
}

/** A holder that is at work and content has accepted what a webhook made of its copy. */
function isContent(holder: Claim, member: string): boolean {
  const status = holder.state === 'active' ? holder.placement.status : undefined
  const has = (list: string, key: string, name: string, field: string, value: string): boolean =>
    itemsAt(status, list).some((item) => valueAt(item, key) === name && valueAt(item, field) === value)
  return (
    has('clusters', 'name', member, 'state', 'Synced') &&
    has('conditions', 'type', 'Snapshotted', 'status', 'True')
  )
}

/**
 * What is wrong with an object that is in a placement's way, unless it serves that placement too. A dependency
 * does so while it has the content that the placement wants.
 */
export function objectionToSharing(
  intent: Intent,
  goal: Goal,
  observed: KubeObject,
  { holders }: Claims,
  drifted: DriftCheck = hasDrifted,
): MemberProblem | undefined {
  if (isShared(observed)) return undefined
  const name = holderOf(observed)
  const copy = goal.wanted.copies.get(identityOf(observed))
  if (!name || !copy || ![copy.content, observed].some(isDependency)) return conflictWith(observed)
  if (observed.metadata.deletionTimestamp) return beingDeleted(observed)
  const holder = holders?.get(name) ?? UNKNOWN_CLAIM
  const waiting = inProgress(
    'Sharing',
    `${describeRef(observed)} is shared with ${describeOwner(name)}, whose copy differs`,
  )
  if (holder.state === 'gone') return conflictWith(observed)
  const digest = own(observed.metadata.annotations, DIGEST_ANNOTATION)
  const held =
    copy.digest === digest
      ? copy
      : acceptableCopies(intent, goal, copy, observed, holder).find((x) => x.digest === digest)
  return held && (!drifted(held, observed) || isContent(holder, goal.member.name)) ? undefined : waiting
}
