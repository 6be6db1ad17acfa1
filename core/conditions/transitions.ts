import { isFields, valueAt } from '../objects/json/fields.js'
import type { KubeObject } from '../objects/object.js'
import type { Condition } from './condition.js'
import { diffConditions } from './diff.js'
import { type ConditionEventOptions, conditionEvents, phaseEvents, type TransitionEvent } from './events.js'

/** As they are stored, so that other writers' entries survive a write. */
export function conditionsOf({ status }: KubeObject): readonly Condition[] {
  const conditions = valueAt(status, 'conditions')
  return Array.isArray(conditions) ? (conditions.filter(isFields) as unknown as Condition[]) : []
}

function phaseOf({ status }: KubeObject): string | undefined {
  const phase = valueAt(status, 'phase')
  return typeof phase === 'string' ? phase : undefined
}

/**
 * The events for a write of `sent` over `before`, as far as `stored` bears it out. A field that the
 * server drops would otherwise be announced again by every reconcile.
 */
export function transitionEvents(
  before: KubeObject,
  sent: KubeObject,
  stored: KubeObject,
  options: ConditionEventOptions & { readonly silent?: readonly string[] },
): readonly TransitionEvent[] {
  const typesChanged = (from: KubeObject): Set<string> =>
    new Set(diffConditions(conditionsOf(from), conditionsOf(stored)).map(({ type }) => type))
  const [moved, missed] = [typesChanged(before), typesChanged(sent)]
  const changes = diffConditions(conditionsOf(before), conditionsOf(sent)).filter(
    ({ type }) => moved.has(type) && !missed.has(type) && !options.silent?.includes(type),
  )
  return [
    ...conditionEvents(changes, options),
    ...(phaseOf(sent) === phaseOf(stored) ? phaseEvents(phaseOf(before), phaseOf(sent)) : []),
  ]
}
