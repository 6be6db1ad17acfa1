import { requireFields, requireShape } from '../objects/arguments.js'
import { compareText } from '../objects/json/fields.js'
import { asWireJson } from '../objects/json/wire-value.js'
import type { Condition, ConditionLike } from './condition.js'

/** A condition that appeared has no `before`, and one that vanished has no `after`. */
export interface ConditionChange<C = Condition> {
  readonly type: string
  readonly before?: C
  readonly after?: C
}

/** Where a type is listed twice the first counts, as it does for `setCondition` and Kubernetes. */
function byType(argument: string, conditions: readonly ConditionLike[]): ReadonlyMap<string, Condition> {
  requireShape('diffConditions', argument, conditions, 'a list')
  const found = new Map<string, Condition>()
  for (const [index, condition] of conditions.entries()) {
    const { type } = requireFields('diffConditions', `${argument}[${index}]`, condition)
    if (!found.has(type)) found.set(type, condition as Condition)
  }
  return found
}

function differ(change: ConditionChange): boolean {
  const { before, after } = asWireJson(change)
  return !before || !after || before.status !== after.status || (before.reason ?? '') !== (after.reason ?? '')
}

/**
 * The conditions that appeared, vanished, or changed status or reason, ordered by type. A new message
 * or timestamp alone is no change. A side that is absent, as in the status of a new object,
 * has no conditions.
 */
export function diffConditions<B extends ConditionLike = Condition, A extends ConditionLike = B>(
  before: readonly (Condition | B)[] | null | undefined,
  after: readonly (Condition | A)[] | null | undefined,
): readonly ConditionChange<Condition | Exclude<B | A, Condition>>[] {
  const [earlier, later] = [byType('before', before ?? []), byType('after', after ?? [])]
  return [...new Set([...earlier.keys(), ...later.keys()])]
    .sort(compareText)
    .map((type) => ({
      type,
      ...(earlier.has(type) && { before: earlier.get(type) }),
      ...(later.has(type) && { after: later.get(type) }),
    }))
    .filter(differ)
}
