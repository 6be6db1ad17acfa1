import type { Edge } from '../io/exchange.js'
import type { Clock } from '../io/transport.js'
import type { Chance } from './jitter.js'

export const DEFAULT_REQUEST_TIMEOUT_MS = 10_000

/** What the connections of one fleet share. */
export interface Wiring {
  readonly edge: Edge
  readonly clock: Clock
  readonly chance: Chance
  /** Requests under way at once, for each cluster, apart from watches and Leases. */
  readonly concurrency: number
  /** How long the transport waits for a silent server. */
  readonly requestTimeoutMs: number
  /** Counts the requests that wait for their turn. */
  readonly held: { count: number }
  /** By cluster, the lists that caches made after their first whole one. */
  readonly relists: Map<string, number>
  readonly readOnly?: boolean
}
