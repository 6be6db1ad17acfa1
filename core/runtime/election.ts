import { renderError } from '../objects/errors/render.js'
import { extended, isFields, valueAt } from '../objects/json/fields.js'
import type { KubeObject } from '../objects/object.js'
import { formatMicroTime } from '../objects/text/time.js'
import type { Outage } from '../objects/fleet.js'
import { lossIn, outageOf } from './requests/outage.js'
import type { Exchange } from './io/exchange.js'
import { requestError } from '../programs/request-error.js'
import type { Cancel, Clock } from './io/transport.js'
import { type ApiResponse, isAbsence, noAnswer, type ResourceRequest, succeeded } from '../programs/wire.js'

const LEASE_SECONDS = 15
/** A leader stops this long after it sent its last good renewal: well before anyone may take over. */
const RENEW_DEADLINE_MS = 10_000
const RETRY_MS = 2_000
/** A leader waits no longer for an answer, so that one lost request does not use up the deadline. */
const PATIENCE_MS = RENEW_DEADLINE_MS / 2
const TOO_LATE = noAnswer(`no answer within ${PATIENCE_MS / 1000} s`, 'timeout')

/** The Lease on the hub for which processes contend. */
export interface LeaseName {
  readonly namespace: string
  readonly name: string
}

const specOf = (lease: unknown, field: string): unknown => valueAt(lease, 'spec', field)

/** Leader election. It times a holder's silence on its own clock, so clocks need not agree. */
export class Election {
  /** Why the last request did not reach the hub. */
  outage: Outage | undefined
  private leadsUntilMs = -Infinity
  private lease: KubeObject | undefined
  private unchangedSinceMs = 0
  private lastComplaint = ''
  /** Undefined while a round is under way. */
  private cancelRound: Cancel | undefined
  /** Set once it has resigned: what follows the round that is under way. */
  private afterRound: (() => void) | undefined
  private cancelDeadline: Cancel | undefined

  constructor(
    private readonly hub: string,
    private readonly leaseName: LeaseName,
    private readonly identity: string,
    private readonly exchange: Exchange,
    private readonly clock: Clock,
  ) {
    this.cancelRound = clock.after(0, () => this.contend())
  }

  leading(): boolean {
    return this.clock.now() < this.leadsUntilMs
  }

  /** Stops contending, and frees the Lease so that a successor need not wait for it to expire. */
  resign(done: () => void): void {
    const wasLeading = this.leading()
    this.cancelRound?.()
    this.leadsUntilMs = -Infinity
    this.afterRound = wasLeading ? () => this.release(done) : () => undefined
    if (!wasLeading) done()
    else if (this.cancelRound) this.afterRound()
  }

  private release(done: () => void): void {
    // Read again: a renewal may have landed without an answer.
    this.send({ verb: 'get' }, ({ body }) => {
      if (specOf(body, 'holderIdentity') !== this.identity) return done()
      const lease = body as KubeObject
      this.send(
        { verb: 'update', body: { ...lease, spec: { ...(lease['spec'] as object), holderIdentity: '' } } },
        done,
      )
    })
  }

  // A round waits for the last one: two renewals of one version would conflict with each other.
  private contend(): void {
    const dueMs = this.clock.now() + RETRY_MS
    const finish = (): void => {
      if (this.afterRound) return this.afterRound()
      this.cancelRound = this.clock.after(dueMs - this.clock.now(), () => this.contend())
    }
    const read = (): void => this.send({ verb: 'get' }, (response) => this.consider(response, finish))
    this.cancelRound = undefined
    if (!this.leading() || !this.lease) return read()
    // After a conflict, which an earlier renewal of its own can cause, a leader has no time to lose.
    this.claim(this.lease, () => (this.lease || this.afterRound ? finish() : read()))
  }

  private consider(response: ApiResponse, finish: () => void): void {
    if (this.afterRound) return finish()
    if (isAbsence(response)) return this.claim(undefined, finish)
    if (!succeeded(response) || !isFields(response.body)) return finish()
    const lease = response.body as KubeObject
    if (lease.metadata.resourceVersion !== this.lease?.metadata.resourceVersion)
      this.unchangedSinceMs = this.clock.now()
    this.lease = lease
    const holder = specOf(lease, 'holderIdentity')
    const durationMs = 1000 * Number(specOf(lease, 'leaseDurationSeconds') ?? LEASE_SECONDS)
    if (!holder || holder === this.identity) return this.claim(lease, finish)
    this.leadsUntilMs = -Infinity
    if (this.clock.now() - this.unchangedSinceMs >= durationMs) this.claim(lease, finish)
    else finish()
  }

  private claim(lease: KubeObject | undefined, finish: () => void): void {
    const sentMs = this.clock.now()
    const renewTime = formatMicroTime(sentMs)
    const transitions = lease ? Number(specOf(lease, 'leaseTransitions') ?? 0) + 1 : 0
    const spec = {
      ...(lease?.['spec'] as object | undefined),
      ...(specOf(lease, 'holderIdentity') !== this.identity && {
        acquireTime: renewTime,
        leaseTransitions: transitions,
      }),
      holderIdentity: this.identity,
      leaseDurationSeconds: LEASE_SECONDS,
      renewTime,
    }
    const body = {
      apiVersion: 'coordination.k8s.io/v1',
      kind: 'Lease',
      metadata: this.leaseName,
      ...lease,
      spec,
    }
    this.send({ verb: lease ? 'update' : 'create', body }, (response) => {
      if (succeeded(response) && !this.afterRound) this.renewed(response.body as KubeObject, sentMs)
      // Without the stored version, it is read first.
      else if (response.status === 409 || isAbsence(response)) this.lease = undefined
      finish()
    })
  }

  private renewed(lease: KubeObject, sentMs: number): void {
    this.lease = lease
    this.leadsUntilMs = sentMs + RENEW_DEADLINE_MS
    this.cancelDeadline?.()
    // The runtime looks at `leading` on every step; this makes sure that there is one.
    this.cancelDeadline = this.clock.after(this.leadsUntilMs - this.clock.now(), () => undefined)
  }

  private send(
    partial: Pick<ResourceRequest, 'verb' | 'body'>,
    answer: (response: ApiResponse) => void,
  ): void {
    const lease = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', ...this.leaseName }
    const request = extended(
      lease,
      partial.verb === 'get' ? partial : { fieldManager: 'fleetwright', ...partial },
    )
    let answered = false
    const receive = (response: ApiResponse): void => {
      if (answered) return
      answered = true
      cancelPatience?.()
      const loss = lossIn(response)
      this.outage = loss && outageOf(loss)
      const routine =
        succeeded(response) || response.status === 409 || (response.status === 404 && partial.verb === 'get')
      const complaint = routine ? '' : renderError(requestError(this.hub, request, response))
      if (complaint && complaint !== this.lastComplaint)
        this.exchange.log({ level: 'warn', message: complaint })
      if (complaint || (succeeded(response) && partial.verb !== 'get')) this.lastComplaint = complaint
      answer(response)
    }
    const cancelPatience = this.leading() ? this.clock.after(PATIENCE_MS, () => receive(TOO_LATE)) : undefined
    this.exchange.send(this.hub, request, receive)
  }
}
