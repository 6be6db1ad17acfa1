import type { Play } from '../../world/stage.js'
import { durationMs } from '../../../core/objects/duration.js'
import type { Setback, StepContext } from './verb.js'

export const DEFAULT_WITHIN = '5m'

export const neverIdle = (within: string): Setback => ({
  message: `the controllers did not become idle within ${within}`,
})

/** Lets time run until the check finds nothing wrong while the controllers are idle. */
export function* eventually(
  { stage, within = DEFAULT_WITHIN }: StepContext,
  check: () => Play<Setback | undefined>,
): Play<Setback | undefined> {
  const holds = function* (): Play<boolean> {
    return (yield* check()) === undefined
  }
  if (yield* stage.eventually(holds, durationMs(within))) return undefined
  const setback = yield* check()
  if (setback) return { ...setback, message: `after ${within}, ${setback.message}` }
  return { message: `the expectation holds, but ${neverIdle(within).message}` }
}
