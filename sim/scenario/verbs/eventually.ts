import { formatDuration } from '../../../core/objects/text/terminal.js'
import type { Play, Stage } from '../../world/stage.js'
import { durationMs } from '../../../core/objects/duration.js'
import type { Setback, StepContext } from './verb.js'

export const DEFAULT_WITHIN = '5m'

/** How long controllers may take to become idle, unless a step says. */
export const idleLimitOf = ({ pace }: Stage): string =>
  pace ? formatDuration(pace.busyLimitMs) : DEFAULT_WITHIN

export const neverIdle = (within: string): Setback => ({
  message: `the controllers did not become idle within ${within}`,
})

function* findsNothing(check: Play<Setback | undefined>): Play<boolean> {
  return (yield* check) === undefined
}

/** Lets time run until the check finds nothing wrong while the controllers are idle. */
export function* eventually(
  { stage, within: given }: StepContext,
  check: () => Play<Setback | undefined>,
): Play<Setback | undefined> {
  const holds = (): Play<boolean> => findsNothing(check())
  const startMs = stage.elapsedMs()
  if (yield* stage.eventually(holds, durationMs(given ?? DEFAULT_WITHIN), !given)) return undefined
  const within = given ?? (stage.pace ? formatDuration(stage.elapsedMs() - startMs) : DEFAULT_WITHIN)
  const setback = yield* check()
  if (setback) return { ...setback, message: `after ${within}, ${setback.message}` }
  return { message: `the expectation holds, but ${neverIdle(within).message}` }
}
