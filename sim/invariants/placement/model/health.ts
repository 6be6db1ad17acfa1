import { itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { groupKind, type KubeObject } from '../../../../core/objects/object.js'
import { countAt, isWorkload, totalOf } from './ledger.js'

const conditionIn = (object: KubeObject, type: string): unknown =>
  itemsAt(object.status, 'conditions').find((each) => valueAt(each, 'type') === type)

const holds = (object: KubeObject, type: string): boolean =>
  valueAt(conditionIn(object, type), 'status') === 'True'

export const hasFailedAsJob = (object: KubeObject): boolean =>
  groupKind(object) === 'batch/Job' && holds(object, 'Failed')

/** The ready replicas that a workload is to keep. */
export const servingIn = (copy: KubeObject | undefined): number =>
  copy ? Math.min(countAt(copy, 'status', 'readyReplicas'), totalOf(copy)) : 0

/** Whether a copy counts as available in a stage. */
export function isHealthy(copy: KubeObject): boolean {
  const count = (field: string): number => countAt(copy, 'status', field)
  const generation = copy.metadata.generation ?? 0
  const isCurrent = count('observedGeneration') >= generation
  const strategy = valueAt(copy.spec, 'updateStrategy')
  const leavesPods = copy.kind === 'ReplicaSet' || valueAt(strategy, 'type') === 'OnDelete'
  if (isWorkload(copy)) {
    const outdated = count('replicas') - count('updatedReplicas')
    const isUpdated = leavesPods || outdated <= countAt(strategy, 'rollingUpdate', 'partition')
    return isCurrent && isUpdated && servingIn(copy) === totalOf(copy)
  }
  if (groupKind(copy) === 'apps/DaemonSet') {
    const counts = leavesPods ? ['numberReady'] : ['numberReady', 'updatedNumberScheduled']
    return isCurrent && counts.every((field) => count(field) >= count('desiredNumberScheduled'))
  }
  if (groupKind(copy) === 'batch/Job') return holds(copy, 'Complete') && !holds(copy, 'Failed')
  const ready = conditionIn(copy, 'Ready')
  const about = [ready, copy.status].map((each) => valueAt(each, 'observedGeneration')).find((x) => x != null)
  return !ready || (holds(copy, 'Ready') && !(typeof about === 'number' && about < generation))
}
