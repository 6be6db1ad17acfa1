import { backoffMs } from '../../objects/backoff.js'
import type { Outage } from '../../objects/fleet.js'
import {
  type ApiRequest,
  type ApiResponse,
  failureResponse,
  NO_ANSWER,
  noAnswer,
  VERSION_READ,
  type WatchEvent,
  type WatchRequest,
} from '../../programs/wire.js'
import type { Cancel } from '../io/transport.js'
import type { Claims } from './claims.js'
import { Identity } from './identity.js'
import { jittered } from './jitter.js'
import { lossIn, needsConfirming, outageOf, steadyOutage } from './outage.js'
import { readOnly, type Send } from './read-only.js'
import type { Returns } from './returns.js'
import { Throttle } from './throttle.js'
import type { Wiring } from './wiring.js'

// Any answer will do, a refusal too, so the probe needs no permission.
const PROBE: ApiRequest = { verb: 'get', apiVersion: 'v1', kind: 'Namespace', name: 'default' }
const PROBE_BACKOFF_BASE_MS = 250
/** A request is overdue after this share of the time-out, so a silent server is noticed only that much later. */
const OVERDUE_SHARE = 0.2
const MOVED = noAnswer('its address has come to lead to another cluster', 'moved')

type Answer = (response: ApiResponse) => void

/** What the connections of one fleet settle among themselves. */
export interface Peers {
  readonly claims: Claims<Identity>
  readonly returns: Returns
}

interface ConnectionListener {
  /** An outage has begun, has another cause, or has ended. */
  outageChanged(outage: Outage | undefined): void
  /** What was read so far is of another cluster. */
  moved(): void
}

/** To a program, no answer means that the cluster is lost, and that it will hear when it is back. */
const failedAlone = (response: ApiResponse): ApiResponse =>
  response.status === NO_ANSWER ? failureResponse(504, 'NoAnswer', outageOf(response).message) : response

/**
 * The way to one cluster. Once the cluster is lost, further requests fail at once, so that it holds
 * nothing up, until a probe finds it again. Nothing goes to a member before it has shown who it is.
 */
export class Connection {
  private loss: ApiResponse | undefined
  private shown: Outage | undefined
  private closed = false
  private failures = 0
  private readonly watches = new Set<WatchRequest>()
  /** Undefined unless a probe waits for its time. */
  private cancelProbe: Cancel | undefined
  private cancelVigil: Cancel | undefined
  private readonly identity: Identity
  private readonly isHub: boolean
  private readonly throttle: Throttle
  private readonly carry: Send

  constructor(
    readonly cluster: string,
    private readonly wiring: Wiring,
    private readonly peers: Peers,
    private readonly listener: ConnectionListener,
  ) {
    const { clock, concurrency, chance, held } = wiring
    const { claims } = peers
    this.identity = new Identity(cluster, wiring, claims, {
      lost: (response) => this.giveUp(response),
      moved: () => {
        this.lose(MOVED)
        listener.moved()
      },
    })
    this.isHub = claims.hub() === this.identity
    this.throttle = new Throttle(clock, concurrency, chance, held)
    const sendOnce = (answer: Answer, request: ApiRequest): void => this.sendOnce(request, answer)
    const throttled: Send = (request, answer) => this.throttle.send(request, sendOnce, answer)
    this.carry = wiring.readOnly ? readOnly(throttled) : throttled
    if (!this.isHub) this.identity.check()
  }

  reachable(): boolean {
    return this.loss === undefined
  }

  outage(): Outage | undefined {
    return this.shown
  }

  /** An open watch would have shown one. */
  lookForOutage(): void {
    if (this.loss || this.watches.size > 0) return
    if (this.identity.isRecent()) this.send(VERSION_READ, () => undefined)
    else this.identity.check()
  }

  /** Answers during the call while the cluster is lost. */
  send(request: ApiRequest, answer: Answer): void {
    if (this.loss) return answer(this.loss)
    this.carry(request, answer)
  }

