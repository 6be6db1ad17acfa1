import type { KubeObject } from '../../objects/object.js'
import type { Connection } from '../requests/connection.js'
import { Informer, type InformerListener } from './informer.js'
import { cacheKey } from './object-cache.js'
import { covers, type Query } from './query.js'
import { type Subscriber, Subscribers } from './subscribers.js'
import type { Cancel } from '../io/transport.js'
import type { Wiring } from '../requests/wiring.js'
import type { Collection } from '../../programs/wire.js'

/** An informer outlives its last user by this long, so that a brief lapse costs no new list. */
const LINGER_MS = 60_000

interface Shared {
  readonly key: string
  readonly informer: Informer
  users: number
  cancelStop: Cancel | undefined
}

/** A subscriber's place. It is no closure, since a fleet has one for each copy. */
export class Subscription {
  constructor(
    private readonly kind: WatchedKind,
    readonly subscriber: Subscriber,
    readonly shelf: string,
    readonly shared: Shared,
  ) {}

  get informer(): Informer {
    return this.shared.informer
  }

  cancel(): void {
    this.kind.unsubscribe(this)
  }
}

const keyOf = ({ namespace, labelSelector = '' }: Collection): string =>
  namespace ? `${namespace}: ${labelSelector}` : labelSelector

/**
 * The informers of one kind in one cluster, and who listens to them. Every subscriber hears every
 * informer: any of them may answer its reads, and they need not be equally far behind.
 */
export class WatchedKind {
  private readonly informers = new Map<string, Shared>()
  private readonly subscribers = new Subscribers()
  private written = false

  constructor(
    private readonly connection: Connection,
    private readonly wiring: Wiring,
    private readonly failed: InformerListener['failed'],
  ) {}

  subscribe(collection: Collection, subscriber: Subscriber): Subscription {
    const shelf = this.subscribers.add(subscriber)
    const key = keyOf(collection)
    const shared = this.informers.get(key) ?? this.startInformer(key, collection)
    shared.cancelStop?.()
    shared.users++
    return new Subscription(this, subscriber, shelf, shared)
  }

  unsubscribe({ subscriber, shelf, shared }: Subscription): void {
    this.subscribers.delete(subscriber, shelf)
    if (--shared.users > 0) return
    shared.cancelStop = this.wiring.clock.after(LINGER_MS, () => {
      this.informers.delete(shared.key)
      shared.informer.stop()
    })
  }

  /** Undefined when no synced cache can tell; otherwise the object, if there is one. */
  get(namespace: string | undefined, name: string): { readonly object?: KubeObject } | undefined {
    for (const { informer } of this.informers.values()) {
      if (!informer.synced()) continue
      const object =
        informer.cache.get(cacheKey({ namespace, name })) ?? informer.cache.get(cacheKey({ name }))
      if (object || covers(informer.scope, { namespace, selector: [] })) return { object }
    }
    return undefined
  }

  /** Undefined when no synced cache holds all that the query could match. */
  select(query: Query): KubeObject[] | undefined {
    for (const { informer } of this.informers.values()) {
      if (informer.synced() && covers(informer.scope, query)) return informer.cache.select(query)
    }
    return undefined
  }

  /** Takes in the answer to a write of ours. */
  absorb(object: KubeObject): void {
    this.written = true
    for (const { informer } of this.informers.values()) informer.absorb(object)
  }

  eachInformer(action: (informer: Informer) => void): void {
    for (const { informer } of this.informers.values()) action(informer)
  }

  private startInformer(key: string, collection: Collection): Shared {
    const informer = new Informer(collection, this.connection, this.wiring, {
      changed: (before, after) => {
        const change = { before, after }
        if (before) this.subscribers.announce(before, change)
        if (after) this.subscribers.announce(after, change)
      },
      overtaken: (before, after) => this.subscribers.announce(before, { before, after }),
      resynced: () => this.subscribers.resynced(),
      failed: this.failed,
    })
    const shared = { key, informer, users: 0, cancelStop: undefined }
    this.informers.set(key, shared)
    // The server's own cache spares its database at start-up, but may not show what we have written.
    informer.list(this.written ? undefined : '0')
    return shared
  }
}
