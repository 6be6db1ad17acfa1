import { type Codec, integer, oneOf, struct, text } from '../objects/codecs.js'
import { extended, jsonEqual } from '../objects/json/fields.js'
import { formatTime } from '../objects/text/time.js'
import { truncateUtf8 } from '../objects/text/utf8.js'

/** One entry of `status.conditions`. */
export interface Condition {
  readonly type: string
  readonly status: 'True' | 'False' | 'Unknown'
  readonly reason?: string
  readonly message?: string
  readonly lastTransitionTime?: string
  readonly observedGeneration?: number
}

/** What pure functions take for a condition: also a built-in kind's, and `@kubernetes/client-node`'s. */
export interface ConditionLike {
  readonly type: string
  readonly status: string
  readonly reason?: string | undefined
  readonly message?: string | undefined
}

export const Condition: Codec<Condition> = struct(
  { type: text, status: oneOf('True', 'False', 'Unknown') },
  { reason: text, message: text, lastTransitionTime: text, observedGeneration: integer(0) },
  'keep',
)

const MAX_MESSAGE_BYTES = 32_768

/**
 * Adds a condition, or replaces the one of its type in place. `lastTransitionTime` moves only when
 * the status changes, and a message is cut to the 32,768 bytes that servers allow. When nothing
 * changes, the same list comes back, so `===` tells whether a write is needed.
 */
export function setCondition<C extends ConditionLike & { readonly lastTransitionTime?: string | null }>(
  conditions: readonly (C | Condition)[] | undefined,
  condition: Omit<Condition, 'lastTransitionTime'>,
  nowMs: number,
): readonly (C | Condition)[] {
  if (!Number.isFinite(nowMs)) throw new RangeError(`setCondition: nowMs must be a time, not ${nowMs}`)
  const list = conditions ?? []
  const index = list.findIndex(({ type }) => type === condition.type)
  const previous = list[index]
  const since = previous?.status === condition.status ? previous.lastTransitionTime : undefined
  const { message } = condition
  const fitted = message
    ? extended(condition, { message: truncateUtf8(message.toWellFormed(), MAX_MESSAGE_BYTES, '...') })
    : condition
  const next: Condition = extended(fitted, { lastTransitionTime: since ?? formatTime(nowMs) })
  if (previous === undefined) return [...list, next]
  return jsonEqual(previous, next) ? list : list.with(index, next)
}

/** A type may have a prefix, dots and dashes, which a reason may not. */
const reasonFrom = (type: string): string =>
  type
    .slice(type.lastIndexOf('/') + 1)
    .replace(/\W/g, '')
    .replace(/^[\d_]+/, '') || 'Condition'

/**
 * `setCondition`, with the reason and message that `metav1.Condition` requires. A stored condition is not
 * written again just to gain them: most built-in kinds drop an empty message.
 */
export function setWholeCondition(
  conditions: readonly Condition[],
  condition: Omit<Condition, 'lastTransitionTime'>,
  nowMs: number,
): readonly Condition[] {
  const whole = (each: Condition): Condition =>
    extended(each, { reason: each.reason || reasonFrom(each.type), message: each.message ?? '' })
  const index = conditions.findIndex(({ type }) => type === condition.type)
  const previous = conditions[index]
  const lastTransitionTime = previous?.lastTransitionTime
  // Most passes report what is stored.
  if (lastTransitionTime && jsonEqual(previous, extended(condition, { lastTransitionTime })))
    return conditions
  const next = setCondition(conditions, whole(condition), nowMs)
  return previous && jsonEqual(whole(previous), next[index]) ? conditions : next
}
