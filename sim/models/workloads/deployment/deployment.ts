import type { DeploymentCondition, DeploymentSpec, DeploymentStatus } from '../../../../core/kinds/index.js'
import type { TypedKind, TypedObject } from '../../../../core/objects/typed/typed-kind.js'
import { own } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { WorkloadSpec } from '../../pods/ownership.js'
import type { ReplicaSet } from '../replica-set.js'

export type { DeploymentCondition, DeploymentStatus }
export type Deployment = TypedObject<
  'apps/v1',
  'Deployment',
  { readonly spec: DeploymentSpec & WorkloadSpec; readonly status?: DeploymentStatus }
>
export const DEPLOYMENT: TypedKind<Deployment> = { apiVersion: 'apps/v1', kind: 'Deployment' }

export const REVISION = 'deployment.kubernetes.io/revision'
export const DESIRED_REPLICAS = 'deployment.kubernetes.io/desired-replicas'
export const MAX_REPLICAS = 'deployment.kubernetes.io/max-replicas'

/** As `revisionHistoryLimit` or `progressDeadlineSeconds`, the largest int32 means none. */
export const UNLIMITED = 2_147_483_647

/** A Deployment's ReplicaSets: the one with its template, and the others, oldest first. */
export interface Generations {
  readonly latest: ReplicaSet | undefined
  readonly old: readonly ReplicaSet[]
}

export const setsOf = ({ latest, old }: Generations): readonly ReplicaSet[] =>
  latest ? [...old, latest] : old

export const sum = <A>(items: readonly A[], count: (item: A) => number | undefined): number =>
  items.reduce((total, item) => total + (count(item) ?? 0), 0)

export const sizeOf = ({ spec }: ReplicaSet): number => spec.replicas
export const availableOf = ({ status }: ReplicaSet): number => status?.availableReplicas ?? 0

export const numberIn = ({ metadata }: KubeObject, annotation: string): number | undefined => {
  const text = own(metadata.annotations, annotation)
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : undefined
}

export const revisionOf = (object: KubeObject): number => numberIn(object, REVISION) ?? 0

export const isRecreated = ({ spec }: Deployment): boolean => spec.strategy?.type === 'Recreate'

/** How far a rollout may go above and below the wanted count. */
export function leewayOf(deployment: Deployment): { readonly surge: number; readonly unavailable: number } {
  if (isRecreated(deployment)) return { surge: 0, unavailable: 0 }
  const { replicas, strategy } = deployment.spec
  const resolve = (value: number | string = 0): number =>
    typeof value === 'number' ? value : (Number.parseInt(value, 10) * replicas) / 100
  const surge = Math.ceil(resolve(strategy?.rollingUpdate?.maxSurge))
  const unavailable = Math.floor(resolve(strategy?.rollingUpdate?.maxUnavailable))
  // Rounding must not leave a rollout without any room to move.
  return { surge, unavailable: Math.min(replicas, surge === 0 && unavailable === 0 ? 1 : unavailable) }
}
