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
  | { readonly name: 'watching' | 'waiting'; readonly cancel: Cancel }
  | { readonly name: 'listing' | 'stopped' }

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
  /** Our own writes that the list or the watch may yet contradict, also those that the selector leaves out. */
  private readonly ahead = new Map<string, KubeObject>()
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
    const { namespace, resourceVersion } = object.metadata
    if (namespace && this.scope.namespace && namespace !== this.scope.namespace) return
    const key = cacheKey(object.metadata)
    const isNews = isOlder(this.resourceVersion, resourceVersion)
    if (this.knowsNewer(key, object) || !(isNews || this.state.name === 'listing')) return
    this.ahead.set(key, object)
    if (isNews) this.replace(key, matchesQuery(this.scope, object) ? object : undefined)
  }

  /** Starts it, or starts it over. Without a version, the list shows all earlier writes. */
  list(resourceVersion?: string): void {
    const state = { name: 'listing' } as const
    this.state = state
    this.ahead.clear()
    listAll(this.connection, { verb: 'list', ...this.collection, resourceVersion }, (result) => {
      if (this.state !== state) return
      if (E.isLeft(result)) this.recover('list', result.left)
      else {
        this.swapIn(result.right)
        this.watch()
        if (!this.awaitingFirstList) this.listener.resynced()
      }
      this.releaseWaiters()
    })
  }

  private swapIn({ items, resourceVersion }: Listing): void {
    const listed = new Map(items.map((item) => [cacheKey(item.metadata), item]))
    this.reach(resourceVersion)
    for (const [key, object] of this.ahead) {
      if (matchesQuery(this.scope, object)) listed.set(key, object)
      else listed.delete(key)
    }
    for (const [key] of this.cache.entries()) if (!listed.has(key)) this.replace(key, undefined)
    for (const [key, object] of listed) this.replace(key, object)
    this.whole = true
  }

  private watch(): void {
    const startedMs = this.clock.now()
    const request = { ...this.collection, resourceVersion: this.resourceVersion, allowWatchBookmarks: true }
    const cancel = this.connection.watch(request, (event) => {
      if (event.type !== 'END') return this.receive(event)
      cancel()
      this.reach(this.resourceVersion)
      if (this.clock.now() - startedMs >= HEALTHY_WATCH_MS) this.failures = 0
      if (succeeded(event.response)) this.backOff(() => this.watch())
      else this.recover('watch', event.response)
    })
    this.state = { name: 'watching', cancel }
  }

  private receive({ type, object }: Exclude<WatchEvent, { type: 'END' }>): void {
    if (type === 'BOOKMARK') return this.reach(object.metadata.resourceVersion)
    this.resourceVersion = object.metadata.resourceVersion
    const key = cacheKey(deepFreeze(object).metadata)
    if (this.knowsNewer(key, object)) return this.listener.changed(object, undefined)
    this.ahead.delete(key)
    this.replace(key, type === 'DELETED' ? undefined : object)
  }

  /** Forgets the writes up to that version. One that the selector leaves out may get no event of its own. */
  private reach(resourceVersion: string | undefined): void {
    this.resourceVersion = resourceVersion
    for (const [key, { metadata }] of this.ahead) {
      if (!isOlder(resourceVersion, metadata.resourceVersion)) this.ahead.delete(key)
    }
  }

  private knowsNewer(key: string, { metadata }: KubeObject): boolean {
    const known = this.ahead.get(key) ?? this.cache.get(key)
    return isOlder(metadata.resourceVersion, known?.metadata.resourceVersion)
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
