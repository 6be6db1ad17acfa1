import type { Interest, LifeInterest } from '../../programs/effects.js'
import type { Informer } from '../caches/informer.js'
import { requireSelector } from '../caches/query.js'
import type { Cluster } from '../clusters/cluster.js'
import type { Membership } from '../clusters/membership.js'
import type { Cancel } from '../io/transport.js'

interface Held {
  readonly cancel: Cancel
  readonly cluster?: Cluster
  readonly informer?: Informer
  lastPass: number
  stamp?: number
}

const FLEET = 'fleet'

/** Joined, it is one string. Added up, it would be kept as a tree of its pieces. */
const idOf = (
  { name: cluster }: Cluster,
  { apiVersion, kind, namespace, name, labelSelector, cacheSelector }: Interest,
): string =>
  [cluster, apiVersion, kind, `${namespace}`, `${name}`, `${labelSelector}`, `${cacheSelector}`].join('\n')

/** What one target follows. Each pass states its interests anew; those not repeated end with it. */
export class Interests {
  private readonly held = new Map<string, Held>()
  private lastStamp = 0
  private pass = 0

  constructor(
    private readonly membership: Membership,
    private readonly wake: () => void,
  ) {}

  followFleet(): void {
    const held = this.held.get(FLEET)
    if (held) held.lastPass = this.pass
    else this.held.set(FLEET, { cancel: this.membership.follow(this.wake), lastPass: this.pass })
  }

  /** The informer behind the interest, unless its cluster has yet to join. */
  follow(interest: Interest & Partial<LifeInterest>): Informer | undefined {
    const { apiVersion, kind, namespace, name, labelSelector, cacheSelector, skipsEdits } = interest
    const cluster = this.membership.get(interest.cluster ?? this.membership.hub)
    if (!cluster) return void this.followFleet()
    const id = idOf(cluster, interest)
    const held = this.held.get(id)
    if (held?.cluster === cluster) {
      held.lastPass = this.pass
      return held.informer
    }
    const query = { namespace, name, selector: requireSelector('follow', labelSelector) }
    requireSelector('follow', cacheSelector)
    held?.cancel()
    const changed = (): void => {
      const current = this.held.get(id)
      if (current) current.stamp = ++this.lastStamp
      this.wake()
    }
    const { informer, cancel } = cluster
      .ofKind(interest)
      .subscribe(
        { apiVersion, kind, labelSelector: cacheSelector },
        { query, changed, resynced: changed, skipsEdits },
      )
    this.held.set(id, { cancel, cluster, informer, lastPass: this.pass, stamp: ++this.lastStamp })
    return informer
  }

  stamps(): Map<string, number | undefined> {
    const stamps = new Map<string, number | undefined>()
    for (const { cluster, informer, stamp = 0 } of this.held.values()) {
      if (cluster === undefined) continue
      const others = stamps.has(cluster.name) ? stamps.get(cluster.name) : 0
      stamps.set(
        cluster.name,
        others !== undefined && informer?.synced() ? Math.max(others, stamp) : undefined,
      )
    }
    return stamps
  }

  /** A pass that failed may not have reached all of its interests, so it ends none. */
  endPass(completed: boolean): void {
    for (const [id, held] of completed ? this.held : []) {
      if (held.lastPass === this.pass) continue
      held.cancel()
      this.held.delete(id)
    }
    this.pass++
  }

  isEmpty(): boolean {
    return this.held.size === 0
  }
}
