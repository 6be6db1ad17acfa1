import { own } from '../objects/json/fields.js'
import type { KubeObject } from '../objects/object.js'
import type { SchedulingCluster, SchedulingInput } from './adapter.js'
import type { PlanInput, ReplicaPreference } from './plan/input.js'
import { planReplicas } from './plan/plan-replicas.js'
import { replicasOf } from './workload.js'

type Preferences = PlanInput['preferences']

export const preferenceOf = (preferences: Preferences, name: string): ReplicaPreference =>
  own(preferences, name) ?? own(preferences, '*') ?? { weight: 0 }

/** The key that KubeFed hashes, so that `Federation` breaks ties as it does. */
export const keyOf = ({ metadata }: KubeObject): string => `${metadata.namespace}/${metadata.name}`

export const planInputOf = (
  object: KubeObject,
  clusters: readonly SchedulingCluster[],
  preferences: Preferences,
): PlanInput => ({
  key: keyOf(object),
  replicas: replicasOf(object),
  clusters: clusters.map(({ name }) => name),
  preferences,
  capacity: Object.fromEntries(
    clusters.flatMap(({ name, capacity }) => (capacity === undefined ? [] : [[name, capacity]])),
  ),
})

/** The others' minima share what those of the holders leave, or a heavier member's would come before them. */
export function holdersFirst(
  { object, clusters }: SchedulingInput<unknown>,
  preferences: Preferences,
  isHolder: (cluster: SchedulingCluster) => boolean,
): Preferences {
  const minimumOf = ({ name, capacity = Infinity }: SchedulingCluster): number =>
    Math.min(preferenceOf(preferences, name).minReplicas ?? 0, capacity)
  const minimaOf = (some: readonly SchedulingCluster[]): number =>
    some.reduce((sum, cluster) => sum + minimumOf(cluster), 0)
  const others = clusters.filter((cluster) => cluster.state !== 'lost' && !isHolder(cluster))
  const replicas = Math.max(0, replicasOf(object) - minimaOf(clusters.filter(isHolder)))
  if (minimaOf(others) <= replicas) return preferences
  const { plan } = planReplicas({ ...planInputOf(object, others, preferences), replicas })
  const fitted = others.map(
    ({ name }) => [name, { ...preferenceOf(preferences, name), minReplicas: own(plan, name) }] as const,
  )
  return { ...preferences, ...Object.fromEntries(fitted) }
}
