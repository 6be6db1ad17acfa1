import type { LogEntry } from '../../core/runtime/io/exchange.js'
import type { Transport } from '../../core/runtime/io/transport.js'
import type { Process } from './processes.js'
import type { Pace } from './stage.js'

/** What the world gives one process of an operator. */
export interface Seat {
  /** Through the faults, as the actor `controllers`. */
  readonly transport: Pick<Transport, 'send' | 'watch'>
  busyChanged(busy: boolean): void
  log(entry: LogEntry & { readonly printed?: true }): void
  /** The process has ended by itself, and another takes its place after that long. */
  restart(delayMs: number): void
}

/** A program that is not written against this library, and so runs in real time. */
export interface Operator {
  readonly instances: number
  readonly pace: Pace
  launch(seat: Seat): Process
}
