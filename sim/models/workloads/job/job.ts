import type { JobCondition, JobSpec, JobStatus } from '../../../../core/kinds/index.js'
import { own } from '../../../../core/objects/json/fields.js'
import { type KubeObject, refOf } from '../../../../core/objects/object.js'
import type { TypedKind, TypedObject } from '../../../../core/objects/typed/typed-kind.js'
import { patch } from '../../../../core/programs/client.js'
import type { Program } from '../../../../core/programs/program.js'
import type { PodOwnerSpec } from '../../pods/ownership.js'
import { containerStatusesOf, type Pod, podCondition } from '../../pods/pod.js'
import { expecting } from '../../pods/writes.js'

export type Job = TypedObject<
  'batch/v1',
  'Job',
  {
    readonly spec: JobSpec & PodOwnerSpec & { readonly parallelism: number; readonly backoffLimit: number }
    readonly status?: JobStatus
  }
>
export const JOB: TypedKind<Job> = { apiVersion: 'batch/v1', kind: 'Job' }

/** Keeps a pod until its Job has counted it. */
export const TRACKING_FINALIZER = 'batch.kubernetes.io/job-tracking'
export const INDEX_KEY = 'batch.kubernetes.io/job-completion-index'

export const jobCondition = ({ status }: Job, ...types: readonly string[]): JobCondition | undefined =>
  status?.conditions?.find(({ type, status }) => types.includes(type) && status === 'True')

/** `Complete` or `Failed`, once the Job is either. */
export const endOf = (job: Job): JobCondition | undefined => jobCondition(job, 'Complete', 'Failed')

/** How a Job will end, once its pods have stopped. */
export interface Fate {
  readonly type: string
  readonly reason?: string
  readonly message?: string
}

export const SUCCESS = 'SuccessCriteriaMet'
export const FAILURE = 'FailureTarget'

export const storedFate = (job: Job): Fate | undefined => jobCondition(job, SUCCESS, FAILURE)

export const isManagedElsewhere = ({ spec: { managedBy } }: Job): boolean =>
  managedBy !== undefined && managedBy !== 'kubernetes.io/job-controller'

export const isIndexed = ({ spec }: Job): boolean => spec.completionMode === 'Indexed'

export const isTracked = ({ metadata }: Pod): boolean => !!metadata.finalizers?.includes(TRACKING_FINALIZER)

export function* untrack(pod: Pod): Program<void> {
  const metadata = { uid: pod.metadata.uid, '$deleteFromPrimitiveList/finalizers': [TRACKING_FINALIZER] }
  yield* expecting(['NotFound'], patch<KubeObject>(refOf(pod), { metadata }, { patchType: 'strategic' }))
}

/** Undefined unless the pod has one of an Indexed Job's present indexes. */
export function indexOf(job: Job, { metadata }: Pod): number | undefined {
  const text = isIndexed(job) ? (own(metadata.annotations, INDEX_KEY) ?? '') : ''
  return /^\d+$/.test(text) && Number(text) < (job.spec.completions ?? 0) ? Number(text) : undefined
}

/** When a pod ended, or was told to. */
export function endedAtMs(pod: Pod): number {
  const { deletionTimestamp, deletionGracePeriodSeconds = 0, creationTimestamp = '' } = pod.metadata
  const exits = containerStatusesOf(pod).map(({ state }) => Date.parse(state?.terminated?.finishedAt ?? ''))
  const ready = podCondition(pod, 'Ready')
  const candidates = [
    Math.max(...exits),
    Date.parse(ready?.status === 'False' ? (ready.lastTransitionTime ?? '') : ''),
    Date.parse(deletionTimestamp ?? '') - deletionGracePeriodSeconds * 1000,
  ]
  return candidates.find(Number.isFinite) ?? Date.parse(creationTimestamp)
}
