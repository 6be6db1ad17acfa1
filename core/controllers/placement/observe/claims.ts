import * as E from 'fp-ts/lib/Either.js'
import type { Failure } from '../../../objects/errors/render.js'
import { identityOf, type KubeObject } from '../../../objects/object.js'
import { placementNamed } from '../../../placement/api/names.js'
import type { PlacementSpec } from '../../../placement/api/spec.js'
import type { MemberDecision } from '../../../placement/what-to-write/decide.js'
import { type Claim, claimOf, type Claims, UNKNOWN_CLAIM } from '../../../placement/who-owns-a-copy/claim.js'
import { get } from '../../../programs/client.js'
import { all, attempt, fleet, type Program } from '../../../programs/program.js'
import { readRevision } from '../../../programs/snapshot-store/read.js'
import { selectResources } from '../../../programs/snapshot-store/select.js'
import type { Revision } from '../../../snapshots/revision.js'

/** The revision that a pass is working with. It may be one that a plan has not stored. */
export interface RevisionInHand {
  readonly uid: string | undefined
  readonly revision: Revision
}

function* readWanted(
  placement: KubeObject,
  { revision, resourceSelectors }: PlacementSpec,
  inHand: RevisionInHand | undefined,
): Program<E.Either<Failure, readonly KubeObject[]>> {
  const { namespace, uid } = placement.metadata
  if (revision === undefined) return yield* selectResources(resourceSelectors, { namespace, live: true })
  const isInHand = inHand !== undefined && inHand.uid === uid && inHand.revision.index === revision
  const pinned = isInHand ? E.right(inHand.revision) : yield* readRevision(placement, revision)
  return E.isRight(pinned) ? E.right(pinned.right.resources) : pinned
}

function* readClaim(owner: string, members: readonly string[], inHand?: RevisionInHand): Program<Claim> {
  const ref = placementNamed(owner)
  const placement = ref && (yield* get(ref, { live: true }))
  const claim = claimOf(placement, (yield* fleet()).members)
  if (!placement || claim.state !== 'active' || !members.some((x) => claim.selects.get(x))) return claim
  const wanted = yield* readWanted(placement, claim.spec, inHand)
  return E.isRight(wanted) ? { ...claim, wanted: new Set(wanted.right.map(identityOf)) } : claim
}

/** Asks the hub's server, never a cache, once an owner however many copies are concerned. */
export function* readClaims(decisions: readonly MemberDecision[], inHand?: RevisionInHand): Program<Claims> {
  const concerned = new Map<string, string[]>()
  for (const { goal, question } of decisions) {
    for (const owner of question?.ask === 'hub' ? question.owners : [])
      if (!concerned.get(owner)?.push(goal.member.name)) concerned.set(owner, [goal.member.name])
  }
  function* read([owner, members]: [string, string[]]): Program<[string, Claim]> {
    const claim = yield* attempt(readClaim(owner, members, inHand))
    return [owner, E.isRight(claim) ? claim.right : UNKNOWN_CLAIM]
  }
  return new Map(yield* all([...concerned].map(read)))
}
