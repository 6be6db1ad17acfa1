// The rules say what a message names, and not in which words.

import { conditionOf, type Placement } from '../model/placement.js'

export const NOTE_BYTES = 1024

const GARBLE =
  /\bundefined\b|\bNaN\b|\[object |\(\)|\b1 (members|unschedulable pods)\b|\b(?!1 )\d+ (member|unschedulable pod)\b|\band (0|-\d+) more|\b0 members more/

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
