import type { Kind, KubeObject } from '../../objects/object.js'
import type { OutageCause } from '../../objects/fleet.js'
import { OwnMetrics } from './own-metrics.js'

/** What became of the events that controllers recorded. */
export interface EventCounts {
  recorded: number
  /** Creates and updates of a series that a server accepted. */
  written: number
  /** Sent home because they could not be routed. */
  fallbacks: number
  /** Over the limit for their object and reason. */
  droppedAsFlood: number
  /** Their cluster's queue was full. */
  droppedAsOverflow: number
  /** Refused, or undelivered after all retries, after an hour or at shutdown. */
  droppedAsFailed: number
}

export const noEvents = (): EventCounts => ({
  recorded: 0,
  written: 0,
  fallbacks: 0,
  droppedAsFlood: 0,
  droppedAsOverflow: 0,
  droppedAsFailed: 0,
})

interface PassCounts {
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
  /** By cluster, the lists that caches made after their first whole one. */
  readonly relists: Map<string, number>
  readonly metrics: OwnMetrics
}

export const emptyTally = (): Tally => ({
  events: noEvents(),
  passes: new Map(),
  relists: new Map(),
  metrics: new OwnMetrics(),
})

export interface Statistics extends Tally {
  /** Whether it is running the controllers. */
  readonly leading: boolean
  /** Targets that are queued or running, by controller. */
  readonly queueDepths: ReadonlyMap<string, number>
  /** By cluster; empty unless it is leading. */
  readonly reachable: ReadonlyMap<string, boolean>
  /** The hub's objects of a kind, if it is leading and has all of them cached. */
  readonly cachedOnHub: (kind: Kind) => readonly KubeObject[] | undefined
  /** By cluster. A process that does not lead knows only of the hub. */
  readonly outages: ReadonlyMap<string, OutageCause>
}
