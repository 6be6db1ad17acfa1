import type { Simulation } from '../../sim/world/simulation.js'
import type { ApiServer } from '../../sim/apiserver/contract/api-server.js'
import { kubeconfigOf } from './kubeconfig.js'
import { listen, type ListenOptions } from './listener.js'

interface Addresses {
  readonly url: string
  readonly clusters: readonly { readonly name: string; readonly url: string }[]
  readonly kubeconfig: string
}

/** One port on which a simulation's clusters answer. */
export interface Door {
  /** Of the clusters that are now in the fleet, which from then on are those that it serves. */
  addresses(): Addresses
  cutConnections(): void
  close(): Promise<void>
}

export async function openDoor(
  { stage, clusters: backend }: Simulation,
  options: ListenOptions,
  report: (thrown: unknown) => void,
): Promise<Door> {
  const servers = new Map<string, ApiServer>()
  const admit = (): void => {
    servers.clear()
    for (const { name } of stage.clusters()) servers.set(name, backend.server(name))
  }
  admit()
  const { url, urlOf, cutConnections, close } = await listen(servers, backend.clock, options, report)
  const addresses = (): Addresses => {
    admit()
    const clusters = [...servers.keys()].map((name) => ({ name, url: urlOf(name) }))
    // Some clients drop the path of a server's address, so the first cluster is given without one.
    const kubeconfig = kubeconfigOf(
      clusters.map((cluster, index) => (index === 0 ? { ...cluster, url } : cluster)),
    )
    return { url, clusters, kubeconfig }
  }
  return { addresses, cutConnections, close }
}
