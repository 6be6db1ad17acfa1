import { explainErrors, explainFailure } from '../../sim/scenario/results/explain.js'
import type { ScenarioResult } from '../../sim/scenario/results/result.js'
import { formatDuration } from '../../core/objects/text/terminal.js'
import { escapeMarkup } from './markup.js'
import { diffObjects } from './object-diff.js'
import { LANE_HEIGHT_PX, STYLE } from './report-style.js'
import type { Mark, Shape, Timeline } from './timeline.js'

const MARK_PX = 13
const STEP_PX = 25
const TICK_PX = 76
/** The lanes of the time axis and of the steps come before those of the clusters. */
const FIRST_CLUSTER_LANE = 2

const LEGEND: Readonly<Partial<Record<Shape, string>>> = {
  user: "step's write",
  write: "controller's write",
  system: "Kubernetes' write",
  delete: 'delete',
  call: 'call to a service',
  refused: 'failed write or call',
  event: 'event',
  warning: 'warning',
  fault: 'fault or change of the fleet',
  crash: 'crash',
}

export interface ReportedRun {
  readonly result: ScenarioResult
  readonly timeline: Timeline
  readonly reproduce: string
}

interface Placed {
  readonly mark: Mark
  readonly id: string
  readonly lane: number
  readonly leftPx: number
}

/** Time runs to the right, but not to scale: a burst of writes takes milliseconds, and a grace period minutes. */
function layOut(timeline: Timeline, prefix: string): Placed[] {
  const lanes = new Map([...timeline.clusters].map((name, i) => [name, FIRST_CLUSTER_LANE + i]))
  const freeFromPx = new Map<number, number>()
  let leftPx = 10
  let lastMs: number | undefined
  return timeline.marks().map((mark, i) => {
    const lane = lanes.get(mark.cluster ?? '') ?? 1
    const gapPx = Math.round(Math.log10(1 + Math.max(0, mark.atMs - (lastMs ?? mark.atMs))) ** 2 * 4)
    if (mark.shape === 'crash') leftPx += MARK_PX
    leftPx = Math.max(leftPx + gapPx, freeFromPx.get(lane) ?? 0)
    lastMs = mark.atMs
    freeFromPx.set(lane, leftPx + (mark.shape === 'step' ? STEP_PX : MARK_PX))
    const placed = { mark, id: `${prefix}-${i}`, lane, leftPx }
    if (mark.shape === 'crash') leftPx += MARK_PX
    return placed
  })
}

function ticks(placed: readonly Placed[]): string[] {
  let nextPx = 0
  let lastMs = -1
  return placed.flatMap(({ mark: { atMs }, leftPx }) => {
    if (leftPx < nextPx || atMs === lastMs) return []
    nextPx = leftPx + TICK_PX
    lastMs = atMs
    return `<span class="tick" style="left:${leftPx}px">${formatDuration(atMs)}</span>`
  })
}

function chart({ result: { failure }, timeline }: ReportedRun, placed: readonly Placed[]): string {
  const heightPx = (FIRST_CLUSTER_LANE + timeline.clusters.size) * LANE_HEIGHT_PX
  const failing = failure?.step && placed.find(({ mark }) => mark.step === failure.step?.number)
  const endPx = (placed.at(-1)?.leftPx ?? 0) + STEP_PX
  const marks = placed.map((each) => {
    const { mark, id, lane, leftPx } = each
    const topPx = lane * LANE_HEIGHT_PX + 10
    const box = `left:${leftPx}px;top:${topPx}px${mark.shape === 'crash' ? `;height:${heightPx - topPx}px` : ''}`
    const title = escapeMarkup(timeline.scrubber.scrub(mark.title))
    return `<a class="mark ${mark.shape}${each === failing ? ' failed' : ''}" href="#${id}" style="${box}" title="${title}">${mark.step ?? ''}</a>`
  })
  const shade = failure
    ? `<div class="failing" style="left:${failing ? failing.leftPx - 2 : endPx}px"></div>`
    : ''
  const names = ['time', 'steps', ...timeline.clusters].map((name) => `<div>${escapeMarkup(name)}</div>`)
  return `<div class="chart"><div class="names">${names.join('')}</div><div class="scroll${failure ? ' from-end' : ''}">
<div class="lanes" style="width:${endPx + TICK_PX}px;height:${heightPx}px">${shade}${ticks(placed).join('')}
${marks.join('\n')}</div></div></div>`
}

function detail({ mark, id }: Placed, { scrubber }: Timeline): string {
  const scrub = (text: string): string => scrubber.scrub(text)
  const { change, note, cluster, atMs } = mark
  const lines = change && diffObjects(change.kind, change.before, change.after, scrub)
  const diff = lines?.map(({ sign, text }) => {
    const tag = { '+': 'ins', '-': 'del', ' ': 'span' }[sign]
    return `<${tag}>${sign} ${escapeMarkup(text)}</${tag}>`
  })
  return `<section class="detail" id="${id}"><a class="close" href="#closed">close</a><h2>${escapeMarkup(scrub(mark.title))}</h2>
<p>at ${formatDuration(atMs)}${cluster === undefined ? '' : ` in ${escapeMarkup(cluster)}`}</p>${note ? `<pre>${escapeMarkup(scrub(note))}</pre>` : ''}${diff ? `<pre>${diff.join('') || 'nothing changed'}</pre>` : ''}</section>`
}

function article(run: ReportedRun, index: number): string {
  const { result, timeline, reproduce } = run
  const { name, seed, failure } = result
  const placed = layOut(timeline, `run${index}`)
  const verdict = failure ? '<span class="broken">Failed</span>' : '<span class="passed">Passed</span>'
  const legend = Object.entries(LEGEND).map(
    ([shape, text]) => `<span><i class="mark ${shape}"></i> ${text}</span>`,
  )
  const explanation = [...(failure ? explainFailure(failure) : []), ...explainErrors(result)]
    .join('\n')
    .trim()
  const omitted = timeline.omitted > 0 ? ` The first ${timeline.omitted} marks are left out.` : ''
  return `<article><h1>${verdict}: ${escapeMarkup(name)}</h1>
<p>Seed ${seed}. Click a mark for its details. Long pauses are shortened.${omitted} <code>${escapeMarkup(reproduce)}</code></p>
${chart(run, placed)}<p class="legend">${legend.join(' ')}</p>
${explanation ? `<pre class="failure">${escapeMarkup(explanation)}</pre>` : ''}
${placed.map((each) => detail(each, timeline)).join('\n')}</article>`
}

/** One page that needs nothing else. It has no script, and its policy would block one. */
export const renderReport = (runs: readonly ReportedRun[]): string => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeMarkup(runs.length === 1 ? (runs[0]?.result.name ?? '') : `${runs.length} scenarios`)} - Fleetwright</title>
<style>${STYLE}</style></head><body>
${runs.map(article).join('\n')}
</body></html>
`
