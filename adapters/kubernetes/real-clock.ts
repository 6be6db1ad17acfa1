import type { Clock } from '../../core/runtime/io/transport.js'

/** Node fires a longer timer at once. The runtime sets its tick again if it comes early. */
const MAX_DELAY_MS = 2 ** 31 - 1

/** Starts at the wall clock and never jumps, so a lease's deadline survives a change of the system time. */
export const realClock: Clock = {
  now: () => Math.floor(performance.timeOrigin + performance.now()),
  after(delayMs, action) {
    const timer = setTimeout(action, Math.min(MAX_DELAY_MS, Math.max(0, delayMs)))
    return () => clearTimeout(timer)
  },
}
