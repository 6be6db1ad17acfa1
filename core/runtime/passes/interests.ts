import type { Interest, LifeInterest } from '../../programs/effects.js'
import type { Collection } from '../../programs/wire.js'
import type { Informer } from '../caches/informer.js'
import { type Query, requireSelector } from '../caches/query.js'
import type { Subscriber } from '../caches/subscribers.js'
import type { Subscription } from '../caches/watched-kind.js'
import type { Cluster } from '../clusters/cluster.js'
import type { Membership } from '../clusters/membership.js'
import type { Cancel } from '../io/transport.js'

type AnyInterest = Interest & Partial<LifeInterest>

/** An interest but for its cluster. A placement has the same few in each of many. */
interface Topic {
  readonly interest: AnyInterest
  readonly query: Query
  readonly collection: Collection
  readonly byCluster: Map<string, Follower>
}

/** Joined, it is one string. Added up, it would be kept as a tree of its pieces. */
const idOf = ({ apiVersion, kind, namespace, name, labelSelector, cacheSelector }: Interest): string =>
  [apiVersion, kind, `${namespace}`, `${name}`, `${labelSelector}`, `${cacheSelector}`].join('\n')

const isAbout = ({ interest: own }: Topic, other: Interest): boolean =>
  own.name === other.name &&
  own.apiVersion === other.apiVersion &&
  own.namespace === other.namespace &&
  own.labelSelector === other.labelSelector &&
  own.cacheSelector === other.cacheSelector

/** One topic in one cluster. */
class Follower implements Subscriber {
  readonly query: Query
  readonly skipsEdits: boolean | undefined
  readonly subscription: Subscription
  stamp: number

  constructor(
    { interest, query, collection }: Topic,
    readonly cluster: Cluster,
    public lastPass: number,
    private readonly target: { lastStamp: number; readonly wake: () => void },
  ) {
    this.query = query
    this.skipsEdits = interest.skipsEdits
    this.subscription = cluster.ofKind(interest).subscribe(collection, this)
    this.stamp = ++target.lastStamp
  }

  changed(): void {
    this.stamp = ++this.target.lastStamp
    this.target.wake()
  }

  resynced(): void {
    this.changed()
  }
}

/** What one target follows. Each pass states its interests anew; those not repeated end with it. */
export class Interests {
  lastStamp = 0
  private readonly topics = new Map<string, Topic>()
  private fleet: { readonly cancel: Cancel; lastPass: number } | undefined
  private pass = 0

  constructor(
    private readonly membership: Membership,
    readonly wake: () => void,
  ) {}

  followFleet(): void {
    if (this.fleet) this.fleet.lastPass = this.pass
    else this.fleet = { cancel: this.membership.follow(this.wake), lastPass: this.pass }
  }

  /** The informers behind the interests, but for those whose cluster has yet to join. */
  follow(interests: readonly AnyInterest[]): Informer[] {
    const informers: Informer[] = []
    const lastOfKind = new Map<string, Topic>()
    for (const interest of interests) {
      const cluster = this.membership.get(interest.cluster ?? this.membership.hub)
      if (!cluster) {
        this.followFleet()
        continue
      }
      const last = lastOfKind.get(interest.kind)
      const topic = last && isAbout(last, interest) ? last : this.topicOf(interest)
      if (topic !== last) lastOfKind.set(interest.kind, topic)
      informers.push(this.followIn(cluster, topic).subscription.informer)
    }
    return informers
  }

  stamps(): Map<string, number | undefined> {
    const stamps = new Map<string, number | undefined>()
    for (const { byCluster } of this.topics.values()) {
      for (const { cluster, subscription, stamp } of byCluster.values()) {
        const others = stamps.has(cluster.name) ? stamps.get(cluster.name) : 0
        const isKnown = others !== undefined && subscription.informer.synced()
        stamps.set(cluster.name, isKnown ? Math.max(others, stamp) : undefined)
      }
    }
    return stamps
  }

  /** A pass that failed may not have reached all of its interests, so it ends none. */
  endPass(completed: boolean): void {
    if (completed) this.endUnrepeated()
    this.pass++
  }

  isEmpty(): boolean {
    return this.topics.size === 0 && !this.fleet
  }

  private topicOf(interest: AnyInterest): Topic {
    const id = idOf(interest)
    const known = this.topics.get(id)
    if (known) return known
    const { apiVersion, kind, namespace, name, labelSelector, cacheSelector } = interest
    const query = { namespace, name, selector: requireSelector('follow', labelSelector) }
    requireSelector('follow', cacheSelector)
    const collection = { apiVersion, kind, labelSelector: cacheSelector }
    // The caller may change its own.
    const own = {
      apiVersion,
      kind,
      namespace,
      name,
      labelSelector,
      cacheSelector,
      skipsEdits: interest.skipsEdits,
    }
    const topic = { interest: own, query, collection, byCluster: new Map() }
    this.topics.set(id, topic)
    return topic
  }

  private followIn(cluster: Cluster, topic: Topic): Follower {
    const known = topic.byCluster.get(cluster.name)
    if (known?.cluster === cluster) {
      known.lastPass = this.pass
      return known
    }
    known?.subscription.cancel()
    const follower = new Follower(topic, cluster, this.pass, this)
    topic.byCluster.set(cluster.name, follower)
    return follower
  }

  private endUnrepeated(): void {
    if (this.fleet && this.fleet.lastPass !== this.pass) {
      this.fleet.cancel()
      this.fleet = undefined
    }
    for (const [id, { byCluster }] of this.topics) {
      for (const { cluster, subscription, lastPass } of byCluster.values()) {
        if (lastPass === this.pass) continue
        subscription.cancel()
        byCluster.delete(cluster.name)
      }
      if (byCluster.size === 0) this.topics.delete(id)
    }
  }
}
