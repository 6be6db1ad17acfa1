import { duplicate } from '../../../contract/field-error.js'
import {
  dnsLabelObjections,
  dnsSubdomainObjections,
  labelValueObjections,
  qualifiedNameObjections,
} from '../../../validation/names.js'
import type { Affinity, NodeTerm, PodSpec, PodTerm, Spread, Toleration } from '../spec/shapes.js'
import type { Findings } from '../../generic/findings.js'
import { checkExpression, checkSelector } from '../../generic/label-selector.js'

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution'
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution'
const WEIGHT_RULE = 'must be in the range 1-100'

function checkNodeTerm(found: Findings, path: string, term: NodeTerm, isRequired: boolean): void {
  term.matchExpressions?.forEach((expression, index) => {
    const at = `${path}.matchExpressions[${index}]`
    checkExpression(found, at, expression, true)
    if (isRequired) found.formatEach(`${at}.values`, expression.values, labelValueObjections)
  })
  term.matchFields?.forEach(({ key, operator, values = [] }, index) => {
    const at = `${path}.matchFields[${index}]`
    if (operator !== 'In' && operator !== 'NotIn')
      found.invalid(`${at}.operator`, operator, 'not a valid selector operator')
    else if (values.length !== 1)
      found.required(
        `${at}.values`,
        "must be only one value when `operator` is 'In' or 'NotIn' for node field selector",
      )
    if (key !== 'metadata.name') found.invalid(`${at}.key`, key, 'not a valid field selector key')
    else found.formatEach(`${at}.values`, values, dnsSubdomainObjections)
  })
}

function checkLabelKeys(found: Findings, path: string, term: PodTerm): void {
  for (const list of ['matchLabelKeys', 'mismatchLabelKeys'] as const) {
    if (term[list] && !term.labelSelector)
      found.forbidden(`${path}.${list}`, 'must not be specified when labelSelector is not set')
    else found.formatEach(`${path}.${list}`, term[list], qualifiedNameObjections)
  }
}

function checkPodTerm(found: Findings, path: string, term: PodTerm): void {
  checkSelector(found, `${path}.labelSelector`, term.labelSelector)
  checkSelector(found, `${path}.namespaceSelector`, term.namespaceSelector)
  for (const name of term.namespaces ?? []) found.format(`${path}.namespace`, name, dnsLabelObjections)
  checkLabelKeys(found, path, term)
  if (!term.topologyKey) found.required(`${path}.topologyKey`, 'can not be empty')
  found.format(`${path}.topologyKey`, term.topologyKey, qualifiedNameObjections)
}

function checkAffinity(found: Findings, path: string, affinity: Affinity): void {
  const terms = affinity.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms
  const termsPath = `${path}.nodeAffinity.${REQUIRED}.nodeSelectorTerms`
  if (terms === null) found.required(termsPath, 'must have at least one node selector term')
  terms?.forEach((term, index) => checkNodeTerm(found, `${termsPath}[${index}]`, term, true))
  affinity.nodeAffinity?.[PREFERRED]?.forEach(({ weight, preference }, index) => {
    const at = `${path}.nodeAffinity.${PREFERRED}[${index}]`
    found.between(`${at}.weight`, weight, 1, 100, WEIGHT_RULE)
    checkNodeTerm(found, `${at}.preference`, preference, false)
  })
  for (const key of ['podAffinity', 'podAntiAffinity'] as const) {
    affinity[key]?.[REQUIRED]?.forEach((term, index) =>
      checkPodTerm(found, `${path}.${key}.${REQUIRED}[${index}]`, term),
    )
    affinity[key]?.[PREFERRED]?.forEach(({ weight, podAffinityTerm }, index) => {
      const at = `${path}.${key}.${PREFERRED}[${index}]`
      found.between(`${at}.weight`, weight, 1, 100, WEIGHT_RULE)
      checkPodTerm(found, `${at}.podAffinityTerm`, podAffinityTerm)
    })
  }
}

function checkSpreads(found: Findings, path: string, spreads: readonly Spread[]): void {
  const pairOf = (spread: Spread): string => `{${spread.topologyKey}, ${spread.whenUnsatisfiable}}`
  const lastIndexes = new Map(spreads.map((spread, index) => [pairOf(spread), index]))
  spreads.forEach((spread, index) => {
    const { whenUnsatisfiable, minDomains } = spread
    const at = `${path}[${index}]`
    found.atLeast(`${at}.maxSkew`, spread.maxSkew, 1, 'must be greater than zero')
    if (!spread.topologyKey) found.required(`${at}.topologyKey`, 'can not be empty')
    found.oneOf(`${at}.whenUnsatisfiable`, whenUnsatisfiable, ['DoNotSchedule', 'ScheduleAnyway'])
    if (lastIndexes.get(pairOf(spread)) !== index)
      found.add(duplicate(`${at}.{topologyKey, whenUnsatisfiable}`, pairOf(spread)))
    found.atLeast(`${at}.minDomains`, minDomains, 1, 'must be greater than zero')
    if (minDomains !== undefined && whenUnsatisfiable !== 'DoNotSchedule')
      found.invalid(
        `${at}.minDomains`,
        minDomains,
        `can only use minDomains if whenUnsatisfiable=DoNotSchedule, not ${whenUnsatisfiable}`,
      )
    for (const key of ['nodeAffinityPolicy', 'nodeTaintsPolicy'] as const)
      found.oneOf(`${at}.${key}`, spread[key], ['Honor', 'Ignore'])
    checkLabelKeys(found, at, spread)
    checkSelector(found, `${at}.labelSelector`, spread.labelSelector)
  })
}

export function checkTolerations(
  found: Findings,
  path: string,
  tolerations: readonly Toleration[] | undefined,
): void {
  tolerations?.forEach(({ key, operator = '', value, effect, tolerationSeconds }, index) => {
    const at = `${path}[${index}]`
    const field = `${at}.operator`
    found.format(`${at}.key`, key, qualifiedNameObjections)
    if (!key && operator !== 'Exists')
      found.invalid(
        field,
        operator,
        'operator must be Exists when `key` is empty, which means "match all values and all keys"',
      )
    if (tolerationSeconds !== undefined && effect !== 'NoExecute')
      found.invalid(
        `${at}.effect`,
        effect ?? '',
        "effect must be 'NoExecute' when `tolerationSeconds` is set",
      )
    if (operator === '' || operator === 'Equal') {
      const objections = labelValueObjections(value ?? '')
      if (objections.length > 0) found.invalid(field, value, objections.join(';'))
    } else if (operator !== 'Exists') found.oneOf(field, operator, ['Equal', 'Exists'])
    else if (value) found.invalid(field, value, "value must be empty when `operator` is 'Exists'")
    found.oneOf(`${at}.effect`, effect, ['NoSchedule', 'PreferNoSchedule', 'NoExecute'])
  })
}

export function checkScheduling(found: Findings, path: string, spec: PodSpec): void {
  if (spec.affinity) checkAffinity(found, `${path}.affinity`, spec.affinity)
  const gates = new Set<string>()
  spec.schedulingGates?.forEach(({ name }, index) => {
    found.format(`${path}.schedulingGates[${index}]`, name, qualifiedNameObjections)
    found.unique(`${path}.schedulingGates[${index}]`, name, gates)
  })
  if (spec.topologySpreadConstraints)
    checkSpreads(found, `${path}.topologySpreadConstraints`, spec.topologySpreadConstraints)
}
