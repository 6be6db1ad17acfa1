import * as E from 'fp-ts/lib/Either.js'
import { DEFINITION, hidesObjectsOf } from '../../../objects/definition.js'
import type { RequestError } from '../../../objects/errors/request.js'
import { identityOf, type Kind, type KubeObject, NAMESPACE, refOf } from '../../../objects/object.js'
import type { Goal, Intent } from '../../../placement/what-to-hold/intent.js'
import type { MemberDecision, Question } from '../../../placement/what-to-write/decide.js'
import { type MemberReading, withRereads } from '../../../placement/what-to-write/reading.js'
import { discover, get, list, type ListOptions } from '../../../programs/client.js'
import type { Interest } from '../../../programs/effects.js'
import { all, attempt, follow, log, type Program, ProgramFailure } from '../../../programs/program.js'
import { OWNER_LABEL, ownerOf } from '../../../sync/marks.js'
import { isNamespaceOrCrd } from '../../../sync/order.js'
import { observedByIdentity } from '../../../sync/prepare.js'
import { isDependency } from '../../../snapshots/provenance.js'

/** Follows a failed read. A version that a member does not serve says nothing about its copies. */
function* inOtherVersion<A>(
  cluster: string,
  kind: Kind,
  error: RequestError,
  read: (kind: Kind) => Program<A>,
): Program<A | undefined> {
  if (error._tag !== 'UnknownKind') throw new ProgramFailure(error)
  const served = yield* attempt(discover(kind, { cluster, anyVersion: true }))
  if (E.isRight(served)) return yield* read({ apiVersion: served.right.apiVersion, kind: kind.kind })
  if (served.left._tag === 'UnknownKind') return undefined
  throw new ProgramFailure(served.left)
}

/** Undefined if the member serves the kind in no version. */
function* inServedVersion<A>(
  cluster: string,
  kind: Kind,
  read: (kind: Kind) => Program<A>,
): Program<A | undefined> {
  const direct = yield* attempt(read(kind))
  return E.isRight(direct) ? direct.right : yield* inOtherVersion(cluster, kind, direct.left, read)
}

function* followAndList(kind: Kind, options: ListOptions): Program<readonly KubeObject[]> {
  const { cluster, labelSelector } = options
  yield* follow({ ...kind, cluster, labelSelector, cacheSelector: OWNER_LABEL })
  return yield* list(kind, options)
}

/** The cached objects that have the placement's label, some of which may only have inherited it. */
export function* listCached(intent: Intent, cluster: string, kind: Kind): Program<readonly KubeObject[]> {
  const options = { cluster, namespace: intent.namespace, labelSelector: intent.labelSelector }
  const direct = yield* attempt(list(kind, options))
  if (E.isRight(direct)) return direct.right
  return (yield* inOtherVersion(cluster, kind, direct.left, (served) => followAndList(served, options))) ?? []
}

/** Fails as discovery does if the member still defines a kind that it serves in no version, as far as it lets us see. */
function* requireGone(cluster: string, kind: Kind): Program<void> {
  const definitions = yield* attempt(list(DEFINITION, { cluster, live: true }))
  if (E.isLeft(definitions) && definitions.left._tag !== 'Refused') throw new ProgramFailure(definitions.left)
  if (E.isRight(definitions) && definitions.right.some((definition) => hidesObjectsOf(definition, kind)))
    yield* discover(kind, { cluster })
}

/**
 * The placement's copies of a kind. Only this can show that none is left: a cache may lack a copy
 * whose answer was lost, and a selector misses one that has lost its label.
 */
function* listLive(intent: Intent, cluster: string, kind: Kind): Program<readonly KubeObject[]> {
  const options = { cluster, live: true, namespace: intent.namespace }
  const listed = yield* attempt(inServedVersion(cluster, kind, (served) => list(served, options)))
  if (E.isRight(listed) && !listed.right && !intent.leaves) yield* requireGone(cluster, kind)
  if (E.isRight(listed)) return listed.right?.filter((object) => ownerOf(object) === intent.owner.name) ?? []
  // An Orphan takes the marks off what it can see.
  if (intent.leaves && listed.left._tag === 'Refused') return []
  throw new ProgramFailure(listed.left)
}

/** Runs the placement again when one of its copies changes. */
export function followCopies(
  { owner, goals: every }: Intent,
  goals: readonly Goal[] = every,
  kindsOf: (goal: Goal) => readonly Kind[] = ({ wanted, formerKinds }) => [...wanted.kinds, ...formerKinds],
): Program<void> {
  const labelSelector = `${OWNER_LABEL}=${owner.label}`
  const interests: Interest[] = []
  for (const goal of goals) {
    for (const { apiVersion, kind } of kindsOf(goal))
      interests.push({
        apiVersion,
        kind,
        cluster: goal.member.name,
        labelSelector,
        cacheSelector: OWNER_LABEL,
      })
  }
  return follow(...interests)
}

/** A new process takes a member to be there until a request fails. A refusal is an answer too. */
function* requireAnswer(cluster: string): Program<void> {
  const answer = yield* attempt(get({ ...NAMESPACE, name: 'default' }, { cluster, live: true }))
  if (E.isLeft(answer) && answer.left._tag !== 'Refused') throw new ProgramFailure(answer.left)
}

export function* readMember(
  intent: Intent,
  { member, wanted, formerKinds, isMissed }: Goal,
): Program<MemberReading> {
  if (isMissed && wanted.kinds.length === 0) yield* requireAnswer(member.name)
  const reads = wanted.kinds.map((kind) => listCached(intent, member.name, kind))
  for (const kind of formerKinds) reads.push(listLive(intent, member.name, kind))
  const objects: KubeObject[] = []
  for (const listed of yield* all(reads)) for (const object of listed) objects.push(object)
  return { objects: observedByIdentity(objects, wanted.copies) }
}

/** The reading, with the member's answer to a decision's question. */
export function* readFurther(
  intent: Intent,
  { member: { name: cluster }, wanted }: Goal,
  reading: MemberReading,
  question: Question,
): Program<MemberReading> {
  if (question.ask === 'objects') {
    const read = (object: KubeObject): Program<KubeObject | undefined> => {
      // What another placement shares with us is cached, and is asked for on every pass.
      const mayBeShared = isNamespaceOrCrd(object) || (question.trustsCache && isDependency(object))
      const live = !mayBeShared || reading.objects.has(identityOf(object))
      return inServedVersion(cluster, object, ({ apiVersion }) =>
        get({ ...refOf(object), apiVersion }, { cluster, live }),
      )
    }
    return withRereads(reading, question.objects, yield* all(question.objects.map(read)))
  }
  yield* log('debug', 'checking whether a member with only conflicts holds copies')
  return {
    ...reading,
    everyCopy: (yield* all(wanted.kinds.map((kind) => listLive(intent, cluster, kind)))).flat(),
  }
}

/** Other placements' copies are cached too, so the placement runs again the moment that one changes. */
export function* followRivalCopies(decisions: readonly MemberDecision[]): Program<void> {
  const interests = decisions.flatMap(({ goal, atStake }) =>
    atStake.held.map((object) => ({
      ...refOf(object),
      cluster: goal.member.name,
      cacheSelector: OWNER_LABEL,
    })),
  )
  if (interests.length > 0) yield* follow(...interests)
}
