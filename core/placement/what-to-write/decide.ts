import { compareText } from '../../objects/json/fields.js'
import { identityOf, type KubeObject } from '../../objects/object.js'
import { sourcesOf } from '../../snapshots/revision.js'
import type { FirstBody } from '../../sync/copy.js'
import type { DriftCheck } from '../../sync/difference.js'
import { isKept, KEEP_ANNOTATION, ownerOf, withAnnotation } from '../../sync/marks.js'
import { type ClusterOperations, computeClusterOperations, isRemovable } from '../../sync/operations.js'
import type { PreparedCluster } from '../../sync/prepare.js'
import { beingDeleted, HANDING_OVER, type MemberProblem } from '../api/problems.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'
import type { Claims } from '../who-owns-a-copy/claim.js'
import {
  objectionByOrder,
  objectionToLettingGo,
  objectionToReplacing,
} from '../who-owns-a-copy/who-may-delete.js'
import { holderOf, mayTake, objectionByElder, objectionByHub } from '../who-owns-a-copy/who-may-take.js'
import { type MemberWrite, memberWriteOf, placesCopy } from './member-write.js'
import { type MemberReading, readsBeforeWriting, type Unread } from './reading.js'
import { replacementKey } from './replacement.js'
import { objectionToSharing } from '../who-owns-a-copy/sharing.js'
import { isDependency } from '../../snapshots/provenance.js'
import { isCustomResource } from '../../objects/built-in-groups.js'

/** An object that is not as it should be, and gets no write. */
export interface Obstacle {
  readonly object: KubeObject
  readonly problem: MemberProblem
}

/** A further read of the member, without which a decision is provisional. */
export type Question =
  | {
      readonly ask: 'objects'
      readonly objects: readonly KubeObject[]
      /** Whether the cache may answer for a dependency that another placement holds. */
      readonly trustsCache: boolean
    }
  | { readonly ask: 'everyCopy' }

/** The objects about which the hub must be asked, since other placements may have a say. */
export interface Stakes {
  /** Wanted, and another placement's. */
  readonly held: readonly KubeObject[]
  /** To be deleted, or to lose their marks. */
  readonly leaving: readonly KubeObject[]
  /** To be created, or taken. */
  readonly claimed: readonly KubeObject[]
}

/** What to do on one member. */
export interface MemberDecision {
  readonly goal: Goal
  /** A member that could not be read in full gets no writes. */
  readonly unread?: Unread
  /** What was read of it, by identity. */
  readonly objects?: MemberReading['objects']
  /** In the order in which to make them. */
  readonly writes: readonly MemberWrite[]
  readonly obstacles: readonly Obstacle[]
  /** Whether it has copies that a deletion would have to remove. Only its server can prove `nothing`. */
  readonly holding: 'copies' | 'nothing' | 'unproven'
  /** Whether it may still have something that the placement does not want. */
  readonly hasLeftovers: boolean
  readonly atStake: Stakes
  readonly question?: Question
}

/** All that is known about a member when its writes are decided. */
export interface Evidence {
  readonly reading: MemberReading
  readonly claims?: Claims
  /** Reads each object before it is listed as a write, and so finds conflicts that a write would meet. */
  readonly thorough?: boolean
  /** The `replacementKey` of each update that the member refused, though it would accept a new object. */
  readonly replaceable?: ReadonlySet<string>
  readonly drifted?: DriftCheck
  readonly firstBodyOf?: FirstBody
  /** Whether the cache has shown a fault in a shared dependency, which the server must confirm. */
  readonly doubtsCache?: boolean
}

const NO_STAKES: Stakes = { held: [], leaving: [], claimed: [] }

export const hasStakes = ({ atStake }: MemberDecision): boolean => atStake !== NO_STAKES

export const isConflict = ({ problem }: Obstacle): boolean => problem.state === 'Conflict'

/** Whether it finds fault with a dependency that another placement holds on a settled member. */
export const faultsSharedCopy = (
  { owner }: Intent,
  { goal, objects, writes, obstacles }: MemberDecision,
): boolean =>
  goal.settled &&
  [...writes, ...obstacles].some(({ object }) => {
    const [copy, observed] = [goal.wanted.copies.get(identityOf(object)), objects?.get(identityOf(object))]
    return copy && observed && isDependency(copy.content) && ownerOf(observed) !== owner.name
  })

const leftAlone = (goal: Goal): MemberDecision => ({
  goal,
  writes: [],
  obstacles: [],
  holding: 'unproven',
  hasLeftovers: true,
  atStake: NO_STAKES,
})

export const unreadMember = (goal: Goal, unread: Unread): MemberDecision => ({ ...leftAlone(goal), unread })

/** The member's objects, with the annotation on the unwanted copies that the hub asks to keep. */
function withKept({ member, wanted }: Goal, { reading, claims }: Evidence): MemberReading['objects'] {
  const kept = claims?.kept?.get(member.name)
  if (!kept?.size) return reading.objects
  const objects = new Map(reading.objects)
  for (const identity of kept) {
    const copy = objects.get(identity)
    if (copy && !wanted.copies.has(identity))
      objects.set(identity, withAnnotation(copy, KEEP_ANNOTATION, 'true'))
  }
  return objects
}

function operationsOn(intent: Intent, goal: Goal, evidence: Evidence): ClusterOperations {
  const { copies, failures, revision } = goal.wanted
  const { claims = {}, replaceable, drifted, firstBodyOf } = evidence
  const objects = withKept(goal, evidence)
  const cluster: PreparedCluster = {
    name: goal.member.name,
    copies,
    observed: failures.size === 0 ? objects : new Map([...objects].filter(([key]) => !failures.has(key))),
    sources: revision && sourcesOf(revision),
    mayTake: (observed) => mayTake(intent, goal, observed, claims),
    mustReplace: (copy, observed) =>
      replaceable?.has(replacementKey(copy, observed)) === true && !isKept(observed),
  }
  const { owner, leaves } = intent
  return computeClusterOperations({ prepared: { owner, leaves, drifted, firstBodyOf, clusters: [cluster] } })
}