  /** A watch that breaks is reported only once it is known whether the cluster is lost, or is another. */
  watch(request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel {
    let open = true
    let cancel: Cancel | undefined
    const pass = (event: WatchEvent): void => {
      if (event.type === 'END') this.watches.delete(request)
      if (event.type !== 'END' || !lossIn(event.response) || this.loss) deliver(event)
      else this.identity.check(() => open && deliver(event))
    }
    const begin = (trouble?: ApiResponse): void => {
      if (open && trouble) deliver({ type: 'END', response: trouble })
      else if (open) {
        this.watches.add(request)
        cancel = this.wiring.edge.watch(this.cluster, request, pass)
      }
    }
    if (this.isHub) this.identity.refresh()
    if (this.isCleared()) begin()
    else this.identity.check((trouble) => begin(trouble ?? this.loss))
    return () => {
      open = false
      this.watches.delete(request)
      cancel?.()
    }
  }

  close(refusal: ApiResponse): void {
    this.closed = true
    this.loss = refusal
    this.cancelProbe?.()
    this.cancelVigil?.()
    this.throttle.close()
    this.identity.close(refusal)
    this.peers.returns.forget(this)
  }

  /** Cuts the wait for the next probe short. */
  probeNow(): void {
    if (!this.cancelProbe) return
    this.cancelProbe()
    this.cancelProbe = undefined
    const sentMs = this.wiring.clock.now()
    this.wiring.edge.send(this.cluster, PROBE, (response) => {
      if (this.closed) return
      if (response.status === NO_ANSWER) {
        this.giveUp(response)
        return this.probeLater(sentMs)
      }
      this.identity.check((trouble) => {
        if (trouble && lossIn(trouble)) this.probeLater(sentMs)
        else this.peers.returns.found(this, () => this.recover())
      })
    })
  }

  private isCleared(): boolean {
    return this.isHub || this.identity.isRecent()
  }

  private sendOnce(request: ApiRequest, answer: Answer): void {
    if (this.loss) return answer(this.loss)
    if (!this.isCleared())
      return this.identity.check((trouble) => (trouble ? answer(trouble) : this.transmit(request, answer)))
    this.transmit(request, answer)
  }

  private transmit(request: ApiRequest, answer: Answer): void {
    if (this.loss) return answer(this.loss)
    if (!this.cancelVigil) this.keepVigil(this.wiring.clock.now())
    this.wiring.edge.send(this.cluster, request, (response) => {
      if (this.loss) return answer(response)
      if (needsConfirming(response))
        return this.identity.check(() => answer(this.loss ?? failedAlone(response)))
      if (response.status === NO_ANSWER) this.lose(response)
      else this.failures = 0
      answer(response)
    })
  }

  /** A webhook may keep a write waiting for longer than a server may be silent. A read tells which it is. */
  private keepVigil(sinceMs: number): void {
    const { clock, requestTimeoutMs } = this.wiring
    this.cancelVigil = clock.after(sinceMs + OVERDUE_SHARE * requestTimeoutMs - clock.now(), () => {
      this.cancelVigil = undefined
      const oldestMs = this.throttle.oldestMs()
      if (oldestMs === undefined) return
      if (oldestMs > sinceMs) return this.keepVigil(oldestMs)
      this.identity.check(() => {
        if (this.loss) return
        this.throttle.setAside(sinceMs)
        if (!this.cancelVigil) this.keepVigil(clock.now())
      })
    })
  }

  private giveUp(response: ApiResponse): void {
    this.lose(response)
    if (response.cause === 'timeout') this.throttle.abandon(response)
  }

  private lose(response: ApiResponse): void {
    if (this.closed) return
    const { loss, shown } = this
    const latest = outageOf(response)
    this.loss = response
    this.shown = loss && shown ? steadyOutage(shown, outageOf(loss), latest) : latest
    if (!loss) {
      this.peers.returns.lost(this)
      this.probeLater(this.wiring.clock.now())
    }
    if (this.shown !== shown) this.listener.outageChanged(this.shown)
  }

  private recover(): void {
    if (this.closed) return
    this.loss = this.shown = undefined
    this.listener.outageChanged(undefined)
  }

  // The wait counts from the last attempt's start, so slow time-outs do not stretch the interval.
  private probeLater(sinceMs: number): void {
    if (this.closed) return
    const { clock, chance } = this.wiring
    const dueMs = sinceMs + jittered(backoffMs(++this.failures, PROBE_BACKOFF_BASE_MS), chance)
    this.cancelProbe = clock.after(dueMs - clock.now(), () => this.probeNow())
  }
}
