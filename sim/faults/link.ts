import type { Cancel, Clock, Transport } from '../../core/runtime/io/transport.js'
import {
  type ApiRequest,
  type ApiResponse,
  failureResponse,
  noAnswer,
  succeeded,
  type WatchEvent,
  type WatchRequest,
} from '../../core/programs/wire.js'
import { IDENTITY_READ } from '../../core/runtime/requests/identity.js'
import { DelayLine } from './delay-line.js'
import type { ClusterFault, Fuse, MutatedRequest, Mutation, RequestFailure } from './fault.js'
import { asFromSource, canHit, hangMs } from './failure-sources.js'
import { Partition } from './partition.js'
import { VersionHistory } from './version-history.js'

// 404 is left out: "NotFound" would be the server's word that an object does not exist.
const REASONS: Readonly<Record<number, string>> = {
  400: 'BadRequest',
  401: 'Unauthorized',
  403: 'Forbidden',
  409: 'Conflict',
  410: 'Expired',
  422: 'Invalid',
  429: 'TooManyRequests',
  500: 'InternalError',
  503: 'ServiceUnavailable',
  504: 'Timeout',
}
const injected = (status: number): ApiResponse =>
  failureResponse(status, REASONS[status] ?? 'InjectedFailure', `injected failure with status ${status}`)
/** A server that sheds load turns a request away before it has any effect, and says when to come back. */
function verdictOf(failure: RequestFailure): ApiResponse {
  const { status, applied } = failure
  return asFromSource(failure, {
    ...injected(status),
    ...(status === 429 && !applied && { retryAfterMs: 1_000 }),
  })
}
const BROKEN = noAnswer('the connection failed: ECONNRESET', 'connection')
const REFUSAL_LATENCY_MS = 1

interface Delay {
  readonly durationMs: number
  readonly fuse: Fuse
}

interface OpenWatch {
  /** Drops what is on its way, and ends with this answer. */
  end(response: ApiResponse): void
  /** Delivers at once what was held back. */
  flush(): void
}

/** The controllers' way to one cluster, with whatever is wrong with it. */
export class Link {
  readonly history = new VersionHistory()
  private readonly watches = new Set<OpenWatch>()
  private readonly staleVersions = new Set<string | undefined>()
  private readonly mutations: (Mutation & { readonly fuse: Fuse })[] = []
  private failures: (RequestFailure & { left: number; readonly fuse: Fuse })[] = []
  private partition: Partition | undefined
  private lag: Delay | undefined
  private staleness: Delay | undefined

  constructor(
    private readonly cluster: string,
    private readonly transport: Transport,
    private readonly clock: Clock,
    /** Counts the messages that faults hold back. */
    private readonly held: { count: number },
    private readonly isCutOff: (cluster: string) => boolean,
  ) {}

  inject(fault: ClusterFault): Fuse {
    const fuse = { fired: false }
    switch (fault.type) {
      case 'partition':
        this.partition = new Partition(fault, fuse, this.clock, this.isCutOff)
        this.endWatches(this.partition.answer, fuse)
        return fuse
      case 'heal':
        // Those that are open during a partition are another cluster's.
        if (this.partition) this.endWatches(BROKEN, fuse)
        this.partition = undefined
        return { fired: true }
      case 'expireWatches':
        this.endWatches(fault.cut ? BROKEN : injected(410), fuse)
        return fuse
      case 'failRequests':
        this.failures.push({ ...fault, left: fault.times, fuse })
        return fuse
      case 'mutate':
        this.mutations.push({ ...fault, fuse })
        return fuse
      default:
        return this.setDelay(fault.type === 'lagWatch' ? 'lag' : 'staleness', fault.durationMs, fuse)
    }
  }

  /** Ends all but a partition and webhooks. */
  calm(): void {
    this.failures = []
    for (const which of ['lag', 'staleness'] as const) this.setDelay(which, 0, { fired: true })
  }

  isPartitioned(): boolean {
    return this.partition !== undefined
  }

