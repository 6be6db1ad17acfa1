import { countBefore } from '../../objects/count-before.js'
import { deepFreeze } from '../../objects/json/fields.js'
import type { Labels } from '../../objects/object.js'
import { Cluster } from './cluster.js'
import type { FleetView, Member } from '../../objects/fleet.js'
import { Claims } from '../requests/claims.js'
import type { Peers } from '../requests/connection.js'
import { Returns } from '../requests/returns.js'
import type { Wiring } from '../requests/wiring.js'

function asMember({ name, labels, connection }: Cluster): Member {
  const outage = connection.outage()
  const member = { name, labels: { ...labels }, reachable: connection.reachable() }
  return outage && outage.cause !== 'unknown' ? { ...member, outage } : member
}

/** The clusters of a running fleet, and who wants to hear when they change. */
export class Membership {
  private readonly clusters = new Map<string, Cluster>()
  private readonly followers = new Set<() => void>()
  private readonly peers: Peers
  /** By name. One that has not changed stays the same object from view to view. */
  private members: readonly Member[] = []
  private readonly stale = new Set<string>()
  private currentView: FleetView | undefined

  constructor(
    readonly hub: string,
    private readonly wiring: Wiring,
  ) {
    this.peers = { claims: new Claims(hub, wiring.clock), returns: new Returns(wiring.clock) }
  }

  get(name: string): Cluster | undefined {
    return this.clusters.get(name)
  }

  all(): readonly Cluster[] {
    return [...this.clusters.values()]
  }

  /** The new cluster; for one that is already there, only the labels change. */
  join(name: string, labels: Labels): Cluster | undefined {
    const known = this.clusters.get(name)
    const cluster = known ?? new Cluster(name, labels, this.wiring, this.peers, () => this.changed(name))
    cluster.labels = { ...labels }
    this.clusters.set(name, cluster)
    this.changed(name)
    return known ? undefined : cluster
  }

  leave(name: string): void {
    const cluster = this.clusters.get(name)
    if (!cluster) return
    this.clusters.delete(name)
    this.changed(name)
    cluster.close()
  }

  close(): void {
    // The last first, or each would leave its turn to the next.
    for (const { name } of this.all().toReversed()) this.leave(name)
  }

  /** The same object until something changes. */
  view(): FleetView {
    if (this.currentView) return this.currentView
    const members = [...this.members]
    for (const name of this.stale) {
      const [cluster, place] = [this.clusters.get(name), countBefore(members, (each) => each.name < name)]
      members.splice(
        place,
        members[place]?.name === name ? 1 : 0,
        ...(cluster ? [deepFreeze(asMember(cluster))] : []),
      )
    }
    this.stale.clear()
    this.members = Object.freeze(members)
    return (this.currentView = Object.freeze({ hub: this.hub, members: this.members }))
  }

  follow(wake: () => void): () => void {
    this.followers.add(wake)
    return () => void this.followers.delete(wake)
  }

  private changed(name: string): void {
    if (name !== this.hub) this.stale.add(name)
    this.currentView = undefined
    for (const wake of this.followers) wake()
  }
}
