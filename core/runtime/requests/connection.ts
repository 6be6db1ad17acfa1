import { backoffMs } from '../../objects/backoff.js'
import type { Edge } from '../io/exchange.js'
import type { Cancel, Clock } from '../io/transport.js'
import {
  type ApiRequest,
  type ApiResponse,
  NO_ANSWER,
  type WatchEvent,
  type WatchRequest,
} from '../../programs/wire.js'
import { readOnly, type Send } from './read-only.js'
import { Throttle } from './throttle.js'

// Any answer will do, a refusal too, so the probe needs no permission.
const PROBE: ApiRequest = { verb: 'get', apiVersion: 'v1', kind: 'Namespace', name: 'default' }
const PROBE_BACKOFF_BASE_MS = 250

/** What the connections of one fleet share. */
export interface Wiring {
  readonly edge: Edge
  readonly clock: Clock
  /** Requests under way at once, for each cluster, apart from watches and Leases. */
  readonly concurrency: number
  /** Counts the requests that wait for their turn. */
  readonly held: { count: number }
  readonly readOnly?: boolean
}

/**
 * The way to one cluster. Once a request goes unanswered the cluster is lost: further requests fail
 * at once, so that it holds nothing up, until a probe finds it again.
 */
export class Connection {
  private loss: ApiResponse | undefined
  private closed = false
  private failures = 0
  private cancelProbe: Cancel | undefined
  private readonly throttle: Throttle
  private readonly carry: Send

  constructor(
    readonly cluster: string,
    private readonly wiring: Wiring,
    private readonly onReachability: (reachable: boolean) => void,
  ) {
    const { edge, clock, concurrency, held } = wiring
    this.throttle = new Throttle(clock, concurrency, held)
    const throttled: Send = (request, answer) =>
      this.throttle.send(request.apiVersion, (tried) => edge.send(cluster, request, tried), answer)
    this.carry = wiring.readOnly ? readOnly(throttled) : throttled
  }

  reachable(): boolean {
    return this.loss === undefined
  }

  /** Answers during the call while the cluster is lost. */
  send(request: ApiRequest, answer: (response: ApiResponse) => void): void {
    if (this.loss) return answer(this.loss)
    this.carry(request, (response) => {
      if (response.status === NO_ANSWER) this.lose(response)
      else if (!this.loss) this.failures = 0
      answer(response)
    })
  }

  watch(request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel {
    return this.wiring.edge.watch(this.cluster, request, deliver)
  }

  close(refusal: ApiResponse): void {
    this.closed = true
    this.loss = refusal
    this.cancelProbe?.()
    this.throttle.close()
  }

  private lose(response: ApiResponse): void {
    if (this.loss) return
    this.loss = response
    this.probeLater(this.wiring.clock.now())
    this.onReachability(false)
  }

  // The wait counts from the last attempt's start, so slow time-outs do not stretch the interval.
  private probeLater(sinceMs: number): void {
    const { clock } = this.wiring
    const dueMs = sinceMs + backoffMs(++this.failures, PROBE_BACKOFF_BASE_MS)
    this.cancelProbe = clock.after(dueMs - clock.now(), () => {
      const sentMs = clock.now()
      this.carry(PROBE, (response) => {
        if (this.closed) return
        if (response.status === NO_ANSWER) return this.probeLater(sentMs)
        this.loss = undefined
        this.onReachability(true)
      })
    })
  }
}
