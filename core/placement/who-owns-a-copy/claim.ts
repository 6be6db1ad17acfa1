import * as E from 'fp-ts/lib/Either.js'
import { integer } from '../../objects/codecs.js'
import type { Member } from '../../objects/fleet.js'
import { valueAt } from '../../objects/json/fields.js'
import { identityOf, type KubeObject } from '../../objects/object.js'
import { compileLabelSelector, type LabelSelector, matchesSelector } from '../../objects/selectors.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import { isOneOf } from '../../scheduling/workload.js'
import { orphansCopies, policyOf } from '../api/policy.js'
import { Progress } from '../api/rollout.js'
import type { PlacementSpec } from '../api/spec.js'
import { type MemberStatus, PlacementStatus } from '../api/status.js'
import { memoriesIn, parseStored } from '../how-many-replicas/ledger.js'
import { mayBeDependency } from '../what-to-select/pod-references.js'
import { suspendedBy } from '../which-members/suspension.js'
import { matchedBy, selectorsReaching } from './rivals.js'
import { groupBy } from '../../objects/group-by.js'

/** A placement that is to stay, and has a valid spec. */
export interface ActiveClaim {
  readonly state: 'active'
  readonly placement: KubeObject
  readonly spec: PlacementSpec
  /** For each member of the fleet, whether it is selected. */
  readonly selects: ReadonlyMap<string, boolean>
  /** Its objects by identity; undefined if they were not read. */
  readonly wanted?: ReadonlyMap<string, KubeObject>
  /** By identity, the members that its stored schedule keeps an object from. */
  readonly withdrawn?: ReadonlyMap<string, ReadonlySet<string>>
  /** On these members it gives nothing up. */
  readonly suspended?: ReadonlySet<string>
  /** With stages: by member, the identities in the revision that it has been given, if that could be read. */
  readonly staged?: ReadonlyMap<string, ReadonlySet<string> | undefined>
}

/** What a placement that is to stay wants, whether or not it can act on it. */
export type Wish = Omit<ActiveClaim, 'spec'>

/** What a placement wants, as the hub has it. */
export type Claim =
  | ActiveClaim
  | { readonly state: 'gone' }
  | { readonly state: 'leaving'; readonly orphans: boolean; readonly suspended?: ReadonlySet<string> }
  /** Its spec is invalid, or a read failed. */
  | { readonly state: 'unknown' }

/** What the hub has been asked so far. */
export interface Claims {
  /** By name, the placements whose copies are in the way. One that frees a copy was read live. */
  readonly holders?: ReadonlyMap<string, Claim>
  /** What the placement itself selects, read live before it takes a copy from one that stays. */
  readonly taker?: Claim
  /** The placement's own claim, read live. It is unknown if the search for heirs failed. */
  readonly own?: Claim
  /** The others that may want what it gives up, read live. */
  readonly heirs?: readonly Wish[]
  /** By member, what it gives up and the hub asks to keep. */
  readonly kept?: ReadonlyMap<string, ReadonlySet<string>>
  /** The older ones that may want what it is about to make its own. */
  readonly elders?: readonly ActiveClaim[]
}

export const UNKNOWN_CLAIM: Claim = { state: 'unknown' }

/** What a placement's own object says. The objects that it selects take a further read. */
export function claimOf(placement: KubeObject | undefined, members: readonly Member[]): Claim {
  if (placement === undefined) return { state: 'gone' }
  if (placement.metadata.deletionTimestamp)
    return { state: 'leaving', orphans: orphansCopies(placement), suspended: suspendedBy(placement, members) }
  const policy = policyOf(placement)
  if (E.isLeft(policy)) return UNKNOWN_CLAIM
  const { spec, members: selector } = policy.right
  const picks = spec.pick && currentStatusOf(placement)?.picks
  const picked = picks && new Set(picks.map(({ name }) => name))
  const selects = new Map(
    members.map(({ name, labels }) => [
      name,
      matchesSelector(selector, labels) && picked?.has(name) !== false,
    ]),
  )
  return { state: 'active', placement, spec, selects, suspended: suspendedBy(placement, members) }
}

/** An older one may lack a member that is about to be chosen. */
const currentStatusOf = ({ status, metadata }: KubeObject): PlacementStatus | undefined =>
  PlacementStatus.is(status) && status.observedGeneration === metadata.generation ? status : undefined

/** The stored progress of a placement whose members may run other revisions than the latest. */
export function progressOf({ spec, status }: KubeObject): Progress | undefined {
  const isStaged = valueAt(spec, 'rollout') && valueAt(spec, 'revision') === undefined
  const progress = isStaged && valueAt(status, 'rollout')
  return progress && Progress.is(progress) ? progress : undefined
}

function mayBeHalted(placement: KubeObject): boolean {
  const { conditions = [] } = currentStatusOf(placement) ?? {}
  const isTrue = (type: string): boolean => conditions.some((x) => x.type === type && x.status === 'True')
  return !isTrue('Snapshotted') || !isTrue('Scheduled')
}

