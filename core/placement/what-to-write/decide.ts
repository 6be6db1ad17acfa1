import { compareText } from '../../objects/json/fields.js'
import { identityOf, type KubeObject } from '../../objects/object.js'
import type { Copy } from '../../sync/copy.js'
import type { DriftCheck } from '../../sync/difference.js'
import { ownerOf } from '../../sync/marks.js'
import {
  type ClusterOperation,
  type ClusterOperations,
  computeClusterOperations,
  isRemovable,
} from '../../sync/operations.js'
import {
  beingDeleted,
  CONFIRMING_DELETE,
  conflictWith,
  type MemberProblem,
  unconfirmedDelete,
} from '../api/problems.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'
import type { Claims } from '../who-owns-a-copy/claim.js'
import { mayDelete } from '../who-owns-a-copy/who-may-delete.js'
import { mayTake } from '../who-owns-a-copy/who-may-take.js'
import { type MemberReading, readsBeforeWriting, type Unread } from './reading.js'

/** One of `computeClusterOperations`' operations, with what it was made from. */
export interface MemberWrite {
  /** A `release` takes the marks off a copy, and leaves it. */
  readonly type: ClusterOperation['type'] | 'release'
  readonly identity: string
  /** The body to apply, or the copy to delete or release. */
  readonly object: KubeObject
  readonly copy?: Copy
  readonly observed?: KubeObject
}

/** An object that is not as it should be, and gets no write. */
export interface Obstacle {
  readonly object: KubeObject
  readonly problem: MemberProblem
}

/** A further read, without which a decision is provisional. */
export type Question =
  | { readonly ask: 'member'; readonly objects: readonly KubeObject[] }
  | { readonly ask: 'everyCopy' }
  | { readonly ask: 'hub'; readonly owners: readonly string[] }

/** What to do on one member. */
export interface MemberDecision {
  readonly goal: Goal
  /** A member that could not be read in full gets no writes. */
  readonly unread?: Unread
  /** In the order in which to make them. */
  readonly writes: readonly MemberWrite[]
  readonly obstacles: readonly Obstacle[]
  /** Whether it has copies that a deletion would have to remove. Only its server can prove `nothing`. */
  readonly holding: 'copies' | 'nothing' | 'unproven'
  /** Whether it may still have something that the placement does not want. */
  readonly hasLeftovers: boolean
  readonly question?: Question
}

/** All that is known about a member when its writes are decided. */
export interface Evidence {
  readonly reading: MemberReading
  /** The hub's answers, once it has been asked. */
  readonly claims?: Claims
  /** Reads each object before it is listed as a write, and so finds conflicts that a write would meet. */
  readonly thorough?: boolean
  readonly drifted?: DriftCheck
}

export const placesCopy = ({ type }: MemberWrite): boolean => type === 'create' || type === 'update'

export const unreadMember = (goal: Goal, unread: Unread): MemberDecision => ({
  goal,
  unread,
  writes: [],
  obstacles: [],
  holding: 'unproven',
  hasLeftovers: true,
})

function operationsOn(intent: Intent, goal: Goal, evidence: Evidence): ClusterOperations {
  const { copies, failures } = goal.wanted
  const { objects } = evidence.reading
  const cluster = {
    name: goal.member.name,
    copies,
    observed: failures.size === 0 ? objects : new Map([...objects].filter(([key]) => !failures.has(key))),
    mayTake: (observed: KubeObject) => mayTake(intent, goal, observed, evidence.claims),
  }
  const { owner, orphans } = intent
  return computeClusterOperations({
    prepared: { owner, orphans, drifted: evidence.drifted, clusters: [cluster] },
  })
}

/** Our copies that are on their way out, whether they are wanted again or not. */
function terminatingIn({ owner }: Intent, { wanted }: Goal, { objects }: MemberReading): KubeObject[] {
  const terminating: KubeObject[] = []
  for (const [identity, object] of objects) {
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
  const doubted = [...unseen, ...(isCareful ? [...writes, ...obstacles] : []).map(({ object }) => object)]
    .filter((object) => !reread?.has(identityOf(object)))
    .map((object) => goal.wanted.copies.get(identityOf(object))?.content ?? object)
  if (doubted.length > 0) return { ask: 'member', objects: doubted }
  const isAllConflict = writes.length === 0 && obstacles.length > 0 && obstacles.every(isConflict)
  if (isCareful && isAllConflict && goal.mayHoldCopies && holding === 'unproven' && !everyCopy)
    return { ask: 'everyCopy' }
  const owners = (evidence.claims ? [] : obstacles).flatMap((obstacle) => {
    if (obstacle.problem.reason === CONFIRMING_DELETE) return intent.owner.name
    return (isConflict(obstacle) && intent.adopt && ownerOf(obstacle.object)) || []
  })
  return owners.length > 0 ? { ask: 'hub', owners: [...new Set(owners)] } : undefined
}

export const isConflict = ({ problem }: Obstacle): boolean => problem.state === 'Conflict'

/** The writes that bring a member to its goal, as far as the evidence allows them. */
export function decideMember(intent: Intent, goal: Goal, evidence: Evidence): MemberDecision {
  const { reading, claims } = evidence
  const { operations, conflicts } = operationsOn(intent, goal, evidence)
  const writes: MemberWrite[] = []
  const obstacles = conflicts.map(({ object }) => ({ object, problem: conflictWith(object) }))
  for (const { type, object } of operations) {
    const identity = identityOf(object)
    const copy = goal.wanted.copies.get(identity)
    const write = { identity, object, copy, observed: reading.objects.get(identity) }
    if (type !== 'delete') writes.push({ ...write, type: copy ? type : 'release' })
    else if (mayDelete(intent, goal, identity, claims)) writes.push({ ...write, type })
    else obstacles.push({ object, problem: unconfirmedDelete(object) })
  }
  for (const object of intent.orphans ? [] : terminatingIn(intent, goal, reading))
    obstacles.push({ object, problem: beingDeleted(object) })
  const hasLeftovers =
    !writes.every(placesCopy) || obstacles.some(({ object }) => !goal.wanted.copies.has(identityOf(object)))
  const decision = { goal, writes, obstacles, holding: holdingOf(intent, reading), hasLeftovers }
  const question = questionAbout(intent, decision, evidence)
  return question ? { ...decision, question } : decision
}
