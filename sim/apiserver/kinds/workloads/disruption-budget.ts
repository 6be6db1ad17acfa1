import type { LabelSelector } from '../../../../core/objects/selectors.js'
import { Verbatim } from '../../contract/field-error.js'
import { qualifiedNameObjections } from '../../validation/names.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { checkSelector } from '../generic/label-selector.js'
import { type IntOrPercent, checkCountOrShare } from './percentages.js'
import type { Fields } from '../../../../core/objects/json/fields.js'
import { type Findings, checkedBy } from '../generic/findings.js'

interface BudgetSpec {
  readonly minAvailable?: IntOrPercent
  readonly maxUnavailable?: IntOrPercent
  readonly selector?: LabelSelector
  readonly unhealthyPodEvictionPolicy?: string
}

interface BudgetStatus extends Fields {
  readonly conditions?: readonly {
    readonly type: string
    readonly status: string
    readonly reason: string
    readonly lastTransitionTime: string | null
    readonly observedGeneration?: number
  }[]
}

const COUNTS = ['disruptionsAllowed', 'currentHealthy', 'desiredHealthy', 'expectedPods']
const EVICTION_POLICIES = ['AlwaysAllow', 'IfHealthyBudget']
const REASON = /^[A-Za-z]([\w,:]*\w)?$/
const BAD_REASON =
  "a condition reason must start with alphabetic character, optionally followed by a string of alphanumeric characters or '_,:', and must end with an alphanumeric character or '_'"

function checkStatus(found: Findings, budget: BudgetStatus): void {
  const seen = new Set<string>()
  budget.conditions?.forEach(({ type, status, reason, lastTransitionTime, observedGeneration }, index) => {
    const path = `status.conditions[${index}]`
    found.unique(`${path}.type`, type, seen)
    found.format(`${path}.type`, type, qualifiedNameObjections)
    found.oneOf(`${path}.status`, status, ['False', 'True', 'Unknown'])
    found.notNegative(`${path}.observedGeneration`, observedGeneration)
    if (!lastTransitionTime) found.required(`${path}.lastTransitionTime`, 'must be set')
    if (!reason) found.required(`${path}.reason`, 'must be set')
    else if (!REASON.test(reason)) found.invalid(`${path}.reason`, reason, BAD_REASON)
  })
  found.noneNegative('status', budget, COUNTS)
}

export const disruptionBudgetRules: KindRules = {
  validate: checkedBy((found, budget, { subresource }) => {
    if (subresource) return checkStatus(found, budget.status as BudgetStatus)
    const spec = budget.spec as BudgetSpec
    if (spec.minAvailable !== undefined && spec.maxUnavailable !== undefined)
      found.invalid('spec', new Verbatim(spec), 'minAvailable and maxUnavailable cannot be both set')
    checkCountOrShare(found, 'spec.minAvailable', spec.minAvailable)
    checkCountOrShare(found, 'spec.maxUnavailable', spec.maxUnavailable)
    checkSelector(found, 'spec.selector', spec.selector)
    found.oneOf('spec.unhealthyPodEvictionPolicy', spec.unhealthyPodEvictionPolicy, EVICTION_POLICIES)
  }),
}
