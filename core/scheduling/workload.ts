import { type Fields, isFields, setOwn, valueAt } from '../objects/json/fields.js'
import { groupOf, identityOf, type Kind, type KubeObject } from '../objects/object.js'

export const WORKLOAD_KINDS: readonly Kind[] = ['Deployment', 'ReplicaSet', 'StatefulSet'].map((kind) => ({
  apiVersion: 'apps/v1',
  kind,
}))

export const isOneOf = (kinds: readonly Kind[], { apiVersion, kind }: Kind): boolean =>
  kinds.some((other) => other.kind === kind && groupOf(other.apiVersion) === groupOf(apiVersion))

export const isWorkload = (object: Kind): boolean => isOneOf(WORKLOAD_KINDS, object)

export function numberAt(object: KubeObject, ...path: readonly string[]): number | undefined {
  const value = valueAt(object, ...path)
  return typeof value === 'number' ? value : undefined
}

export const replicasOf = (workload: KubeObject): number => numberAt(workload, 'spec', 'replicas') ?? 1

const counted = (workload: KubeObject, field: string): number => numberAt(workload, 'status', field) ?? 0

export const readyReplicasOf = (workload: KubeObject): number => counted(workload, 'readyReplicas')

/** Undefined leaves the count out. */
export function withReplicas(workload: KubeObject, count: number | undefined): KubeObject {
  const { replicas, ...spec } = isFields(workload.spec) ? workload.spec : ({} as Fields)
  return { ...workload, spec: count === undefined ? spec : { ...spec, replicas: count } }
}

/** Whether the status is about this spec. A workload's always says; other kinds need not. */
export function isStatusCurrent(object: KubeObject): boolean {
  const observed = numberAt(object, 'status', 'observedGeneration')
  return observed === undefined ? !isWorkload(object) : observed >= (object.metadata.generation ?? 0)
}

/** False on a bare API server, where no pod is ever made. */
export const isShortOfReplicas = (workload: KubeObject): boolean =>
  isStatusCurrent(workload) && readyReplicasOf(workload) < replicasOf(workload)

/** Whether no pod is left that the workload's controller means to replace. */
export function isRolledOut(workload: KubeObject): boolean {
  const strategy = valueAt(workload, 'spec', 'updateStrategy', 'type')
  if (workload.kind === 'ReplicaSet' || strategy === 'OnDelete') return true
  const heldBack = numberAt(workload, 'spec', 'updateStrategy', 'rollingUpdate', 'partition') ?? 0
  return counted(workload, 'updatedReplicas') >= counted(workload, 'replicas') - heldBack
}

const COUNTS = [
  'replicas',
  'readyReplicas',
  'availableReplicas',
  'updatedReplicas',
  'unavailableReplicas',
  'currentReplicas',
  'fullyLabeledReplicas',
]

/** As a server does, it leaves out zeros, but for `replicas`, which some kinds require. */
export function sumWorkloadStatus(copies: readonly KubeObject[]): Fields {
  const status: Record<string, number> = { replicas: 0 }
  for (const field of COUNTS) {
    const total = copies.reduce((sum, copy) => sum + counted(copy, field), 0)
    if (total > 0) setOwn(status, field, total)
  }
  return status
}

const AUTOSCALER: readonly Kind[] = [{ apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' }]

/** The identity of the autoscaler of each object that one of these resources targets. */
export function autoscalersByTarget(resources: readonly KubeObject[]): ReadonlyMap<string, string> {
  const autoscalers = new Map<string, string>()
  for (const resource of resources) {
    const target = isOneOf(AUTOSCALER, resource) ? valueAt(resource, 'spec', 'scaleTargetRef') : undefined
    if (!isFields(target)) continue
    const { apiVersion, kind, name } = target
    if (typeof kind !== 'string' || typeof name !== 'string') continue
    const version = typeof apiVersion === 'string' && apiVersion !== '' ? apiVersion : 'apps/v1'
    const { namespace } = resource.metadata
    autoscalers.set(identityOf({ apiVersion: version, kind, name, namespace }), identityOf(resource))
  }
  return autoscalers
}
