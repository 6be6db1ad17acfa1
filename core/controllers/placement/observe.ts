import * as E from 'fp-ts/lib/Either.js'
import { identityOf, type Kind, type KubeObject } from '../../objects/object.js'
import { get, list } from '../../programs/client.js'
import { all, attempt, follow, log, type Program, ProgramFailure } from '../../programs/program.js'
import type { RequestError } from '../../objects/errors/request.js'
import { type Change, changeOf, changesIn, subjectOf } from '../../sync/changes.js'
import { isPlacedBy, OWNER_LABEL, ownerOf } from '../../sync/marks.js'
import { isContainer } from '../../sync/order.js'
import type { Goal, Intent } from './intent.js'

/** One member as a pass found it. A member that could not be read in full gets no changes. */
export interface Observation {
  readonly goal: Goal
  readonly changes: readonly Change[]
  /** Whether a copy was seen that a deletion would have to remove. */
  readonly holdsCopies: boolean
  /** The server itself showed that there is none, as when every create met a conflict. */
  readonly provenEmpty?: boolean
  readonly unknown?: RequestError | 'unreachable'
}

/** Its first term is the one that members' caches are kept to. */
const selectorOf = ({ owner }: Intent): string => `${OWNER_LABEL},${OWNER_LABEL}=${owner.label}`

/** A settled member was found to have none of the former kinds. */
const formerKindsIn = (intent: Intent, goal: Goal): readonly Kind[] =>
  goal.mayHoldCopies && !goal.settled ? intent.formerKinds : []

/** A member that does not serve a kind holds no object of it. */
function* unlessUnserved<A>(read: Program<A>): Program<A | undefined> {
  const result = yield* attempt(read)
  if (E.isRight(result)) return result.right
  if (result.left._tag === 'UnknownKind') return undefined
  throw new ProgramFailure(result.left)
}

/** The cached objects that have the placement's label, some of which may only have inherited it. */
export function* listCached(intent: Intent, cluster: string, kind: Kind): Program<readonly KubeObject[]> {
  const options = { cluster, namespace: intent.namespace, labelSelector: selectorOf(intent) }
  return (yield* unlessUnserved(list(kind, options))) ?? []
}

/**
 * The placement's copies of a kind. Only this can show that none is left: a cache may lack a copy
 * whose answer was lost, and a selector misses one that has lost its label.
 */
export function* listLive(intent: Intent, cluster: string, kind: Kind): Program<readonly KubeObject[]> {
  const objects = yield* unlessUnserved(list(kind, { cluster, live: true, namespace: intent.namespace }))
  return objects?.filter((object) => ownerOf(object) === intent.owner.name) ?? []
}

/** Copies of dropped objects that the cache does not show, such as one that has lost its label. */
function* findDropped(intent: Intent, goal: Goal, seen: readonly KubeObject[]): Program<KubeObject[]> {
  if (!goal.selected || !goal.mayHoldCopies || goal.settled || intent.dropped.length === 0) return []
  const known = new Set(seen.map(identityOf))
  const unseen = intent.dropped.filter((object) => !known.has(identityOf(object)))
  const options = { cluster: goal.member.name, live: true }
  const found = yield* all(unseen.map((object) => unlessUnserved(get(object, options))))
  return found.filter((object) => object !== undefined)
}

/** Runs the placement again when one of its copies changes. */
export function followCopies(intent: Intent): Program<void> {
  const labelSelector = `${OWNER_LABEL}=${intent.owner.label}`
  return follow(
    ...intent.goals.flatMap((goal) =>
      [...intent.kinds, ...formerKindsIn(intent, goal)].map((kind) => ({
        ...kind,
        cluster: goal.member.name,
        labelSelector,
        cacheSelector: OWNER_LABEL,
      })),
    ),
  )
}

/**
 * A first rollout or a new revision is written on the cache's word, at one request a copy: the guards
 * make that safe. Any other difference may be a conflict or a stale cache, and would cost a failed
 * write on every pass, so the object is read first.
 */
const readsBeforeWriting = ({ adopt }: Intent, { previous, settled }: Goal): boolean =>
  adopt || settled || (previous !== undefined && previous.state !== 'Synced')

function* readAgain({ owner }: Intent, cluster: string, change: Change): Program<Change | undefined> {
  return changeOf(owner, change.copy, yield* unlessUnserved(get(subjectOf(change), { cluster, live: true })))
}

const includesCopies = ({ owner }: Intent, objects: readonly KubeObject[]): boolean =>
  objects.some((object) => isPlacedBy(owner, object) && !isContainer(object))

function* read(intent: Intent, goal: Goal, thorough: boolean): Program<Observation> {
  const cluster = goal.member.name
  const lists = yield* all([
    ...intent.kinds.map((kind) => (goal.selected ? listCached : listLive)(intent, cluster, kind)),
    ...formerKindsIn(intent, goal).map((kind) => listLive(intent, cluster, kind)),
  ])
  const listed = lists.flat()
  const observed = listed.concat(yield* findDropped(intent, goal, listed))
  const holdsCopies = includesCopies(intent, observed)
  const suspected = changesIn(intent.owner, goal.wanted.copies, observed).filter(
    ({ identity }) => !goal.wanted.failures.has(identity),
  )
  if (!goal.selected || !(thorough || readsBeforeWriting(intent, goal)))
    return { goal, changes: suspected, holdsCopies }
  const checked = yield* all(suspected.map((change) => readAgain(intent, cluster, change)))
  const changes = checked.filter((change) => change !== undefined)
  const onlyConflicts = changes.length > 0 && changes.every(({ type }) => type === 'conflict')
  if (holdsCopies || !goal.mayHoldCopies || !onlyConflicts) return { goal, changes, holdsCopies }
  yield* log('debug', 'checking whether a member with only conflicts holds copies')
  const live = yield* all(intent.kinds.map((kind) => listLive(intent, cluster, kind)))
  return { goal, changes, holdsCopies, provenEmpty: !includesCopies(intent, live.flat()) }
}

/** Reads a member and writes nothing. If `thorough`, it finds conflicts that a first write would meet. */
export function* observe(intent: Intent, goal: Goal, thorough: boolean): Program<Observation> {
  const unread = { goal, changes: [], holdsCopies: false }
  if (!goal.member.reachable) return { ...unread, unknown: 'unreachable' }
  const result = yield* attempt(read(intent, goal, thorough))
  if (E.isRight(result)) return result.right
  yield* log('debug', 'a member could not be read')
  return { ...unread, unknown: result.left._tag === 'Unreachable' ? 'unreachable' : result.left }
}
