import { own } from '../objects/json/fields.js'
import type { KubeObject } from '../objects/object.js'
import type { SchedulingCluster } from './adapter.js'
import type { PlanInput, ReplicaPreference } from './plan/input.js'
import { replicasOf } from './workload.js'

export type Preferences = PlanInput['preferences']

/** A member without one gives up what it runs, where one of weight 0 may keep it. */
export const statedPreferenceOf = (preferences: Preferences, name: string): ReplicaPreference | undefined =>
  own(preferences, name) ?? own(preferences, '*')

export const preferenceOf = (preferences: Preferences, name: string): ReplicaPreference =>
  statedPreferenceOf(preferences, name) ?? { weight: 0 }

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
