import { isFields, valueAt } from '../objects/json/fields.js'
import type { KubeObject } from '../objects/object.js'
import type { Condition } from './condition.js'
import { changedConditions } from './diff.js'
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
 * The events for a write of `sent` over `before`, as far as `stored` bears it out, and in its words. A field
 * that the server drops would otherwise be announced again by every reconcile.
 */
export function transitionEvents(
  before: KubeObject,
  sent: KubeObject,
  stored: KubeObject,
  options: ConditionEventOptions & { readonly silent?: readonly string[] },
): readonly TransitionEvent[] {
  const kept = conditionsOf(stored)
  const missed = new Set(
    sent === stored ? [] : changedConditions(conditionsOf(sent), kept).map(({ type }) => type),
  )
  const changes = changedConditions(conditionsOf(before), kept).filter(
    ({ type }) => !missed.has(type) && !options.silent?.includes(type),
  )
  return [
    ...conditionEvents(changes, options),
    ...(phaseOf(sent) === phaseOf(stored) ? phaseEvents(phaseOf(before), phaseOf(sent)) : []),
  ]
}
