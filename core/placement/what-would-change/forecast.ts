import { identityOf, type KubeObject, NAMESPACE, type ObjectRef, refOf } from '../../objects/object.js'
import { isConflict, type MemberDecision } from '../what-to-write/decide.js'
import { type MemberWrite, placesCopy } from '../what-to-write/member-write.js'
import { isRemade, recordedSource } from '../what-to-write/replacement.js'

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
  const written = writes.map((write): Forecast => {
    const { type: action, object, observed } = write
    const message =
      action !== 'delete' && isRemade(recordedSource(goal, write), write)
        ? 'it was made again on the hub, and is replaced if it cannot be changed'
        : undefined
    return {
      ...where,
      action,
      object: refOf(object),
      observed,
      body: placesCopy(write) ? object : undefined,
      message,
    }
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
