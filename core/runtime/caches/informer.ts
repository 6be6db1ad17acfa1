import * as E from 'fp-ts/lib/Either.js'
import { deepFreeze } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { backoffMs } from '../../objects/backoff.js'
import type { Connection } from '../requests/connection.js'
import { cacheKey, ObjectCache } from './object-cache.js'
import { listAll, type Listing } from '../requests/paged-list.js'
import { matchesQuery, type Query, requireSelector } from './query.js'
import type { Cancel, Clock } from '../io/transport.js'
import { type ApiResponse, type Collection, succeeded, type WatchEvent } from '../../programs/wire.js'

const BACKOFF_BASE_MS = 500
/** A watch that ends sooner than this counts as a failure, whatever it ends with. */
const HEALTHY_WATCH_MS = 1_000

export interface InformerListener {
  changed(before: KubeObject | undefined, after: KubeObject | undefined): void
  /** The cache is whole again after a gap, in which changes may have come and gone. */
  resynced(): void
  failed(phase: 'list' | 'watch', response: ApiResponse): void
}

type State =
  /** `written` holds our own writes since the list began, which the list may not show. */
  | { readonly name: 'listing'; readonly written: Map<string, KubeObject> }
  | { readonly name: 'watching' | 'waiting'; readonly cancel: Cancel }
  | { readonly name: 'stopped' }

// Versions are compared only as numbers. Were one not a number, it would never count as older.
const isOlder = (version: string | undefined, than: string | undefined): boolean =>
  Number(version) < Number(than)

/** Keeps a cache of one collection in one cluster: list, then watch, and list again after any gap. */
export class Informer {
  readonly cache = new ObjectCache()
  readonly scope: Query
  private state: State = { name: 'stopped' }
  private whole = false
  private resourceVersion: string | undefined
  private failures = 0
  private awaitingFirstList: (() => void)[] | undefined = []

  constructor(
    private readonly collection: Collection,
    private readonly connection: Connection,
    private readonly clock: Clock,
    private readonly listener: InformerListener,
  ) {
    this.scope = {
      namespace: collection.namespace,
      selector: requireSelector('watch', collection.labelSelector),
    }
  }

  /** Whether the cache may answer reads. */
  synced(): boolean {
    return this.whole && this.connection.reachable()
  }

  /** The first list may come from the server's own cache, which spares its database at start-up. */
  start(): void {
    this.list('0')
  }

  /** Calls back once the first list has succeeded or failed. */
  whenTried(action: () => void): void {
    if (this.awaitingFirstList) this.awaitingFirstList.push(action)
    else action()
  }

  /** Cuts a backoff short. */
  retryNow(): void {
    if (this.state.name !== 'waiting' || this.whole) return
    this.state.cancel()
    this.list()
  }

  stop(): void {
    if ('cancel' in this.state) this.state.cancel()
    this.state = { name: 'stopped' }
    this.whole = false
    this.releaseWaiters()
  }

  /** Takes in the answer to a write of ours, so that the next read sees it however late the watch is. */
  absorb(object: KubeObject): void {
    if (!matchesQuery(this.scope, object)) return
    const key = cacheKey(object.metadata)
    if (this.state.name === 'listing') this.state.written.set(key, object)
    if (isOlder(this.resourceVersion, object.metadata.resourceVersion)) this.store(key, object)
  }

  private list(resourceVersion?: string): void {
    const state = { name: 'listing', written: new Map<string, KubeObject>() } as const
    this.state = state
    listAll(this.connection, { verb: 'list', ...this.collection, resourceVersion }, (result) => {
      if (this.state !== state) return
      if (E.isLeft(result)) this.recover('list', result.left)
      else {
        this.swapIn(result.right, state.written)
        this.watch()
        if (!this.awaitingFirstList) this.listener.resynced()
      }
      this.releaseWaiters()
    })
  }

  private swapIn({ items, resourceVersion }: Listing, written: ReadonlyMap<string, KubeObject>): void {
    const listed = new Map(items.map((item) => [cacheKey(item.metadata), item]))
    for (const [key, object] of written) {
      if (isOlder(resourceVersion, object.metadata.resourceVersion)) listed.set(key, object)
    }
    for (const [key] of this.cache.entries()) if (!listed.has(key)) this.replace(key, undefined)
    for (const [key, object] of listed) this.replace(key, object)
    this.resourceVersion = resourceVersion
    this.whole = true
  }

  private watch(): void {
    const startedMs = this.clock.now()
    const request = { ...this.collection, resourceVersion: this.resourceVersion, allowWatchBookmarks: true }
    const cancel = this.connection.watch(request, (event) => {
      if (event.type !== 'END') return this.receive(event)
      cancel()
      if (this.clock.now() - startedMs >= HEALTHY_WATCH_MS) this.failures = 0
      if (succeeded(event.response)) this.backOff(() => this.watch())
      else this.recover('watch', event.response)
    })
    this.state = { name: 'watching', cancel }
  }

  private receive({ type, object }: Exclude<WatchEvent, { type: 'END' }>): void {
    this.resourceVersion = object.metadata.resourceVersion
    if (type === 'BOOKMARK') return
    const key = cacheKey(deepFreeze(object).metadata)
    if (type === 'DELETED' && !this.holdsNewer(key, object)) this.replace(key, undefined)
    else if (!this.store(key, object)) this.listener.changed(object, undefined)
  }

  private holdsNewer(key: string, { metadata }: KubeObject): boolean {
    return isOlder(metadata.resourceVersion, this.cache.get(key)?.metadata.resourceVersion)
  }

  private store(key: string, object: KubeObject): boolean {
    if (this.holdsNewer(key, object)) return false
    this.replace(key, object)
    return true
  }

  private replace(key: string, after: KubeObject | undefined): void {
    const before = this.cache.get(key)
    const [old, next] = [before?.metadata, after?.metadata]
    if (!old === !next && old?.resourceVersion === next?.resourceVersion && old?.uid === next?.uid) return
    this.cache.set(key, after)
    this.listener.changed(before, after)
  }

  private recover(phase: 'list' | 'watch', response: ApiResponse): void {
    this.whole = false
    this.backOff(() => this.list(), response.retryAfterMs)
    this.listener.failed(phase, response)
  }

  private backOff(retry: () => void, atLeastMs = 0): void {
    const delayMs = Math.max(atLeastMs, backoffMs(this.failures++, BACKOFF_BASE_MS))
    if (delayMs === 0) retry()
    else this.state = { name: 'waiting', cancel: this.clock.after(delayMs, retry) }
  }

  private releaseWaiters(): void {
    const waiters = this.awaitingFirstList ?? []
    this.awaitingFirstList = undefined
    for (const action of waiters) action()
  }
}
