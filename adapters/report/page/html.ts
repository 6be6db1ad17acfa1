import { explainErrors, explainFailure, explainNotes } from '../../../sim/scenario/results/explain.js'
import type { ScenarioResult } from '../../../sim/scenario/results/result.js'
import { escapeMarkup } from '../markup.js'
import { chart } from './chart.js'
import { Filters } from './filters.js'
import { revisionTables } from './revisions.js'
import { story, type Telling } from './story.js'
import { STYLE } from './style.js'
import type { Mark } from './mark.js'
import type { Timeline } from './timeline.js'

export interface ReportedRun {
  readonly result: ScenarioResult
  readonly timeline: Timeline
  readonly reproduce: string
}

function tellingOf({ result, timeline }: ReportedRun, prefix: string): Telling {
  const marks = timeline.marks()
  const positions = new Map(marks.map((mark, i) => [mark, i]))
  const objects = marks.flatMap(({ object }) => object ?? [])
  const anchorOf = (mark: Mark | number): string =>
    typeof mark === 'number' ? `${prefix}-step${mark}` : `${prefix}-${positions.get(mark)}`
  return { result, timeline, filters: new Filters(prefix, timeline.clusters, objects), anchorOf }
}

/** The last requests and warnings are folded, since the story tells most of them. */
function explanation(result: ScenarioResult): string {
  const { failure } = result
  const cause = failure ? explainFailure({ ...failure, requests: [], warnings: [], output: [] }) : []
  const rest = failure ? explainFailure(failure).slice(cause.length) : []
  const shown = [...cause, ...explainErrors(result)]
  const block = (lines: readonly string[]): string => `<pre>${escapeMarkup(lines.join('\n').trim())}</pre>`
  const folded =
    rest.length > 0
      ? `<details><summary>Last requests${failure?.output ? ', output' : ''} and warnings</summary>${block(rest)}</details>`
      : ''
  return shown.length > 0 ? `<div class="failure">${block(shown)}${folded}</div>` : ''
}

function article(telling: Telling, reproduce: string): string {
  const { result, timeline, filters } = telling
  const { name, seed, failure } = result
  const verdict = failure ? '<span class="bad">Failed</span>' : '<span class="good">Passed</span>'
  const folds = timeline.marks().some(({ bySystem }) => bySystem)
  return `<article><h1>${verdict}: ${escapeMarkup(name)}</h1>
<p>Seed ${seed}. Click a mark or a line for its details. Time is not to scale. <code>${escapeMarkup(reproduce)}</code></p>
${explanation(result)}${explainNotes(result)
    .map((line) => `<p><strong>${escapeMarkup(line)}</strong></p>`)
    .join('')}
${filters.markup((text) => timeline.scrubber.scrub(text), folds)}
${chart(telling)}
${revisionTables(timeline, filters)}
${story(telling)}</article>`
}

/** One page that needs nothing else. It has no script, and its policy would block one. */
export function renderReport(runs: readonly ReportedRun[]): string {
  const told = runs.map((run, index) => ({ ...run, telling: tellingOf(run, `run${index}`) }))
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeMarkup(runs.length === 1 ? (runs[0]?.result.name ?? '') : `${runs.length} scenarios`)} - Fleetwright</title>
<style>${STYLE}${told.map(({ telling }) => telling.filters.rules()).join('\n')}</style></head><body>
${told.map(({ telling, reproduce }) => article(telling, reproduce)).join('\n')}
</body></html>
`
}
