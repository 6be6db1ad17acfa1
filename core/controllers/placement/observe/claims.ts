import * as E from 'fp-ts/lib/Either.js'
import { groupBy } from '../../../objects/group-by.js'
import { valueAt } from '../../../objects/json/fields.js'
import { identityOf, type KubeObject, type ObjectRef, refOf } from '../../../objects/object.js'
import { CLUSTER_PLACEMENT, PLACEMENT, placementNamed } from '../../../placement/api/names.js'
import type { Goal, Intent } from '../../../placement/what-to-hold/intent.js'
import type { MemberDecision, Stakes } from '../../../placement/what-to-write/decide.js'
import { orphanDeadlineMs } from '../../../placement/when-to-retry/next-pass.js'
import {
  type ActiveClaim,
  type Claim,
  claimOf,
  type Claims,
  progressOf,
  suspendedRuns,
  UNKNOWN_CLAIM,
  wants,
  type Wish,
  wishOfHalted,
  withWanted,
} from '../../../placement/who-owns-a-copy/claim.js'
import { keptOnHub } from '../../../placement/who-owns-a-copy/kept-on-hub.js'
import {
  isPinned,
  matchedBy,
  selectorsReaching,
  seniority,
} from '../../../placement/who-owns-a-copy/rivals.js'
import { holderOf, isShared } from '../../../placement/who-owns-a-copy/who-may-take.js'
import { get, list } from '../../../programs/client.js'
import { all, attempt, fleet, follow, now, type Program, ProgramFailure } from '../../../programs/program.js'
import { readRevision } from '../../../programs/snapshot-store/read.js'
import { recordedKindsOf } from '../../../placement/api/recorded-kinds.js'
import { reachesWidely } from '../../../placement/who-owns-a-copy/wide-rivals.js'
import { readSources, readWideClaimants, readWideWish } from '../select/rivals.js'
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

/** An answer to one question, or undefined if it changes nothing. */
type Answer = Program<Claims | undefined>

/** The objects at stake on any member, each once. */
function objectsAtStake(decisions: readonly MemberDecision[], stake: keyof Stakes): KubeObject[] {
  const objects = new Map<string, KubeObject>()
  for (const { atStake } of decisions)
    for (const object of atStake[stake]) objects.set(identityOf(object), object)
  return [...objects.values()]
}

