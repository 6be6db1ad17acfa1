import { identity } from 'fp-ts/lib/function.js'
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
function byType(conditions: readonly Condition[], asSent: AsSent): ReadonlyMap<string, Condition> {
  const found = new Map<string, Condition>()
  for (const condition of conditions) {
    const { type } = asSent(condition)
    if (!found.has(type)) found.set(type, condition)
  }
  return found
}

const differ = (before: Condition, after: Condition): boolean =>
  before.status !== after.status || (before.reason ?? '') !== (after.reason ?? '')

type AsSent = (condition: Condition) => Condition

/** `diffConditions` without its checks, for lists of plain JSON unless `asSent` makes that of them. */
export function changedConditions(
  earlier: readonly Condition[],
  later: readonly Condition[],
  asSent: AsSent = identity,
): ConditionChange[] {
  const [befores, afters] = [byType(earlier, asSent), byType(later, asSent)]
  const changes: ConditionChange[] = []
  for (const type of [...new Set([...befores.keys(), ...afters.keys()])].sort(compareText)) {
    const [before, after] = [befores.get(type), afters.get(type)]
    if (!after) changes.push({ type, before })
    else if (!before) changes.push({ type, after })
    else if (differ(asSent(before), asSent(after))) changes.push({ type, before, after })
  }
  return changes
}

function requireConditions(argument: string, conditions: readonly ConditionLike[]): readonly Condition[] {
  requireShape('diffConditions', argument, conditions, 'a list')
  for (const [index, condition] of conditions.entries())
    requireFields('diffConditions', `${argument}[${index}]`, condition)
  return conditions as readonly Condition[]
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
  const [earlier, later] = [
    requireConditions('before', before ?? []),
    requireConditions('after', after ?? []),
  ]
  return changedConditions(earlier, later, asWireJson)
}
