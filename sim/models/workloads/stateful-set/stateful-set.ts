import type { StatefulSetSpec, StatefulSetStatus } from '../../../../core/kinds/index.js'
import type { TypedKind, TypedObject } from '../../../../core/objects/typed/typed-kind.js'
import type { WorkloadSpec } from '../../pods/ownership.js'
import type { Pod } from '../../pods/pod.js'

export type StatefulSet = TypedObject<
  'apps/v1',
  'StatefulSet',
  { readonly spec: StatefulSetSpec & WorkloadSpec; readonly status?: StatefulSetStatus }
>
export const STATEFUL_SET: TypedKind<StatefulSet> = { apiVersion: 'apps/v1', kind: 'StatefulSet' }

/** -1 for a pod that is not named after the set. */
export function ordinalOf(set: StatefulSet, pod: Pod): number {
  const [, parent, ordinal] = /^(.*)-(0|[1-9]\d*)$/.exec(pod.metadata.name) ?? []
  return parent === set.metadata.name ? Number(ordinal) : -1
}
