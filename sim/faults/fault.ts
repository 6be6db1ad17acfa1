import type { Fields } from '../../core/objects/json/fields.js'
import type { ResourceRequest } from '../../core/programs/wire.js'

export interface Repeats {
  readonly times: number
  /** How many that match pass unharmed first. */
  readonly skip?: number
}

export interface RequestFilter extends Repeats {
  /** `patch` covers an apply. Without a verb or a kind, any will do. */
  readonly verb?: 'get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'delete' | 'discover'
  readonly kind?: string
}

export interface RequestDelay extends RequestFilter {
  /** A duration. */
  readonly by: string
}

export interface CallFault extends Repeats {
  readonly service: string
  /** The handler runs, and only its answer is lost. */
  readonly applied?: boolean
}

/** One process of several, counted from 0. */
export type Instance = number | 'leader'

export interface RequestFailure extends RequestFilter {
  /** 0 is no answer at all. */
  readonly status: number
  /** The write lands, and only its answer is lost. */
  readonly applied?: boolean
  /** Who fails it, if not the server by itself: a `gateway` without a Status, or a `webhook` that hangs. */
  readonly from?: 'gateway' | 'webhook'
  /** A duration: how long the answer takes. A webhook takes 10s by default. */
  readonly after?: string
  /** A duration: the wait that a 429 or 503 asks for. */
  readonly retryAfter?: string
}

export const OUTAGE_MANNERS = ['refused', 'timeout', 'gateway', 'tls', 'credentials'] as const

export interface PartitionManner {
  readonly as?: (typeof OUTAGE_MANNERS)[number]
  /** The cluster's address leads to this one. */
  readonly leadsTo?: string
}

export interface Mutation {
  readonly kind: string
  /** A strategic merge patch. */
  readonly patch: Fields
}

/** Something that goes wrong between the controllers and one cluster. */
export type ClusterFault = { readonly cluster: string } & (
  | ({ readonly type: 'partition'; readonly instance?: Instance } & PartitionManner)
  | { readonly type: 'heal'; readonly instance?: Instance }
  /** With `cut`, their connections break instead. */
  | { readonly type: 'expireWatches'; readonly cut?: boolean }
  | ({ readonly type: 'delayRequests'; readonly durationMs: number } & RequestFilter)
  | { readonly type: 'lagWatch' | 'staleReads'; readonly durationMs: number }
  | ({ readonly type: 'failRequests' } & RequestFailure)
  | ({ readonly type: 'mutate' } & Mutation)
)

/** Without an instance, it hits them all. */
export type ProcessFault = { readonly instance?: Instance } & (
  | { readonly type: 'crash'; readonly after: number; readonly counts: 'writes' | 'calls' }
  | { readonly type: 'pause'; readonly durationMs: number }
)

export type Fault = ClusterFault | ProcessFault | ({ readonly type: 'failCalls' } & CallFault)

/** Turns true when the fault first touches a controller. */
export interface Fuse {
  fired: boolean
}

/** Fires with the first of several. */
export class JointFuse implements Readonly<Fuse> {
  constructor(private readonly fuses: readonly Fuse[]) {}

  get fired(): boolean {
    return this.fuses.some(({ fired }) => fired)
  }
}

/** A write with the patches of mutating webhooks, which a backend applies as near to admission as it can. */
export interface MutatedRequest extends ResourceRequest {
  readonly mutations?: readonly Fields[]
}

/** When faults end, a pause or a delay with less than this to go takes its course. */
export const RUN_OUT_MS = 60_000
