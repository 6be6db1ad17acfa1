import type { KubeObject } from '../../objects/object.js'
import type { Connection } from '../requests/connection.js'
import { Informer, type InformerListener } from './informer.js'
import { MultiMap } from './multi-map.js'
import { cacheKey } from './object-cache.js'
import { covers, exactLabels, matchesQuery, type Query } from './query.js'
import type { Cancel } from '../io/transport.js'
import type { Wiring } from '../requests/wiring.js'
import type { Collection } from '../../programs/wire.js'

/** An informer outlives its last user by this long, so that a brief lapse costs no new list. */
const LINGER_MS = 60_000

/** Both states of a change. An object that came or went has only one. */
export interface Change {
  readonly before: KubeObject | undefined
  readonly after: KubeObject | undefined
}

export interface Subscriber {
  readonly query: Query
  /** For a query by name alone: it need not hear of an edit that leaves the object alive. */
  readonly skipsEdits?: boolean
  /** Given the old and the new state of a changed object, each if it matches. */
  changed(object: KubeObject, change: Change): void
  /** Changes may have been missed. */
  resynced?(): void
}

/** Where a subscriber is filed, and the label by which it is. */
interface Shelf {
  readonly bucket: string
  readonly label?: string
}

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
    readonly shelf: Shelf,
    readonly shared: Shared,
  ) {}

  get informer(): Informer {
    return this.shared.informer
  }

  cancel(): void {
    this.kind.unsubscribe(this)
  }
}

const bucketIn = (namespace: string, detail: string): string =>
  namespace ? `${namespace} ${detail}` : detail

const shelves = new WeakMap<Query, readonly Shelf[]>()

/** A subscriber is filed under the rarest of these, so a change finds it without a scan. */
function shelvesFor(query: Query): readonly Shelf[] {
  const scope = query.namespace ?? ''
  if (query.name !== undefined) return [{ bucket: bucketIn(scope, query.name) }]
  const known = shelves.get(query)
  if (known) return known
  const labelled = exactLabels(query).map(([label, value]) => ({
    bucket: bucketIn(scope, `${label}=${value}`),
    label,
  }))
  const found = labelled.length > 0 ? labelled : [{ bucket: bucketIn(scope, '') }]
  shelves.set(query, found)
  return found
}

const isEdit = ({ before, after }: Change): boolean =>
  !!before &&
  !!after &&
  before.metadata.uid === after.metadata.uid &&
  !before.metadata.deletionTimestamp &&
  !after.metadata.deletionTimestamp

function count(counts: Map<string, number>, key: string, change: number): void {
  const total = (counts.get(key) ?? 0) + change
  if (total > 0) counts.set(key, total)
  else counts.delete(key)
}

/**
 * The informers of one kind in one cluster, and who listens to them. Every subscriber hears every
 * informer: any of them may answer its reads, and they need not be equally far behind.
 */
export class WatchedKind {
  private readonly informers = new Map<string, Shared>()
  private readonly subscribers = new MultiMap<Subscriber>()
  private skippingEdits: MultiMap<Subscriber> | undefined
  /** How many subscribers are filed under each. */
  private readonly labels = new Map<string, number>()
  private readonly namespaces = new Map<string, number>()
  private written = false

  constructor(
    private readonly connection: Connection,
    private readonly wiring: Wiring,
    private readonly failed: InformerListener['failed'],
  ) {}

  subscribe(collection: Collection, subscriber: Subscriber): Subscription {
    const shelf = shelvesFor(subscriber.query).reduce((a, b) =>
      this.subscribers.get(a.bucket).size < this.subscribers.get(b.bucket).size ? a : b,
    )
    if (shelf.label) count(this.labels, shelf.label, 1)
    this.filesOf(subscriber).add(shelf.bucket, subscriber)
    count(this.namespaces, subscriber.query.namespace ?? '', 1)
    const key = `${collection.namespace ?? ''} ${collection.labelSelector ?? ''}`
    const shared = this.informers.get(key) ?? this.startInformer(key, collection)
    shared.cancelStop?.()
    shared.users++
    return new Subscription(this, subscriber, shelf, shared)
  }

  unsubscribe({ subscriber, shelf, shared }: Subscription): void {
    this.filesOf(subscriber).delete(shelf.bucket, subscriber)
    if (shelf.label) count(this.labels, shelf.label, -1)
    count(this.namespaces, subscriber.query.namespace ?? '', -1)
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

  private filesOf({ skipsEdits }: Subscriber): MultiMap<Subscriber> {
    return skipsEdits ? (this.skippingEdits ??= new MultiMap()) : this.subscribers
  }

  private startInformer(key: string, collection: Collection): Shared {
    const informer = new Informer(collection, this.connection, this.wiring, {
      changed: (before, after) => {
        const change = { before, after }
        if (before) this.announce(before, change)
        if (after) this.announce(after, change)
      },
      overtaken: (before, after) => this.announce(before, { before, after }),
      resynced: () => {
        for (const subscriber of this.subscribers.values()) subscriber.resynced?.()
        for (const subscriber of this.skippingEdits?.values() ?? []) subscriber.resynced?.()
      },
      failed: this.failed,
    })
    const shared = { key, informer, users: 0, cancelStop: undefined }
    this.informers.set(key, shared)
    // The server's own cache spares its database at start-up, but may not show what we have written.
    informer.list(this.written ? undefined : '0')
    return shared
  }

  private announce(object: KubeObject, change: Change): void {
    const { namespace, name, labels } = object.metadata
    const details = ['', name]
    for (const key in labels) if (this.labels.has(key)) details.push(`${key}=${labels[key]}`)
    // As on the server, a namespace in a query says nothing about a cluster-scoped object.
    for (const scope of namespace ? ['', namespace] : this.namespaces.keys()) {
      if (!this.namespaces.has(scope)) continue
      for (const detail of details) {
        for (const subscriber of this.subscribers.get(bucketIn(scope, detail))) {
          if (matchesQuery(subscriber.query, object)) subscriber.changed(object, change)
        }
      }
      if (!this.skippingEdits || isEdit(change)) continue
      for (const subscriber of this.skippingEdits.get(bucketIn(scope, name)))
        subscriber.changed(object, change)
    }
  }
}
