import type { Condition } from '../../../core/conditions/condition.js'
import type { Node, Taint } from '../../../core/nodes/node.js'
import type { Fields } from '../../../core/objects/json/fields.js'
import type { Kind, KubeObject, Labels } from '../../../core/objects/object.js'

export const POD: Kind = { apiVersion: 'v1', kind: 'Pod' }

interface Toleration {
  readonly key?: string
  readonly operator?: string
  readonly value?: string
  readonly effect?: string
  readonly tolerationSeconds?: number
}

export interface Container {
  readonly name: string
  readonly image?: string
  readonly restartPolicy?: string
}

interface ContainerStatus extends Fields {
  readonly state?: { readonly waiting?: Fields; readonly terminated?: Fields; readonly running?: Fields }
}

export interface PodSpec extends Fields {
  readonly containers: readonly Container[]
  readonly initContainers?: readonly Container[]
  readonly nodeName?: string
  readonly nodeSelector?: Labels
  readonly priority?: number
  readonly readinessGates?: readonly { readonly conditionType: string }[]
  readonly schedulerName?: string
  readonly schedulingGates?: readonly unknown[]
  readonly tolerations?: readonly Toleration[]
  readonly volumes?: readonly { readonly name: string }[]
}

export interface Pod extends KubeObject {
  readonly spec: PodSpec
  readonly status?: {
    readonly phase?: string
    readonly startTime?: string
    readonly conditions?: readonly Condition[]
    readonly containerStatuses?: readonly ContainerStatus[]
    readonly initContainerStatuses?: readonly ContainerStatus[]
  }
}

export interface PodTemplate {
  readonly metadata?: {
    readonly labels?: Labels
    readonly annotations?: Labels
    readonly finalizers?: readonly string[]
  }
  readonly spec: PodSpec
}

export const podCondition = (pod: Pod, wanted: string): Condition | undefined =>
  pod.status?.conditions?.find(({ type }) => type === wanted)

export const isPodReady = (pod: Pod): boolean => podCondition(pod, 'Ready')?.status === 'True'

export const isFinished = ({ status }: Pod): boolean =>
  status?.phase === 'Succeeded' || status?.phase === 'Failed'

export const isTerminating = ({ metadata }: KubeObject): boolean => metadata.deletionTimestamp !== undefined

/** When the pod will have been ready for long enough; Infinity if it is not ready. */
export function availableAtMs(pod: Pod, minReadySeconds = 0): number {
  const ready = podCondition(pod, 'Ready')
  if (ready?.status !== 'True') return Infinity
  if (minReadySeconds === 0) return 0
  return ready.lastTransitionTime ? Date.parse(ready.lastTransitionTime) + minReadySeconds * 1000 : Infinity
}

export const tolerationsOf = (pod: Pod, taint: Taint): readonly Toleration[] =>
  (pod.spec.tolerations ?? []).filter(
    ({ key, operator, value, effect }) =>
      (!key || key === taint.key) &&
      (!effect || effect === taint.effect) &&
      (operator === 'Exists' || (value ?? '') === (taint.value ?? '')),
  )

export const podLimitOf = (node: Node): number => parseLimit(node.status?.allocatable?.pods ?? '0')

/** A server writes 1000 as `1k`. */
function parseLimit(quantity: string): number {
  const [, digits = quantity, prefix = '', binary] = /^(\d+)([kKMGTPE])(i?)$/.exec(quantity) ?? []
  const power = prefix ? 'KMGTPE'.indexOf(prefix.toUpperCase()) + 1 : 0
  return Math.floor(Number(digits) * (binary ? 1024 : 1000) ** power) || 0
}
