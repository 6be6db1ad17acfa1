import type { Fields } from '../../../../../core/objects/json/fields.js'
import { NO_ERRORS, duplicate, invalid, required, tooLong, tooMany } from '../../../contract/field-error.js'
import { objectionsAt } from '../../../validation/metadata.js'
import { qualifiedNameObjections } from '../../../validation/names.js'
import { type Errors, notNegative, oneOf } from '../../generic/checks.js'
import { countIndexes, parseIndexes } from './job-indexes.js'
import type { PodTemplate } from '../pod-owner.js'

interface ExitCodes {
  containerName?: string | null
  operator: string
  values: readonly number[] | null
}

interface FailureRule {
  action: string
  onExitCodes?: ExitCodes | null
  onPodConditions?: { type: string; status?: string }[] | null
}

export interface FailurePolicy {
  rules: FailureRule[] | null
}

export interface SuccessPolicy {
  rules: readonly { succeededIndexes?: string; succeededCount?: number }[] | null
}

interface FailingJob {
  readonly podFailurePolicy?: FailurePolicy
  readonly backoffLimitPerIndex?: number
  readonly template: PodTemplate
}

const MAX_RULES = 20
const MAX_EXIT_CODES = 255
const MAX_INDEX_BYTES = 64 * 1024

const requiredOneOf = (field: string, value: string | undefined, supported: readonly string[]): Errors =>
  value
    ? oneOf(field, value, supported)
    : [required(field, `valid values: [${supported.map((x) => `"${x}"`).join(' ')}]`)]

const atMost = (field: string, list: readonly unknown[], limit: number): Errors =>
  list.length > limit ? [tooMany(field, list.length, limit)] : NO_ERRORS

function validateExitCodes(codes: ExitCodes, { spec }: PodTemplate, path: string): Errors {
  const { containerName, operator } = codes
  const values = codes.values ?? []
  const containers = [spec.containers, spec.initContainers].flatMap((list) => (list ?? []) as Fields[])
  const errors = [...requiredOneOf(`${path}.operator`, operator, ['In', 'NotIn'])]
  if (containerName != null && !containers.some(({ name }) => name === containerName)) {
    errors.push(
      invalid(
        `${path}.containerName`,
        containerName,
        'must be one of the container or initContainer names in the pod template',
      ),
    )
  }
  if (values.length === 0)
    errors.push(invalid(`${path}.values`, codes.values, 'at least one value is required'))
  const seen = new Set<number>()
  values.forEach((value, index) => {
    const field = `${path}.values[${index}]`
    if (operator === 'In' && value === 0)
      errors.push(invalid(field, value, 'must not be 0 for the In operator'))
    if (seen.has(value)) errors.push(duplicate(field, value))
    seen.add(value)
  })
  if (values.some((value, index) => value < (values[index - 1] ?? value))) {
    errors.push(invalid(`${path}.values`, values, 'must be ordered'))
  }
  return errors.concat(atMost(`${path}.values`, values, MAX_EXIT_CODES))
}

function validateFailureRule(rule: FailureRule, job: FailingJob, path: string): Errors {
  const { action, onExitCodes } = rule
  const patterns = rule.onPodConditions ?? []
  const ambiguity = onExitCodes
    ? 'specifying both OnExitCodes and OnPodConditions is not supported'
    : 'specifying one of OnExitCodes and OnPodConditions is required'
  return requiredOneOf(`${path}.action`, action, ['Count', 'FailIndex', 'FailJob', 'Ignore']).concat(
    action === 'FailIndex' && job.backoffLimitPerIndex === undefined
      ? invalid(`${path}.action`, action, 'requires the backoffLimitPerIndex to be set')
      : NO_ERRORS,
    onExitCodes ? validateExitCodes(onExitCodes, job.template, `${path}.onExitCodes`) : NO_ERRORS,
    atMost(`${path}.onPodConditions`, patterns, MAX_RULES),
    patterns.flatMap(({ type, status }, index) =>
      objectionsAt(`${path}.onPodConditions[${index}].type`, type, qualifiedNameObjections(type)).concat(
        requiredOneOf(`${path}.onPodConditions[${index}].status`, status, ['False', 'True', 'Unknown']),
      ),
    ),
    !!onExitCodes === patterns.length > 0 ? invalid(path, rule, ambiguity) : NO_ERRORS,
  )
}

export function defaultFailurePolicy(policy: FailurePolicy | undefined): void {
  for (const rule of policy?.rules ?? [])
    for (const pattern of rule.onPodConditions ?? []) pattern.status ||= 'True'
}

export function validateFailurePolicy(job: FailingJob, path: string): Errors {
  const rules = job.podFailurePolicy?.rules
  if (!rules) return NO_ERRORS
  return atMost(`${path}.rules`, rules, MAX_RULES).concat(
    rules.flatMap((rule, index) => validateFailureRule(rule, job, `${path}.rules[${index}]`)),
  )
}

export function validateSuccessPolicy({ rules }: SuccessPolicy, completions: number, path: string): Errors {
  if (!rules?.length)
    return [
      required(`${path}.rules`, 'at least one rules must be specified when the successPolicy is specified'),
    ]
  const ofRules = rules.flatMap(({ succeededIndexes: text, succeededCount: count }, index) => {
    const at = `${path}.rules[${index}]`
    if (text === undefined && count === undefined)
      return required(at, 'at least one of succeededCount or succeededIndexes must be specified')
    const indexes = parseIndexes(text ?? '', completions)
    const total = text === undefined ? Infinity : typeof indexes === 'string' ? 0 : countIndexes(indexes)
    const within = (limit: number, what: string): Errors =>
      count !== undefined && count > limit
        ? [
            invalid(
              `${at}.succeededCount`,
              count,
              `must be less than or equal to ${limit} (the number of ${what})`,
            ),
          ]
        : NO_ERRORS
    return NO_ERRORS.concat(
      (text?.length ?? 0) > MAX_INDEX_BYTES ? tooLong(`${at}.succeededIndexes`, MAX_INDEX_BYTES) : NO_ERRORS,
      typeof indexes === 'string'
        ? invalid(`${at}.succeededIndexes`, text, `error parsing succeededIndexes: ${indexes}`)
        : NO_ERRORS,
      notNegative(`${at}.succeededCount`, count),
      within(completions, 'specified completions'),
      within(total, 'indexes in the specified succeededIndexes field'),
    )
  })
  return atMost(`${path}.rules`, rules, MAX_RULES).concat(ofRules)
}