function* readStored(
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
function* readSelected(
  inquiry: Inquiry,
  { placement, spec }: ActiveClaim,
): Program<readonly KubeObject[] | undefined> {
  if (spec.revision !== undefined) return yield* readStored(inquiry, placement, spec.revision)
  const kinds = recordedKindsOf(inquiry.placement)
  const selected = yield* readSelection(placement, spec.resourceSelectors, { live: true, kinds })
  return E.isRight(selected) ? selected.right : undefined
}

/** The claim with these objects, and with those of the revisions that its members keep until their turn. */
function* readWants(
  inquiry: Inquiry,
  claim: ActiveClaim,
  resources: readonly KubeObject[],
): Program<ActiveClaim> {
  const staged = new Map<string, ReadonlySet<string> | undefined>()
  for (const { revision, members } of progressOf(claim)?.given ?? []) {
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
function* readLiveClaim(inquiry: Inquiry, ref: ObjectRef, members: readonly string[]): Program<Claim> {
  const claim = claimOf(yield* get(ref, { live: true }), (yield* fleet()).members)
  if (claim.state !== 'active' || !members.some((name) => claim.selects.get(name))) return claim
  const selected = yield* readSelected(inquiry, claim)
  return selected ? yield* readWants(inquiry, claim, selected) : claim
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

/** Whether the placements whose copies are in the way still want them. */
export function* readHolders(inquiry: Inquiry, decisions: readonly MemberDecision[]): Answer {
  const held = decisions.flatMap(({ goal, atStake }) => atStake.held.map((object) => ({ goal, object })))
  function* read([holder = '', copies]: [string | undefined, HeldCopy[]]): Program<[string, Claim]> {
    const ref = placementNamed(holder)
    const claim = ref && (yield* attempt(readHolder(inquiry, ref, copies)))
    return [holder, claim && E.isRight(claim) ? claim.right : UNKNOWN_CLAIM]
  }
  if (held.length === 0) return undefined
  return { holders: new Map(yield* all([...groupBy(held, ({ object }) => holderOf(object))].map(read))) }
}

/** The other placements that are to stay, and could reach this one's objects. */
function* listRivals({ placement }: Inquiry, live: boolean): Program<KubeObject[]> {
  const { namespace, uid } = placement.metadata
  const lists = yield* all(
    [PLACEMENT, CLUSTER_PLACEMENT].map((kind) => attempt(list(kind, { namespace, live }))),
  )
  return lists.flatMap((listed) => {
    if (E.isRight(listed))
      return listed.right.filter(({ metadata }) => metadata.uid !== uid && !metadata.deletionTimestamp)
    if (listed.left._tag === 'UnknownKind') return []
    throw new ProgramFailure(listed.left)
  })
}

/** The hub's objects behind these copies, in a version that the copy or one of these placements names. */
function* readOriginals(
  placements: readonly KubeObject[],
  copies: readonly KubeObject[],
): Program<KubeObject[]> {
  function* read(copy: KubeObject): Program<KubeObject[]> {
    const selectors = placements.flatMap((placement) => selectorsReaching(placement, copy))
    for (const apiVersion of new Set([...selectors, copy].map((x) => x.apiVersion))) {
      const found = yield* attempt(get({ ...refOf(copy), apiVersion }, { live: true }))
      if (E.isRight(found)) return found.right ? [found.right] : []
      // A kind that nobody selects any more may be one that we may no longer read.
      if (found.left._tag === 'Refused' && selectors.length === 0) return []
      if (found.left._tag !== 'UnknownKind') throw new ProgramFailure(found.left)
    }
    return []
  }
  return (yield* all(copies.map(read))).flat()
}

/** Those rivals that may want one of these objects of the hub, and the `wide` ones, oldest first. */
const likelyOf = (
  rivals: readonly KubeObject[],
  objects: readonly KubeObject[],
  wide: readonly KubeObject[],
): KubeObject[] =>
  rivals
    .filter((rival) => isPinned(rival) || wide.includes(rival) || matchedBy(rival, objects).length > 0)
    .sort(seniority.compare)

/** Undefined for a rival that is halted. */
function* readRival(inquiry: Inquiry, rival: KubeObject): Program<ActiveClaim | undefined> {
  yield* follow(refOf(rival))
  const claim = claimOf(rival, (yield* fleet()).members)
  if (claim.state !== 'active') return undefined
  const selected = yield* readSelected(inquiry, claim)
  return selected && (yield* readWants(inquiry, claim, selected))
}

/** A halted heir is waited for too: a slip in its spec must not cost the copies. */
function* readHeirs(
  inquiry: Inquiry,
  rivals: readonly KubeObject[],
  copies: readonly KubeObject[],
  originals: readonly KubeObject[],
): Program<Wish[]> {
  const { members } = yield* fleet()
  function* read(rival: KubeObject): Program<Wish> {
    const claim = yield* readRival(inquiry, rival)
    return claim ?? wishOfHalted(rival, members, originals, yield* readWideWish(rival, copies, originals))
  }
  const wide = rivals.filter((rival) => reachesWidely(rival, copies))
  return yield* all(likelyOf(rivals, originals, wide).map(read))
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

/** Whether the placement really gives these copies up, and whether another wants them or the hub keeps them. */
export function* readOwnClaim(inquiry: Inquiry, decisions: readonly MemberDecision[]): Answer {
  const { placement, intent } = inquiry
  const giving = decisions.filter(({ atStake }) => atStake.leaving.length > 0)
  const members = giving.map(({ goal }) => goal.member)
  function* read(): Program<Claims> {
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
  if (members.length === 0) return undefined
  const claims = yield* attempt(read())
  return E.isRight(claims) ? claims.right : undefined
}

function* readOlderRivals(inquiry: Inquiry, claimed: () => readonly KubeObject[]): Program<ActiveClaim[]> {
  const { placement, revision } = inquiry
  const older = (yield* listRivals(inquiry, false)).filter((rival) => seniority.compare(rival, placement) < 0)
  if (older.length === 0) return []
  const copies = claimed()
  const wide = yield* readWideClaimants(older, copies, recordedKindsOf(placement))
  const reached = copies.filter((copy) => older.some((rival) => selectorsReaching(rival, copy).length > 0))
  const identities = new Set(reached.map(identityOf))
  // A pinned revision has the labels of another day.
  const originals = isPinned(placement)
    ? yield* readOriginals(older, reached)
    : (revision?.resources.filter((object) => identities.has(identityOf(object))) ?? [])
  const claims = yield* all(likelyOf(older, originals, wide).map((rival) => readRival(inquiry, rival)))
  return claims.filter((claim) => claim !== undefined)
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
