import { valueAt } from '../../core/objects/json/fields.js'
import {
  type ApiRequest,
  type ApiResponse,
  failureResponse,
  NO_ANSWER,
  noAnswer,
  succeeded,
  VERSION_READ,
  type WatchEvent,
  type WatchRequest,
} from '../../core/programs/wire.js'
import type { Cancel, Clock, Transport } from '../../core/runtime/io/transport.js'
import { IDENTITY_READ } from '../../core/runtime/requests/identity.js'
import { Countdowns } from './countdowns.js'
import { DelayLine } from './delay-line.js'
import { asFromSource, canHit, hangMs } from './failure-sources.js'
import {
  type ClusterFault,
  type Fuse,
  type MutatedRequest,
  type Mutation,
  type RequestFailure,
  type RequestFilter,
  RUN_OUT_MS,
} from './fault.js'
import { Partition, timeoutMsOf } from './partition.js'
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
/** Whether an answer is a fault's, or else of a kind that passes by itself. */
export const isMishap = ({ status, body }: ApiResponse): boolean =>
  [NO_ANSWER, 401, 410, 429].includes(status) ||
  (status >= 500 && status !== 501) ||
  valueAt(body, 'message') === valueAt(injected(status).body, 'message')
/** A server that sheds load turns a request away before it has any effect, and says when to come back. */
function verdictOf(failure: RequestFailure): ApiResponse {
  const { status, applied } = failure
  return asFromSource(failure, {
    ...injected(status),
    ...(status === 429 && !applied && { retryAfterMs: 1_000 }),
  })
}
const BROKEN = noAnswer('the connection failed: ECONNRESET', 'connection')
const TIMED_OUT = noAnswer('the request timed out', 'timeout')

const matching =
  (verb: string, kind: string) =>
  (filter: RequestFilter): boolean =>
    (filter.verb ?? verb) === verb && (filter.kind ?? kind) === kind && canHit(filter, verb)

interface Surroundings {
  /** How long a refusal takes to come back. */
  readonly refusalMs: number
  isCutOff(cluster: string, instance: number): boolean
  /** Hears what a server made of a request that its sender had given up. */
  landedLate(request: ApiRequest, response: ApiResponse): void
}

interface Delay {
  readonly durationMs: number
  readonly fuse: Fuse
}

interface OpenWatch {
  readonly instance: number
  /** Drops what is on its way, and ends with this answer. */
  end(response: ApiResponse): void
  /** Delivers at once what was held back. */
  flush(): void
}

/** The controllers' way to one cluster, with whatever is wrong with it. */
export class Link {
  readonly history = new VersionHistory()
  hasMetFault = false
  /** When a partition last stopped a request or a watch. */
  cutOffAtMs: number = -Infinity
  private readonly watches = new Set<OpenWatch>()
  private readonly staleVersions = new Set<string | undefined>()
  private readonly mutations: (Mutation & { readonly fuse: Fuse })[] = []
  private readonly failures = new Countdowns<RequestFailure>()
  private readonly delays = new Countdowns<RequestFilter & { readonly durationMs: number }>()
  /** For each request that is held up, what lets it go on at once, and when it is due. */
  private readonly delayed = new Map<() => void, number>()
  /** By instance. */
  private readonly partitions = new Map<
    number,
    { readonly partition: Partition; readonly asLeader: boolean }
  >()
  private divertedAtMs = -Infinity
  private lag: Delay | undefined
  private staleness: Delay | undefined

  constructor(
    private readonly cluster: string,
    private readonly transport: Transport,
    private readonly clock: Clock,
    /** Counts the messages that faults hold back. */
    private readonly held: { count: number },
    private readonly fleet: Surroundings,
  ) {}

  /** `instances` are those that a partition or its end is about. */
  inject(fault: ClusterFault, instances: readonly number[]): Fuse {
    const fuse = { fired: false }
    this.hasMetFault = true
    this.divertedAtMs = this.secondNameAtMs()
    switch (fault.type) {
      case 'partition':
        return this.partition(fault, instances, fuse)
      case 'heal': {
        // The leader that was cut off may lead no more, and is still the one that is meant.
        const meant = [...this.partitions].filter(
          ([each, { asLeader }]) => instances.includes(each) || (asLeader && fault.instance === 'leader'),
        )
        this.heal(meant.map(([each]) => each))
        return { fired: true }
      }
      case 'expireWatches':
        this.endWatches(fault.cut ? BROKEN : injected(410), fuse, instances)
        return fuse
      case 'failRequests':
        return this.failures.arm(fault)
      case 'delayRequests':
        return this.delays.arm(fault)
      case 'mutate':
        this.mutations.push({ ...fault, fuse })
        return fuse
      default:
        return this.setDelay(fault.type === 'lagWatch' ? 'lag' : 'staleness', fault.durationMs, fuse)
    }
  }

  /** Ends all but webhooks and a partition of every instance. */
  calm(instances: readonly number[]): void {
    this.divertedAtMs = this.secondNameAtMs()
    if (!this.isPartitioned(instances)) this.heal([...this.partitions.keys()])
    this.failures.clear()
    this.delays.clear()
    for (const [release, dueMs] of this.delayed) if (dueMs > this.clock.now() + RUN_OUT_MS) release()
    for (const which of ['lag', 'staleness'] as const) this.setDelay(which, 0, { fired: true })
  }

  /** Whether all of these are cut off. */
  isPartitioned(instances: readonly number[]): boolean {
    return this.partitions.size > 0 && instances.every((each) => this.partitions.has(each))
  }

