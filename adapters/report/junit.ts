import { escapeMarkup } from './markup.js'

export interface TestCase {
  readonly name: string
  /** The file, or the command. */
  readonly group: string
  readonly realMs: number
  readonly failure?: { readonly type: string; readonly message: string; readonly details: string }
  readonly notes?: readonly string[]
}

const seconds = (realMs: number): string => (realMs / 1000).toFixed(3)

function testCase({ name, group, realMs, failure, notes = [] }: TestCase): string {
  const opening = `    <testcase name="${escapeMarkup(name)}" classname="${escapeMarkup(group)}" time="${seconds(realMs)}"`
  const output = notes.length > 0 ? `      <system-out>${escapeMarkup(notes.join('\n'))}</system-out>\n` : ''
  if (!failure) return output ? `${opening}>\n${output}    </testcase>\n` : `${opening}/>\n`
  const about = `type="${escapeMarkup(failure.type)}" message="${escapeMarkup(failure.message)}"`
  return `${opening}>\n      <failure ${about}>${escapeMarkup(failure.details)}</failure>\n${output}    </testcase>\n`
}

export function renderJunit(cases: readonly TestCase[]): string {
  const failures = cases.filter(({ failure }) => failure).length
  const totalMs = cases.reduce((sum, { realMs }) => sum + realMs, 0)
  const totals = `name="fleetwright" tests="${cases.length}" failures="${failures}" errors="0" time="${seconds(totalMs)}"`
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${totals}>\n  <testsuite ${totals}>\n${cases.map(testCase).join('')}  </testsuite>\n</testsuites>\n`
}
