import { own } from '../objects/json/fields.js'
import type { SchedulingCluster, SchedulingInput } from './adapter.js'
import { planReplicas } from './plan/plan-replicas.js'
import { planInputOf, preferenceOf, type Preferences } from './planner-input.js'
import { replicasOf } from './workload.js'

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
