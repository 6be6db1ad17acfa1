import { compareText, deepFreeze } from '../../objects/json/fields.js'
import type { Labels } from '../../objects/object.js'
import { Cluster } from './cluster.js'
import type { FleetView } from '../../objects/fleet.js'
import type { Wiring } from '../requests/connection.js'

/** The clusters of a running fleet, and who wants to hear when they change. */
export class Membership {
  private readonly clusters = new Map<string, Cluster>()
  private readonly followers = new Set<() => void>()
  private currentView: FleetView | undefined

  constructor(
    readonly hub: string,
    private readonly wiring: Wiring,
  ) {}

  get(name: string): Cluster | undefined {
    return this.clusters.get(name)
  }

  all(): readonly Cluster[] {
    return [...this.clusters.values()]
  }

  /** The new cluster; for one that is already there, only the labels change. */
  join(name: string, labels: Labels): Cluster | undefined {
    const known = this.clusters.get(name)
    const cluster = known ?? new Cluster(name, labels, this.wiring, () => this.changed())
    cluster.labels = { ...labels }
    this.clusters.set(name, cluster)
    this.changed()
    return known ? undefined : cluster
  }

  leave(name: string): void {
    const cluster = this.clusters.get(name)
    if (!cluster) return
    this.clusters.delete(name)
    this.changed()
    cluster.close()
  }

  close(): void {
    for (const { name } of this.all()) this.leave(name)
  }

  /** The same object until something changes. */
  view(): FleetView {
    return (this.currentView ??= deepFreeze({
      hub: this.hub,
      members: this.all()
        .filter(({ name }) => name !== this.hub)
        .map(({ name, labels, connection }) => ({
          name,
          labels: { ...labels },
          reachable: connection.reachable(),
        }))
        .sort((a, b) => compareText(a.name, b.name)),
    }))
  }

  follow(wake: () => void): () => void {
    this.followers.add(wake)
    return () => void this.followers.delete(wake)
  }

  private changed(): void {
    this.currentView = undefined
    for (const wake of this.followers) wake()
  }
}
