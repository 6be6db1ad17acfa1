import type { WatchEvent } from '../../../../core/programs/wire.js'
import type { KindDefinition } from '../../contract/kind-rules.js'
import { expired, Refusal } from '../../contract/refusal.js'
import { converting } from '../../webhooks/conversion.js'
import type { Switchboard } from '../../webhooks/switchboard.js'

const MAX_WAITING = 10_000

/** Works out some events of a watch, from the kind as it is to be seen. */
export type Step = (definition: KindDefinition) => readonly (WatchEvent | undefined)[]

/**
 * Sends the events of steps in order, although each may have to wait for a conversion webhook. A failure
 * ends the watch, and so does falling far behind. `send` says whether the watch is still open.
 */
export function inOrder(
  switchboard: Switchboard,
  definition: KindDefinition,
  send: (event: WatchEvent | undefined) => boolean,
): (step: Step) => void {
  if (!definition.conversion) return (step) => step(definition).forEach(send)
  const waiting: Step[] = []
  let isBusy = false
  const drain = (): void => {
    for (let step = waiting.shift(); step; step = isBusy ? undefined : waiting.shift()) {
      const work = step
      let hasReturned = false
      isBusy = true
      switchboard.run(
        (exchange) => work(converting(definition, exchange)),
        (result) => {
          const events =
            result instanceof Refusal ? [{ type: 'END', response: result.response } as const] : result
          if (!events.every(send)) waiting.length = 0
          isBusy = false
          if (hasReturned) drain()
        },
      )
      hasReturned = true
    }
  }
  return (step) => {
    if (waiting.push(step) > MAX_WAITING)
      send({
        type: 'END',
        response: expired('the watch fell too far behind its conversion webhook').response,
      })
    else if (!isBusy) drain()
  }
}
