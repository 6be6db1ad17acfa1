import type { LabelSelector } from '../../../../core/objects/selectors.js'
import {
  type FieldError,
  NO_ERRORS,
  Verbatim,
  duplicate,
  invalid,
  required,
} from '../../contract/field-error.js'
import { objectionsAt } from '../../validation/metadata.js'
import { qualifiedNameObjections } from '../../validation/names.js'
import type { KindRules } from '../../contract/kind-rules.js'
import {
  type Errors,
  type IntOrPercent,
  countOrShare,
  noneNegative,
  notNegative,
  oneOf,
} from '../generic/checks.js'
import { validateSelector } from '../generic/label-selector.js'

interface BudgetSpec {
  readonly minAvailable?: IntOrPercent
  readonly maxUnavailable?: IntOrPercent
  readonly selector?: LabelSelector
  readonly unhealthyPodEvictionPolicy?: string
}

interface BudgetStatus {
  readonly disruptionsAllowed: number
  readonly currentHealthy: number
  readonly desiredHealthy: number
  readonly expectedPods: number
  readonly conditions?: readonly {
    readonly type: string
    readonly status: string
    readonly reason: string
    readonly lastTransitionTime: string | null
    readonly observedGeneration?: number
  }[]
}

const REASON = /^[A-Za-z]([\w,:]*\w)?$/
const BAD_REASON =
  "a condition reason must start with alphabetic character, optionally followed by a string of alphanumeric characters or '_,:', and must end with an alphanumeric character or '_'"

function validateConditions({ conditions = [] }: BudgetStatus): Errors {
  const errors: FieldError[] = []
  const seen = new Set<string>()
  conditions.forEach(({ type, status, reason, lastTransitionTime, observedGeneration }, index) => {
    const path = `status.conditions[${index}]`
    if (seen.has(type)) errors.push(duplicate(`${path}.type`, type))
    seen.add(type)
    errors.push(
      ...objectionsAt(`${path}.type`, type, qualifiedNameObjections(type)),
      ...oneOf(`${path}.status`, status, ['False', 'True', 'Unknown']),
      ...notNegative(`${path}.observedGeneration`, observedGeneration),
    )
    if (!lastTransitionTime) errors.push(required(`${path}.lastTransitionTime`, 'must be set'))
    if (!reason) errors.push(required(`${path}.reason`, 'must be set'))
    else if (!REASON.test(reason)) errors.push(invalid(`${path}.reason`, reason, BAD_REASON))
  })
  return errors
}

export const disruptionBudgetRules: KindRules = {
  validate(budget, { subresource }) {
    if (subresource) {
      const status = budget.status as BudgetStatus
      return validateConditions(status).concat(
        noneNegative(status, 'status', [
          'disruptionsAllowed',
          'currentHealthy',
          'desiredHealthy',
          'expectedPods',
        ]),
      )
    }
    const spec = budget.spec as BudgetSpec
    return NO_ERRORS.concat(
      spec.minAvailable !== undefined && spec.maxUnavailable !== undefined
        ? invalid('spec', new Verbatim(spec), 'minAvailable and maxUnavailable cannot be both set')
        : NO_ERRORS,
      countOrShare('spec.minAvailable', spec.minAvailable),
      countOrShare('spec.maxUnavailable', spec.maxUnavailable),
      validateSelector(spec.selector, 'spec.selector'),
      oneOf('spec.unhealthyPodEvictionPolicy', spec.unhealthyPodEvictionPolicy, [
        'AlwaysAllow',
        'IfHealthyBudget',
      ]),
    )
  },
}
