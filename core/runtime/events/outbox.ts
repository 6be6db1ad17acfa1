import { renderError } from '../../errors/render.js'
import { type KubeObject, refOf } from '../../objects/object.js'
import { formatMicroTime } from '../../objects/time.js'
import { backoffMs } from '../backoff.js'
import type { Exchange } from '../exchange.js'
import type { Membership } from '../membership.js'
import { requestError } from '../request-error.js'
import type { Cancel, Clock } from '../transport.js'
import { type ApiResponse, type ResourceRequest, succeeded } from '../wire.js'
import type { EventCounts } from './counts.js'

const MAX_QUEUED = 1_000
const MAX_TRIES = 12
const BACKOFF_BASE_MS = 200
/** A server keeps an event for an hour, so an older one is not worth delivering. */
const MAX_AGE_MS = 3_600_000

/** One Event object and its repeats. */
export interface Series {
  readonly event: KubeObject
  count: number
  lastMs: number
  /** The count that the server is known to have; 0 if it may not have the event. */
  stored: number
}

export interface Postal {
  readonly membership: Membership
  readonly clock: Clock
  readonly exchange: Exchange
  readonly counts: EventCounts
}

function requestFor({ event, count, lastMs, stored }: Series): ResourceRequest {
  const series = { count, lastObservedTime: formatMicroTime(lastMs) }
  const target = { ...refOf(event), fieldManager: String(event['reportingController']) }
  if (stored > 0) return { verb: 'patch', patchType: 'merge', ...target, body: { series } }
  return { verb: 'create', ...target, body: count > 1 ? { ...event, series } : event }
}

/** The events on their way to one cluster, which need not have joined yet. No other cluster waits for it. */
export class Outbox {
  private readonly queue = new Set<Series>()
  private sending = false
  private failures = 0
  private cancelWait: Cancel | undefined

  constructor(
    private readonly cluster: string,
    private readonly postal: Postal,
  ) {}

  /** False if the queue is full. A series that is already queued goes out with its latest count. */
  add(series: Series): boolean {
    if (this.queue.size >= MAX_QUEUED) this.dropExpired()
    if (this.queue.size >= MAX_QUEUED && !this.queue.has(series)) return false
    this.queue.add(series)
    this.sendNext()
    return true
  }

  /** Whether it holds events that it can hope to deliver soon. */
  delivering(): boolean {
    return this.queue.size > 0 && !!this.postal.membership.get(this.cluster)?.connection.reachable()
  }

  /** Cuts any wait short. */
  hurry(): void {
    this.cancelWait?.()
    this.cancelWait = undefined
    this.sendNext()
  }

  private sendNext(): void {
    if (this.sending || this.cancelWait) return
    this.dropExpired()
    const [series] = this.queue
    if (!series) return
    const { membership, clock } = this.postal
    const connection = membership.get(this.cluster)?.connection
    if (!connection?.reachable()) {
      // Later, not during the change: a cluster that joins is not ready until then.
      this.cancelWait = membership.follow(() => void clock.after(0, () => this.hurry()))
      return
    }
    const request = requestFor(series)
    const { count } = series
    this.sending = true
    connection.send(request, (response) => {
      this.sending = false
      this.settle(series, count, request, response)
      this.sendNext()
    })
  }

  private settle(series: Series, count: number, request: ResourceRequest, response: ApiResponse): void {
    const { counts, clock, exchange } = this.postal
    const error = succeeded(response) ? undefined : requestError(this.cluster, request, response)
    if (!error) {
      counts.written++
      series.stored = count
    } else if (error._tag === 'Unreachable') return
    // An earlier try landed, though its answer was lost.
    else if (error.reason === 'AlreadyExists') series.stored = 1
    else if (error._tag === 'NotFound' && series.stored > 0) series.stored = 0
    else if ((error._tag === 'ServerError' || error._tag === 'Conflict') && ++this.failures < MAX_TRIES) {
      const delayMs = Math.max(response.retryAfterMs ?? 0, backoffMs(this.failures, BACKOFF_BASE_MS))
      if (delayMs > 0) this.cancelWait = clock.after(delayMs, () => this.hurry())
      return
    } else {
      counts.droppedAsFailed++
      this.queue.delete(series)
      exchange.log({ level: 'warn', message: `dropped an event: ${renderError(error)}` })
    }
    this.failures = 0
    if (series.stored >= series.count) this.queue.delete(series)
  }

  private dropExpired(): void {
    for (const series of this.queue) {
      if (this.postal.clock.now() - series.lastMs < MAX_AGE_MS) return
      this.queue.delete(series)
      this.postal.counts.droppedAsFailed++
    }
  }
}
