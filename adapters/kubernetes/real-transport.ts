import { type Kind, kindKey } from '../../core/objects/object.js'
import { notInFleet } from '../../core/runtime/clusters/cluster.js'
import type { Cancel, Transport } from '../../core/runtime/io/transport.js'
import type { ApiRequest, ApiResponse, WatchEvent, WatchRequest } from '../../core/programs/wire.js'
import type { ClusterClient } from './cluster-client.js'
import { realClock } from './real-clock.js'

const KIND_POLL_MS = 3_000

/** The runtime's transport over real API servers. */
export class RealTransport implements Transport {
  private readonly clients = new Map<string, ClusterClient>()

  /** `stillWanted` lets a process that has crashed or lost its lease hold back what still waits for credentials. */
  constructor(private readonly stillWanted: (request: ApiRequest) => boolean = () => true) {}

  /** Closes the client that the cluster had, if any. */
  set(cluster: string, client: ClusterClient | undefined): void {
    this.clients.get(cluster)?.close()
    if (client) this.clients.set(cluster, client)
    else this.clients.delete(cluster)
  }

  close(): void {
    for (const cluster of this.clients.keys()) this.set(cluster, undefined)
  }

  send(cluster: string, request: ApiRequest, answer: (response: ApiResponse) => void): void {
    const client = this.clients.get(cluster)
    const response = client?.sendOnce(request, () => this.stillWanted(request))
    void (response ?? Promise.resolve(notInFleet(cluster))).then(answer)
  }

  watch(cluster: string, request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel {
    const client = this.clients.get(cluster)
    return (
      client?.watch(request, deliver) ??
      realClock.after(0, () => deliver({ type: 'END', response: notInFleet(cluster) }))
    )
  }

  watchKinds(cluster: string, announce: (kind: Kind) => void): Cancel {
    const announced = new Set<string>()
    let cancelPoll: Cancel | undefined
    let open = true
    const poll = async (): Promise<void> => {
      for (const { apiVersion, kind, verbs } of (await this.clients.get(cluster)?.discovery.everyKind()) ??
        []) {
        const key = kindKey({ apiVersion, kind })
        if (!open || announced.has(key) || !verbs.includes('watch')) continue
        announced.add(key)
        announce({ apiVersion, kind })
      }
      if (open) cancelPoll = realClock.after(KIND_POLL_MS, () => void poll())
    }
    void poll()
    return () => {
      open = false
      cancelPoll?.()
    }
  }
}