  /** When its address last led to another cluster, for any instance. */
  secondNameAtMs(): number {
    const isDiverted = [...this.partitions.values()].some(
      ({ partition }) => partition.destination() !== this.cluster,
    )
    return isDiverted ? this.clock.now() : this.divertedAtMs
  }

  send(instance: number, request: ApiRequest, answer: (response: ApiResponse) => void): void {
    const refusal = this.cutOff(instance)
    const matches =
      refusal || request === IDENTITY_READ || request === VERSION_READ
        ? undefined
        : matching(request.verb, request.kind)
    const failure = matches && this.failures.take(matches)
    const verdict = refusal ?? (failure && verdictOf(failure))
    const { partition } = this.partitions.get(instance) ?? {}
    if (verdict && !failure?.applied)
      return this.soon(() => answer(verdict), failure ? hangMs(failure) : partition?.waitMs(request))
    const done = (response: ApiResponse): void => answer(this.cutOff(instance) ?? verdict ?? response)
    if (partition) return this.transport.send(partition.destination(), partition.diverted(request), done)
    const delay = matches && this.delays.take(matches)
    if (delay) this.forwardLate(request, delay.durationMs, done, () => answer(TIMED_OUT))
    else this.forward(request, done)
  }

  /** A sender that gives up hears no answer, not even that of another fault. */
  private forwardLate(
    request: ApiRequest,
    delayMs: number,
    done: (response: ApiResponse) => void,
    giveUp: () => void,
  ): void {
    let timedOut = false
    const cancelTimeout = this.clock.after(timeoutMsOf(request), () => {
      timedOut = true
      giveUp()
    })
    this.holdUp(delayMs, () =>
      this.forward(request, (response) => {
        cancelTimeout()
        if (timedOut) this.fleet.landedLate(request, response)
        else done(response)
      }),
    )
  }

  private forward(request: ApiRequest, done: (response: ApiResponse) => void): void {
    const version = this.staleVersionFor(request)
    if (version === undefined) return this.transport.send(this.cluster, this.mutated(request), done)
    const exact = { ...request, resourceVersion: version, resourceVersionMatch: 'Exact' }
    // What the server has compacted, no cache of its own still shows.
    this.transport.send(this.cluster, exact, (response) =>
      succeeded(response) ? done(response) : this.transport.send(this.cluster, request, done),
    )
  }

  watch(instance: number, request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel {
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
      instance,
      end: (response) => {
        disconnect()
        this.soon(() => open && deliver({ type: 'END', response, cut: response === BROKEN }))
      },
      flush: () => line.hurry(),
    }
    const refusal = this.cutOff(instance)
    const matches = matching('watch', request.kind)
    const failure = refusal ? undefined : this.failures.take(matches)
    const verdict = refusal ?? (failure && verdictOf(failure))
    if (verdict) watch.end(verdict)
    else {
      const followsStaleList = this.staleVersions.has(request.resourceVersion)
      this.watches.add(watch)
      const destination = this.partitions.get(instance)?.partition.destination() ?? this.cluster
      const pass = (event: WatchEvent): void => {
        if (this.lag && event.type !== 'BOOKMARK') this.lag.fuse.fired = true
        hold(event, 1)
        line.push(
          event,
          Math.max(this.lag?.durationMs ?? 0, followsStaleList ? (this.staleness?.durationMs ?? 0) : 0),
        )
      }
      const connect = (): void => {
        if (this.watches.has(watch)) cancelSource = this.transport.watch(destination, request, pass)
      }
      const delay = this.delays.take(matches)
      if (delay) this.holdUp(delay.durationMs, connect)
      else connect()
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

  private endWatches(response: ApiResponse, fuse: Fuse, instances: readonly number[]): void {
    const hit = [...this.watches].filter(({ instance }) => instances.includes(instance))
    fuse.fired = hit.length > 0
    for (const watch of hit) watch.end(response)
  }

  private partition(
    fault: ClusterFault & { type: 'partition' },
    instances: readonly number[],
    fuse: Fuse,
  ): Fuse {
    const partitions = instances.map((each) => {
      const partition = new Partition(fault, fuse, this.clock, (other) => this.fleet.isCutOff(other, each))
      this.partitions.set(each, { partition, asLeader: fault.instance === 'leader' })
      return partition
    })
    if (partitions[0]) this.endWatches(partitions[0].answer, fuse, instances)
    return fuse
  }

  private heal(instances: readonly number[]): void {
    // Those that are open during a partition are another cluster's.
    this.endWatches(BROKEN, { fired: true }, instances)
    for (const each of instances) this.partitions.delete(each)
  }

  private cutOff(instance: number): ApiResponse | undefined {
    const refusal = this.partitions.get(instance)?.partition.refusal()
    if (refusal) this.cutOffAtMs = this.clock.now()
    return refusal
  }

  private holdUp(durationMs: number, goOn: () => void): void {
    const release = (): void => {
      cancel()
      this.delayed.delete(release)
      this.held.count--
      goOn()
    }
    const cancel = this.clock.after(durationMs, release)
    this.delayed.set(release, this.clock.now() + durationMs)
    this.held.count++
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
    const webhooks = request.subresource ? [] : this.mutations.filter(({ kind }) => kind === request.kind)
    for (const { fuse } of webhooks) fuse.fired = true
    return webhooks.length === 0 ? request : { ...request, mutations: webhooks.map(({ patch }) => patch) }
  }

  private soon(action: () => void, delayMs = this.fleet.refusalMs): void {
    this.held.count++
    this.clock.after(delayMs, () => {
      this.held.count--
      action()
    })
  }
}
