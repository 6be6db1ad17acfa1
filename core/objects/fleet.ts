import type { Labels } from './object.js'

/**
 * `refused` is a port that nothing listens on, and `connection` any other that fails or breaks. A `gateway`
 * answers in the server's place. A `duplicate` is a second name for a cluster of the fleet.
 */
export type OutageCause =
  'timeout' | 'refused' | 'connection' | 'gateway' | 'tls' | 'credentials' | 'duplicate' | 'moved' | 'unknown'

/** Why a cluster is out of reach. */
export interface Outage {
  readonly cause: OutageCause
  readonly message: string
}

export interface Member {
  readonly name: string
  readonly labels: Labels
  /** False from a request that got no answer until the cluster answers again. */
  readonly reachable: boolean
  /** Why it is not reachable, if that is known. It stays the same from one request to the next. */
  readonly outage?: Outage
}

export interface FleetView {
  readonly hub: string
  /** Every cluster but the hub, ordered by name. */
  readonly members: readonly Member[]
}
