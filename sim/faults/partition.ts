import {
  type ApiRequest,
  type ApiResponse,
  failureResponse,
  gatewayFailure,
  isWrite,
  noAnswer,
  type ResourceRequest,
} from '../../core/programs/wire.js'
import type { Clock } from '../../core/runtime/io/transport.js'
import { IDENTITY_LASTS_MS } from '../../core/runtime/requests/identity.js'
import type { Fuse, PartitionManner } from './fault.js'

const PARTITIONED = noAnswer('the cluster is partitioned')

/** What the adapter makes of each. */
const ANSWERS: Readonly<Record<NonNullable<PartitionManner['as']>, ApiResponse>> = {
  refused: noAnswer('the connection was refused: ECONNREFUSED', 'refused'),
  timeout: noAnswer('no answer within 10 s', 'timeout'),
  gateway: gatewayFailure(503),
  tls: noAnswer("the server's TLS certificate is signed by an unknown authority", 'tls'),
  credentials: failureResponse(401, 'Unauthorized', 'Unauthorized'),
}

const READ_TIMEOUT_MS = 10_000
const WRITE_TIMEOUT_MS = 36_000

export const timeoutMsOf = (request: ApiRequest): number =>
  isWrite(request) && request.kind !== 'Lease' ? WRITE_TIMEOUT_MS : READ_TIMEOUT_MS

/** A write that was meant for another cluster. */
interface StrayWrite extends ResourceRequest {
  readonly meantFor: string
}

export const meantFor = (request: ApiRequest): string | undefined => (request as Partial<StrayWrite>).meantFor

/** What the controllers meet at the address of a cluster that they cannot reach. */
export class Partition {
  readonly answer: ApiResponse
  private readonly movedAtMs: number

  constructor(
    private readonly manner: PartitionManner & { readonly cluster: string },
    private readonly fuse: Fuse,
    private readonly clock: Clock,
    private readonly isCutOff: (cluster: string) => boolean,
  ) {
    this.answer = manner.as ? ANSWERS[manner.as] : PARTITIONED
    // No client can notice a move that is over sooner than it asks again.
    this.movedAtMs = clock.now() + IDENTITY_LASTS_MS
  }

  /** Undefined if a request gets through, to `destination`. */
  refusal(): ApiResponse | undefined {
    const { leadsTo } = this.manner
    this.fuse.fired = true
    const isOpen = leadsTo !== undefined && this.clock.now() > this.movedAtMs && !this.isCutOff(leadsTo)
    return isOpen ? undefined : this.answer
  }

  /** How long a refusal takes; undefined for no time. */
  waitMs(request: ApiRequest): number | undefined {
    return this.manner.as === 'timeout' ? timeoutMsOf(request) : undefined
  }

  destination(): string {
    return this.manner.leadsTo ?? this.manner.cluster
  }

  /** Marks a write, so that an invariant can tell under which name it came. */
  diverted(request: ApiRequest): ApiRequest | StrayWrite {
    return request.verb !== 'discover' && isWrite(request)
      ? { ...request, meantFor: this.manner.cluster }
      : request
  }
}
