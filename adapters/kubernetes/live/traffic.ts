import { valueAt } from '../../../core/objects/json/fields.js'
import { kindKey } from '../../../core/objects/object.js'
import type { Cancel, Clock } from '../../../core/runtime/io/transport.js'
import type { ApiResponse, Collection, WatchRequest } from '../../../core/programs/wire.js'

const CALM_MS = 100
/** The limit on waiting for a write's own event, which a watch that has silently died never brings. */
const ECHO_LIMIT_MS = 2_000

interface Progress {
  readonly namespace: string | undefined
  seen: number
}

const versionOf = (body: unknown): number => Number(valueAt(body, 'metadata', 'resourceVersion')) || 0

/** Judges when no watch event can still be on its way. */
export class Traffic {
  private underWay = 0
  private lastMs = -Infinity
  private calm = true
  private checking = false
  private readonly watches = new Map<string, Set<Progress>>()
  /** The version of the last write that each watch has yet to show. */
  private readonly awaited = new Map<Progress, number>()

  constructor(private readonly clock: Clock) {}

  quiet(): boolean {
    return this.calm && this.underWay === 0
  }

  /** Counts a message as under way until the returned function is called. Leases never rest, so do not count. */
  begin({ kind }: { readonly kind: string }): () => void {
    if (kind === 'Lease') return () => undefined
    this.underWay++
    return () => {
      this.underWay--
      this.stir()
    }
  }

  /** A watch with a selector may rightly stay silent about a write, so nothing is awaited of it. */
  follow(
    cluster: string,
    request: WatchRequest,
  ): { readonly saw: (object: unknown) => void; readonly end: Cancel } {
    const key = `${cluster}/${kindKey(request)}`
    const progress = { namespace: request.namespace, seen: Number(request.resourceVersion) || 0 }
    const peers = this.watches.get(key) ?? new Set()
    if (!request.labelSelector && !request.fieldSelector) this.watches.set(key, peers.add(progress))
    this.begin(request)()
    return {
      saw: (object) => {
        progress.seen = Math.max(progress.seen, versionOf(object))
        if (progress.seen >= (this.awaited.get(progress) ?? 0)) this.awaited.delete(progress)
      },
      end: () => {
        peers.delete(progress)
        this.awaited.delete(progress)
      },
    }
  }

  wrote(cluster: string, request: Collection, { body }: ApiResponse): void {
    if (request.kind === 'Lease') return
    const version = versionOf(body)
    for (const progress of this.watches.get(`${cluster}/${kindKey(request)}`) ?? []) {
      const covers = !progress.namespace || progress.namespace === request.namespace
      if (covers && version > Math.max(progress.seen, this.awaited.get(progress) ?? 0))
        this.awaited.set(progress, version)
    }
  }

  private stir(): void {
    this.calm = false
    this.lastMs = this.clock.now()
    if (!this.checking) this.checkAfter(CALM_MS)
  }

  private checkAfter(delayMs: number): void {
    this.checking = true
    // Node runs timers before it reads sockets, so after a stall only a second timer sees what has come.
    this.clock.after(delayMs, () => this.clock.after(1, () => this.check()))
  }

  private check(): void {
    const silentMs = this.clock.now() - this.lastMs
    if (silentMs < CALM_MS) return this.checkAfter(CALM_MS - silentMs)
    if (this.awaited.size > 0 && silentMs < ECHO_LIMIT_MS) return this.checkAfter(CALM_MS)
    this.awaited.clear()
    this.checking = false
    this.calm = true
  }
}
