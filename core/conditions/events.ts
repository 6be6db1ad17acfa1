import { eventNote } from '../events/note.js'
import { requireFields, requireShape } from '../objects/arguments.js'
import { truncateUtf8 } from '../objects/text/utf8.js'
import type { Condition, ConditionLike } from './condition.js'
import type { ConditionChange } from './diff.js'

/** What to record about a change of status. Its reason and note are within a server's limits. */
export interface TransitionEvent {
  readonly type: 'Normal' | 'Warning'
  readonly reason: string
  readonly note: string
}

export interface ConditionEventOptions {
  /** Types such as `MemoryPressure`, for which True is the problem and False the recovery. */
  readonly badWhenTrue?: readonly string[]
  /** Warns when a condition turns Unknown, and reports its recovery from there. */
  readonly unknownIsBad?: boolean
  /** Reasons such as `Provisioning`, which are ordinary progress: they give no Warning, and their end no recovery. */
  readonly progressReasons?: readonly string[]
  /** Stands in a Warning for the condition's message, so that raw error text stays out of events. */
  readonly summary?: string | ((condition: Condition) => string)
}

const MAX_REASON_BYTES = 128

function healthOf(condition: Condition | undefined, options: ConditionEventOptions): 'good' | 'bad' | 'open' {
  if (!condition) return 'open'
  const { type, status, reason = '' } = condition
  const trouble = options.progressReasons?.includes(reason) ? 'open' : 'bad'
  if (status !== 'True' && status !== 'False') return options.unknownIsBad ? trouble : 'open'
  return status === (options.badWhenTrue?.includes(type) ? 'True' : 'False') ? trouble : 'good'
}

/** A server refuses an event without a reason, which a condition may lack. */
function eventAbout(condition: Condition, type: TransitionEvent['type'], note: string): TransitionEvent {
  const reason = condition.reason || condition.type || 'Condition'
  requireShape('conditionEvents', 'each reason and type in changes', reason, 'a string')
  return { type, reason: truncateUtf8(reason.toWellFormed(), MAX_REASON_BYTES), note: eventNote(note) }
}

/**
 * A Warning for each condition that turned bad or is bad for a new reason, and a Normal event for each
 * that went from bad to good. Other changes are ordinary progress, and give none.
 */
export function conditionEvents(
  changes: readonly ConditionChange<Condition | ConditionLike>[],
  options: ConditionEventOptions = {},
): readonly TransitionEvent[] {
  requireShape('conditionEvents', 'changes', changes, 'a list')
  requireShape('conditionEvents', 'options', options, 'an object')
  const { summary, badWhenTrue, progressReasons = [] } = options
  requireShape('conditionEvents', 'options.progressReasons', progressReasons, 'a list')
  if (typeof badWhenTrue !== 'string')
    requireShape('conditionEvents', 'options.badWhenTrue', badWhenTrue ?? [], 'a list')
  return (changes as readonly ConditionChange[]).flatMap((change, index) => {
    const { before, after } = requireFields('conditionEvents', `changes[${index}]`, change)
    if (!after) return []
    const health = healthOf(after, options)
    if (health === 'bad') {
      const note =
        typeof summary === 'function' ? summary(change.after ?? after) : (summary ?? after.message ?? '')
      const source = summary == null ? `changes[${index}].after.message` : 'the text of options.summary'
      requireShape('conditionEvents', source, note, 'a string')
      return [eventAbout(after, 'Warning', note)]
    }
    const hasRecovered = health === 'good' && healthOf(before, options) === 'bad'
    return hasRecovered ? [eventAbout(after, 'Normal', `${after.type} condition recovered`)] : []
  })
}

/** One Normal `PhaseChange` event if `status.phase` differs, and otherwise none. */
export function phaseEvents(
  before: string | undefined,
  after: string | undefined,
): readonly TransitionEvent[] {
  if ((before ?? '') === (after ?? '')) return []
  const note = before ? `Phase changed from ${before} to ${after || 'none'}` : `Phase changed to ${after}`
  return [{ type: 'Normal', reason: 'PhaseChange', note: eventNote(note) }]
}
