import * as E from 'fp-ts/lib/Either.js'
import { identityOf, type KubeObject, type ObjectRef } from '../../../objects/object.js'
import type { Intent } from '../../../placement/what-to-hold/intent.js'
import {
  type ActiveClaim,
  type Claim,
  claimOf,
  progressOf,
  suspendedRuns,
  withWanted,
} from '../../../placement/who-owns-a-copy/claim.js'
import { get } from '../../../programs/client.js'
import { fleet, type Program } from '../../../programs/program.js'
import { readRevision } from '../../../programs/snapshot-store/read.js'
import { recordedKindsOf } from '../../../placement/api/recorded-kinds.js'
import { readSelection } from '../select/selection.js'
import type { SchedulingAdapter } from '../../../scheduling/adapter.js'
import type { Revision } from '../../../snapshots/revision.js'
import { isDependency } from '../../../snapshots/provenance.js'

/** The pass on whose behalf the hub is asked. */
export interface Inquiry {
  readonly placement: KubeObject
  readonly intent: Intent
  readonly adapters: readonly SchedulingAdapter[]
  /** The revision that it works with. It may be one that a plan has not stored. */
  readonly revision?: Revision
}

export function* readStored(
  inquiry: Inquiry,
  placement: KubeObject,
  index: number,
): Program<readonly KubeObject[] | undefined> {
  const isInHand =
    inquiry.placement.metadata.uid === placement.metadata.uid && inquiry.revision?.index === index
  const revision = isInHand ? E.right(inquiry.revision) : yield* readRevision(placement, index)
  return E.isRight(revision) ? revision.right.resources : undefined
}

/** What a placement would roll out now; undefined if it is halted. */
export function* readSelected(
  inquiry: Inquiry,
  { placement, spec }: ActiveClaim,
): Program<readonly KubeObject[] | undefined> {
  if (spec.revision !== undefined) return yield* readStored(inquiry, placement, spec.revision)
  const kinds = recordedKindsOf(inquiry.placement)
  const selected = yield* readSelection(placement, spec.resourceSelectors, { live: true, kinds })
  return E.isRight(selected) ? selected.right : undefined
}

/** The claim with these objects, and with those of the revisions that its members keep until their turn. */
export function* readWants(
  inquiry: Inquiry,
  claim: ActiveClaim,
  resources: readonly KubeObject[],
): Program<ActiveClaim> {
  const staged = new Map<string, ReadonlySet<string> | undefined>()
  for (const { revision, members } of progressOf(claim.placement)?.given ?? []) {
    const stored = yield* readStored(inquiry, claim.placement, revision)
    const identities = stored && new Set(stored.map(identityOf))
    for (const name of members) staged.set(name, identities)
  }
  // The pods on a suspended member go on needing what they needed.
  for (const [revision, members] of suspendedRuns(claim)) {
    const needed = (yield* readStored(inquiry, claim.placement, revision))?.filter(isDependency) ?? []
    const identities = new Set(needed.map(identityOf))
    for (const { name } of members) if (!staged.has(name)) staged.set(name, identities)
  }
  return { ...withWanted(claim, resources, inquiry.adapters), staged }
}

/** Asks the hub's server, never a cache. */
export function* readLiveClaim(inquiry: Inquiry, ref: ObjectRef, members: readonly string[]): Program<Claim> {
  const claim = claimOf(yield* get(ref, { live: true }), (yield* fleet()).members)
  if (claim.state !== 'active' || !members.some((name) => claim.selects.get(name))) return claim
  const selected = yield* readSelected(inquiry, claim)
  return selected ? yield* readWants(inquiry, claim, selected) : claim
}
