import { Verbatim } from '../../../contract/field-error.js'
import { defaultPodTemplate } from '../../pod/template.js'
import type { KindRules } from '../../../contract/kind-rules.js'
import { specDiffers } from '../../generic/equivalence.js'
import { isTimeZone, parseSchedule } from './cron-schedule.js'
import { defaultFailurePolicy } from './job-policies.js'
import { type JobSpec, checkJobSpec } from './job-spec.js'
import { podNameWarnings } from '../pod-owner.js'
import { type Findings, checkedBy } from '../../generic/findings.js'

interface CronJobSpec {
  schedule: string
  timeZone?: string
  startingDeadlineSeconds?: number
  concurrencyPolicy?: string
  suspend?: boolean
  jobTemplate: { spec: JobSpec }
  successfulJobsHistoryLimit?: number
  failedJobsHistoryLimit?: number
}

/** The controller adds 11 characters to make the name of a job. */
const MAX_NAME_LENGTH = 52
const COUNTS = ['startingDeadlineSeconds', 'successfulJobsHistoryLimit', 'failedJobsHistoryLimit'] as const
const JOB_PATH = 'spec.jobTemplate.spec'

function checkSchedule(found: Findings, schedule: string): void {
  if (!schedule) return found.required('spec.schedule')
  const parsed = schedule.includes('TZ')
    ? 'cannot use TZ or CRON_TZ in schedule, use timeZone field instead'
    : parseSchedule(schedule)
  if (typeof parsed === 'string') found.invalid('spec.schedule', schedule, parsed)
}

function timeZoneObjections(name: string): readonly string[] {
  if (!name) return ['timeZone must be nil or non-empty string']
  return isTimeZone(name) ? [] : [`unknown time zone ${name}`]
}

function checkJobTemplate(found: Findings, spec: JobSpec): void {
  checkJobSpec(found, JOB_PATH, spec)
  if (spec.selector)
    found.invalid(`${JOB_PATH}.selector`, new Verbatim(spec.selector), '`selector` will be auto-generated')
  if (spec.manualSelector) found.notSupported(`${JOB_PATH}.manualSelector`, true, ['nil', 'false'])
}

export const cronJobRules: KindRules = {
  raisesGeneration: specDiffers,
  warnings: podNameWarnings,
  defaults(draft) {
    const spec = draft.spec as CronJobSpec
    spec.concurrencyPolicy ??= 'Allow'
    spec.suspend ??= false
    spec.successfulJobsHistoryLimit ??= 3
    spec.failedJobsHistoryLimit ??= 1
    defaultFailurePolicy(spec.jobTemplate.spec.podFailurePolicy)
    defaultPodTemplate(spec.jobTemplate.spec.template)
  },
  validate: checkedBy((found, cronJob, { old, subresource }) => {
    if (subresource) return
    const spec = cronJob.spec as CronJobSpec
    const { name = '' } = cronJob.metadata
    checkSchedule(found, spec.schedule)
    found.noneNegative('spec', spec, COUNTS)
    if (spec.timeZone !== (old?.spec as CronJobSpec | undefined)?.timeZone)
      found.format('spec.timeZone', spec.timeZone, timeZoneObjections)
    found.oneOf('spec.concurrencyPolicy', spec.concurrencyPolicy, ['Allow', 'Forbid', 'Replace'])
    checkJobTemplate(found, spec.jobTemplate.spec)
    if (name.length > MAX_NAME_LENGTH)
      found.invalid('metadata.name', name, `must be no more than ${MAX_NAME_LENGTH} characters`)
  }),
}