/** Our copies that are on their way out, whether they are wanted again or not. */
function terminatingIn(
  { owner, leaves }: Intent,
  { wanted }: Goal,
  { objects }: MemberReading,
): KubeObject[] {
  const terminating: KubeObject[] = []
  for (const [identity, object] of leaves ? [] : objects) {
    if (!object.metadata.deletionTimestamp || wanted.failures.has(identity)) continue
    if (wanted.copies.has(identity) ? ownerOf(object) === owner.name : isRemovable(owner, object))
      terminating.push(object)
  }
  return terminating.sort((left, right) => compareText(identityOf(left), identityOf(right)))
}

function holdingOf({ owner }: Intent, { objects, everyCopy }: MemberReading): MemberDecision['holding'] {
  for (const object of objects.values()) if (isRemovable(owner, object)) return 'copies'
  return everyCopy?.every((object) => !isRemovable(owner, object)) ? 'nothing' : 'unproven'
}

function questionAbout(intent: Intent, decision: MemberDecision, evidence: Evidence): Question | undefined {
  const { goal, writes, obstacles, holding } = decision
  const { objects, reread, everyCopy } = evidence.reading
  // A cache does not show a dropped copy that has lost its label.
  const unseen = goal.dropped.filter((object) => !objects.has(identityOf(object)))
  const isCareful = goal.selected && (evidence.thorough === true || readsBeforeWriting(intent, goal))
  // A dependency that seems absent may well be another placement's copy.
  const unsure = isCareful
    ? [...writes, ...obstacles]
    : writes.filter((x) => x.type === 'create' && isDependency(x.object))
  const doubted = [...unseen, ...unsure.map(({ object }) => object)]
    .filter((object) => !reread?.has(identityOf(object)))
    .map((object) => goal.wanted.copies.get(identityOf(object))?.content ?? object)
  if (doubted.length > 0)
    return { ask: 'objects', objects: doubted, trustsCache: goal.settled && !evidence.doubtsCache }
  const isAllConflict = writes.length === 0 && obstacles.length > 0 && obstacles.every(isConflict)
  const mayBeEmpty = isCareful && isAllConflict && goal.mayHoldCopies && holding === 'unproven'
  return mayBeEmpty && !everyCopy ? { ask: 'everyCopy' } : undefined
}

const isClaiming = ({ owner }: Intent, write: MemberWrite): boolean =>
  placesCopy(write) && (!write.observed || ownerOf(write.observed) !== owner.name)

function stakesOf(intent: Intent, writes: readonly MemberWrite[], conflicts: readonly KubeObject[]): Stakes {
  const held = conflicts.filter((object) => holderOf(object) !== undefined)
  const leaving = writes.filter((write) => !placesCopy(write)).map(({ object }) => object)
  const claimed = writes.filter((write) => isClaiming(intent, write)).map(({ object }) => object)
  return held.length + leaving.length + claimed.length === 0 ? NO_STAKES : { held, leaving, claimed }
}

function objectionToWrite(
  intent: Intent,
  goal: Goal,
  write: MemberWrite,
  claims: Claims,
): MemberProblem | undefined {
  const { object, copy, observed } = write
  if (isClaiming(intent, write))
    return (
      (observed && objectionByHub(goal, object, claims)) ?? objectionByElder(goal, object, observed, claims)
    )
  if (placesCopy(write)) return undefined
  return copy
    ? objectionToReplacing(goal, object, claims)
    : objectionToLettingGo(intent, goal, object, claims)
}

/** The writes that bring a member to its goal, as far as the evidence allows them. */
export function decideMember(intent: Intent, goal: Goal, evidence: Evidence): MemberDecision {
  const { reading, claims = {} } = evidence
  if (goal.hold) return { ...leftAlone(goal), objects: reading.objects }
  const isUnwanted = (object: KubeObject): boolean => !goal.wanted.copies.has(identityOf(object))
  const computed = operationsOn(intent, goal, evidence)
  const conflicts = computed.conflicts.map(({ object }) => object)
  const proposed = computed.operations.map((operation) => memberWriteOf(intent, goal, reading, operation))
  const terminating = terminatingIn(intent, goal, reading)
  const obstacles: Obstacle[] = [
    ...conflicts.flatMap((object) => {
      const problem = objectionToSharing(intent, goal, object, claims, evidence.drifted)
      return problem ? { object, problem } : []
    }),
    ...terminating.map((object) => ({ object, problem: beingDeleted(object) })),
  ]
  // Custom resources come first among the deletes, so this is whole before another kind is judged by it.
  const going = terminating.filter((object) => isUnwanted(object) && isCustomResource(object))
  const writes = proposed.filter((write) => {
    const { object } = write
    const isRemoval = write.type === 'delete' && !write.copy
    const problem =
      objectionToWrite(intent, goal, write, claims) ??
      (isRemoval ? objectionByOrder(object, going) : undefined)
    if (isRemoval && isCustomResource(object) && problem?.reason !== HANDING_OVER) going.push(object)
    if (problem) obstacles.push({ object, problem })
    return problem === undefined
  })
  const decision = {
    goal,
    objects: reading.objects,
    writes,
    obstacles,
    holding: holdingOf(intent, reading),
    hasLeftovers: !proposed.every(({ copy }) => copy) || terminating.some(isUnwanted),
    atStake: stakesOf(intent, proposed, conflicts),
  }
  const question = questionAbout(intent, decision, evidence)
  return question ? { ...decision, question } : decision
}
