import type { Figure } from './line.js'

const HEADINGS = ['Work', 'Measured', 'Baseline', 'Result', 'Target', 'Met']

function cellsOf({ work, measured, baseline = '', result, target = '', met }: Figure): string[] {
  const verdict = met === undefined ? '' : met ? 'yes' : '**no**'
  return [work, measured, baseline, result, target, verdict].map((cell) => cell.replaceAll('|', '\\|'))
}

export function markdownTable(figures: readonly Figure[]): string {
  const rows = figures.map(cellsOf)
  const widths = HEADINGS.map(({ length }, column) =>
    Math.max(length, ...rows.map((row) => row[column]!.length)),
  )
  return [HEADINGS, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n')
}
