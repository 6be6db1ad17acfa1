import { formatDuration } from '../../../core/objects/text/terminal.js'
import { escapeMarkup } from '../markup.js'
import type { Mark, Shape } from './mark.js'
import type { Timeline } from './timeline.js'
import type { Telling } from './story.js'
import { LANE_HEIGHT_PX } from './style.js'

const MARK_PX = 13
const SYSTEM_MARK_PX = 4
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

interface Placed {
  readonly mark: Mark
  readonly lane: number
  readonly leftPx: number
}

/** Time runs to the right, but not to scale: a burst of writes takes milliseconds, and a grace period minutes. */
function layOut(timeline: Timeline): Placed[] {
  const lanes = new Map([...timeline.clusters].map((name, i) => [name, FIRST_CLUSTER_LANE + i]))
  const freeFromPx = new Map<number, number>()
  let leftPx = 10
  let lastMs: number | undefined
  return timeline.marks().map((mark) => {
    const lane = lanes.get(mark.cluster ?? '') ?? 1
    const gapPx = Math.round(Math.log10(1 + Math.max(0, mark.atMs - (lastMs ?? mark.atMs))) ** 2 * 4)
    if (mark.shape === 'crash') leftPx += MARK_PX
    leftPx = Math.max(leftPx + gapPx, freeFromPx.get(lane) ?? 0)
    lastMs = mark.atMs
    freeFromPx.set(
      lane,
      leftPx + (mark.shape === 'step' ? STEP_PX : mark.shape === 'system' ? SYSTEM_MARK_PX : MARK_PX),
    )
    const placed = { mark, lane, leftPx }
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

/** A lane a cluster. The Tab key passes over its marks, since the story has a line for each. */
export function chart({ result: { failure }, timeline, filters, anchorOf }: Telling): string {
  const placed = layOut(timeline)
  const heightPx = (FIRST_CLUSTER_LANE + timeline.clusters.size) * LANE_HEIGHT_PX
  const failing = failure?.step && placed.find(({ mark }) => mark.step === failure.step?.number)
  const endPx = (placed.at(-1)?.leftPx ?? 0) + STEP_PX
  const marks = placed.map((each) => {
    const { mark, lane, leftPx } = each
    const topPx = lane * LANE_HEIGHT_PX + 7
    const box = `left:${leftPx}px;top:${topPx}px${mark.shape === 'crash' ? `;height:${heightPx - topPx}px` : ''}`
    const title = escapeMarkup(timeline.scrubber.scrub(mark.title))
    const classes = `mark ${mark.shape}${each === failing ? ' failed' : ''}${mark.object ? ` ${filters.classesOf([mark])}` : ''}`
    return `<a class="${classes}" tabindex="-1" href="#${anchorOf(mark.step ?? mark)}" style="${box}" title="${title}">${mark.shape === 'step' ? mark.step : ''}</a>`
  })
  const shade = failure
    ? `<div class="failing" style="left:${failing ? failing.leftPx - 2 : endPx}px"></div>`
    : ''
  const names = ['time', 'steps', ...timeline.clusters].map((name) => `<div>${escapeMarkup(name)}</div>`)
  const legend = Object.entries(LEGEND)
    .filter(([shape]) => placed.some(({ mark }) => mark.shape === shape))
    .map(([shape, text]) => `<span><i class="mark ${shape}"></i> ${text}</span>`)
  return `<div class="chart frame${failure ? ' from-end' : ''}" tabindex="0" role="region" aria-label="Timeline"><div class="names">${names.join('')}</div>
<div class="lanes" style="width:${endPx + TICK_PX}px;height:${heightPx}px">${shade}${ticks(placed).join('')}
${marks.join('\n')}</div></div><p class="legend">${legend.join(' ')}</p>`
}
