import type { Findings } from '../generic/findings.js'

export type IntOrPercent = number | string

export type RollingUpdate = { maxUnavailable?: IntOrPercent; maxSurge?: IntOrPercent }

const NOT_PERCENT =
  "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')"

const isPercent = (text: string): boolean => /^\d+%$/.test(text)

/** The number in a count or a percentage; 0 for any other text. */
export const amountOf = (value: IntOrPercent = 0): number =>
  typeof value === 'number' ? value : isPercent(value) ? parseInt(value, 10) : 0

export function checkCountOrPercent(found: Findings, field: string, value: IntOrPercent | undefined): void {
  if (typeof value !== 'string') found.notNegative(field, value)
  else if (!isPercent(value)) found.invalid(field, value, NOT_PERCENT)
}

/** A count, or a percentage of at most 100. */
export function checkCountOrShare(found: Findings, field: string, value: IntOrPercent | undefined): void {
  if (typeof value === 'string' && amountOf(value) > 100)
    found.invalid(field, value, 'must not be greater than 100%')
  else checkCountOrPercent(found, field, value)
}
