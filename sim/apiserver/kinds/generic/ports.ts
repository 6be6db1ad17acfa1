import type { Findings } from './findings.js'

export const PROTOCOLS: readonly string[] = ['SCTP', 'TCP', 'UDP']

const NAME_FAULTS: readonly (readonly [RegExp, string])[] = [
  [/^.{16}/s, 'must be no more than 15 characters'],
  [/^$|[^-a-z0-9]/, 'must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)'],
  [/^[^a-z]*$/, 'must contain at least one letter (a-z)'],
  [/--/, 'must not contain consecutive hyphens'],
  [/^-|-$/, 'must not begin or end with a hyphen'],
]

export const portNameObjections = (name: string): readonly string[] =>
  NAME_FAULTS.filter(([fault]) => fault.test(name)).map(([, rule]) => rule)

/** Checks the number or the name of a port. */
export function checkPort(found: Findings, field: string, port: number | string | undefined): void {
  if (typeof port === 'string') found.format(field, port, portNameObjections)
  else found.between(field, port, 1, 65_535)
}
