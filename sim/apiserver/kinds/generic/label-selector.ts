import * as E from 'fp-ts/lib/Either.js'
import type { Labels } from '../../../../core/objects/object.js'
import {
  type LabelSelector,
  compileLabelSelector,
  matchesSelector,
} from '../../../../core/objects/selectors.js'
import { NO_ERRORS, forbidden, invalid, required } from '../../contract/field-error.js'
import { objectionsAt, validateLabels } from '../../validation/metadata.js'
import { labelValueObjections, qualifiedNameObjections } from '../../validation/names.js'
import type { Errors } from './checks.js'

function validateOperator(operator: string, hasValues: boolean, path: string): Errors {
  if (operator === 'In' || operator === 'NotIn') {
    const detail = "must be specified when `operator` is 'In' or 'NotIn'"
    return hasValues ? NO_ERRORS : [required(`${path}.values`, detail)]
  }
  if (operator === 'Exists' || operator === 'DoesNotExist') {
    const detail = "may not be specified when `operator` is 'Exists' or 'DoesNotExist'"
    return hasValues ? [forbidden(`${path}.values`, detail)] : NO_ERRORS
  }
  return [invalid(`${path}.operator`, operator, 'not a valid selector operator')]
}

export function validateSelector(selector: LabelSelector | undefined, path: string): Errors {
  if (!selector) return NO_ERRORS
  return validateLabels(selector.matchLabels, `${path}.matchLabels`).concat(
    (selector.matchExpressions ?? []).flatMap(({ key, operator, values = [] }, index) => {
      const at = `${path}.matchExpressions[${index}]`
      return validateOperator(operator, values.length > 0, at).concat(
        objectionsAt(`${at}.key`, key, qualifiedNameObjections(key)),
        values.flatMap((value, i) => objectionsAt(`${at}.values[${i}]`, value, labelValueObjections(value))),
      )
    }),
  )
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
