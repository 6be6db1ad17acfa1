import type { Clock, Transport } from '../../core/runtime/io/transport.js'
import type { ApiRequest, ApiResponse } from '../../core/programs/wire.js'
import { Link } from './link.js'

const REFUSAL_LATENCY_MS = 1

/** Stands between the controllers and any transport, so faults apply to real servers too. */
export class FaultyNetwork {
  private readonly links = new Map<string, Link>()
  private readonly held = { count: 0 }

  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
    private readonly landedLate: (cluster: string, request: ApiRequest, response: ApiResponse) => void,
    private readonly refusalMs: number = REFUSAL_LATENCY_MS,
  ) {}

  link(cluster: string): Link {
    const known = this.links.get(cluster)
    if (known) return known
    const link = new Link(cluster, this.transport, this.clock, this.held, {
      refusalMs: this.refusalMs,
      isCutOff: (other, instance) => this.link(other).isPartitioned([instance]),
      landedLate: (...late) => this.landedLate(cluster, ...late),
    })
    this.links.set(cluster, link)
    return link
  }

  /** Whether no fault holds a message back. */
  quiet(): boolean {
    return this.held.count === 0
  }

  /** As one of the processes sees it. */
  transportOf(instance: number): Transport {
    return {
      send: (cluster, request, answer) => this.link(cluster).send(instance, request, answer),
      watch: (cluster, request, deliver) => this.link(cluster).watch(instance, request, deliver),
      watchKinds: (cluster, announce) => this.transport.watchKinds(cluster, announce),
    }
  }
}
