import * as E from 'fp-ts/lib/Either.js'
import { valueAt } from '../../../objects/json/fields.js'
import { identityOf, type KubeObject, refOf } from '../../../objects/object.js'
import { CLUSTER_PLACEMENT, PLACEMENT } from '../../../placement/api/names.js'
import {
  type ActiveClaim,
  claimOf,
  lastRevisionOf,
  mayStillRun,
  revisionsToResume,
  type Wish,
  wishOfHalted,
} from '../../../placement/who-owns-a-copy/claim.js'
import {
  isPinned,
  matchedBy,
  selectorsReaching,
  seniority,
} from '../../../placement/who-owns-a-copy/rivals.js'
import { get, list } from '../../../programs/client.js'
import { all, attempt, fleet, follow, type Program, ProgramFailure } from '../../../programs/program.js'
import { mirroredBy } from '../../../placement/what-to-report/summed-status.js'
import { recordedKindsOf } from '../../../placement/api/recorded-kinds.js'
import { reachesWidely } from '../../../placement/who-owns-a-copy/wide-rivals.js'
import { readWideClaimants, readWideWish } from '../select/wide-rivals.js'
import { type Inquiry, readSelected, readStored, readWants } from './wants.js'
import { isDependency, wrapperOf } from '../../../snapshots/provenance.js'

/** The other placements that are to stay, and could reach this one's objects. */
export function* listRivals({ placement }: Pick<Inquiry, 'placement'>, live: boolean): Program<KubeObject[]> {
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

/** By identity, the oldest of the older placements that mirror to an object. Two would overwrite each other without end. */
export function* readOlderMirrors(placement: KubeObject): Program<ReadonlyMap<string, KubeObject>> {
  const older = (yield* listRivals({ placement }, false)).filter(
    (rival) => seniority.compare(rival, placement) < 0,
  )
  const youngestFirst = older.sort(seniority.compare).reverse()
  return new Map(
    youngestFirst.flatMap((rival) => mirroredBy(rival).map((identity) => [identity, rival] as const)),
  )
}

function* readOriginal(placements: readonly KubeObject[], copy: KubeObject): Program<KubeObject[]> {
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

/** The hub's objects behind these copies, in a version that the copy or one of these placements names. */
export function* readOriginals(
  placements: readonly KubeObject[],
  copies: readonly KubeObject[],
): Program<KubeObject[]> {
  return (yield* all(copies.map((copy) => readOriginal(placements, copy)))).flat()
}

/** Those rivals that may want one of these objects of the hub, and the `others`, oldest first. */
const likelyOf = (
  rivals: readonly KubeObject[],
  objects: readonly KubeObject[],
  others: readonly KubeObject[],
): KubeObject[] =>
  rivals
    .filter((rival) => isPinned(rival) || others.includes(rival) || matchedBy(rival, objects).length > 0)
    .sort(seniority.compare)

/** Undefined for a rival that is halted. */
function* readRival(inquiry: Inquiry, rival: KubeObject): Program<ActiveClaim | undefined> {
  yield* follow(refOf(rival))
  const claim = claimOf(rival, (yield* fleet()).members)
  if (claim.state !== 'active') return undefined
  const selected = yield* readSelected(inquiry, claim)
  return selected && (yield* readWants(inquiry, claim, selected))
}

function* readHeir(
  inquiry: Inquiry,
  rival: KubeObject,
  copies: readonly KubeObject[],
  originals: readonly KubeObject[],
): Program<Wish> {
  const { members } = yield* fleet()
  const claim = yield* readRival(inquiry, rival)
  if (claim) return claim
  const stored = yield* all(revisionsToResume(rival).map((index) => readStored(inquiry, rival, index)))
  const brought = yield* readWideWish(rival, copies, originals)
  // Its pods go on needing what they needed.
  const last = lastRevisionOf(rival)
  const running = last === undefined ? undefined : yield* readStored(inquiry, rival, last)
  const held = [...stored, running?.filter(isDependency)].flatMap((objects) => objects ?? [])
  return wishOfHalted(rival, members, originals, [...brought, ...held])
}

/** A halted heir is waited for too: a slip in its spec must not cost the copies. */
export function* readHeirs(
  inquiry: Inquiry,
  rivals: readonly KubeObject[],
  copies: readonly KubeObject[],
  originals: readonly KubeObject[],
): Program<Wish[]> {
  const others = rivals.filter((rival) => reachesWidely(rival, copies) || mayStillRun(rival, copies))
  return yield* all(
    likelyOf(rivals, originals, others).map((rival) => readHeir(inquiry, rival, copies, originals)),
  )
}

export function* readOlderRivals(
  inquiry: Inquiry,
  claimed: () => readonly KubeObject[],
): Program<ActiveClaim[]> {
  const { placement, revision } = inquiry
  const older = (yield* listRivals(inquiry, false)).filter((rival) => seniority.compare(rival, placement) < 0)
  if (older.length === 0) return []
  const copies = claimed()
  const wide = yield* readWideClaimants(older, copies, recordedKindsOf(placement))
  const reached = copies.filter((copy) => older.some((rival) => selectorsReaching(rival, copy).length > 0))
  const identities = new Set(reached.map(identityOf))
  // A pinned or staged revision has the objects and labels of another day, and a manifest has its own.
  const originals =
    isPinned(placement) || valueAt(placement.spec, 'rollout') || reached.some(wrapperOf)
      ? yield* readOriginals(older, reached)
      : (revision?.resources.filter((object) => identities.has(identityOf(object))) ?? [])
  const claims = yield* all(likelyOf(older, originals, wide).map((rival) => readRival(inquiry, rival)))
  return claims.filter((claim) => claim !== undefined)
}
