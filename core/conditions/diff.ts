import { requireFields, requireShape } from '../objects/arguments.js'
import { compareText } from '../objects/json/fields.js'
import { asWireJson } from '../objects/json/wire-value.js'
import type { Condition } from './condition.js'

/** A condition that appeared has no `before`, and one that vanished has no `after`. */
export interface ConditionChange {
  readonly type: string
  readonly before?: Condition
  readonly after?: Condition
}

/** Where a type is listed twice the first counts, as it does for `setCondition` and Kubernetes. */
function byType(argument: string, conditions: readonly Condition[]): ReadonlyMap<string, Condition> {
  requireShape('diffConditions', argument, conditions, 'a list')
  const found = new Map<string, Condition>()
  for (const [index, condition] of conditions.entries()) {
    const { type } = requireFields('diffConditions', `${argument}[${index}]`, condition)
    if (!found.has(type)) found.set(type, condition)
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
export function diffConditions(
  before: readonly Condition[] | null | undefined,
  after: readonly Condition[] | null | undefined,
): readonly ConditionChange[] {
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
