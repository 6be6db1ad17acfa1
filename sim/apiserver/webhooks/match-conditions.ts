import type { Fields } from '../../../core/objects/json/fields.js'
import type { Outcome } from '../cel/expression.js'
import { fromJson } from '../cel/model/json.js'
import type { Value } from '../cel/model/values.js'
import { quote } from '../contract/field-error.js'
import { forbiddenRequest } from '../contract/refusal.js'
import type { Webhook } from '../contract/webhooks.js'
import { compileCondition } from '../kinds/admission/compile-condition.js'
import type { AdmissionRequest } from './admission-request.js'

function outcomeOf(expression: string, variables: Readonly<Record<string, Value>>): Outcome {
  const compiled = compileCondition(expression)
  if (compiled.kind === 'compiled') return compiled.evaluate(variables)
  return {
    kind: 'unevaluable',
    reason: compiled.kind === 'refused' ? compiled.message : compiled.reason,
    cost: 0,
  }
}

/** Whether a webhook's conditions let it see a review. One that is false outweighs another's error. */
export function meetsConditions(webhook: Webhook, request: AdmissionRequest, review: Fields): boolean {
  if (!webhook.matchConditions) return true
  const { object, oldObject, ...rest } = review
  const variables = {
    object: fromJson(object),
    oldObject: fromJson(oldObject),
    request: fromJson(rest),
    namespaceObject: null,
  }
  const outcomes = webhook.matchConditions.map((each) => ({
    ...each,
    outcome: outcomeOf(each.expression, variables),
  }))
  if (outcomes.some(({ outcome }) => outcome.kind === 'value' && outcome.value === false)) return false
  const errors = outcomes.flatMap(({ name, expression, outcome }) => {
    if (outcome.kind === 'unevaluable') {
      const condition = `the match condition ${quote(name)} of webhook ${quote(webhook.name)}`
      request.warnings.push(
        `the simulator cannot evaluate ${condition}, and takes it to hold: ${outcome.reason}`,
      )
    }
    if (outcome.kind === 'unevaluable' || outcome.kind === 'value') return []
    const cause =
      outcome.kind === 'failed' ? outcome.message : 'operation cancelled: actual cost limit exceeded'
    return `expression '${expression}' resulted in error: ${cause}`
  })
  if (errors.length === 0) return true
  if (webhook.failurePolicy === 'Ignore') return false
  throw forbiddenRequest(
    request.definition.served,
    request.name,
    errors.length > 1 ? `[${errors.join(', ')}]` : errors.join(),
  )
}
