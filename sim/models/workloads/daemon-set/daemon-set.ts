import type { DaemonSetSpec, DaemonSetStatus, PodSpec, Toleration } from '../../../../core/kinds/index.js'
import type { Node } from '../../../../core/nodes/node.js'
import { own } from '../../../../core/objects/json/fields.js'
import type { TypedKind, TypedObject } from '../../../../core/objects/typed/typed-kind.js'
import { isSelected, meetsNodeSelector, requiredNodesOf } from '../../pods/node-affinity.js'
import type { PodOwnerSpec } from '../../pods/ownership.js'
import { type Pod, type PodTemplate, tolerationsOf } from '../../pods/pod.js'
import { REVISION_LABEL } from '../revisions.js'

export type DaemonSet = TypedObject<
  'apps/v1',
  'DaemonSet',
  { readonly spec: DaemonSetSpec & PodOwnerSpec; readonly status?: DaemonSetStatus }
>
export const DAEMON_SET: TypedKind<DaemonSet> = { apiVersion: 'apps/v1', kind: 'DaemonSet' }

const NAME_FIELD = 'metadata.name'

const tolerating = (effect: Toleration['effect'], troubles: readonly string[]): Toleration[] =>
  troubles.map((trouble) => ({ key: `node.kubernetes.io/${trouble}`, operator: 'Exists', effect }))

/** A daemon stays on a node in trouble, and goes to a cordoned one. */
export function withDaemonTolerations(spec: PodSpec): PodSpec {
  const tolerations = [...(spec.tolerations ?? [])]
  for (const added of [
    ...tolerating('NoExecute', ['not-ready', 'unreachable']),
    ...tolerating('NoSchedule', ['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable']),
    ...tolerating('NoSchedule', spec.hostNetwork ? ['network-unavailable'] : []),
  ]) {
    const index = tolerations.findIndex(
      ({ key, operator, effect }) =>
        key === added.key && operator === added.operator && effect === added.effect,
    )
    tolerations[index < 0 ? tolerations.length : index] = added
  }
  return { ...spec, tolerations }
}

/** Whether a node should have a pod of that spec, may only keep one that it has, or must lose it. */
export function welcomeOn(node: Node, spec: PodSpec): 'wanted' | 'kept' | 'unwanted' {
  const isNamed = !spec.nodeName || spec.nodeName === node.metadata.name
  if (!isNamed || !meetsNodeSelector(node, spec) || !isSelected(node, requiredNodesOf(spec)))
    return 'unwanted'
  const untolerated = (node.spec?.taints ?? []).filter((taint) => tolerationsOf({ spec }, taint).length === 0)
  if (untolerated.some(({ effect }) => effect === 'NoExecute')) return 'unwanted'
  return untolerated.some(({ effect }) => effect === 'NoSchedule') ? 'kept' : 'wanted'
}

/** The scheduler binds it, but only one node meets its affinity. */
export function templateFor(set: DaemonSet, hash: string, nodeName: string): PodTemplate {
  const { metadata, spec } = set.spec.template
  const generation = own(set.metadata.annotations, 'deprecated.daemonset.template.generation')
  const labels = {
    ...metadata?.labels,
    [REVISION_LABEL]: hash,
    ...(generation && { 'pod-template-generation': generation }),
  }
  const matchFields = [{ key: NAME_FIELD, operator: 'In', values: [nodeName] }] as const
  const nodeAffinity = {
    ...spec.affinity?.nodeAffinity,
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchFields }] },
  }
  const affinity = { ...spec.affinity, nodeAffinity }
  return { metadata: { ...metadata, labels }, spec: { ...withDaemonTolerations(spec), affinity } }
}

export const targetNodeOf = ({ spec }: Pod): string | undefined =>
  spec.nodeName ??
  requiredNodesOf(spec)
    ?.nodeSelectorTerms.flatMap(({ matchFields = [] }) => matchFields)
    .find(({ key, operator }) => key === NAME_FIELD && operator === 'In')?.values?.[0]
