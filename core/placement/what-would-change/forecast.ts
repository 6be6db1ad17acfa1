import {
  describeRef,
  identityOf,
  type KubeObject,
  NAMESPACE,
  type ObjectRef,
  refOf,
} from '../../objects/object.js'
import { isConflict, type MemberDecision, type MemberWrite } from '../what-to-write/decide.js'

/** One thing that would happen to an object in a member. Its objects hold Secret values. */
export interface Forecast {
  /** `blocked` is wanted, and cannot be done for now. */
  readonly action: MemberWrite['type'] | 'conflict' | 'blocked'
  readonly cluster: string
  readonly placement: ObjectRef
  readonly object: ObjectRef
  readonly observed?: KubeObject
  /** What would be applied. */
  readonly body?: KubeObject
  readonly message?: string
}

/** A decision, as people are shown it. */
export function forecastOf(placement: ObjectRef, decision: MemberDecision): Forecast[] {
  const { goal, writes, obstacles, unread } = decision
  if (unread) return []
  const where = { cluster: goal.member.name, placement }
  const failed = (goal.wanted.revision?.resources ?? []).flatMap((object) => {
    const problem = goal.wanted.failures.get(identityOf(object))
    return problem ? { object, problem } : []
  })
  const written = writes.map(({ type, object, copy, observed }): Forecast => {
    return { ...where, action: type, object: refOf(object), observed, body: copy && object }
  })
  const held = [...obstacles, ...failed].map((obstacle): Forecast => {
    const about = { ...where, object: refOf(obstacle.object), message: obstacle.problem.message }
    const body = goal.wanted.copies.get(identityOf(obstacle.object))?.body
    return isConflict(obstacle) ? { ...about, action: 'conflict', body } : { ...about, action: 'blocked' }
  })
  return [...written, ...held]
}

const keyOf = ({ cluster, object }: Pick<Forecast, 'cluster' | 'object'>): string =>
  `${cluster}\n${identityOf(object)}`

/** Each placement decides alone. Together, one may free an object for another, or be first to take it. */
export function settleRivalries(changes: readonly Forecast[]): Forecast[] {
  const freed = new Set(changes.filter(({ action }) => action === 'delete').map(keyOf))
  const writers = new Map<string, ObjectRef>()
  return changes.map((alone): Forecast => {
    const follows = alone.action === 'conflict' && freed.has(keyOf(alone))
    const change: Forecast = follows ? { ...alone, action: 'create', message: 'once it is deleted' } : alone
    if (change.action !== 'create' && change.action !== 'update') return change
    const rival = writers.get(keyOf(change))
    if (rival === undefined) writers.set(keyOf(change), change.placement)
    const message = rival && `${describeRef(rival)} wants it too, and whichever writes first keeps it`
    return message ? { ...change, action: 'conflict', message } : change
  })
}

/** The namespaces that would be created only to hold copies, if they are missing. */
export function neededNamespaces(changes: readonly Forecast[]): Forecast[] {
  const creates = changes.filter(({ action }) => action === 'create')
  const known = new Set(creates.map(keyOf))
  return creates.flatMap(({ cluster, placement, object: { namespace } }) => {
    const needed = { cluster, placement, object: { ...NAMESPACE, name: namespace ?? '' } }
    if (namespace === undefined || known.has(keyOf(needed))) return []
    known.add(keyOf(needed))
    return { ...needed, action: 'create', message: 'to hold copies' }
  })
}
