import { durationMs } from '../../core/objects/duration.js'
import type { Transport } from '../../core/runtime/io/transport.js'

/** Where one process of an operator sends its requests. It may hold them up, fail them, or never answer. */
export type Gate = Pick<Transport, 'send' | 'watch'>

/** What a driver tells of a process that it has started. */
export interface Reporter extends Gate {
  printed(line: string): void
  /** `how` completes "it ...": `exited with status 1`. */
  ended(how: string): void
}

/** One process, as a driver runs it. */
export interface Program {
  kill(): void
  freeze?(): void
  thaw?(): void
  /** A cluster has joined or left. */
  fleetChanged?(): void
  /** Answers once what it has sent has been read: whether it is seen to have work that no traffic shows. */
  probe(answer: (isWorking: boolean) => void): void
  /** Nobody knows what it is, nor whether it is there at all. */
  readonly isAnybody?: boolean
}

/** All in real time. */
export interface Timing {
  /** It is idle after this long without work. */
  readonly idleMs: number
  /** It is at rest after this long without a write. */
  readonly quietMs: number
  /** What it has not done after this long without work, it is taken never to do. */
  readonly patienceMs: number
  /** How long it may take to start, or to become idle. */
  readonly busyLimitMs: number
}

/** From durations as the user gives them. */
export function timingOf({ idle = '200ms', patience = '10s' }: { idle?: string; patience?: string }): Timing {
  const idleMs = Math.max(1, durationMs(idle))
  const patienceMs = Math.max(durationMs(patience), 4 * idleMs)
  return { idleMs, quietMs: idleMs, patienceMs, busyLimitMs: 3 * patienceMs }
}
