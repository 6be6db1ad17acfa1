import * as E from 'fp-ts/lib/Either.js'
import type { Member } from '../../objects/fleet.js'
import type { KubeObject } from '../../objects/object.js'
import { matchesSelector } from '../../objects/selectors.js'
import { orphansCopies, policyOf } from '../api/policy.js'
import type { PlacementSpec } from '../api/spec.js'

/** What a placement wants, by a live read of the hub. */
export type Claim =
  | { readonly state: 'gone' }
  | { readonly state: 'leaving'; readonly orphans: boolean }
  /** Its spec is invalid, or a read failed. */
  | { readonly state: 'unknown' }
  | {
      readonly state: 'active'
      readonly spec: PlacementSpec
      /** For each member of the fleet, whether it is selected. */
      readonly selects: ReadonlyMap<string, boolean>
      /** The identities that it selects; undefined if they were not read. */
      readonly wanted?: ReadonlySet<string>
    }

/** By owner's name. */
export type Claims = ReadonlyMap<string, Claim>

export const UNKNOWN_CLAIM: Claim = { state: 'unknown' }

/** What a placement's own object says. The objects that it selects take a further read. */
export function claimOf(placement: KubeObject | undefined, members: readonly Member[]): Claim {
  if (placement === undefined) return { state: 'gone' }
  if (placement.metadata.deletionTimestamp) return { state: 'leaving', orphans: orphansCopies(placement) }
  const policy = policyOf(placement)
  if (E.isLeft(policy)) return UNKNOWN_CLAIM
  const selects = new Map(
    members.map(({ name, labels }) => [name, matchesSelector(policy.right.members, labels)]),
  )
  return { state: 'active', spec: policy.right.spec, selects }
}

/** Whether an active placement certainly does not want an object on a member. Doubt counts as wanting it. */
export function disclaims(claim: Claim, member: string, identity: string): boolean {
  if (claim.state !== 'active' || !claim.selects.has(member)) return false
  return !claim.selects.get(member) || claim.wanted?.has(identity) === false
}
