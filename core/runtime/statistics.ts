import { type EventCounts, noEvents } from './events/counts.js'

export interface PassCounts {
  succeeded: number
  /** Ended by a request that failed. */
  failed: number
  threw: number
  totalMs: number
}

/** What a runtime has counted since it started. */
export interface Tally {
  readonly events: EventCounts
  /** By controller. */
  readonly passes: Map<string, PassCounts>
}

export const emptyTally = (): Tally => ({ events: noEvents(), passes: new Map() })

export interface Statistics extends Tally {
  /** Whether it is running the controllers. */
  readonly leading: boolean
  /** Targets that are queued or running, by controller. */
  readonly queueDepths: ReadonlyMap<string, number>
  /** By cluster; empty unless it is leading. */
  readonly reachable: ReadonlyMap<string, boolean>
}
