import { compareText } from '../objects/json/fields.js'
import type { Condition } from './condition.js'

/** A condition that appeared has no `before`, and one that vanished has no `after`. */
export interface ConditionChange {
  readonly type: string
  readonly before?: Condition
  readonly after?: Condition
}

/** Where a type is listed twice the first counts, as it does for `setCondition` and Kubernetes. */
const byType = (conditions: readonly Condition[]): ReadonlyMap<string, Condition> =>
  new Map(conditions.toReversed().map((condition) => [condition.type, condition]))

const differ = ({ before, after }: ConditionChange): boolean =>
  !before || !after || before.status !== after.status || (before.reason ?? '') !== (after.reason ?? '')

/**
 * The conditions that appeared, vanished, or changed status or reason, ordered by type. A new message
 * or timestamp alone is no change.
 */
export function diffConditions(
  before: readonly Condition[],
  after: readonly Condition[],
): readonly ConditionChange[] {
  const [earlier, later] = [byType(before), byType(after)]
  return [...new Set([...earlier.keys(), ...later.keys()])]
    .sort(compareText)
    .map((type) => ({
      type,
      ...(earlier.has(type) && { before: earlier.get(type) }),
      ...(later.has(type) && { after: later.get(type) }),
    }))
    .filter(differ)
}
