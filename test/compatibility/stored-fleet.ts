import assert from 'node:assert/strict'
import { type KubeObject, placementController, placementCrds } from '../../core/index.js'
import { createSimulation, type Simulation } from '../../sim/world/simulation.js'

export const CLUSTERS = [
  { name: 'hub' },
  { name: 'eu', labels: { region: 'eu' } },
  { name: 'us', labels: { region: 'us' } },
]
export const PLACEMENT = {
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind: 'Placement',
  metadata: { name: 'shop', namespace: 'shop' },
}

export const addressOf = ({ apiVersion, kind, metadata: { name, namespace } }: KubeObject) => ({
  apiVersion,
  kind,
  name,
  namespace,
})

export function write(
  { clusters }: Simulation,
  cluster: string,
  body: KubeObject,
  how: 'apply' | 'merge' = 'apply',
) {
  const request = {
    ...addressOf(body),
    verb: 'patch',
    patchType: how,
    fieldManager: 'kubectl',
    body,
  } as const
  const response = clusters.server(cluster).handle(request)
  assert.ok(response.status < 300, JSON.stringify(response.body))
}

export function settle(simulation: Simulation) {
  simulation.run(simulation.stage.wait(120_000))
  assert.ok(simulation.run(simulation.stage.settle(300_000)), 'the controller never came to rest')
}

/** A fleet with today's CRDs, whose controller has yet to start. */
export function emptyFleet(seed: number, startMs?: number) {
  const simulation = createSimulation(
    { clusters: CLUSTERS, controllers: [placementController], seed },
    startMs,
  )
  for (const crd of placementCrds) write(simulation, 'hub', crd)
  return simulation
}
