import type { Kind } from '../../objects/object.js'
import { backoffMs } from '../../objects/backoff.js'
import type { Cancel, Clock, Transport } from '../io/transport.js'
import {
  type ApiRequest,
  type ApiResponse,
  NO_ANSWER,
  type WatchEvent,
  type WatchRequest,
} from '../../programs/wire.js'

// Any answer will do, a refusal too, so the probe needs no permission.
const PROBE: ApiRequest = { verb: 'get', apiVersion: 'v1', kind: 'Namespace', name: 'default' }
const PROBE_BACKOFF_BASE_MS = 250

/**
 * The way to one cluster. Once a request goes unanswered the cluster is lost: further requests fail
 * at once, so that it holds nothing up, until a probe finds it again.
 */
export class Connection {
  private loss: ApiResponse | undefined
  private closed = false
  private failures = 0
  private cancelProbe: Cancel | undefined

  constructor(
    readonly cluster: string,
    private readonly transport: Transport,
    private readonly clock: Clock,
    private readonly onReachability: (reachable: boolean) => void,
  ) {}

  reachable(): boolean {
    return this.loss === undefined
  }

  /** Answers during the call while the cluster is lost. */
  send(request: ApiRequest, answer: (response: ApiResponse) => void): void {
    if (this.loss) return answer(this.loss)
    this.transport.send(this.cluster, request, (response) => {
      if (response.status === NO_ANSWER) this.lose(response)
      else if (!this.loss) this.failures = 0
      answer(response)
    })
  }

  watch(request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel {
    return this.transport.watch(this.cluster, request, deliver)
  }

  watchKinds(announce: (kind: Kind) => void): Cancel {
    return this.transport.watchKinds(this.cluster, announce)
  }

  close(refusal: ApiResponse): void {
    this.closed = true
    this.loss = refusal
    this.cancelProbe?.()
  }

  private lose(response: ApiResponse): void {
    if (this.loss) return
    this.loss = response
    this.probeLater(this.clock.now())
    this.onReachability(false)
  }

  // The wait counts from the last attempt's start, so slow time-outs do not stretch the interval.
  private probeLater(sinceMs: number): void {
    const dueMs = sinceMs + backoffMs(++this.failures, PROBE_BACKOFF_BASE_MS)
    this.cancelProbe = this.clock.after(dueMs - this.clock.now(), () => {
      const sentMs = this.clock.now()
      this.transport.send(this.cluster, PROBE, (response) => {
        if (this.closed) return
        if (response.status === NO_ANSWER) return this.probeLater(sentMs)
        this.loss = undefined
        this.onReachability(true)
      })
    })
  }
}
