import { join } from 'node:path'
import type { KubeObject } from '../../../core/objects/object.js'
import type { Line } from '../line.js'
import { builtNode, builtSim } from '../package-under-test.js'
import {
  applyTo,
  checkCopies,
  MEMBERS,
  namespaceNamed,
  placementOf,
  placeUntilSynced,
  type RealFleet,
  withRealFleet,
} from '../real-fleet.js'
import { bestOf, elapsedMs, rounded } from '../stopwatch.js'

const ROUNDS = 5
/** A simulated run is over too soon for a few to warm the compiler up. */
const SIMULATIONS_A_ROUND = 30
const { simulate } = await builtSim()

async function simulatedMs(objects: readonly KubeObject[]): Promise<number> {
  const namespace = 'shop'
  const fleet = simulate({ clusters: ['hub', ...MEMBERS] })
  const { spec, ...placement } = placementOf(namespace, objects)
  const tookMs = await elapsedMs(() => {
    fleet.apply(namespaceNamed(namespace))
    fleet.apply([...objects], { namespace })
    fleet.apply({ ...placement, spec })
    fleet.expect({ ...placement, status: { conditions: [{ type: 'Synced', status: 'True' }] } })
  })
  for (const cluster of MEMBERS) {
    if (
      !objects.every(({ apiVersion, kind, metadata: { name } }) =>
        fleet.get({ apiVersion, kind, name }, { cluster, namespace }),
      )
    )
      throw new Error(`the simulated ${cluster} lacks a copy`)
  }
  return tookMs
}

async function realMs({ hub, members }: RealFleet, objects: readonly KubeObject[], namespace: string) {
  const tookMs = await elapsedMs(async () => {
    await applyTo(hub, namespaceNamed(namespace))
    for (const object of objects) await applyTo(hub, object, namespace)
    await placeUntilSynced(hub, objects, namespace)
  })
  for (const member of members) await checkCopies(member, objects, namespace)
  return tookMs
}

const line: Line = async () => {
  const folder = process.env['FLEETWRIGHT_MANIFESTS']
  if (!folder) throw new Error('Set FLEETWRIGHT_MANIFESTS to a folder that holds online-boutique.yaml.')
  const objects = (await builtNode()).readManifests(join(folder, 'online-boutique.yaml'))
  const { simulated, real } = await withRealFleet((fleet) =>
    bestOf(ROUNDS, {
      simulated: async () => (await bestOf(SIMULATIONS_A_ROUND, { one: () => simulatedMs(objects) })).one,
      real: (round) => realMs(fleet, objects, `shop-${round}`),
    }),
  )
  return [
    {
      work: 'Online Boutique to two members, until synced',
      measured: `${rounded(simulated)} ms`,
      baseline: `real servers: ${rounded(real)} ms`,
      result: `${rounded(real / simulated)} times faster`,
      target: 'at least 30',
      met: real / simulated >= 30,
    },
  ]
}

export default line
