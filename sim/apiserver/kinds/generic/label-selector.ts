import * as E from 'fp-ts/lib/Either.js'
import type { Labels } from '../../../../core/objects/object.js'
import {
  type LabelSelector,
  compileLabelSelector,
  matchesSelector,
} from '../../../../core/objects/selectors.js'
import { validateLabels } from '../../validation/metadata.js'
import { labelValueObjections, qualifiedNameObjections } from '../../validation/names.js'
import type { Findings } from './findings.js'

export type Expression = NonNullable<LabelSelector['matchExpressions']>[number]

export function checkExpression(
  found: Findings,
  path: string,
  { key, operator, values }: Expression,
  ofNode: boolean,
): void {
  const field = `${path}.values`
  if (operator === 'In' || operator === 'NotIn') {
    if (!values) found.required(field, "must be specified when `operator` is 'In' or 'NotIn'")
  } else if (operator === 'Exists' || operator === 'DoesNotExist') {
    if (values) found.forbidden(field, "may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
  } else if (ofNode && (operator === 'Gt' || operator === 'Lt')) {
    if (values?.length !== 1)
      found.required(field, "must be specified single value when `operator` is 'Lt' or 'Gt'")
  } else found.invalid(`${path}.operator`, operator, 'not a valid selector operator')
  found.format(`${path}.key`, key, qualifiedNameObjections)
}

export function checkSelector(found: Findings, path: string, selector: LabelSelector | undefined): void {
  found.add(validateLabels(selector?.matchLabels, `${path}.matchLabels`))
  selector?.matchExpressions?.forEach((expression, index) => {
    checkExpression(found, `${path}.matchExpressions[${index}]`, expression, false)
    found.formatEach(`${path}.matchExpressions[${index}].values`, expression.values, labelValueObjections)
  })
}

/** Undefined for a selector that cannot be read. An absent one selects nothing. */
export function selects(
  selector: LabelSelector | null | undefined,
  labels: Labels | undefined,
): boolean | undefined {
  if (!selector) return false
  const compiled = compileLabelSelector(selector)
  return E.isRight(compiled) ? matchesSelector(compiled.right, labels) : undefined
}
