import { setCondition } from '../../../../core/conditions/condition.js'
import type { JobCondition, JobStatus } from '../../../../core/kinds/index.js'
import { formatTime } from '../../../../core/objects/text/time.js'
import { isPodReady } from '../../pods/pod.js'
import { unlessZero } from '../../pods/writes.js'
import { formatIndexes } from './indexes.js'
import { type Fate, type Job, jobCondition, SUCCESS } from './job.js'
import type { Tally } from './tally.js'

function withCondition(
  conditions: readonly JobCondition[] | undefined,
  { type, reason, message }: Fate,
  status: 'True' | 'False',
  nowMs: number,
): readonly JobCondition[] | undefined {
  const held = conditions?.find((each) => each.type === type)?.status ?? 'False'
  if (held === status) return conditions
  const condition = { type, status, reason, message, lastProbeTime: formatTime(nowMs) }
  return setCondition(conditions, condition, nowMs)
}

function progressOf(job: Job, fate: Fate | undefined, hasStopped: boolean, nowMs: number): JobStatus {
  const [{ suspend }, time] = [job.spec, formatTime(nowMs)]
  const { conditions, startTime = suspend ? undefined : time } = job.status ?? {}
  if (fate) {
    const foretold = withCondition(conditions, fate, 'True', nowMs)
    if (!hasStopped) return { startTime, conditions: foretold }
    const isComplete = fate.type === SUCCESS
    const final = withCondition(
      foretold,
      { ...fate, type: isComplete ? 'Complete' : 'Failed' },
      'True',
      nowMs,
    )
    return { startTime, conditions: final, completionTime: isComplete ? time : undefined }
  }
  const change = suspend
    ? { type: 'Suspended', reason: 'JobSuspended', message: 'Job suspended' }
    : { type: 'Suspended', reason: 'JobResumed', message: 'Job resumed' }
  return {
    // The deadline counts from the last resumption.
    startTime: !suspend && jobCondition(job, 'Suspended') ? time : startTime,
    conditions: withCondition(conditions, change, suspend ? 'True' : 'False', nowMs),
  }
}

export function statusOf(job: Job, tally: Tally, fate: Fate | undefined, nowMs: number): JobStatus {
  const { active, terminating, succeeded, failed } = tally
  const hasStopped = active.length + terminating + succeeded.uncounted.length + failed.uncounted.length === 0
  return {
    ...progressOf(job, fate, hasStopped, nowMs),
    active: unlessZero(active.length),
    ready: active.filter(isPodReady).length,
    terminating,
    succeeded: unlessZero(succeeded.counted),
    failed: unlessZero(failed.counted),
    uncountedTerminatedPods: {
      ...(succeeded.uncounted.length > 0 && { succeeded: succeeded.uncounted }),
      ...(failed.uncounted.length > 0 && { failed: failed.uncounted }),
    },
    completedIndexes: formatIndexes(tally.completedIndexes) || undefined,
    failedIndexes:
      job.spec.backoffLimitPerIndex === undefined ? undefined : formatIndexes(tally.failedIndexes),
  }
}
