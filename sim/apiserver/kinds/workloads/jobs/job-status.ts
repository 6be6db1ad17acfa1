import { jsonEqual } from '../../../../../core/objects/json/fields.js'
import { type FieldError, NO_ERRORS, duplicate, invalid, required } from '../../../contract/field-error.js'
import { type Errors, noneNegative } from '../../generic/checks.js'
import { firstShared, parseIndexes } from './job-indexes.js'
import { type JobSpec, isIndexed } from './job-spec.js'

export interface JobStatus {
  readonly conditions?: readonly { readonly type: string; readonly status: string }[]
  readonly startTime?: string
  readonly completionTime?: string
  readonly active?: number
  readonly succeeded?: number
  readonly failed?: number
  readonly ready?: number
  readonly terminating?: number
  readonly completedIndexes?: string
  readonly failedIndexes?: string
  readonly uncountedTerminatedPods?: {
    readonly succeeded?: readonly string[]
    readonly failed?: readonly string[]
  }
}

const is = ({ conditions }: JobStatus, type: string): boolean =>
  conditions?.some((condition) => condition.type === type && condition.status === 'True') ?? false

const isFinished = (status: JobStatus): boolean => is(status, 'Complete') || is(status, 'Failed')

function validateUncounted({ uncountedTerminatedPods: pods }: JobStatus): Errors {
  const errors: FieldError[] = []
  const seen = new Set<string>()
  for (const outcome of ['succeeded', 'failed'] as const) {
    pods?.[outcome]?.forEach((uid, index) => {
      const field = `status.uncountedTerminatedPods.${outcome}[${index}]`
      if (uid === '') errors.push(invalid(field, uid, 'must not be empty'))
      else if (seen.has(uid)) errors.push(duplicate(field, uid))
      seen.add(uid)
    })
  }
  return errors
}

function validateConditions(status: JobStatus, old: JobStatus, spec: JobSpec): Errors {
  const [complete, failed, failing, succeeding] = [
    'Complete',
    'Failed',
    'FailureTarget',
    'SuccessCriteriaMet',
  ].map((type) => is(status, type))
  const faults = [
    complete && failed && 'cannot set Complete=True and Failed=true conditions',
    complete && failing && 'cannot set Complete=True and FailureTarget=true conditions',
    failed && !failing && 'cannot set Failed=True condition without the FailureTarget=true condition',
    complete &&
      !succeeding &&
      'cannot set Complete=True condition without the SuccessCriteriaMet=true condition',
    succeeding && failed && 'cannot set SuccessCriteriaMet=True and Failed=true conditions',
    succeeding && failing && 'cannot set SuccessCriteriaMet=True and FailureTarget=true conditions',
    complete &&
      !succeeding &&
      !!spec.successPolicy &&
      'cannot set Complete=True for Job with SuccessPolicy unless SuccessCriteriaMet=True',
    ...['Failed', 'Complete', 'FailureTarget', 'SuccessCriteriaMet'].map(
      (type) => is(old, type) && !is(status, type) && `cannot disable the terminal ${type}=True condition`,
    ),
  ]
  return faults.flatMap((fault) =>
    fault ? invalid('status.conditions', status.conditions, fault) : NO_ERRORS,
  )
}

function validateTimes(status: JobStatus, old: JobStatus, spec: JobSpec): Errors {
  const { startTime, completionTime } = status
  const field = 'status.completionTime'
  const errors: FieldError[] = []
  if (completionTime && !is(status, 'Complete')) {
    errors.push(
      invalid(field, completionTime, 'cannot set completionTime when there is no Complete=True condition'),
    )
  }
  if (!completionTime && is(status, 'Complete'))
    errors.push(required(field, 'completionTime is required for Complete jobs'))
  if (startTime && completionTime && completionTime < startTime) {
    errors.push(invalid(field, completionTime, 'must be equal to or after `startTime`'))
  }
  const neverRan = spec.suspend && spec.completions === 0
  if (!startTime && isFinished(status) && !neverRan)
    errors.push(required('status.startTime', 'startTime is required for finished job'))
  if (completionTime && old.completionTime && completionTime !== old.completionTime) {
    errors.push(invalid(field, completionTime, 'field is immutable'))
  }
  if (old.startTime && startTime !== old.startTime && !spec.suspend) {
    errors.push(required('status.startTime', 'startTime cannot be removed for unsuspended job'))
  }
  return errors
}

function validatePodCounts(status: JobStatus, old: JobStatus, spec: JobSpec): Errors {
  const { active = 0, ready, terminating = 0, uncountedTerminatedPods: uncounted } = status
  const errors = [
    ...noneNegative(status, 'status', ['active', 'succeeded', 'failed', 'ready', 'terminating']),
  ]
  if (isFinished(status)) {
    if (active > 0) errors.push(invalid('status.active', active, 'active>0 is invalid for finished job'))
    if (terminating > 0)
      errors.push(invalid('status.terminating', terminating, 'terminating>0 is invalid for finished job'))
    if (uncounted?.failed || uncounted?.succeeded) {
      errors.push(invalid('status.uncountedTerminatedPods', uncounted, 'must be empty for finished job'))
    }
  }
  if (ready !== undefined && ready > active)
    errors.push(invalid('status.ready', ready, 'cannot set more ready pods than active'))
  // An elastic indexed job forgets the successes of the indexes that it drops.
  const isElastic = isIndexed(spec) && spec.completions === spec.parallelism
  for (const key of isElastic ? (['failed'] as const) : (['failed', 'succeeded'] as const)) {
    if ((status[key] ?? 0) >= (old[key] ?? 0)) continue
    errors.push(invalid(`status.${key}`, status[key] ?? 0, `cannot decrease the ${key} counter`))
  }
  return errors
}

/** Lists that did not change pass, since `completions` may have shrunk below them. */
function validateIndexes(status: JobStatus, old: JobStatus, spec: JobSpec): Errors {
  const errors: FieldError[] = []
  const read = (
    key: 'completedIndexes' | 'failedIndexes',
    isAllowed: boolean,
    refusal: string,
  ): ReturnType<typeof parseIndexes> => {
    const text = status[key]
    const indexes = parseIndexes(text ?? '', spec.completions ?? Infinity)
    if (text === undefined || text === old[key]) return indexes
    if (!isAllowed) errors.push(invalid(`status.${key}`, text, refusal))
    if (typeof indexes === 'string' && spec.completions !== undefined) {
      errors.push(invalid(`status.${key}`, text, `error parsing ${key}: ${indexes}`))
    }
    return indexes
  }
  const completed = read(
    'completedIndexes',
    isIndexed(spec),
    'cannot set non-empty completedIndexes when non-indexed completion mode',
  )
  const failed = read(
    'failedIndexes',
    spec.backoffLimitPerIndex !== undefined,
    'cannot set non-null failedIndexes when backoffLimitPerIndex is null',
  )
  const shared =
    typeof completed === 'string' || typeof failed === 'string' ? undefined : firstShared(completed, failed)
  if (shared !== undefined) {
    errors.push(
      invalid(
        'status.failedIndexes',
        status.failedIndexes,
        `failedIndexes and completedIndexes overlap at index: ${shared}`,
      ),
    )
  }
  return errors
}

export const validateJobStatus = (status: JobStatus, old: JobStatus, spec: JobSpec): Errors =>
  jsonEqual(status, old)
    ? NO_ERRORS
    : validatePodCounts(status, old, spec).concat(
        validateUncounted(status),
        validateConditions(status, old, spec),
        validateTimes(status, old, spec),
        validateIndexes(status, old, spec),
      )
