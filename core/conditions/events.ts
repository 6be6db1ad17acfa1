import { eventNote } from '../events/note.js'
import { truncateUtf8 } from '../objects/text/utf8.js'
import type { Condition } from './condition.js'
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
  /** Stands in a Warning for the condition's message, so that raw error text stays out of events. */
  readonly summary?: string | ((condition: Condition) => string)
}

const MAX_REASON_BYTES = 128

function healthOf(condition: Condition | undefined, options: ConditionEventOptions): 'good' | 'bad' | 'open' {
  if (condition === undefined) return 'open'
  const { type, status } = condition
  if (status !== 'True' && status !== 'False') return options.unknownIsBad ? 'bad' : 'open'
  return status === (options.badWhenTrue?.includes(type) ? 'True' : 'False') ? 'bad' : 'good'
}

/** A server refuses an event without a reason, which a condition may lack. */
const eventAbout = (condition: Condition, type: TransitionEvent['type'], note: string): TransitionEvent => ({
  type,
  reason: truncateUtf8((condition.reason || condition.type || 'Condition').toWellFormed(), MAX_REASON_BYTES),
  note: eventNote(note),
})

/**
 * A Warning for each condition that turned bad or is bad for a new reason, and a Normal event for each
 * that went from bad to good. Other changes are ordinary progress, and give none.
 */
export function conditionEvents(
  changes: readonly ConditionChange[],
  options: ConditionEventOptions = {},
): readonly TransitionEvent[] {
  const { summary } = options
  return changes.flatMap(({ before, after }) => {
    if (after === undefined) return []
    const health = healthOf(after, options)
    if (health === 'bad') {
      const note = typeof summary === 'function' ? summary(after) : (summary ?? after.message ?? '')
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
