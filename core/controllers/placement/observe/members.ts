import * as E from 'fp-ts/lib/Either.js'
import type { Kind, KubeObject } from '../../../objects/object.js'
import type { Goal, Intent } from '../../../placement/what-to-hold/intent.js'
import type { Question } from '../../../placement/what-to-write/decide.js'
import { type MemberReading, withRereads } from '../../../placement/what-to-write/reading.js'
import { get, list } from '../../../programs/client.js'
import { all, attempt, follow, log, type Program, ProgramFailure } from '../../../programs/program.js'
import { OWNER_LABEL, ownerOf } from '../../../sync/marks.js'
import { observedByIdentity } from '../../../sync/prepare.js'

/** A member that does not serve a kind holds no object of it. */
function* unlessUnserved<A>(read: Program<A>): Program<A | undefined> {
  const result = yield* attempt(read)
  if (E.isRight(result)) return result.right
  if (result.left._tag === 'UnknownKind') return undefined
  throw new ProgramFailure(result.left)
}

/** The cached objects that have the placement's label, some of which may only have inherited it. */
export function* listCached(intent: Intent, cluster: string, kind: Kind): Program<readonly KubeObject[]> {
  // The first term is the one that members' caches are kept to.
  const labelSelector = `${OWNER_LABEL},${OWNER_LABEL}=${intent.owner.label}`
  return (yield* unlessUnserved(list(kind, { cluster, namespace: intent.namespace, labelSelector }))) ?? []
}

/**
 * The placement's copies of a kind. Only this can show that none is left: a cache may lack a copy
 * whose answer was lost, and a selector misses one that has lost its label.
 */
function* listLive(intent: Intent, cluster: string, kind: Kind): Program<readonly KubeObject[]> {
  const listed = yield* attempt(
    unlessUnserved(list(kind, { cluster, live: true, namespace: intent.namespace })),
  )
  if (E.isRight(listed)) return listed.right?.filter((object) => ownerOf(object) === intent.owner.name) ?? []
  // An Orphan takes the marks off what it can see.
  if (intent.orphans && listed.left._tag === 'Refused') return []
  throw new ProgramFailure(listed.left)
}

/** Runs the placement again when one of its copies changes. */
export function followCopies({ owner, goals }: Intent): Program<void> {
  const selectors = { labelSelector: `${OWNER_LABEL}=${owner.label}`, cacheSelector: OWNER_LABEL }
  return follow(
    ...goals.flatMap(({ member, wanted, formerKinds }) =>
      [...wanted.kinds, ...formerKinds].map((kind) => ({ ...kind, cluster: member.name, ...selectors })),
    ),
  )
}

export function* readMember(intent: Intent, { member, wanted, formerKinds }: Goal): Program<MemberReading> {
  const lists = yield* all([
    ...wanted.kinds.map((kind) => listCached(intent, member.name, kind)),
    ...formerKinds.map((kind) => listLive(intent, member.name, kind)),
  ])
  return { objects: observedByIdentity(lists.flat(), wanted.copies) }
}

/** The reading, with the member's answer to a decision's question. */
export function* readFurther(
  intent: Intent,
  { member: { name: cluster }, wanted }: Goal,
  reading: MemberReading,
  question: Exclude<Question, { ask: 'hub' }>,
): Program<MemberReading> {
  if (question.ask === 'member') {
    const reads = question.objects.map((object) => unlessUnserved(get(object, { cluster, live: true })))
    return withRereads(reading, question.objects, yield* all(reads))
  }
  yield* log('debug', 'checking whether a member with only conflicts holds copies')
  return {
    ...reading,
    everyCopy: (yield* all(wanted.kinds.map((kind) => listLive(intent, cluster, kind)))).flat(),
  }
}
