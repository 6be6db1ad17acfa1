import { placementController } from '../../../../core/controllers/placement/controller.js'
import type { PlacementStatus } from '../../../../core/controllers/placement/status.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { Effect, FleetView } from '../../../../core/runtime/effects.js'
import { type Program, ProgramFailure, requeue } from '../../../../core/runtime/program.js'
import { describeRequest, requestError } from '../../../../core/runtime/request-error.js'
import { type ApiRequest, failureResponse, isWrite } from '../../../../core/runtime/wire.js'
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

/** A fleet whose placement controller can be watched and disturbed one request at a time. */
export function world(clusters: SimulateOptions['clusters'] = ['hub', 'eu'], seed = 1) {
  const writes: string[] = []
  const faults = {
    down: new Set<string>(),
    /** The status with which to fail a request. */
    refuse: undefined as
      ((request: ApiRequest, cluster: string, live: boolean) => number | false) | undefined,
    /** Changes a write on its way. */
    alter: undefined as ((request: ApiRequest, cluster: string) => ApiRequest) | undefined,
    /** The write lands, its answer is lost, and so is the controller's memory. */
    crashAfterWrites: Infinity,
    /** Answers for reads that allow a cache. */
    stale: new Map<string, unknown>(),
  }
  const answers = new Map<string, unknown>()
  let memory = new Map<unknown, unknown>()

  function* answer(effect: Effect, life: typeof memory): Program<unknown> {
    if (effect.type === 'all')
      return yield { type: 'all', programs: effect.programs.map((x) => relay(x, life)) }
    if (effect.type === 'memory')
      return life.get(effect.create) ?? life.set(effect.create, effect.create()).get(effect.create)
    if (effect.type === 'fleet') {
      const view = (yield effect) as FleetView
      return { ...view, members: view.members.map((x) => ({ ...x, reachable: !faults.down.has(x.name) })) }
    }
    if (effect.type !== 'request') return yield effect
    const { request, cluster = 'hub', live = false } = effect
    const failure = (status: number) =>
      new ProgramFailure(
        requestError(cluster, request, failureResponse(status, 'Injected', 'injected: hunter2')),
      )
    if (life !== memory || faults.down.has(cluster)) throw failure(0)
    if (isWrite(request)) writes.push(`${cluster}: ${describeRequest(request)}`)
    const status = faults.refuse?.(request, cluster, live)
    if (status) throw failure(status)
    if (isWrite(request) && --faults.crashAfterWrites === 0) {
      memory = new Map()
      yield effect
      throw failure(0)
    }
    if (isWrite(request)) return yield { ...effect, request: faults.alter?.(request, cluster) ?? request }
    if (live) return yield effect
    const key = JSON.stringify([cluster, request])
    return answers.set(key, faults.stale.has(key) ? faults.stale.get(key) : yield effect).get(key)
  }

  function* relay<A>(program: Program<A>, life: typeof memory): Program<A> {
    let step = program.next()
    while (!step.done) {
      let result: unknown
      try {
        result = yield* answer(step.value, life)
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
    *reconcile(target) {
      const life = memory
      yield* relay(placementController.reconcile(target), life)
      // The runtime does not see these faults, so it cannot run the target when they end.
      if (life !== memory || faults.down.size > 0 || faults.stale.size > 0) yield* requeue(1000)
    },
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
    cachesNow: () => new Map(answers),
    restart: () => void (memory = new Map()),
  }
}
