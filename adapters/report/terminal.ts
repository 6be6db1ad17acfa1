import { own } from '../../core/objects/json/fields.js'
import {
  describeStep,
  explainErrors,
  explainFailure,
  explainNotes,
  type Paint,
} from '../../sim/scenario/results/explain.js'
import type { Holding, ScenarioResult, StepResult } from '../../sim/scenario/results/result.js'
import { columns, escapeLine, formatDuration } from '../../core/objects/text/terminal.js'

const SHOWN_CLUSTERS_ACROSS = 8
const COLOUR_CODES = { red: 31, green: 32, dim: 2 }
const MARKS = { passed: ['green', 'ok  '], skipped: ['dim', 'skip'], failed: ['red', 'FAIL'] } as const

export const ansiPaint: Paint = (colour, text) => `\u001b[${COLOUR_CODES[colour]}m${text}\u001b[0m`

function stepLines(steps: readonly StepResult[], paint: Paint): string[] {
  const stamps = columns(
    steps.map(({ number, endMs }) => [String(number), formatDuration(endMs)]),
    0,
  )
  return steps.map((step, i) => {
    const [colour, mark] = MARKS[step.outcome]
    const reason = step.reason === undefined ? '' : `: ${escapeLine(step.reason)}`
    return `  ${paint(colour, mark)}  ${paint('dim', stamps[i] ?? '')}  ${describeStep(step)}${reason}`
  })
}

/** A column a cluster; in a large fleet, a row a cluster. */
function holdingsTable(holdings: readonly Holding[]): string[] {
  const kinds = Object.keys(holdings[0]?.counts ?? {})
  if (kinds.length === 0) return []
  const cell = ({ counts }: Holding, kind: string): string => String(own(counts, kind) ?? '?')
  const rows =
    holdings.length <= SHOWN_CLUSTERS_ACROSS
      ? [
          ['', ...holdings.map(({ cluster }) => cluster)],
          ...kinds.map((kind) => [kind, ...holdings.map((holding) => cell(holding, kind))]),
        ]
      : [
          ['', ...kinds],
          ...holdings.map((holding) => [holding.cluster, ...kinds.map((kind) => cell(holding, kind))]),
        ]
  return ['', 'What each cluster holds:', ...columns(rows, 1).map((line) => `  ${line}`)]
}

/** One run for a terminal: a line a step, and then what the clusters hold or why it failed. */
export function renderRun(result: ScenarioResult, reproduce: string, paint: Paint): string {
  const { name, seed, steps, failure, elapsedMs, holdings } = result
  const count = `${steps.length} step${steps.length === 1 ? '' : 's'}`
  const ending = failure
    ? ['', ...explainFailure(failure, paint), ...explainErrors(result), '', `Reproduce with: ${reproduce}`]
    : [
        ...holdingsTable(holdings),
        ...explainErrors(result),
        '',
        `${paint('green', 'Passed')}: ${count} in ${formatDuration(elapsedMs)} of ${result.realTime ? 'real' : 'virtual'} time.`,
      ]
  return [
    `${escapeLine(name)} ${paint('dim', `(seed ${seed})`)}`,
    ...stepLines(steps, paint),
    ...result.unfiredFaults.map(
      ({ step, summary }) => `  The fault of step ${step} never fired: ${escapeLine(summary)}`,
    ),
    ...explainNotes(result).map((line) => `  ${line}`),
    ...ending,
    '',
  ].join('\n')
}
