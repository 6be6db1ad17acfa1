import * as E from 'fp-ts/lib/Either.js'
import { deepFreeze, extended } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { backoffMs } from '../../objects/backoff.js'
import type { Connection } from '../requests/connection.js'
import { cacheKey, ObjectCache } from './object-cache.js'
import { listAll, type Listing } from '../requests/paged-list.js'
import { matchesQuery, type Query, requireSelector } from './query.js'
import type { Cancel } from '../io/transport.js'
import { jittered, padded } from '../requests/jitter.js'
import type { Wiring } from '../requests/wiring.js'
import { callsForList, hasWorked, HEALTHY_WATCH_MS, shorterWatchSeconds, type WatchEnd } from './watch-end.js'
import { type ApiResponse, type Collection, succeeded, type WatchEvent } from '../../programs/wire.js'

const BACKOFF_BASE_MS = 500
/** A cache that has had no watch for longer than this is too old to answer reads. */
const MAX_GAP_MS = 30_000
/** After such a gap, the time that a watch gets to bring what was missed, or to be refused. */
const CATCH_UP_MS = 500

export interface InformerListener {
  changed(before: KubeObject | undefined, after: KubeObject | undefined): void
  /** A watch event that is older than what a write's answer or a list has shown. */
  overtaken(late: KubeObject, known: KubeObject | undefined): void
  /** The cache is whole again after a gap, in which changes may have come and gone, or its kind has gone. */
  resynced(): void
  failed(phase: 'list' | 'watch', response: ApiResponse): void
}

type State =
  | { readonly name: 'watching' | 'waiting'; readonly cancel: Cancel }
  | { readonly name: 'listing' | 'stopped' }

const AWAITING_CLUSTER: State = { name: 'waiting', cancel: () => undefined }

// Versions are compared only as numbers. Were one not a number, it would never count as older.
const isOlder = (version: string | undefined, than: string | undefined): boolean =>
  Number(version) < Number(than)

/** Keeps a cache of one collection in one cluster: list, then watch, and resume a watch that ends. */
export class Informer {
  readonly cache = new ObjectCache()
  readonly scope: Query
  private state: State = { name: 'stopped' }
  private whole = false
  private resourceVersion: string | undefined
  /** Our own writes that the list or the watch may yet contradict, also those that the selector leaves out. */
  private readonly ahead = new Map<string, KubeObject>()
  private failures = 0
  /** When the first of the watches that have failed in a row ended. */
  private failingSinceMs: number | undefined
  private watchEndedMs: number | undefined
  private catchingUp: { readonly waiters: (() => void)[]; readonly cancel: Cancel } | undefined
  private hasListed = false
  private isServed = false
  private awaitingFirstList: (() => void)[] | undefined = []

  constructor(
    private readonly collection: Collection,
    private readonly connection: Connection,
    private readonly wiring: Wiring,
    private readonly listener: InformerListener,
  ) {
    this.scope = {
      namespace: collection.namespace,
      selector: requireSelector('watch', collection.labelSelector),
    }
  }

  /** Whether the cache may answer reads. */
  synced(): boolean {
    return this.whole && !this.catchingUp && this.connection.reachable()
  }

  /** Whether the first list has succeeded or failed, and a watch has had its time to catch up. */
  isTried(): boolean {
    return !this.awaitingFirstList && !this.catchingUp
  }

  whenTried(action: () => void): void {
    const waiters = this.awaitingFirstList ?? this.catchingUp?.waiters
    if (waiters) waiters.push(action)
    else action()
  }

  /** For a cluster that answers again. However long it was away, its server says whether a list is needed. */
  retryNow(): void {
    if (this.state.name !== 'waiting') return
    this.state.cancel()
    if (!this.whole) return this.list()
    if (this.isLongAgo(this.failingSinceMs ?? this.watchEndedMs) && !this.catchingUp)
      this.catchingUp = { waiters: [], cancel: this.wiring.clock.after(CATCH_UP_MS, () => this.endCatchUp()) }
    this.failingSinceMs = undefined
    this.watch()
  }

  /** A list has got past it while it waits. If the kind goes again before it retries, its followers must hear. */
  noteServed(): void {
    this.isServed = true
  }

