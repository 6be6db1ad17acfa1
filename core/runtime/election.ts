import { renderError } from '../objects/errors/render.js'
import { isFields, valueAt } from '../objects/json/fields.js'
import type { KubeObject } from '../objects/object.js'
import { formatMicroTime } from '../objects/text/time.js'
import type { Exchange } from './io/exchange.js'
import { requestError } from '../programs/request-error.js'
import type { Cancel, Clock } from './io/transport.js'
import { type ApiResponse, isAbsence, type ResourceRequest, succeeded } from '../programs/wire.js'

const LEASE_SECONDS = 15
/** A leader stops this long after it sent its last good renewal: well before anyone may take over. */
const RENEW_DEADLINE_MS = 10_000
const RETRY_MS = 2_000

/** The Lease on the hub for which processes contend. */
export interface LeaseName {
  readonly namespace: string
  readonly name: string
}

const specOf = (lease: unknown, field: string): unknown => valueAt(lease, 'spec', field)

/** Leader election. It times a holder's silence on its own clock, so clocks need not agree. */
export class Election {
  private leadsUntilMs = -Infinity
  private lease: KubeObject | undefined
  private unchangedSinceMs = 0
  private lastComplaint = ''
  /** Undefined once it has resigned. */
  private cancelRound: Cancel | undefined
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
    this.cancelRound = undefined
    this.leadsUntilMs = -Infinity
    if (!wasLeading) return done()
    // Read again: a renewal may still be under way.
    this.send({ verb: 'get' }, ({ body }) => {
      if (specOf(body, 'holderIdentity') !== this.identity) return done()
      const lease = body as KubeObject
      this.send(
        { verb: 'update', body: { ...lease, spec: { ...(lease['spec'] as object), holderIdentity: '' } } },
        done,
      )
    })
  }

  // A round does not wait for the last one: a request that hangs must not use up the deadline.
  private contend(): void {
    this.cancelRound = this.clock.after(RETRY_MS, () => this.contend())
    if (this.leading() && this.lease) return this.claim(this.lease)
    this.send({ verb: 'get' }, (response) => this.consider(response))
  }

  private consider(response: ApiResponse): void {
    if (!this.cancelRound) return
    if (isAbsence(response)) return this.claim(undefined)
    if (!succeeded(response) || !isFields(response.body)) return
    const lease = response.body as KubeObject
    // An answer that was overtaken by a later one.
    if (
      Number(lease.metadata.resourceVersion) < Number(this.lease?.metadata.resourceVersion) &&
      this.leading()
    )
      return
    if (lease.metadata.resourceVersion !== this.lease?.metadata.resourceVersion)
      this.unchangedSinceMs = this.clock.now()
    this.lease = lease
    const holder = specOf(lease, 'holderIdentity')
    const durationMs = 1000 * Number(specOf(lease, 'leaseDurationSeconds') ?? LEASE_SECONDS)
    if (!holder || holder === this.identity) return this.claim(lease)
    this.leadsUntilMs = -Infinity
    if (this.clock.now() - this.unchangedSinceMs >= durationMs) this.claim(lease)
  }

  private claim(lease: KubeObject | undefined): void {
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
      if (!this.cancelRound) return
      // Without the stored version, the next round reads it first.
      this.lease = succeeded(response) ? (response.body as KubeObject) : undefined
      if (!this.lease) return
      this.leadsUntilMs = Math.max(this.leadsUntilMs, sentMs + RENEW_DEADLINE_MS)
      this.cancelDeadline?.()
      // The runtime looks at `leading` on every step; this makes sure that there is one.
      this.cancelDeadline = this.clock.after(this.leadsUntilMs - this.clock.now(), () => undefined)
    })
  }

  private send(
    partial: Pick<ResourceRequest, 'verb' | 'body'>,
    answer: (response: ApiResponse) => void,
  ): void {
    const lease = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', ...this.leaseName }
    const request = { ...lease, ...partial, ...(partial.verb !== 'get' && { fieldManager: 'fleetwright' }) }
    this.exchange.send(this.hub, request, (response) => {
      const routine =
        succeeded(response) || response.status === 409 || (response.status === 404 && partial.verb === 'get')
      const complaint = routine ? '' : renderError(requestError(this.hub, request, response))
      if (complaint && complaint !== this.lastComplaint)
        this.exchange.log({ level: 'warn', message: complaint })
      if (complaint || (succeeded(response) && partial.verb !== 'get')) this.lastComplaint = complaint
      answer(response)
    })
  }
}
