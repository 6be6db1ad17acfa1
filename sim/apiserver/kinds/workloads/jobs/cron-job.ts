import { NO_ERRORS, Verbatim, invalid, notSupported, required } from '../../../contract/field-error.js'
import { defaultPodTemplate } from '../../pod/template.js'
import type { KindRules } from '../../../contract/kind-rules.js'
import { type Errors, noneNegative, oneOf } from '../../generic/checks.js'
import { specDiffers } from '../../generic/equivalence.js'
import { isTimeZone, scheduleObjection } from './cron-schedule.js'
import { defaultFailurePolicy } from './job-policies.js'
import { type JobSpec, validateJobSpec } from './job-spec.js'
import { podNameWarnings } from '../pod-owner.js'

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
const JOB_PATH = 'spec.jobTemplate.spec'

function validateSchedule(schedule: string): Errors {
  if (!schedule) return [required('spec.schedule')]
  const objection = schedule.includes('TZ')
    ? 'cannot use TZ or CRON_TZ in schedule, use timeZone field instead'
    : scheduleObjection(schedule)
  return objection ? [invalid('spec.schedule', schedule, objection)] : NO_ERRORS
}

function validateTimeZone(name: string | undefined): Errors {
  if (name === undefined || isTimeZone(name)) return NO_ERRORS
  return [
    invalid(
      'spec.timeZone',
      name,
      name ? `unknown time zone ${name}` : 'timeZone must be nil or non-empty string',
    ),
  ]
}

const validateJobTemplate = (spec: JobSpec): Errors =>
  validateJobSpec(spec, JOB_PATH).concat(
    spec.selector
      ? invalid(`${JOB_PATH}.selector`, new Verbatim(spec.selector), '`selector` will be auto-generated')
      : NO_ERRORS,
    spec.manualSelector ? notSupported(`${JOB_PATH}.manualSelector`, true, ['nil', 'false']) : NO_ERRORS,
  )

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
  validate(cronJob, { old, subresource }) {
    if (subresource) return NO_ERRORS
    const spec = cronJob.spec as CronJobSpec
    const { name = '' } = cronJob.metadata
    return validateSchedule(spec.schedule).concat(
      noneNegative(spec, 'spec', [
        'startingDeadlineSeconds',
        'successfulJobsHistoryLimit',
        'failedJobsHistoryLimit',
      ]),
      spec.timeZone === (old?.spec as CronJobSpec | undefined)?.timeZone
        ? NO_ERRORS
        : validateTimeZone(spec.timeZone),
      oneOf('spec.concurrencyPolicy', spec.concurrencyPolicy, ['Allow', 'Forbid', 'Replace']),
      validateJobTemplate(spec.jobTemplate.spec),
      name.length > MAX_NAME_LENGTH
        ? invalid('metadata.name', name, `must be no more than ${MAX_NAME_LENGTH} characters`)
        : NO_ERRORS,
    )
  },
}
