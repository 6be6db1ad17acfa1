import { cpuMsOf, requireCopies, byLabel, configMap, placement, simulate, times } from '../large-fleet.js'
import type { Figure, Line } from '../line.js'
import { rounded } from '../stopwatch.js'

const SMALL = 100
const MAX_RATIO = 15

const labels = { app: 'web' }
const workload = (kind: string, replicas: number, image: string, more: object) => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name: 'web', namespace: 'default' },
  spec: {
    replicas,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: 'web', image }] } },
    ...more,
  },
})

/** Rolls each image out in turn, on as many nodes as the larger size needs, and times the last. */
function rolloutMs(kind: string, replicas: number, images: readonly string[], more: object): number {
  const models = 'volumeClaimTemplates' in more ? (['volumes'] as const) : []
  const fleet = simulate({ clusters: [{ name: 'hub', nodes: 10, models }], controllers: [] })
  const status = { replicas, updatedReplicas: replicas, availableReplicas: replicas }
  return images
    .map((image, index) =>
      cpuMsOf(() => {
        const { spec, ...reference } = workload(kind, replicas, image, more)
        fleet.apply({ ...reference, spec })
        fleet.expect({ ...reference, status: { ...status, observedGeneration: index + 1 } }, { within: '2h' })
      }),
    )
    .at(-1)!
}

function joinsMs(members: number, isPlaced: boolean): number {
  const fleet = simulate()
  if (isPlaced)
    fleet.apply([
      configMap('default', 'app', 'app'),
      placement('default', 'app', { resourceSelectors: [byLabel('app')] }),
    ])
  const cpuMs = cpuMsOf(() => {
    for (const name of times(members, (i) => `member-${i}`)) {
      fleet.join({ name })
      if (!isPlaced) fleet.settle()
    }
    fleet.settle()
  })
  requireCopies(fleet, members, isPlaced ? members : 0)
  const known = fleet.list({ apiVersion: 'fleetwright.dev/v1alpha1', kind: 'FleetMember' }).length
  if (known !== members) throw new Error(`the hub knows ${known} members, not ${members}`)
  return cpuMs
}

function tenfold(work: string, msAt: (size: number) => number): Figure {
  // The least, since the first runs warm the compiler up.
  const small = Math.min(...times(4, () => msAt(SMALL)))
  const large = msAt(10 * SMALL)
  return {
    work,
    measured: `${rounded(large)} ms`,
    baseline: `${SMALL} of them: ${rounded(small)} ms`,
    result: `${rounded(large / small)} times the time`,
    target: `at most ${MAX_RATIO}`,
    met: large <= MAX_RATIO * small,
  }
}

const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } }
const withClaims = { volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }] }
const oneByOne = { strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } } }

const line: Line = async () => [
  tenfold('1,000 pods of a StatefulSet, in order', (pods) =>
    rolloutMs('StatefulSet', pods, ['web:1'], { serviceName: 'web' }),
  ),
  tenfold('1,000 pods of a StatefulSet, in order, each with a bound claim', (size) =>
    rolloutMs('StatefulSet', size, ['web:1'], withClaims),
  ),
  tenfold('1,000 pods of a Deployment, replaced one by one', (pods) =>
    rolloutMs('Deployment', pods, ['web:1', 'web:2'], oneByOne),
  ),
  tenfold('1,000 members join one by one, with no placement', (members) => joinsMs(members, false)),
  tenfold('1,000 members join at once, under a placement', (members) => joinsMs(members, true)),
]

export default line
