import { isFinished, isTerminating, type Pod } from '../../pods/pod.js'
import { attemptsBefore, failsItsIndex, hasFailed, rulingOn } from './failures.js'
import { indexesIn } from './indexes.js'
import { indexOf, isIndexed, isTracked, type Job, storedFate } from './job.js'

interface Outcome {
  /** Those whose finalizer has gone. */
  readonly counted: number
  /** By uid, those that are on record and still have it. */
  readonly uncounted: readonly string[]
}

/** What has become of a Job's pods. */
export interface Tally {
  readonly active: readonly Pod[]
  readonly terminating: number
  readonly succeeded: Outcome
  readonly failed: Outcome
  readonly completedIndexes: ReadonlySet<number>
  readonly failedIndexes: ReadonlySet<number>
  /** By index, a failed pod that is kept until its successor has inherited its count of failures. */
  readonly awaitingSuccessor: ReadonlyMap<number | undefined, Pod>
  /** The pods that have ended, and whose finalizers may go once this tally is stored. */
  readonly settled: readonly Pod[]
}

export const totalOf = ({ counted, uncounted }: Outcome): number => counted + uncounted.length

const hasSucceeded = (pod: Pod): boolean => pod.status?.phase === 'Succeeded'

function indexesOf(job: Job, tracked: readonly Pod[]): Pick<Tally, 'completedIndexes' | 'failedIndexes'> {
  const { completions = 0, backoffLimitPerIndex } = job.spec
  const union = (stored: string | undefined, pods: readonly Pod[]): number[] => [
    ...indexesIn(stored, completions),
    ...pods.flatMap((pod) => indexOf(job, pod) ?? []),
  ]
  const completedIndexes = new Set(union(job.status?.completedIndexes, tracked.filter(hasSucceeded)))
  // A pod that is deleted because its Job ends does not fail its index.
  const canFail = backoffLimitPerIndex !== undefined && !storedFate(job)
  const fatal = canFail ? tracked.filter((pod) => failsItsIndex(job, pod)) : []
  const failed = union(job.status?.failedIndexes, fatal)
  return { completedIndexes, failedIndexes: new Set(failed.filter((index) => !completedIndexes.has(index))) }
}

/** `isEnding` says that no pod will have a successor. */
export function tallyOf(job: Job, pods: readonly Pod[], isEnding: boolean): Tally {
  const tracked = pods.filter(isTracked)
  const active = pods.filter((pod) => !isFinished(pod) && !isTerminating(pod))
  const { completedIndexes, failedIndexes } = indexesOf(job, tracked)
  const ended = tracked.filter((pod) => hasSucceeded(pod) || hasFailed(job, pod))

  const awaitingSuccessor = new Map<number | undefined, Pod>()
  if (job.spec.backoffLimitPerIndex !== undefined && !isEnding) {
    for (const pod of ended.toSorted((a, b) => attemptsBefore(a) - attemptsBefore(b)))
      awaitingSuccessor.set(indexOf(job, pod), pod)
    const served = active.map((pod) => indexOf(job, pod))
    for (const index of [undefined, ...completedIndexes, ...failedIndexes, ...served])
      awaitingSuccessor.delete(index)
  }
  const settled = ended.filter((pod) => awaitingSuccessor.get(indexOf(job, pod)) !== pod)

  const trackedUids = new Set(tracked.map(({ metadata }) => metadata.uid))
  const { succeeded = [], failed = [] } = job.status?.uncountedTerminatedPods ?? {}
  const onRecord = new Set<string | undefined>([...succeeded, ...failed])
  const outcome = (counted = 0, recorded: readonly string[], isOne: (pod: Pod) => boolean): Outcome => {
    const kept = recorded.filter((uid) => trackedUids.has(uid))
    const added = settled.filter((pod) => !onRecord.has(pod.metadata.uid) && isOne(pod))
    const uncounted = [...kept, ...added.map(({ metadata }) => metadata.uid ?? '')]
    return { counted: counted + recorded.length - kept.length, uncounted }
  }
  const countsAsFailure = (pod: Pod): boolean =>
    !hasSucceeded(pod) &&
    rulingOn(job, pod).action !== 'Ignore' &&
    (!isIndexed(job) || indexOf(job, pod) !== undefined)
  return {
    active,
    terminating: pods.filter((pod) => !isFinished(pod) && isTerminating(pod)).length,
    succeeded: isIndexed(job)
      ? { counted: completedIndexes.size, uncounted: [] }
      : outcome(job.status?.succeeded, succeeded, hasSucceeded),
    failed: outcome(job.status?.failed, failed, countsAsFailure),
    completedIndexes,
    failedIndexes,
    awaitingSuccessor,
    settled,
  }
}
