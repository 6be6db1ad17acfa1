import type { Transport } from '../../core/runtime/io/transport.js'
import { IDENTITY_READ } from '../../core/runtime/requests/identity.js'
import type { Fault, Fuse } from '../faults/fault.js'
import { FaultyNetwork } from '../faults/network.js'
import type { Backend } from './backend.js'
import type { Chronicle } from './chronicle.js'
import { type Process, Processes } from './processes.js'

/** The processes of one program, and their way to the clusters: all that a fault can be aimed at. */
export class Crew {
  readonly processes: Processes
  readonly network: FaultyNetwork

  constructor(
    backend: Backend,
    chronicle: Chronicle,
    instances: number,
    transport: Transport,
    launch: (index: number, busyChanged: (busy: boolean) => void) => Process,
    refusalMs?: number,
  ) {
    const actor = 'controllers'
    this.processes = new Processes(instances, backend.clock, launch, (index) => {
      backend.crashed?.()
      const message = index === undefined ? 'the controllers crash' : `instance ${index} crashes`
      chronicle.tell({ type: 'fleet', actor, message })
    })
    this.network = new FaultyNetwork(
      transport,
      backend.clock,
      (cluster, request, response) => chronicle.tell({ type: 'request', actor, cluster, request, response }),
      refusalMs,
    )
  }

  /** As one of the processes sees it. What it sends may set off its crash. */
  transportOf(index: number): Transport {
    const transport = this.network.transportOf(index)
    return {
      ...transport,
      send: (cluster, request, answer) => {
        transport.send(cluster, request, answer)
        if (request !== IDENTITY_READ) this.processes.noteSent(index, request)
      },
    }
  }

  inject(fault: Exclude<Fault, { readonly type: 'failCalls' }>): Fuse {
    if (!('cluster' in fault)) return this.processes.inject(fault)
    const instances = this.processes.indexesOf('instance' in fault ? fault.instance : undefined)
    return this.network.link(fault.cluster).inject(fault, instances)
  }

  isPartitioned(cluster: string): boolean {
    const leader = this.processes.indexesOf('leader')
    return this.network
      .link(cluster)
      .isPartitioned(leader.length > 0 ? leader : this.processes.indexesOf(undefined))
  }

  idle(hub: string): boolean {
    if (this.processes.busy() || !this.network.quiet()) return false
    // Work is as good as runnable while the processes wait for a dead leader's Lease to expire.
    return !this.processes.lackLeader() || this.isPartitioned(hub)
  }
}