  /** For when the versions that it knows are another cluster's. */
  startOver(): void {
    if ('cancel' in this.state) this.state.cancel()
    this.whole = false
    this.resourceVersion = undefined
    this.list()
  }

  stop(): void {
    if ('cancel' in this.state) this.state.cancel()
    this.state = { name: 'stopped' }
    this.whole = false
    this.releaseWaiters()
    this.endCatchUp()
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
      if (E.isLeft(result)) {
        this.backOff(result.left)
        this.listener.failed('list', result.left)
        // Objects of a version that is no longer served go without an event.
        if (this.isServed && result.left.status === 404) {
          this.isServed = false
          this.listener.resynced()
        }
      } else {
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
    const { relists } = this.wiring
    if (this.hasListed) relists.set(this.connection.cluster, (relists.get(this.connection.cluster) ?? 0) + 1)
    this.whole = this.hasListed = this.isServed = true
    this.failingSinceMs = undefined
  }

  private watch(timeoutSeconds?: number): void {
    const { clock } = this.wiring
    const [startedMs, from] = [clock.now(), this.resourceVersion]
    const request = extended(this.collection, {
      resourceVersion: from,
      allowWatchBookmarks: true,
      timeoutSeconds,
    })
    const cancel = this.connection.watch(request, (event) => {
      if (event.type !== 'END') return this.receive(event)
      cancel()
      this.ended({ ...event, lastedMs: clock.now() - startedMs, advanced: this.resourceVersion !== from })
    })
    this.state = { name: 'watching', cancel }
  }

  private ended(end: WatchEnd): void {
    const { response } = end
    this.reach(this.resourceVersion)
    if (end.lastedMs >= HEALTHY_WATCH_MS) this.failures = 0
    this.watchEndedMs = this.wiring.clock.now()
    this.failingSinceMs = hasWorked(end) ? undefined : (this.failingSinceMs ?? this.watchEndedMs)
    if (callsForList(response)) this.whole = false
    this.backOff(response, shorterWatchSeconds(end))
    if (!succeeded(response)) this.listener.failed('watch', response)
  }

  private receive({ type, object }: Exclude<WatchEvent, { type: 'END' }>): void {
    if (type === 'BOOKMARK') return this.reach(object.metadata.resourceVersion)
    this.resourceVersion = object.metadata.resourceVersion
    const key = cacheKey(deepFreeze(object).metadata)
    // The cache shows a write of ours from its answer on.
    const isEcho = this.ahead.get(key)?.metadata.resourceVersion === this.resourceVersion
    if (isEcho && type !== 'DELETED' && this.ahead.delete(key)) return
    if (this.knowsNewer(key, object)) return this.listener.overtaken(object, this.cache.get(key))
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

  private backOff({ retryAfterMs = 0 }: ApiResponse, timeoutSeconds?: number): void {
    const { clock, chance } = this.wiring
    const retry = (): void => {
      if (!this.connection.reachable()) return void (this.state = AWAITING_CLUSTER)
      // The server answers, yet no watch works. Only a list can still show what changes.
      if (this.isLongAgo(this.failingSinceMs)) this.whole = false
      if (this.whole) this.watch(timeoutSeconds)
      else this.list()
    }
    const backoff = jittered(backoffMs(this.failures++, BACKOFF_BASE_MS), chance)
    const delayMs = Math.max(padded(retryAfterMs, chance), backoff)
    // It would be trusted all through a wait that the server may make as long as it likes.
    if (retryAfterMs > MAX_GAP_MS) this.whole = false
    if (delayMs === 0) retry()
    else this.state = { name: 'waiting', cancel: clock.after(delayMs, retry) }
  }

  private isLongAgo(timeMs = Infinity): boolean {
    return this.wiring.clock.now() - timeMs > MAX_GAP_MS
  }

  private endCatchUp(): void {
    const { catchingUp } = this
    this.catchingUp = undefined
    catchingUp?.cancel()
    for (const action of catchingUp?.waiters ?? []) action()
  }

  private releaseWaiters(): void {
    const waiters = this.awaitingFirstList ?? []
    this.awaitingFirstList = undefined
    for (const action of waiters) action()
  }
}
