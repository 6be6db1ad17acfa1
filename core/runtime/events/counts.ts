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
