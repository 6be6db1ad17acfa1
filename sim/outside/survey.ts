import type { Moment } from '../scenario/player.js'
import { isCountedWrite } from '../world/counted-writes.js'
import { addressOf, outcomeOf, Routine } from './routine.js'

/** What a run without faults has shown of an operator's own timers. */
export interface Tempo {
  /** The longest silence that ended in a write, or in an expectation that came true. */
  readonly lullMs: number
  /** The longest of those that ended in a write, unless it would not pass for idleness. */
  readonly reactionMs: number
  /** How long after the last step it still wrote. */
  readonly lateMs: number
}

const MARGIN = 1.25
const ROUNDED_TO_MS = 100

/** Gives what tells the moments that are worth keeping from polls and resyncs, which no fault can count on. */
export function withoutRoutine(): (moment: Moment) => boolean {
  const routine = new Routine()
  return (moment) =>
    moment.type === 'request'
      ? routine.isNews(addressOf(moment.cluster, moment.request), outcomeOf(moment.response))
      : moment.type !== 'log'
}

const withMargin = (ms: number): number => Math.ceil((MARGIN * ms) / ROUNDED_TO_MS) * ROUNDED_TO_MS

export function tempoOf(moments: readonly Moment[], endMs: number, idleMs: number): Tempo {
  const marks = moments.filter(
    (moment) =>
      moment.type === 'step' ||
      (moment.type === 'request' && moment.actor === 'controllers' && isCountedWrite(moment.request)),
  )
  let [lullMs, reactionMs, lastMs, verb] = [0, 0, 0, '']
  for (const mark of marks) {
    const silenceMs = verb ? mark.atMs - lastMs : 0
    if (mark.type !== 'step') reactionMs = Math.max(reactionMs, silenceMs)
    else if (verb.startsWith('expect') && verb !== 'expectQuiet') lullMs = Math.max(lullMs, silenceMs)
    if (mark.type === 'step') verb = mark.verb
    lastMs = mark.atMs
  }
  return {
    lullMs: Math.max(lullMs, reactionMs),
    reactionMs: MARGIN * reactionMs > idleMs ? withMargin(reactionMs) : 0,
    lateMs: withMargin(Math.max(0, lastMs - endMs)),
  }
}
