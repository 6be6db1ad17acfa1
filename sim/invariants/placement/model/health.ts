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

/** How many pods are ready, and how many should be. Undefined for a kind that counts none. */
export function podCountsOf(copy: KubeObject): readonly [ready: number, wanted: number] | undefined {
  const count = (field: string): number => countAt(copy, 'status', field)
  if (isWorkload(copy)) return [count('readyReplicas'), totalOf(copy)]
  return groupKind(copy) === 'apps/DaemonSet'
    ? [count('numberReady'), count('desiredNumberScheduled')]
    : undefined
}

/** Whether its status is about its present spec. One that counts no pods need not say. */
export function hasReported(copy: KubeObject): boolean {
  const sources = podCountsOf(copy) ? [copy.status] : [conditionIn(copy, 'Ready'), copy.status]
  const about = sources.map((each) => valueAt(each, 'observedGeneration')).find((each) => each != null)
  return typeof about === 'number' ? about >= (copy.metadata.generation ?? 0) : !podCountsOf(copy)
}

/** Whether no pod is left that is to be replaced. */
export function isUpdated(copy: KubeObject): boolean {
  const count = (field: string): number => countAt(copy, 'status', field)
  const strategy = valueAt(copy.spec, 'updateStrategy')
  if (copy.kind === 'ReplicaSet' || valueAt(strategy, 'type') === 'OnDelete') return true
  return isWorkload(copy)
    ? count('replicas') - count('updatedReplicas') <= countAt(strategy, 'rollingUpdate', 'partition')
    : count('updatedNumberScheduled') >= count('desiredNumberScheduled')
}

/** Whether a copy counts as available in a stage. */
export function isHealthy(copy: KubeObject): boolean {
  const counts = podCountsOf(copy)
  if (counts) return hasReported(copy) && isUpdated(copy) && counts[0] >= counts[1]
  if (groupKind(copy) === 'batch/Job') return holds(copy, 'Complete') && !holds(copy, 'Failed')
  return !conditionIn(copy, 'Ready') || (holds(copy, 'Ready') && hasReported(copy))
}
