// The rules say what a message names, and not in which words.

import { conditionOf, type Placement } from './placement.js'
import { jsonEqual } from '../../../../core/objects/json/fields.js'

export const NOTE_BYTES = 1024

const GARBLE =
  /\bundefined\b|\bNaN\b|\[object |\(\)|\b1 (members|unschedulable pods)\b|\b(?!1 )\d+ (member|unschedulable pod)\b|\band (0|-\d+) more|\b0 members more|\bwaits for $/

/** What shows that a message was put together wrongly. */
export const garbleIn = (message: string): string | undefined => GARBLE.exec(message)?.[0]

export const numbersIn = (message = ''): number[] => (message.match(/\b\d+\b/g) ?? []).map(Number)

/** How many further cases a message only counts. */
export const unnamedIn = (message: string): number =>
  Number(/(\d+) (?:members? )?more\)?$/.exec(message)?.[1] ?? 0)

/** Complains unless the condition has one of these reasons, and its message names these things. */
export function unlessExplained(
  placement: Placement,
  type: string,
  reasons: readonly (string | undefined)[],
  ...names: readonly string[]
): string | undefined {
  const { reason, message = '' } = conditionOf(placement, type) ?? {}
  if (!reasons.includes(reason)) return `the reason of ${type} is ${reason}, not ${reasons.join(' or ')}`
  const omitted = names.find((name) => !message.includes(name))
  return omitted && `the message of ${type} does not name ${omitted}: ${message}`
}

/** Complains unless the condition has this reason, and its message these numbers and no others. */
export function unlessCounted(
  placement: Placement,
  type: string,
  reason: string,
  facts: readonly (number | undefined)[],
): string | undefined {
  const { message } = conditionOf(placement, type) ?? {}
  return jsonEqual(numbersIn(message), facts)
    ? unlessExplained(placement, type, [reason])
    : `${type} says "${message}", and the numbers are ${facts.join(', ')}`
}
