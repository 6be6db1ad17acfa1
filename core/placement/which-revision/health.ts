import { itemsAt, valueAt } from '../../objects/json/fields.js'
import { groupKind, type KubeObject } from '../../objects/object.js'
import {
  isRolledOut,
  isStatusCurrent,
  isWorkload,
  numberAt,
  readyReplicasOf,
  replicasOf,
} from '../../scheduling/workload.js'

/** Whether a member runs its revision well. It is `unknown` after a request that failed in passing. */
export type Health =
  { readonly state: 'available' | 'unknown' } | { readonly state: 'unavailable'; readonly why: string }

const UNREPORTED = 'has not reported on this revision'

const conditionOf = ({ status }: KubeObject, type: string): unknown =>
  itemsAt(status, 'conditions').find((condition) => valueAt(condition, 'type') === type)

const isTrue = (condition: unknown): boolean => valueAt(condition, 'status') === 'True'

const isJob = (object: KubeObject): boolean => groupKind(object) === 'batch/Job'

export const isFailedJob = (object: KubeObject): boolean =>
  isJob(object) && isTrue(conditionOf(object, 'Failed'))

function ailmentOfWorkload(workload: KubeObject): string | undefined {
  if (!isStatusCurrent(workload)) return UNREPORTED
  const [ready, wanted] = [readyReplicasOf(workload), replicasOf(workload)]
  if (ready < wanted) return `has ${ready} of ${wanted} replicas ready`
  return isRolledOut(workload) ? undefined : 'is being updated'
}

function ailmentOfDaemonSet(daemonSet: KubeObject): string | undefined {
  const counted = (field: string): number => numberAt(daemonSet, 'status', field) ?? 0
  if (counted('observedGeneration') < (daemonSet.metadata.generation ?? 1)) return UNREPORTED
  const [ready, wanted] = [counted('numberReady'), counted('desiredNumberScheduled')]
  if (ready < wanted) return `has ${ready} of ${wanted} pods ready`
  const replacesPods = valueAt(daemonSet, 'spec', 'updateStrategy', 'type') !== 'OnDelete'
  return replacesPods && counted('updatedNumberScheduled') < wanted ? 'is being updated' : undefined
}

/** A condition that names no generation, in a status that names none, can only be taken at its word. */
function ailmentByReadiness(object: KubeObject): string | undefined {
  const ready = conditionOf(object, 'Ready')
  if (ready === undefined) return undefined
  const observed = valueAt(ready, 'observedGeneration') ?? valueAt(object.status, 'observedGeneration')
  if (typeof observed === 'number' && observed < (object.metadata.generation ?? 0)) return UNREPORTED
  return isTrue(ready) ? undefined : 'is not Ready'
}

/** What keeps a copy from counting as available in a stage, as the end of a sentence about it. */
export function ailmentOf(copy: KubeObject): string | undefined {
  if (isWorkload(copy)) return ailmentOfWorkload(copy)
  if (groupKind(copy) === 'apps/DaemonSet') return ailmentOfDaemonSet(copy)
  if (!isJob(copy)) return ailmentByReadiness(copy)
  if (isFailedJob(copy)) return 'has failed'
  return isTrue(conditionOf(copy, 'Complete')) ? undefined : 'is not complete'
}
