import { formatDuration } from '../../../core/objects/text/terminal.js'
import { escapeMarkup } from '../markup.js'
import type { PlacementHistory, Span, Standing } from './revision-history.js'
import type { Timeline } from './timeline.js'
import type { Filters } from './filters.js'
import { REVISION_COLOURS } from './style.js'

const MAX_MOMENTS = 200
const TROUBLED_STATES = ['Halted', 'RolledBack', 'Conflict', 'Failed', 'Unreachable']

function cell(standing: Standing | undefined, width: number): string {
  if (!standing) return `<td colspan="${width}"></td>`
  const { revision, stage, state = '' } = standing
  const colour = revision === undefined ? 'none' : revision % REVISION_COLOURS.length
  const classes = `revision-${colour}${TROUBLED_STATES.includes(state) ? ' troubled' : ''}`
  const number = revision === undefined ? '' : `<b>rev ${revision}</b>`
  const words = [stage, state].flatMap((each) => (each ? ` <small>${escapeMarkup(each)}</small>` : []))
  return `<td colspan="${width}" class="${classes}"><span>${number}${words.join('')}</span></td>`
}

/** The cells from moment `first` up to, but without, moment `end`. */
function cells(spans: readonly Span[], first: number, end: number): string {
  return [{ from: 0 }, ...spans]
    .map(({ from, standing }: Span, i) => {
      const width = (spans[i]?.from ?? end) - Math.max(from, first)
      return width > 0 ? cell(standing, width) : ''
    })
    .join('')
}

function table(object: string, history: PlacementHistory, timeline: Timeline, filters: Filters): string {
  const { timesMs, rollout, members } = history
  const first = Math.max(0, timesMs.length - MAX_MOMENTS)
  const row = (name: string, spans: readonly Span[], classes: string): string =>
    `<tr class="${classes}"><th scope="row">${escapeMarkup(name)}</th>${cells(spans, first, timesMs.length)}</tr>`
  const times = timesMs.slice(first).map((atMs) => `<th scope="col">${formatDuration(atMs)}</th>`)
  const rows = [
    ...(rollout.length > 0 ? [row('rollout', rollout, 'rollout')] : []),
    ...[...new Set([...timeline.clusters, ...members.keys()])]
      .filter((cluster) => members.has(cluster))
      .map((cluster) => row(cluster, members.get(cluster) ?? [], filters.classesOf([{ cluster }]))),
  ]
  const name = escapeMarkup(timeline.scrubber.scrub(object))
  return `<h3>${name}${first > 0 ? ` <small>without its first ${first} changes</small>` : ''}</h3>
<div class="frame" tabindex="0" role="region" aria-label="Revisions of ${name}"><table><thead><tr><th scope="row">from</th>${times.join('')}</tr></thead>
<tbody>${rows.join('\n')}</tbody></table></div>`
}

/** For each placement, a row a member and a column for each moment at which its status told of a change. */
export function revisionTables(timeline: Timeline, filters: Filters): string {
  const tables = [...timeline.revisions.placements].map(([name, each]) =>
    table(name, each, timeline, filters),
  )
  return tables.length === 0
    ? ''
    : `<section class="revisions"><h2>Revisions</h2>${tables.join('\n')}</section>`
}
