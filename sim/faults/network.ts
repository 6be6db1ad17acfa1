import type { Kind } from '../../core/objects/object.js'
import type { Cancel, Clock, Transport } from '../../core/runtime/io/transport.js'
import type { ApiRequest, ApiResponse, WatchEvent, WatchRequest } from '../../core/programs/wire.js'
import { Link } from './link.js'

/** Stands between the controllers and any transport, so faults apply to real servers too. */
export class FaultyNetwork implements Transport {
  private readonly links = new Map<string, Link>()
  private readonly held = { count: 0 }

  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
  ) {}

  link(cluster: string): Link {
    const link =
      this.links.get(cluster) ??
      new Link(cluster, this.transport, this.clock, this.held, (other) => this.link(other).isPartitioned())
    this.links.set(cluster, link)
    return link
  }

  /** Whether no fault holds a message back. */
  quiet(): boolean {
    return this.held.count === 0
  }

  send(cluster: string, request: ApiRequest, answer: (response: ApiResponse) => void): void {
    this.link(cluster).send(request, answer)
  }

  watch(cluster: string, request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel {
    return this.link(cluster).watch(request, deliver)
  }

  watchKinds(cluster: string, announce: (kind: Kind) => void): Cancel {
    return this.transport.watchKinds(cluster, announce)
  }
}
