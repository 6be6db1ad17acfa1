import {
  NO_ERRORS,
  type FieldError,
  invalid,
  notSupported,
  required,
  tooLong,
} from '../../../contract/field-error.js'
import { objectionsAt } from '../../../validation/metadata.js'
import { dnsSubdomainObjections } from '../../../validation/names.js'
import { validatePodTemplate } from '../../pod/template.js'
import { type Errors, noneNegative, oneOf } from '../../generic/checks.js'
import {
  type FailurePolicy,
  type SuccessPolicy,
  validateFailurePolicy,
  validateSuccessPolicy,
} from './job-policies.js'
import type { PodOwnerSpec } from '../pod-owner.js'

export interface JobSpec extends PodOwnerSpec {
  parallelism?: number
  completions?: number
  activeDeadlineSeconds?: number
  backoffLimit?: number
  backoffLimitPerIndex?: number
  maxFailedIndexes?: number
  ttlSecondsAfterFinished?: number
  manualSelector?: boolean
  completionMode?: string
  suspend?: boolean
  podReplacementPolicy?: string
  managedBy?: string
  podFailurePolicy?: FailurePolicy
  successPolicy?: SuccessPolicy
}

const MAX_INDEXES = 100_000
const MAX_INDEXES_OF_LARGE_JOB = 10_000
const COUNTS = [
  'parallelism',
  'completions',
  'activeDeadlineSeconds',
  'backoffLimit',
  'ttlSecondsAfterFinished',
  'backoffLimitPerIndex',
  'maxFailedIndexes',
] as const

export const isIndexed = (spec: JobSpec): boolean => spec.completionMode === 'Indexed'

function validateManager(managedBy: string | undefined, field: string): Errors {
  if (managedBy === undefined) return NO_ERRORS
  if (managedBy === '') return [required(field)]
  const [, host, path] = /^([^/]+)\/(.+)$/s.exec(managedBy) ?? []
  const length = managedBy.length > 63 ? [tooLong(field, 63)] : NO_ERRORS
  if (!host || !path)
    return [invalid(field, managedBy, 'must be a domain-prefixed path (such as "acme.io/foo")'), ...length]
  return objectionsAt(field, host, dnsSubdomainObjections(host)).concat(
    /^[\w/\-.~%!$&'()*+,;=:]+$/.test(path)
      ? NO_ERRORS
      : invalid(
          field,
          path,
          "Invalid path (regex used for validation is '[A-Za-z0-9/\\-._~%!$&'()*+,;=:]+')",
        ),
    length,
  )
}

function validateIndexed(spec: JobSpec, path: string): Errors {
  const { completions, maxFailedIndexes, backoffLimitPerIndex } = spec
  const errors: FieldError[] = []
  const atMost = (key: 'parallelism' | 'maxFailedIndexes', limit: number, what: string): void => {
    if ((spec[key] ?? -Infinity) <= limit) return
    errors.push(invalid(`${path}.${key}`, spec[key], `must be less than or equal to ${what}`))
  }
  if (completions === undefined)
    errors.push(required(`${path}.completions`, 'when completion mode is Indexed'))
  atMost('parallelism', MAX_INDEXES, `${MAX_INDEXES} when completion mode is Indexed`)
  atMost('maxFailedIndexes', completions ?? Infinity, 'completions')
  atMost('maxFailedIndexes', MAX_INDEXES, `${MAX_INDEXES}`)
  if ((completions ?? 0) <= MAX_INDEXES || backoffLimitPerIndex === undefined) return errors
  if (maxFailedIndexes === undefined) {
    errors.push(
      required(`${path}.maxFailedIndexes`, `must be specified when completions is above ${MAX_INDEXES}`),
    )
  }
  const limit = `${MAX_INDEXES_OF_LARGE_JOB} when completions are above ${MAX_INDEXES} and used with backoff limit per index`
  atMost('parallelism', MAX_INDEXES_OF_LARGE_JOB, limit)
  atMost('maxFailedIndexes', MAX_INDEXES_OF_LARGE_JOB, limit)
  return errors
}

function validateCompletion(spec: JobSpec, path: string): Errors {
  const { successPolicy, completions = 0 } = spec
  if (isIndexed(spec)) {
    return validateIndexed(spec, path).concat(
      successPolicy ? validateSuccessPolicy(successPolicy, completions, `${path}.successPolicy`) : NO_ERRORS,
    )
  }
  return oneOf(`${path}.completionMode`, spec.completionMode, ['NonIndexed', 'Indexed']).concat(
    (['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'] as const)
      .filter((key) => spec[key] !== undefined)
      .map((key) => invalid(`${path}.${key}`, spec[key], 'requires indexed completion mode')),
  )
}

function validateRestartPolicy({ template, podFailurePolicy }: JobSpec, field: string): Errors {
  const { restartPolicy } = template.spec
  if (restartPolicy === 'Never') return NO_ERRORS
  if (restartPolicy === 'Always') return [required(field, 'valid values: "OnFailure", "Never"')]
  if (restartPolicy !== 'OnFailure') return [notSupported(field, restartPolicy, ['OnFailure', 'Never'])]
  const detail = 'only "Never" is supported when podFailurePolicy is specified'
  return podFailurePolicy ? [invalid(field, restartPolicy, detail)] : NO_ERRORS
}

/** What a Job and a CronJob's template share: everything but the selector. */
export function validateJobSpec(spec: JobSpec, path: string): Errors {
  const replacements = spec.podFailurePolicy ? ['Failed'] : ['Failed', 'TerminatingOrFailed']
  return noneNegative(spec, path, COUNTS).concat(
    spec.maxFailedIndexes !== undefined && spec.backoffLimitPerIndex === undefined
      ? required(`${path}.backoffLimitPerIndex`, 'when maxFailedIndexes is specified')
      : NO_ERRORS,
    validateManager(spec.managedBy, `${path}.managedBy`),
    validateCompletion(spec, path),
    validateFailurePolicy(spec, `${path}.podFailurePolicy`),
    oneOf(`${path}.podReplacementPolicy`, spec.podReplacementPolicy, replacements),
    validatePodTemplate(spec.template, `${path}.template`),
    validateRestartPolicy(spec, `${path}.template.spec.restartPolicy`),
  )
}
