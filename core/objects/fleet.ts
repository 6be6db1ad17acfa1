import type { Labels } from './object.js'

export interface Member {
  readonly name: string
  readonly labels: Labels
  /** False from a request that got no answer until the cluster answers again. */
  readonly reachable: boolean
}

export interface FleetView {
  readonly hub: string
  /** Every cluster but the hub, ordered by name. */
  readonly members: readonly Member[]
}
