import type { KubeObject } from '../objects/object.js'
import type { Connection } from './connection.js'
import { Informer, type InformerListener } from './informer.js'
import { MultiMap } from './multi-map.js'
import { cacheKey } from './object-cache.js'
import { covers, exactLabels, matchesQuery, type Query } from './query.js'
import type { Cancel, Clock } from './transport.js'
import type { Collection } from './wire.js'

/** An informer outlives its last user by this long, so that a brief lapse costs no new list. */
const LINGER_MS = 60_000

export interface Subscriber {
  readonly query: Query
  /** Given the old and the new state of a changed object, each if it matches. */
  changed(object: KubeObject): void
  /** Changes may have been missed. */
  resynced?(): void
}

export interface Subscription {
  readonly informer: Informer
  readonly cancel: Cancel
}

interface Shared {
  readonly informer: Informer
  users: number
  cancelStop?: Cancel
}

/** A subscriber is filed under the narrowest thing that it asks for, so a change finds it without a scan. */
function bucketOf(query: Query): string {
  const label = exactLabels(query).at(-1)
  return `${query.namespace ?? ''} ${query.name ?? (label ? `${label[0]}=${label[1]}` : '')}`
}

/**
 * The informers of one kind in one cluster, and who listens to them. Every subscriber hears every
 * informer: any of them may answer its reads, and they need not be equally far behind.
 */
export class WatchedKind {
  private readonly informers = new Map<string, Shared>()
  private readonly subscribers = new MultiMap<Subscriber>()
  private readonly bucketedLabels = new Set<string>()
  private readonly bucketedNamespaces = new MultiMap<Subscriber>()

  constructor(
    private readonly connection: Connection,
    private readonly clock: Clock,
    private readonly failed: InformerListener['failed'],
  ) {}

  subscribe(collection: Collection, subscriber: Subscriber): Subscription {
    const bucket = bucketOf(subscriber.query)
    const label = exactLabels(subscriber.query).at(-1)
    if (label) this.bucketedLabels.add(label[0])
    this.subscribers.add(bucket, subscriber)
    this.bucketedNamespaces.add(subscriber.query.namespace ?? '', subscriber)

    const key = `${collection.namespace ?? ''} ${collection.labelSelector ?? ''}`
    const shared = this.informers.get(key) ?? this.startInformer(key, collection)
    shared.cancelStop?.()
    shared.users++
    const cancel = (): void => {
      this.subscribers.delete(bucket, subscriber)
      this.bucketedNamespaces.delete(subscriber.query.namespace ?? '', subscriber)
      if (--shared.users > 0) return
      shared.cancelStop = this.clock.after(LINGER_MS, () => {
        this.informers.delete(key)
        shared.informer.stop()
      })
    }
    return { informer: shared.informer, cancel }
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

  eachInformer(action: (informer: Informer) => void): void {
    for (const { informer } of this.informers.values()) action(informer)
  }

  private startInformer(key: string, collection: Collection): Shared {
    const informer = new Informer(collection, this.connection, this.clock, {
      changed: (before, after) => {
        if (before) this.announce(before)
        if (after) this.announce(after)
      },
      resynced: () => {
        for (const subscriber of this.subscribers.values()) subscriber.resynced?.()
      },
      failed: this.failed,
    })
    const shared = { informer, users: 0 }
    this.informers.set(key, shared)
    informer.start()
    return shared
  }

  private announce(object: KubeObject): void {
    const { namespace, name, labels } = object.metadata
    const details = ['', name]
    for (const key in labels) if (this.bucketedLabels.has(key)) details.push(`${key}=${labels[key]}`)
    // As on the server, a namespace in a query says nothing about a cluster-scoped object.
    for (const scope of namespace ? ['', namespace] : this.bucketedNamespaces.keys()) {
      for (const detail of details) {
        for (const subscriber of this.subscribers.get(`${scope} ${detail}`)) {
          if (matchesQuery(subscriber.query, object)) subscriber.changed(object)
        }
      }
    }
  }
}
