import { jsonEqual } from '../../../../../core/objects/json/fields.js'
import { firstShared, parseIndexes } from './job-indexes.js'
import { type JobSpec, isIndexed } from './job-spec.js'
import type { Findings } from '../../generic/findings.js'

const COUNTS = ['active', 'succeeded', 'failed', 'ready', 'terminating'] as const

export interface JobStatus extends Partial<Record<(typeof COUNTS)[number], number>> {
  readonly conditions?: readonly { readonly type: string; readonly status: string }[]
  readonly startTime?: string
  readonly completionTime?: string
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

function checkUncounted(found: Findings, { uncountedTerminatedPods: pods }: JobStatus): void {
  const seen = new Set<string>()
  for (const outcome of ['succeeded', 'failed'] as const) {
    pods?.[outcome]?.forEach((uid, index) => {
      const field = `status.uncountedTerminatedPods.${outcome}[${index}]`
      if (uid === '') found.invalid(field, uid, 'must not be empty')
      else found.unique(field, uid, seen)
    })
  }
}

function checkConditions(found: Findings, status: JobStatus, old: JobStatus, spec: JobSpec): void {
  const [complete, failed] = [is(status, 'Complete'), is(status, 'Failed')]
  const [failing, succeeding] = [is(status, 'FailureTarget'), is(status, 'SuccessCriteriaMet')]
  const refuse = (detail: string): void => found.invalid('status.conditions', status.conditions, detail)
  if (complete && failed) refuse('cannot set Complete=True and Failed=true conditions')
  if (complete && failing) refuse('cannot set Complete=True and FailureTarget=true conditions')
  if (failed && !failing) refuse('cannot set Failed=True condition without the FailureTarget=true condition')
  if (complete && !succeeding)
    refuse('cannot set Complete=True condition without the SuccessCriteriaMet=true condition')
  if (succeeding && failed) refuse('cannot set SuccessCriteriaMet=True and Failed=true conditions')
  if (succeeding && failing) refuse('cannot set SuccessCriteriaMet=True and FailureTarget=true conditions')
  if (complete && !succeeding && spec.successPolicy)
    refuse('cannot set Complete=True for Job with SuccessPolicy unless SuccessCriteriaMet=True')
  for (const type of ['Failed', 'Complete', 'FailureTarget', 'SuccessCriteriaMet'])
    if (is(old, type) && !is(status, type)) refuse(`cannot disable the terminal ${type}=True condition`)
}

function checkTimes(found: Findings, status: JobStatus, old: JobStatus, spec: JobSpec): void {
  const { startTime, completionTime } = status
  const field = 'status.completionTime'
  if (completionTime && !is(status, 'Complete'))
    found.invalid(field, completionTime, 'cannot set completionTime when there is no Complete=True condition')
  if (!completionTime && is(status, 'Complete'))
    found.required(field, 'completionTime is required for Complete jobs')
  if (startTime && completionTime && completionTime < startTime)
    found.invalid(field, completionTime, 'must be equal to or after `startTime`')
  const neverRan = spec.suspend && spec.completions === 0
  if (!startTime && isFinished(status) && !neverRan)
    found.required('status.startTime', 'startTime is required for finished job')
  if (completionTime && old.completionTime) found.unchanged(field, completionTime, old.completionTime)
  if (old.startTime && startTime !== old.startTime && !spec.suspend)
    found.required('status.startTime', 'startTime cannot be removed for unsuspended job')
}

function checkPodCounts(found: Findings, status: JobStatus, old: JobStatus, spec: JobSpec): void {
  const { active = 0, ready, terminating = 0, uncountedTerminatedPods: uncounted } = status
  found.noneNegative('status', status, COUNTS)
  if (isFinished(status)) {
    if (active > 0) found.invalid('status.active', active, 'active>0 is invalid for finished job')
    if (terminating > 0)
      found.invalid('status.terminating', terminating, 'terminating>0 is invalid for finished job')
    if (uncounted?.failed || uncounted?.succeeded)
      found.invalid('status.uncountedTerminatedPods', uncounted, 'must be empty for finished job')
  }
  found.between('status.ready', ready, -Infinity, active, 'cannot set more ready pods than active')
  // An elastic indexed job forgets the successes of the indexes that it drops.
  const isElastic = isIndexed(spec) && spec.completions === spec.parallelism
  for (const key of isElastic ? (['failed'] as const) : (['failed', 'succeeded'] as const))
    found.atLeast(`status.${key}`, status[key] ?? 0, old[key] ?? 0, `cannot decrease the ${key} counter`)
}

/** Lists that did not change pass, since `completions` may have shrunk below them. */
function checkIndexes(found: Findings, status: JobStatus, old: JobStatus, spec: JobSpec): void {
  const read = (
    key: 'completedIndexes' | 'failedIndexes',
    isAllowed: boolean,
    refusal: string,
  ): ReturnType<typeof parseIndexes> => {
    const text = status[key]
    const indexes = parseIndexes(text ?? '', spec.completions ?? Infinity)
    if (text === undefined || text === old[key]) return indexes
    if (!isAllowed) found.invalid(`status.${key}`, text, refusal)
    if (typeof indexes === 'string' && spec.completions !== undefined)
      found.invalid(`status.${key}`, text, `error parsing ${key}: ${indexes}`)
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
  if (typeof completed === 'string' || typeof failed === 'string') return
  const shared = firstShared(completed, failed)
  const detail = `failedIndexes and completedIndexes overlap at index: ${shared}`
  if (shared !== undefined) found.invalid('status.failedIndexes', status.failedIndexes, detail)
}

export function checkJobStatus(found: Findings, status: JobStatus, old: JobStatus, spec: JobSpec): void {
  if (jsonEqual(status, old)) return
  checkPodCounts(found, status, old, spec)
  checkUncounted(found, status)
  checkConditions(found, status, old, spec)
  checkTimes(found, status, old, spec)
  checkIndexes(found, status, old, spec)
}
