import { valueAt } from '../../core/objects/json/fields.js'
import { type ApiResponse, isWrite, type ResourceRequest, succeeded } from '../../core/programs/wire.js'
import type { Clock } from '../../core/runtime/io/transport.js'

/** Longer than an elector goes on trying before it gives up. */
const DOUBT_MS = 30_000
const SLOW_ANSWER_MS = 1_000
const LONG_AGO_MS = 3_600_000
const MAX_CLAIMS = 100

interface Claim extends Pick<ResourceRequest, 'apiVersion' | 'kind' | 'namespace' | 'name'> {
  readonly cluster: string
  readonly holder: unknown
}

const holderIn = (lease: unknown): unknown => valueAt(lease, 'spec', 'holderIdentity') || undefined

/** What one process has done with Leases. */
export class Tenure {
  /** When it last wrote a Lease in its own name. */
  renewedMs: number | undefined
  /** It has read that another holds the Lease. */
  isStandingBy = false
  private readonly claims = new Map<string, Claim>()
  private unanswered = 0
  private troubledMs = -Infinity

  constructor(private readonly clock: Clock) {}

  /** Takes a request for a Lease, and gives what takes its answer. */
  follow(cluster: string, request: ResourceRequest): (response: ApiResponse) => void {
    const { apiVersion, kind, namespace, body } = request
    const name = request.name ?? String(valueAt(body, 'metadata', 'name'))
    const key = `${cluster} ${namespace} ${name}`
    const claim = (holder: unknown): void => {
      if (holder && isWrite(request) && this.claims.size < MAX_CLAIMS)
        this.claims.set(key, { cluster, apiVersion, kind, namespace, name, holder })
    }
    // The write may land although its answer is lost.
    claim(holderIn(body))
    const sentMs = this.clock.now()
    this.unanswered++
    return (response) => {
      this.unanswered--
      const holder = succeeded(response) ? holderIn(response.body) : undefined
      claim(holder)
      if (holder) this.isStandingBy = holder !== this.claims.get(key)?.holder
      if (holder && isWrite(request)) this.renewedMs = this.clock.now()
      const isSlow = this.clock.now() - sentMs > SLOW_ANSWER_MS
      if (!succeeded(response) || isSlow || this.isStandingBy) this.noteTrouble()
    }
  }

  noteTrouble(): void {
    if (this.renewedMs !== undefined) this.troubledMs = this.clock.now()
  }

  /** Whether it has led, and has had cause to think that it leads no more. */
  isInDoubt(): boolean {
    if (this.renewedMs === undefined) return false
    return this.unanswered > 0 || this.clock.now() - this.troubledMs < DOUBT_MS
  }

  /** The writes that make its Leases look long expired, unless they have passed to another. */
  releases(): (readonly [cluster: string, request: ResourceRequest])[] {
    const renewTime = new Date(this.clock.now() - LONG_AGO_MS).toISOString().replace('Z', '000Z')
    const expired = Object.entries({ holderIdentity: '', leaseDurationSeconds: 1, renewTime })
    return [...this.claims.values()].map(({ cluster, holder, ...lease }) => {
      const body = [
        { op: 'test', path: '/spec/holderIdentity', value: holder },
        ...expired.map(([field, value]) => ({ op: 'add', path: `/spec/${field}`, value })),
      ]
      return [cluster, { ...lease, verb: 'patch', patchType: 'json', body }]
    })
  }
}
