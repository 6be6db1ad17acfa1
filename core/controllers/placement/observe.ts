import * as E from 'fp-ts/lib/Either.js'
import type { Kind, KubeObject } from '../../objects/object.js'
import { get, list } from '../../runtime/client.js'
import { all, attempt, follow, type Program, ProgramFailure } from '../../runtime/program.js'
import type { RequestError } from '../../runtime/request-error.js'
import { type Change, changeOf, changesIn, subjectOf } from '../../sync/changes.js'
import { OWNER_LABEL, ownerOf } from '../../sync/marks.js'
import { isContainer } from '../../sync/order.js'
import type { Goal, Intent } from './intent.js'

/** One member as a pass found it. A member that could not be read in full gets no changes. */
export interface Observation {
  readonly goal: Goal
  readonly changes: readonly Change[]
  /** Whether a copy was seen that a deletion would have to remove. */
  readonly holdsCopies: boolean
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

/** The objects of a kind that have the placement's label, some of which may only have inherited it. */
export function* listLabelled(
  intent: Intent,
  cluster: string,
  kind: Kind,
  live: boolean,
): Program<readonly KubeObject[]> {
  const options = { cluster, live, namespace: intent.namespace, labelSelector: selectorOf(intent) }
  return (yield* unlessUnserved(list(kind, options))) ?? []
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

function* read(intent: Intent, goal: Goal, thorough: boolean): Program<Observation> {
  const cluster = goal.member.name
  // Only the server can show that nothing is left: a cache may lack a copy whose answer was lost.
  const lists = yield* all([
    ...intent.kinds.map((kind) => listLabelled(intent, cluster, kind, !goal.selected)),
    ...formerKindsIn(intent, goal).map((kind) => listLabelled(intent, cluster, kind, true)),
  ])
  const observed = lists.flat()
  const holdsCopies = observed.some((object) => ownerOf(object) === intent.owner.name && !isContainer(object))
  const changes = changesIn(intent.owner, goal.wanted.copies, observed).filter(
    ({ identity }) => !goal.wanted.failures.has(identity),
  )
  if (!goal.selected || !(thorough || readsBeforeWriting(intent, goal))) return { goal, changes, holdsCopies }
  const checked = yield* all(changes.map((change) => readAgain(intent, cluster, change)))
  return { goal, changes: checked.filter((change) => change !== undefined), holdsCopies }
}

/** Reads a member and writes nothing. If `thorough`, it finds conflicts that a first write would meet. */
export function* observe(intent: Intent, goal: Goal, thorough: boolean): Program<Observation> {
  const unread = { goal, changes: [], holdsCopies: false }
  if (!goal.member.reachable) return { ...unread, unknown: 'unreachable' }
  const result = yield* attempt(read(intent, goal, thorough))
  if (E.isRight(result)) return result.right
  return { ...unread, unknown: result.left._tag === 'Unreachable' ? 'unreachable' : result.left }
}
