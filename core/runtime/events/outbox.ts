import { renderError } from '../../objects/errors/render.js'
import { backoffMs } from '../../objects/backoff.js'
import type { Edge } from '../io/exchange.js'
import type { Membership } from '../clusters/membership.js'
import { requestError } from '../../programs/request-error.js'
import { type RequestError } from '../../objects/errors/request.js'
import type { Cancel, Clock } from '../io/transport.js'
import { succeeded } from '../../programs/wire.js'
import type { EventCounts } from '../io/statistics.js'
import { type Chance, jittered } from '../requests/jitter.js'
import { requestFor, type Series } from './series.js'

const MAX_QUEUED = 1_000
const MAX_TRIES = 12
const BACKOFF_BASE_MS = 200
/** A server keeps an event for an hour, so an older one is not worth delivering. */
const MAX_AGE_MS = 3_600_000
/** Well within the 30 s that Kubernetes gives a pod to stop. */
const FLUSH_PATIENCE_MS = 10_000

export interface Postal {
  readonly membership: Membership
  readonly clock: Clock
  readonly chance: Chance
  readonly edge: Edge
  readonly counts: EventCounts
}

const lacksNamespace = ({ _tag, status, message }: RequestError): boolean =>
  _tag === 'NotFound' || (status === 403 && message.includes('because it is being terminated'))

/** Changes the series so that its next request avoids the error; false if there is no such change. */
function adapt(series: Series, error: RequestError): boolean {
  const { event, stored } = series
  // The event has expired, or was deleted.
  if (stored > 0 && error._tag === 'NotFound') series.stored = 0
  else if (stored === 0 && lacksNamespace(error) && event.metadata.namespace !== 'default')
    series.event = { ...event, metadata: { ...event.metadata, namespace: 'default' } }
  else return false
  return true
}

/** The events on their way to one cluster, which need not have joined yet. No other cluster waits for it. */
export class Outbox {
  private readonly queue = new Set<Series>()
  private sending = false
  private flushing = false
  private failures = 0
  private cancelWait: Cancel | undefined
  private cancelDeadline: Cancel | undefined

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

  delivering(): boolean {
    return this.queue.size > 0
  }

  /** For shutdown: from now on, what cannot be delivered soon is dropped. */
  flush(): void {
    this.flushing = true
    this.hurry()
  }

  private hurry(): void {
    this.cancelWait?.()
    this.cancelWait = undefined
    this.sendNext()
  }

  private sendNext(): void {
    if (this.flushing) this.keepDeadline()
    if (this.sending || this.cancelWait) return
    this.dropExpired()
    const [series] = this.queue
    if (!series) return
    const connection = this.postal.membership.get(this.cluster)?.connection
    if (!connection?.reachable()) return this.flushing ? this.abandon() : this.awaitCluster(series)
    const request = requestFor(series)
    const { count } = series
    this.sending = true
    connection.send(request, (response) => {
      this.sending = false
      if (!this.queue.has(series)) this.failures = 0
      else if (succeeded(response)) this.delivered(series, count)
      else this.failed(series, requestError(this.cluster, request, response), response.retryAfterMs)
      this.sendNext()
    })
  }

  private awaitCluster(oldest: Series): void {
    const { membership, clock } = this.postal
    let cancelTimer = clock.after(oldest.lastMs + MAX_AGE_MS - clock.now(), () => this.hurry())
    const unfollow = membership.follow(() => {
      cancelTimer()
      // Later, not during the change: a cluster that joins is not ready until then.
      cancelTimer = clock.after(0, () => this.hurry())
    })
    this.cancelWait = () => {
      cancelTimer()
      unfollow()
    }
  }

  private delivered(series: Series, count: number): void {
    this.postal.counts.written++
    this.failures = 0
    series.stored = count
    this.queue.delete(series)
    // To the back, or an event that keeps repeating would hold up all others.
    if (series.count > count) this.queue.add(series)
  }

  private failed(series: Series, error: RequestError, retryAfterMs = 0): void {
    const { counts, clock, chance, edge } = this.postal
    // An earlier try landed, though its answer was lost.
    if (error.reason === 'AlreadyExists' && series.mayHaveLanded && series.stored === 0)
      return this.delivered(series, 1)
    series.mayHaveLanded ||= error._tag !== 'Refused' && error._tag !== 'NotFound'
    const retriable = adapt(series, error) || error._tag === 'ServerError' || error._tag === 'Conflict'
    if (error._tag === 'Unreachable') return
    if (retriable && ++this.failures < MAX_TRIES) {
      edge.log({ level: 'debug', message: 'an event will be sent again' })
      const delayMs = Math.max(retryAfterMs, jittered(backoffMs(this.failures - 1, BACKOFF_BASE_MS), chance))
      if (delayMs > 0) this.cancelWait = clock.after(Math.min(delayMs, MAX_AGE_MS), () => this.hurry())
      return
    }
    this.failures = 0
    this.queue.delete(series)
    counts.droppedAsFailed++
    edge.log({ level: 'warn', message: `dropped an event: ${renderError(error)}` })
  }

  private keepDeadline(): void {
    if (this.queue.size > 0) {
      this.cancelDeadline ??= this.postal.clock.after(FLUSH_PATIENCE_MS, () => this.abandon())
    } else {
      this.cancelDeadline?.()
      this.cancelDeadline = undefined
    }
  }

  private abandon(): void {
    const { size } = this.queue
    this.queue.clear()
    this.hurry()
    this.postal.counts.droppedAsFailed += size
    this.postal.edge.log({
      level: 'warn',
      message: `dropped ${size} undelivered event${size === 1 ? '' : 's'} for ${this.cluster} at shutdown`,
    })
  }

  private dropExpired(): void {
    for (const series of this.queue) {
      if (this.postal.clock.now() - series.lastMs < MAX_AGE_MS) return
      this.queue.delete(series)
      this.postal.counts.droppedAsFailed++
    }
  }
}
