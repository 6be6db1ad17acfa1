import * as E from 'fp-ts/lib/Either.js'
import { groupBy } from '../../../objects/group-by.js'
import { valueAt } from '../../../objects/json/fields.js'
import { identityOf, type KubeObject, type ObjectRef, refOf } from '../../../objects/object.js'
import { placementNamed } from '../../../placement/api/names.js'
import type { Goal } from '../../../placement/what-to-hold/intent.js'
import type { MemberDecision, Stakes } from '../../../placement/what-to-write/decide.js'
import { orphanDeadlineMs } from '../../../placement/when-to-retry/next-pass.js'
import {
  type Claim,
  claimOf,
  type Claims,
  UNKNOWN_CLAIM,
  wants,
} from '../../../placement/who-owns-a-copy/claim.js'
import { keptOnHub } from '../../../placement/who-owns-a-copy/kept-on-hub.js'
import { holderOf, isShared, mayTake } from '../../../placement/who-owns-a-copy/who-may-take.js'
import { get } from '../../../programs/client.js'
import { all, attempt, fleet, follow, now, type Program, ProgramFailure } from '../../../programs/program.js'
import { readSources } from '../select/wide-rivals.js'
import { isDependency } from '../../../snapshots/provenance.js'
import { type Inquiry, readLiveClaim, readStored, readWants } from './wants.js'
import { listRivals, readHeirs, readOlderRivals, readOriginals } from './rivals.js'

/** An answer to one question, or undefined if it changes nothing. */
type Answer = Program<Claims | undefined>

/** The objects at stake on any member, each once. */
function objectsAtStake(decisions: readonly MemberDecision[], stake: keyof Stakes): KubeObject[] {
  const objects = new Map<string, KubeObject>()
  for (const { atStake } of decisions)
    for (const object of atStake[stake]) objects.set(identityOf(object), object)
  return [...objects.values()]
}

/** A copy of another placement, and the member on which it is in the way. */
interface HeldCopy {
  readonly goal: Goal
  readonly object: KubeObject
}

/** A holder mostly keeps its copies. The cache is good enough to show that, but not to report a new conflict. */
function* readHolder(inquiry: Inquiry, ref: ObjectRef, held: readonly HeldCopy[]): Program<Claim> {
  yield* follow(ref)
  const isNoNews = held.every(({ goal, object }) => {
    const wanted = goal.wanted.copies.get(identityOf(object))?.content ?? object
    return (
      isShared(object) ||
      isDependency(wanted) ||
      (goal.previous?.state === 'Conflict' && !isDependency(object))
    )
  })
  const cached = isNoNews ? claimOf(yield* get(ref), (yield* fleet()).members) : UNKNOWN_CLAIM
  const index = cached.state === 'active' ? valueAt(cached.placement.status, 'revision') : undefined
  if (cached.state === 'active' && typeof index === 'number') {
    const stored = yield* readStored(inquiry, cached.placement, index)
    const claim = yield* readWants(inquiry, cached, stored ?? [])
    if (held.every(({ goal, object }) => wants(claim, goal.member.name, identityOf(object)))) return claim
  }
  return yield* readLiveClaim(
    inquiry,
    ref,
    held.map(({ goal }) => goal.member.name),
  )
}

function* readNamedHolder(
  inquiry: Inquiry,
  holder: string,
  copies: readonly HeldCopy[],
): Program<[string, Claim]> {
  const ref = placementNamed(holder)
  const claim = ref && (yield* attempt(readHolder(inquiry, ref, copies)))
  return [holder, claim && E.isRight(claim) ? claim.right : UNKNOWN_CLAIM]
}