/** What a halted placement leaves running on its members. */
export function lastRevisionOf({ status }: KubeObject): number | undefined {
  const revision = valueAt(status, 'revision')
  return integer(0).is(revision) ? revision : undefined
}

/** Whether a placement's members may have been given one of these objects, which its selectors no longer find. */
export function mayStillRun(placement: KubeObject, objects: readonly KubeObject[]): boolean {
  if (!valueAt(placement.spec, 'rollout'))
    return lastRevisionOf(placement) !== undefined && objects.some(mayBeDependency) && mayBeHalted(placement)
  // A halted placement keeps the state `Complete`.
  const isComplete = currentStatusOf(placement)?.rollout?.state === 'Complete' && !mayBeHalted(placement)
  return !isComplete || objects.some((object) => selectorsReaching(placement, object).length > 0)
}

/** By the revision that they last ran, the suspended members. */
export function suspendedRuns({
  placement: { status },
  suspended,
}: ActiveClaim): ReadonlyMap<number, readonly MemberStatus[]> {
  const entries = suspended?.size && PlacementStatus.is(status) ? (status.clusters ?? []) : []
  const running = entries.filter(({ name, revision }) => suspended?.has(name) && revision !== undefined)
  return groupBy(running, ({ revision = 0 }) => revision)
}

/** The stored revisions that a halted placement goes on with once it is mended. Its spec need not be valid. */
export function revisionsToResume(placement: KubeObject): number[] {
  const pin = valueAt(placement.spec, 'revision')
  if (integer(0).is(pin)) return [pin]
  const progress = progressOf(placement)
  if (progress) return (progress.given ?? []).map(({ revision }) => revision)
  // What ran before it had stages stays on each member until its turn.
  const last = lastRevisionOf(placement)
  return last !== undefined && valueAt(placement.spec, 'rollout') ? [last] : []
}

/** What a halted placement will want of these objects of the hub once it is mended, and what it will bring in. */
export function wishOfHalted(
  placement: KubeObject,
  members: readonly Member[],
  objects: readonly KubeObject[],
  brought: readonly KubeObject[],
): Wish {
  const selector = compileLabelSelector((valueAt(placement.spec, 'clusterSelector') ?? {}) as LabelSelector)
  const selects = members.map(
    ({ name, labels }) => [name, E.isLeft(selector) || matchesSelector(selector.right, labels)] as const,
  )
  const wanted = [...matchedBy(placement, objects), ...brought].map(
    (object) => [identityOf(object), object] as const,
  )
  return { state: 'active', placement, selects: new Map(selects), wanted: new Map(wanted) }
}

function withdrawnFrom(members: readonly string[], shape: (member: string) => unknown): Set<string> {
  try {
    return new Set(members.filter((member) => shape(member) === undefined))
  } catch {
    // An adapter that throws leaves the copies as they are.
    return new Set()
  }
}

/** The claim, with the objects that were read for it. */
export function withWanted(
  claim: ActiveClaim,
  resources: readonly KubeObject[],
  adapters: readonly SchedulingAdapter[],
): ActiveClaim {
  const wanted = new Map(resources.map((object) => [identityOf(object), object]))
  const { status } = claim.placement
  const withdrawn = new Map<string, ReadonlySet<string>>()
  for (const [identity, { json }] of memoriesIn(PlacementStatus.is(status) ? status.scheduling : undefined)) {
    const object = wanted.get(identity)
    const adapter = object && adapters.find(({ kinds }) => isOneOf(kinds, object))
    const schedule = parseStored(json)
    if (!adapter || schedule === undefined) continue
    withdrawn.set(
      identity,
      withdrawnFrom([...claim.selects.keys()], (name) => adapter.shape(object, schedule, name)),
    )
  }
  return { ...claim, wanted, withdrawn }
}

/** Whether a placement certainly wants an object on a member. */
export const wants = (claim: Claim | Wish, member: string, identity: string): boolean =>
  claim.state === 'active' &&
  claim.selects.get(member) === true &&
  (claim.wanted?.has(identity) === true || claim.staged?.get(member)?.has(identity) === true) &&
  !claim.withdrawn?.get(identity)?.has(member)

/** Whether a placement that is to stay certainly does not want it. Doubt is neither this nor `wants`. */
export function disclaims(claim: Claim, member: string, identity: string): boolean {
  if (claim.state !== 'active' || !claim.selects.has(member) || claim.suspended?.has(member)) return false
  if (!claim.selects.get(member)) return true
  if (claim.staged?.has(member)) {
    const running = claim.staged.get(member)
    if (running === undefined) return false
    // The hub still holds what was taken back.
    if (progressOf(claim.placement)?.state === 'RolledBack' && !running.has(identity)) return true
  }
  return claim.wanted !== undefined && !wants(claim, member, identity)
}
