import { durationMs } from '../../core/objects/duration.js'
import { jsonEqual, valueAt } from '../../core/objects/json/fields.js'
import { canonicalJson } from '../../core/objects/json/canonical-json.js'
import { copyJson } from '../../core/objects/json/json-text.js'
import { isDisturbance, isExpectation, UNTIL_IDLE, writtenBy } from '../scenario/end-state/twins.js'
import type { Scenario } from '../scenario/scenario.js'
import { type Step, verbsIn } from '../scenario/verbs/table.js'
import type { Tempo } from './survey.js'

const UNSHORTENED_MS = 200
const LONGEST_PAUSE_MS = 2_000
/** A stale read must reach back past a restart, and past the step before it. */
const STALE_STRETCH = 3
/** Clients double their wait after each failure. */
const MAX_TIMES = 3

/** Keeps the order of lengths: 1s becomes half a second, 15s one second, and minutes near two. */
function shortened(length: string, stretch = 1): string {
  const ms = durationMs(length)
  const short = Math.min(UNSHORTENED_MS * (1 + Math.log(ms / UNSHORTENED_MS)), LONGEST_PAUSE_MS) * stretch
  return ms > UNSHORTENED_MS && short < ms ? `${Math.round(short / 50) * 50}ms` : length
}

function inRealTime(step: Step): Step {
  if ('wait' in step) return { ...step, wait: shortened(step.wait) }
  if ('pause' in step) return { ...step, pause: shortened(step.pause) }
  if ('lagWatch' in step) return { ...step, lagWatch: shortened(step.lagWatch) }
  if ('staleReads' in step) return { ...step, staleReads: shortened(step.staleReads, STALE_STRETCH) }
  // Only our own runtime checks where an address leads, and a time-out takes a client's own time.
  if ('partition' in step)
    return { ...step, leadsTo: undefined, as: step.as === 'timeout' ? undefined : step.as }
  if ('delayRequests' in step) {
    const { by, times } = step.delayRequests
    return {
      ...step,
      delayRequests: { ...step.delayRequests, by: shortened(by), times: Math.min(times, MAX_TIMES) },
    }
  }
  if (!('failRequests' in step)) return step
  const { after, retryAfter, times } = step.failRequests
  const brief = {
    after: after && shortened(after),
    retryAfter: retryAfter && '1s',
    times: Math.min(times, MAX_TIMES),
  }
  return { ...step, failRequests: { ...step.failRequests, ...brief } }
}

/** The operator is the controller. Others run beside it only where they are listed. */
export const withoutDefaultControllers = (scenario: Scenario): Scenario => ({
  ...scenario,
  controllers: scenario.controllers ?? [],
})

/** Patience stands in for the limit of an expectation that only paces, and one process is all of them. */
const unbound = (step: Step, instances = 1): Step =>
  ({
    ...step,
    ...(isExpectation(step) && valueAt(step, 'optional') === true && { within: undefined }),
    ...(instances === 1 && { instance: undefined }),
  }) as Step

/** A generated history as an operator in real time can play it. What `written`, the user's scenario, says stays. */
export function forRealTime(
  history: Scenario,
  written: Scenario | undefined,
  tempo: Pick<Tempo, 'lateMs' | 'reactionMs'>,
): Scenario {
  const isWritten = (step: Step): boolean =>
    !('partition' in step && step.optional) &&
    verbsIn(step).some((verb) =>
      written?.steps.some((each) => jsonEqual(valueAt(each, verb), valueAt(step, verb))),
    )
  // A second copy is for those who say that theirs elects a leader.
  const instances = written?.instances
  // Nobody waits out a Lease here, so a late write could land after all that its sender's successor does.
  const crashes = history.steps.some((step) => 'crash' in step)
  const reactionMs = Math.min(tempo.reactionMs, LONGEST_PAUSE_MS)
  const last = history.steps.at(-1)
  const body = last && 'wait' in last && !isWritten(last) ? history.steps.slice(0, -1) : history.steps
  const steps = body.flatMap((given): Step[] => {
    const step = unbound(given, instances)
    if (crashes && 'delayRequests' in step && !isWritten(step)) return []
    // An operator that looks idle before it reacts would see two edits as one.
    const followsRest = reactionMs > 0 && step.afterRequests === UNTIL_IDLE && writtenBy(step).length > 0
    return [...(followsRest ? [tailOf(reactionMs)] : []), isWritten(step) ? step : inRealTime(step)]
  })
  const ending = steps.findLast((step) => isExpectation(step) || writtenBy(step).length > 0)
  const tail = tailOf(Math.max(tempo.lateMs, ending && !isExpectation(ending) ? reactionMs : 0))
  return copyJson({ ...withoutDefaultControllers(history), instances, steps: [...steps, tail] })
}

/** A fault that is still armed after the last step is called off, so the last step outlasts the operator's work. */
export const tailOf = (lateMs: number): Step => ({ wait: `${lateMs}ms`, afterRequests: UNTIL_IDLE })

/** What decides where steps end, as far as one run without faults can stand for another: not faults, nor pacing. */
export const storyOf = (steps: readonly Step[]): string[] =>
  steps
    .filter((step) => !isDisturbance(step) && !('wait' in step && durationMs(step.wait) <= LONGEST_PAUSE_MS))
    .map((step) =>
      canonicalJson(copyJson({ ...step, afterRequests: undefined, optional: undefined, within: undefined })),
    )