/** Whether the placements whose copies are in the way still want them. */
export function* readHolders(inquiry: Inquiry, decisions: readonly MemberDecision[]): Answer {
  const held = decisions.flatMap(({ goal, atStake }) => atStake.held.map((object) => ({ goal, object })))
  if (held.length === 0) return undefined
  const byHolder = [...groupBy(held, ({ object }) => holderOf(object) ?? '')]
  const holders = new Map(yield* all(byHolder.map((each) => readNamedHolder(inquiry, ...each))))
  const taken = held.filter(
    ({ goal, object }) =>
      holders.get(holderOf(object) ?? '')?.state === 'active' &&
      mayTake(inquiry.intent, goal, object, { holders }),
  )
  if (taken.length === 0) return { holders }
  const members = taken.map(({ goal }) => goal.member.name)
  const taker = yield* attempt(readLiveClaim(inquiry, refOf(inquiry.placement), members))
  return { holders, taker: E.isRight(taker) ? taker.right : undefined }
}

/** The originals, and for those that are gone their last state in a revision that a member has missed. */
function* readLastStates(
  inquiry: Inquiry,
  decisions: readonly MemberDecision[],
  originals: readonly KubeObject[],
): Program<KubeObject[]> {
  const { placement, revision } = inquiry
  const states = [...originals]
  const gone = new Set(objectsAtStake(decisions, 'leaving').map(identityOf))
  for (const original of originals) gone.delete(identityOf(original))
  const lastRun = Math.min(...decisions.map(({ goal }) => goal.previous?.revision ?? -1))
  const newest = revision?.index ?? Number(valueAt(placement.status, 'revision'))
  for (let index = newest; index > lastRun && gone.size > 0; index--) {
    const resources = yield* readStored(inquiry, placement, index)
    if (resources === undefined) break
    for (const resource of resources) if (gone.delete(identityOf(resource))) states.push(resource)
  }
  return states
}

function* readLeavingClaims(inquiry: Inquiry, giving: readonly MemberDecision[]): Program<Claims> {
  const { placement, intent } = inquiry
  const members = giving.map(({ goal }) => goal.member)
  const own = yield* readLiveClaim(
    inquiry,
    refOf(placement),
    members.map(({ name }) => name),
  )
  // An Orphan that can wait no longer for heirs takes its marks off before it goes.
  if (intent.leaves && (yield* now()) >= orphanDeadlineMs(placement)) return { own }
  const rivals = yield* listRivals(inquiry, true)
  // An Orphan keeps every copy, and must get past a hub that it cannot read.
  if (intent.leaves && rivals.length === 0) return { own }
  const copies = objectsAtStake(giving, 'leaving')
  const originals = yield* readOriginals(rivals, copies)
  const heirs = yield* readHeirs(inquiry, rivals, copies, originals)
  if (intent.leaves) return { own, heirs }
  const sources = yield* readSources(copies, originals)
  return {
    own,
    heirs,
    kept: keptOnHub(placement, members, yield* readLastStates(inquiry, giving, sources)),
  }
}

/** Whether the placement really gives these copies up, and whether another wants them or the hub keeps them. */
export function* readOwnClaim(inquiry: Inquiry, decisions: readonly MemberDecision[]): Answer {
  const giving = decisions.filter(({ atStake }) => atStake.leaving.length > 0)
  if (giving.length === 0) return undefined
  const claims = yield* attempt(readLeavingClaims(inquiry, giving))
  return E.isRight(claims) ? claims.right : undefined
}

/** The older placements that want what this one is about to create or take. They are found in the cache. */
export function* readElders(inquiry: Inquiry, decisions: readonly MemberDecision[]): Answer {
  if (decisions.every(({ atStake }) => atStake.claimed.length === 0)) return undefined
  const elders = yield* attempt(readOlderRivals(inquiry, () => objectsAtStake(decisions, 'claimed')))
  if (E.isRight(elders)) return elders.right.length > 0 ? { elders: elders.right } : undefined
  // What we may not read halts the elder too, and must not halt this placement with it.
  if (elders.left._tag === 'Refused') return undefined
  throw new ProgramFailure(elders.left)
}