  send(request: ApiRequest, answer: (response: ApiResponse) => void): void {
    const refusal = this.cutOff()
    const failure =
      refusal || request === IDENTITY_READ ? undefined : this.takeFailure(request.verb, request.kind)
    const verdict = refusal ?? (failure && verdictOf(failure))
    if (verdict && !failure?.applied)
      return this.soon(() => answer(verdict), failure ? hangMs(failure) : this.partition?.waitMs(request))
    const done = (response: ApiResponse): void => answer(this.cutOff() ?? verdict ?? response)
    if (this.partition)
      return this.transport.send(this.partition.destination(), this.partition.diverted(request), done)
    const version = this.staleVersionFor(request)
    if (version === undefined) return this.transport.send(this.cluster, this.mutated(request), done)
    const exact = { ...request, resourceVersion: version, resourceVersionMatch: 'Exact' }
    // What the server has compacted, no cache of its own still shows.
    this.transport.send(this.cluster, exact, (response) =>
      succeeded(response) ? done(response) : this.transport.send(this.cluster, request, done),
    )
  }

  watch(request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel {
    let open = true
    let cancelSource: Cancel | undefined
    // A lagging stream always holds a bookmark, and would never be idle if those counted.
    const hold = (event: WatchEvent, change: number): void =>
      void (this.held.count += event.type === 'BOOKMARK' ? 0 : change)
    const line = new DelayLine<WatchEvent>(this.clock, (event) => {
      hold(event, -1)
      if (open) deliver(event)
    })
    const disconnect = (): void => {
      this.watches.delete(watch)
      cancelSource?.()
      for (const event of line.take()) hold(event, -1)
    }
    const watch: OpenWatch = {
      end: (response) => {
        disconnect()
        this.soon(() => open && deliver({ type: 'END', response, cut: response === BROKEN }))
      },
      flush: () => line.hurry(),
    }
    const refusal = this.cutOff()
    const failure = refusal ? undefined : this.takeFailure('watch', request.kind)
    const verdict = refusal ?? (failure && verdictOf(failure))
    if (verdict) watch.end(verdict)
    else {
      const followsStaleList = this.staleVersions.has(request.resourceVersion)
      this.watches.add(watch)
      cancelSource = this.transport.watch(this.partition?.destination() ?? this.cluster, request, (event) => {
        if (this.lag && event.type !== 'BOOKMARK') this.lag.fuse.fired = true
        hold(event, 1)
        line.push(
          event,
          Math.max(this.lag?.durationMs ?? 0, followsStaleList ? (this.staleness?.durationMs ?? 0) : 0),
        )
      })
    }
    return () => {
      open = false
      disconnect()
    }
  }

  private setDelay(which: 'lag' | 'staleness', durationMs: number, fuse: Fuse): Fuse {
    this[which] = durationMs > 0 ? { durationMs, fuse } : undefined
    if (durationMs > 0) return fuse
    if (which === 'staleness') this.staleVersions.clear()
    for (const watch of this.watches) watch.flush()
    return { fired: true }
  }

  private endWatches(response: ApiResponse, fuse: Fuse): void {
    fuse.fired = this.watches.size > 0
    for (const watch of this.watches) watch.end(response)
  }

  private cutOff(): ApiResponse | undefined {
    return this.partition?.refusal()
  }

  private takeFailure(verb: string, kind: string): RequestFailure | undefined {
    const failure = this.failures.find(
      (each) => (each.verb ?? verb) === verb && (each.kind ?? kind) === kind && canHit(each, verb),
    )
    if (!failure) return undefined
    failure.fuse.fired = true
    if (--failure.left === 0) this.failures = this.failures.filter((each) => each !== failure)
    return failure
  }

  /** Version "0" is how a request allows a cached answer. */
  private staleVersionFor(request: ApiRequest): string | undefined {
    if (!this.staleness || request.verb !== 'list' || request.resourceVersion !== '0') return undefined
    const version = this.history.versionAt(this.clock.now() - this.staleness.durationMs)?.toString()
    if (version === undefined) return undefined
    this.staleness.fuse.fired = true
    this.staleVersions.add(version)
    return version
  }

  private mutated(request: ApiRequest): ApiRequest | MutatedRequest {
    if (request.verb !== 'create' && request.verb !== 'update' && request.verb !== 'patch') return request
    const matching = request.subresource ? [] : this.mutations.filter(({ kind }) => kind === request.kind)
    for (const { fuse } of matching) fuse.fired = true
    return matching.length === 0 ? request : { ...request, mutations: matching.map(({ patch }) => patch) }
  }

  private soon(action: () => void, delayMs = REFUSAL_LATENCY_MS): void {
    this.held.count++
    this.clock.after(delayMs, () => {
      this.held.count--
      action()
    })
  }
}
