import type {
  ContainerStatus,
  PodCondition,
  PodSpec,
  PodStatus,
  PodTemplateSpec,
  Toleration,
} from '../../../core/kinds/index.js'
import type { Node, Taint } from '../../../core/nodes/node.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { TypedKind, TypedObject } from '../../../core/objects/typed/typed-kind.js'

/** The models' kinds are as a server stores them: what it demands or defaults is always there. */
export type Pod = TypedObject<'v1', 'Pod', { readonly spec: PodSpec; readonly status?: PodStatus }>
export const POD: TypedKind<Pod> = { apiVersion: 'v1', kind: 'Pod' }

export type PodTemplate = PodTemplateSpec & { readonly spec: PodSpec }

export const podCondition = (pod: Pod, wanted: string): PodCondition | undefined =>
  pod.status?.conditions?.find(({ type }) => type === wanted)

export const containerStatusesOf = ({ status }: Pod): readonly ContainerStatus[] => [
  ...(status?.containerStatuses ?? []),
  ...(status?.initContainerStatuses ?? []),
]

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

export const tolerationsOf = (pod: Pick<Pod, 'spec'>, taint: Taint): readonly Toleration[] =>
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
