import { tooLong } from '../../../contract/field-error.js'
import { dnsSubdomainObjections } from '../../../validation/names.js'
import { checkPodTemplate } from '../../pod/template.js'
import {
  type FailurePolicy,
  type SuccessPolicy,
  checkSuccessRules,
  checkFailurePolicy,
} from './job-policies.js'
import type { PodOwnerSpec } from '../pod-owner.js'
import type { Findings } from '../../generic/findings.js'

export interface JobSpec extends PodOwnerSpec, Partial<Record<(typeof COUNTS)[number], number>> {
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
const BAD_PATH = "Invalid path (regex used for validation is '[A-Za-z0-9/\\-._~%!$&'()*+,;=:]+')"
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

function checkManager(found: Findings, field: string, managedBy: string): void {
  if (managedBy === '') return found.required(field)
  const [, host, path] = /^([^/]+)\/(.+)$/s.exec(managedBy) ?? []
  found.format(field, host, dnsSubdomainObjections)
  if (!path) found.invalid(field, managedBy, 'must be a domain-prefixed path (such as "acme.io/foo")')
  else if (!/^[\w/\-.~%!$&'()*+,;=:]+$/.test(path)) found.invalid(field, path, BAD_PATH)
  if (managedBy.length > 63) found.add(tooLong(field, 63))
}

function checkIndexed(found: Findings, path: string, spec: JobSpec): void {
  const { completions, maxFailedIndexes, backoffLimitPerIndex } = spec
  const atMost = (key: 'parallelism' | 'maxFailedIndexes', limit: number, what: string): void =>
    found.between(`${path}.${key}`, spec[key], -Infinity, limit, `must be less than or equal to ${what}`)
  if (completions === undefined) found.required(`${path}.completions`, 'when completion mode is Indexed')
  atMost('parallelism', MAX_INDEXES, `${MAX_INDEXES} when completion mode is Indexed`)
  atMost('maxFailedIndexes', completions ?? Infinity, 'completions')
  atMost('maxFailedIndexes', MAX_INDEXES, `${MAX_INDEXES}`)
  if ((completions ?? 0) <= MAX_INDEXES || backoffLimitPerIndex === undefined) return
  if (maxFailedIndexes === undefined)
    found.required(`${path}.maxFailedIndexes`, `must be specified when completions is above ${MAX_INDEXES}`)
  const limit = `${MAX_INDEXES_OF_LARGE_JOB} when completions are above ${MAX_INDEXES} and used with backoff limit per index`
  atMost('parallelism', MAX_INDEXES_OF_LARGE_JOB, limit)
  atMost('maxFailedIndexes', MAX_INDEXES_OF_LARGE_JOB, limit)
}

function checkCompletion(found: Findings, path: string, spec: JobSpec): void {
  const { successPolicy, completions = 0 } = spec
  if (isIndexed(spec)) {
    checkIndexed(found, path, spec)
    if (successPolicy) checkSuccessRules(found, `${path}.successPolicy.rules`, successPolicy, completions)
    return
  }
  found.oneOf(`${path}.completionMode`, spec.completionMode, ['NonIndexed', 'Indexed'])
  for (const key of ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'] as const)
    if (spec[key] !== undefined)
      found.invalid(`${path}.${key}`, spec[key], 'requires indexed completion mode')
}

function checkRestartPolicy(found: Findings, field: string, { template, podFailurePolicy }: JobSpec): void {
  const { restartPolicy } = template.spec
  if (restartPolicy === 'Always') found.required(field, 'valid values: "OnFailure", "Never"')
  else found.oneOf(field, restartPolicy, ['OnFailure', 'Never'])
  if (restartPolicy === 'OnFailure' && podFailurePolicy)
    found.invalid(field, restartPolicy, 'only "Never" is supported when podFailurePolicy is specified')
}

/** What a Job and a CronJob's template share: everything but the selector. */
export function checkJobSpec(found: Findings, path: string, spec: JobSpec): void {
  const replacements = spec.podFailurePolicy ? ['Failed'] : ['Failed', 'TerminatingOrFailed']
  found.noneNegative(path, spec, COUNTS)
  if (spec.maxFailedIndexes !== undefined && spec.backoffLimitPerIndex === undefined)
    found.required(`${path}.backoffLimitPerIndex`, 'when maxFailedIndexes is specified')
  if (spec.managedBy !== undefined) checkManager(found, `${path}.managedBy`, spec.managedBy)
  checkCompletion(found, path, spec)
  checkFailurePolicy(found, `${path}.podFailurePolicy`, spec)
  found.oneOf(`${path}.podReplacementPolicy`, spec.podReplacementPolicy, replacements)
  checkPodTemplate(found, `${path}.template`, spec.template)
  checkRestartPolicy(found, `${path}.template.spec.restartPolicy`, spec)
}
