import { placementController } from '../../../../core/controllers/placement/controller.js'
import type { PlacementStatus } from '../../../../core/placement/api/status.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { Effect } from '../../../../core/programs/effects.js'
import { type Program, ProgramFailure } from '../../../../core/programs/program.js'
import { describeRequest, requestError } from '../../../../core/programs/request-error.js'
import { type ApiRequest, failureResponse, isWrite } from '../../../../core/programs/wire.js'
import { simulate, type SimulateOptions } from '../../../../sim/index.js'

export const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
export const SNAPSHOT = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'PlacementSnapshot' }

export const named = (kind: { apiVersion: string; kind: string }, name: string, metadata = {}) => ({
  ...kind,
  metadata: { name, namespace: 'default', ...metadata },
})
export const config = (name: string, data: object = { k: 'v' }, metadata = {}) => ({
  ...named(CONFIG_MAP, name, metadata),
  data,
})
export const placement = (spec = {}, name = 'p', metadata = {}) => ({
  ...named({ apiVersion: 'fleetwright.dev/v1alpha1', kind: 'Placement' }, name, metadata),
  spec: { resourceSelectors: [CONFIG_MAP], ...spec },
})
export const clusterPlacement = (resourceSelectors: object[], spec = {}, name = 'p') => ({
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind: 'ClusterPlacement',
  metadata: { name },
  spec: { resourceSelectors, ...spec },
})

/**
 * A fleet whose placement controller has its writes listed. `faults.refuse` does what `failRequests`
 * cannot: it lasts until it is unset, tells live reads from cached ones, and quotes a Secret.
 */
export function world(clusters: SimulateOptions['clusters'] = ['hub', 'eu'], seed = 1) {
  const writes: string[] = []
  const faults: { refuse?: (request: ApiRequest, cluster: string, live: boolean) => number | false } = {}

  function* answer(effect: Effect): Program<unknown> {
    if (effect.type === 'all') return yield { type: 'all', programs: effect.programs.map(relay) }
    if (effect.type !== 'request') return yield effect
    const { request, cluster = 'hub', live = false } = effect
    if (isWrite(request)) writes.push(`${cluster}: ${describeRequest(request)}`)
    const status = faults.refuse?.(request, cluster, live)
    if (!status) return yield effect
    throw new ProgramFailure(
      requestError(cluster, request, failureResponse(status, 'Injected', 'injected: hunter2')),
    )
  }

  function* relay<A>(program: Program<A>): Program<A> {
    let step = program.next()
    while (!step.done) {
      let result: unknown
      try {
        result = yield* answer(step.value)
      } catch (error) {
        step = program.throw(error)
        continue
      }
      step = program.next(result)
    }
    return step.value
  }

  const controller: typeof placementController = {
    ...placementController,
    reconcile: (target) => relay(placementController.reconcile(target)),
  }
  const fleet = simulate({ clusters, controllers: [controller], seed })
  const status = (of: KubeObject = placement()) => (fleet.get(of)?.status ?? {}) as PlacementStatus
  return {
    fleet,
    writes,
    faults,
    status,
    condition: (type: string, of?: KubeObject) => status(of).conditions?.find((x) => x.type === type),
    synced: (value = 'True', { apiVersion, kind, metadata }: KubeObject = placement()) =>
      fleet.expect({
        apiVersion,
        kind,
        metadata,
        status: { conditions: [{ type: 'Synced', status: value }] },
      }),
    held: (cluster = 'eu') =>
      fleet
        .list(CONFIG_MAP, { cluster })
        .filter((x) => x.metadata.namespace === 'default')
        .map((x) => x.metadata.name),
  }
}
