import { extended, valueAt } from '../../core/objects/json/fields.js'
import { type Kind, type KubeObject, type Reference, refOf } from '../../core/objects/object.js'
import { definitionIn } from '../../core/objects/typed/typed-kind.js'
import { checked } from '../../core/programs/misfits.js'
import { type ResourceRequest, succeeded } from '../../core/programs/wire.js'
import type { Stage } from '../world/stage.js'
import type { Simulation } from '../world/simulation.js'
import type { FleetState, Inspection } from './invariant.js'

export type Observed = { readonly stage: Stage } & Partial<Pick<Simulation, 'clusters'>>

export function fleetStateOf({ stage, clusters }: Observed): Inspection {
  const simulated = (): Simulation['clusters'] => {
    if (!clusters) throw new TypeError('fleet: only simulated clusters can be read in an instant')
    return clusters
  }
  const read = (cluster: string | undefined, request: ResourceRequest): unknown => {
    const response = simulated()
      .server(cluster ?? stage.hub)
      .handle(request)
    if (succeeded(response)) return response.body
    if (response.status === 404) return undefined
    throw new TypeError(`fleet.${request.verb}: ${String(valueAt(response.body, 'message'))}`)
  }
  return {
    hub: stage.hub,
    services: stage.services as FleetState['services'],
    clusters: () =>
      stage
        .clusters()
        .map(({ name, labels = {} }) => ({ name, labels, reachable: !stage.isPartitioned(name) })),
    faults: stage.faults,
    lease: stage.lease,
    shared: new Map(),
    server: (cluster) => simulated().server(cluster),
    cutOffAtMs: (cluster) => stage.cutOffAtMs(cluster),
    secondNameAtMs: (cluster) => stage.secondNameAtMs(cluster),
    hasMetFault: (cluster) => stage.hasMetFault(cluster),
    now: () => simulated().clock.now(),
    get<A>(named: unknown, { cluster = stage.hub }: { cluster?: string } = {}) {
      const reference = named as Reference
      const object = read(cluster, { verb: 'get', namespace: 'default', ...refOf(reference) })
      return checked(object, definitionIn(reference), cluster) as A | undefined
    },
    list<A>(
      of: Kind,
      { cluster = stage.hub, namespace, labelSelector }: Parameters<FleetState['list']>[1] = {},
    ) {
      const { apiVersion, kind } = of
      const items = valueAt(
        read(cluster, { verb: 'list', apiVersion, kind, namespace, labelSelector }),
        'items',
      )
      return ((items ?? []) as readonly KubeObject[]).map(
        (item) => checked(extended(item, { apiVersion, kind }), definitionIn(of), cluster) as A,
      )
    },
  }
}
