import { containerStatusesOf, isFinished, type Pod } from '../../pods/pod.js'
import { sum } from '../deployment/deployment.js'
import { hasFailed, rulingOn } from './failures.js'
import { indexesIn } from './indexes.js'
import { FAILURE, type Fate, type Job, SUCCESS } from './job.js'
import { type Tally, totalOf } from './tally.js'

const failing = (reason: string, message?: string): Fate => ({ type: FAILURE, reason, message })

export function deadlineMsOf({ spec, status }: Job): number {
  if (spec.suspend || !status?.startTime) return Infinity
  return Date.parse(status.startTime) + (spec.activeDeadlineSeconds ?? Infinity) * 1000
}

function isPastBackoffLimit({ spec }: Job, pods: readonly Pod[], tally: Tally): boolean {
  const restarting =
    spec.template.spec.restartPolicy === 'OnFailure' ? pods.filter((pod) => !isFinished(pod)) : []
  const restarts = sum(restarting.flatMap(containerStatusesOf), ({ restartCount }) => restartCount)
  return totalOf(tally.failed) > spec.backoffLimit || restarts >= Math.max(spec.backoffLimit, 1)
}

function fateOfIndexes({ spec }: Job, { completedIndexes, failedIndexes }: Tally): Fate | undefined {
  const { completions = 0, maxFailedIndexes = Infinity, successPolicy } = spec
  if (failedIndexes.size > maxFailedIndexes)
    return failing(
      'MaxFailedIndexesExceeded',
      'Job has exceeded the specified maximal number of failed indexes',
    )
  if (failedIndexes.size > 0 && failedIndexes.size + completedIndexes.size >= completions)
    return failing('FailedIndexes', 'Job has failed indexes')
  const met = successPolicy?.rules.findIndex(({ succeededIndexes, succeededCount }) => {
    const wanted = succeededIndexes ? indexesIn(succeededIndexes, completions) : [...completedIndexes]
    const count = wanted.filter((index) => completedIndexes.has(index)).length
    return count > 0 && count >= (succeededCount ?? wanted.length)
  })
  if (met === undefined || met < 0) return undefined
  return { type: SUCCESS, reason: 'SuccessPolicy', message: `Matched rules at index ${met}` }
}

/** Undefined while the Job goes on. */
export function fateOf(job: Job, pods: readonly Pod[], tally: Tally, nowMs: number): Fate | undefined {
  const rulings = pods.filter((pod) => hasFailed(job, pod)).map((pod) => rulingOn(job, pod))
  const fatal = rulings.find(({ action }) => action === 'FailJob')
  if (fatal) return failing('PodFailurePolicy', fatal.message)
  if (isPastBackoffLimit(job, pods, tally))
    return failing('BackoffLimitExceeded', 'Job has reached the specified backoff limit')
  if (nowMs >= deadlineMsOf(job))
    return failing('DeadlineExceeded', 'Job was active longer than specified deadline')
  const isComplete = tally.active.length === 0 && totalOf(tally.succeeded) >= (job.spec.completions ?? 1)
  const complete = {
    type: SUCCESS,
    reason: 'CompletionsReached',
    message: 'Reached expected number of succeeded pods',
  }
  return fateOfIndexes(job, tally) ?? (isComplete ? complete : undefined)
}
