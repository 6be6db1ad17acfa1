import type { Fields } from '../../../../../core/objects/json/fields.js'
import { tooLong, tooMany, quote } from '../../../contract/field-error.js'
import { qualifiedNameObjections } from '../../../validation/names.js'
import { countIndexes, parseIndexes } from './job-indexes.js'
import type { PodTemplate } from '../pod-owner.js'
import type { Findings } from '../../generic/findings.js'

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

function checkChoice(found: Findings, field: string, value: string | undefined, choices: string[]): void {
  if (value) found.oneOf(field, value, choices)
  else found.required(field, `valid values: [${choices.map(quote).join(' ')}]`)
}

function checkLength(found: Findings, field: string, list: readonly unknown[], limit: number): void {
  if (list.length > limit) found.add(tooMany(field, list.length, limit))
}

function checkExitCodes(found: Findings, path: string, codes: ExitCodes, { spec }: PodTemplate): void {
  const { containerName, operator } = codes
  const values = codes.values ?? []
  const containers = [spec.containers, spec.initContainers].flatMap((list) => (list ?? []) as Fields[])
  checkChoice(found, `${path}.operator`, operator, ['In', 'NotIn'])
  if (containerName != null && !containers.some(({ name }) => name === containerName)) {
    const detail = 'must be one of the container or initContainer names in the pod template'
    found.invalid(`${path}.containerName`, containerName, detail)
  }
  if (values.length === 0) found.invalid(`${path}.values`, codes.values, 'at least one value is required')
  const seen = new Set<number>()
  values.forEach((value, index) => {
    const field = `${path}.values[${index}]`
    if (operator === 'In' && value === 0) found.invalid(field, value, 'must not be 0 for the In operator')
    found.unique(field, value, seen)
  })
  if (values.some((value, index) => value < (values[index - 1] ?? value)))
    found.invalid(`${path}.values`, values, 'must be ordered')
  checkLength(found, `${path}.values`, values, MAX_EXIT_CODES)
}

function checkFailureRule(found: Findings, path: string, rule: FailureRule, job: FailingJob): void {
  const { action, onExitCodes } = rule
  const patterns = rule.onPodConditions ?? []
  checkChoice(found, `${path}.action`, action, ['Count', 'FailIndex', 'FailJob', 'Ignore'])
  if (action === 'FailIndex' && job.backoffLimitPerIndex === undefined)
    found.invalid(`${path}.action`, action, 'requires the backoffLimitPerIndex to be set')
  if (onExitCodes) checkExitCodes(found, `${path}.onExitCodes`, onExitCodes, job.template)
  checkLength(found, `${path}.onPodConditions`, patterns, MAX_RULES)
  patterns.forEach(({ type, status }, index) => {
    found.format(`${path}.onPodConditions[${index}].type`, type, qualifiedNameObjections)
    checkChoice(found, `${path}.onPodConditions[${index}].status`, status, ['False', 'True', 'Unknown'])
  })
  if (onExitCodes && patterns.length > 0)
    found.invalid(path, rule, 'specifying both OnExitCodes and OnPodConditions is not supported')
  if (!onExitCodes && patterns.length === 0)
    found.invalid(path, rule, 'specifying one of OnExitCodes and OnPodConditions is required')
}

export function defaultFailurePolicy(policy: FailurePolicy | undefined): void {
  for (const rule of policy?.rules ?? [])
    for (const pattern of rule.onPodConditions ?? []) pattern.status ||= 'True'
}

export function checkFailurePolicy(found: Findings, path: string, job: FailingJob): void {
  const rules = job.podFailurePolicy?.rules ?? []
  checkLength(found, `${path}.rules`, rules, MAX_RULES)
  rules.forEach((rule, index) => checkFailureRule(found, `${path}.rules[${index}]`, rule, job))
}

export function checkSuccessRules(
  found: Findings,
  path: string,
  { rules }: SuccessPolicy,
  completions: number,
): void {
  if (!rules?.length)
    return found.required(path, 'at least one rules must be specified when the successPolicy is specified')
  checkLength(found, path, rules, MAX_RULES)
  rules.forEach(({ succeededIndexes: text, succeededCount: count }, index) => {
    const at = `${path}[${index}]`
    if (text === undefined && count === undefined)
      return found.required(at, 'at least one of succeededCount or succeededIndexes must be specified')
    const indexes = parseIndexes(text ?? '', completions)
    const total = text === undefined ? Infinity : typeof indexes === 'string' ? 0 : countIndexes(indexes)
    const atMost = (limit: number, what: string): void => {
      const detail = `must be less than or equal to ${limit} (the number of ${what})`
      found.between(`${at}.succeededCount`, count, -Infinity, limit, detail)
    }
    if (text && text.length > MAX_INDEX_BYTES) found.add(tooLong(`${at}.succeededIndexes`, MAX_INDEX_BYTES))
    if (typeof indexes === 'string')
      found.invalid(`${at}.succeededIndexes`, text, `error parsing succeededIndexes: ${indexes}`)
    found.notNegative(`${at}.succeededCount`, count)
    atMost(completions, 'specified completions')
    atMost(total, 'indexes in the specified succeededIndexes field')
  })
}
