import { own } from '../../../../core/objects/json/fields.js'
import type { Kind, KubeObject } from '../../../../core/objects/object.js'
import type { Workload, WorkloadSpec, WorkloadStatus } from '../../pods/ownership.js'
import type { Pod } from '../../pods/pod.js'

export const STATEFUL_SET: Kind = { apiVersion: 'apps/v1', kind: 'StatefulSet' }
export const REVISION_LABEL = 'controller-revision-hash'

export interface StatefulSet extends Workload {
  readonly spec: WorkloadSpec & {
    readonly serviceName?: string
    readonly podManagementPolicy?: string
    readonly revisionHistoryLimit?: number
    readonly ordinals?: { readonly start?: number }
    readonly updateStrategy?: {
      readonly type?: string
      readonly rollingUpdate?: { readonly partition?: number }
    }
    readonly volumeClaimTemplates?: readonly Pick<KubeObject, 'metadata' | 'spec'>[]
  }
  readonly status?: WorkloadStatus & {
    readonly currentReplicas?: number
    readonly updatedReplicas?: number
    readonly currentRevision?: string
    readonly updateRevision?: string
  }
}

export const revisionNameOf = ({ metadata }: Pod): string | undefined => own(metadata.labels, REVISION_LABEL)

/** -1 for a pod that is not named after the set. */
export function ordinalOf(set: StatefulSet, pod: Pod): number {
  const [, parent, ordinal] = /^(.*)-(0|[1-9]\d*)$/.exec(pod.metadata.name) ?? []
  return parent === set.metadata.name ? Number(ordinal) : -1
}
