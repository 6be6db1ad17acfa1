/** Numbers from 0 up to 1. The driver supplies them, so that a seed still fixes a simulated run. */
export type Chance = () => number

export const NO_CHANCE: Chance = () => 0

const SPREAD = 0.25

/** Only ever shorter, so that a backoff keeps its upper limit. */
export const jittered = (delayMs: number, chance: Chance): number =>
  delayMs > 0 ? Math.ceil(delayMs * (1 - SPREAD * chance())) : 0

/** Only ever longer, for a wait that a server asked for. */
export const padded = (delayMs: number, chance: Chance): number => 2 * delayMs - jittered(delayMs, chance)
