import { formatDuration } from '../../../core/objects/text/terminal.js'
import { describeStep } from '../../../sim/scenario/results/explain.js'
import type { ScenarioResult, StepResult } from '../../../sim/scenario/results/result.js'
import { escapeMarkup } from '../markup.js'
import type { Mark } from './mark.js'
import type { Timeline } from './timeline.js'
import type { Filters } from './filters.js'
import { gistOf } from './gist.js'
import { diffObjects, MAX_CHANGES, type ValueChange } from './object-diff.js'

const MAX_NOTE_LENGTH = 240

/** What the parts of one run's page share. */
export interface Telling {
  readonly result: ScenarioResult
  readonly timeline: Timeline
  readonly filters: Filters
  /** The element that says more about a mark, or about a step. */
  readonly anchorOf: (mark: Mark | number) => string
}

interface Chapter {
  readonly step?: StepResult
  readonly title: string
  readonly marks: Mark[]
}

function diffLines(values: readonly ValueChange[]): string {
  const line = (tag: string, sign: string, path: string, value: string | undefined): string =>
    value === undefined ? '' : `<${tag}>${sign} ${escapeMarkup(`${path}: ${value}`)}</${tag}>`
  const lines = values.map(
    ({ path, before, after }) => line('del', '-', path, before) + line('ins', '+', path, after),
  )
  return `<pre>${lines.join('') || 'nothing changed'}${values.length >= MAX_CHANGES ? 'and perhaps more' : ''}</pre>`
}

/** A line, followed by the panel that it opens, so that the Tab key goes on from there to the next line. */
function entry(mark: Mark, { timeline, filters, anchorOf }: Telling): string {
  const scrub = (text: string): string => timeline.scrubber.scrub(text)
  const show = (text = ''): string => escapeMarkup(scrub(text))
  const { change, cluster = '', object, sentence = mark.title } = mark
  const [id, time, note] = [anchorOf(mark), formatDuration(mark.atMs), scrub(mark.note ?? '')]
  const values = change && diffObjects(change, scrub)
  const gist = values ? scrub(gistOf(change, values)) : note.replaceAll('\n', ' ').slice(0, MAX_NOTE_LENGTH)
  const words = `${show(sentence)}${object ? ` <b>${show(object)}</b>` : ''}${gist && `: <span class="gist">${escapeMarkup(gist)}</span>`}`
  return `<li class="${mark.shape === 'crash' ? '' : filters.classesOf([mark])}${mark.bySystem ? ' folded' : ''}"><a class="line" href="#${id}"><time>${time}</time> <span class="where">${escapeMarkup(cluster)}</span> <i class="mark ${mark.shape}"></i><span>${words}</span></a>
<section class="detail" id="${id}"><a class="close" href="#closed">close</a><h2>${show(mark.title)}</h2>
<p>at ${time}${cluster && ` in ${escapeMarkup(cluster)}`}</p>${note && `<pre>${escapeMarkup(note)}</pre>`}${values ? diffLines(values) : ''}</section></li>`
}

function chaptersOf({ result, timeline }: Telling): Chapter[] {
  const before: Chapter = { title: 'Before the first step', marks: [] }
  const after: Chapter = { title: 'After the last step', marks: [] }
  const steps = result.steps.map((step): Chapter => ({ step, title: describeStep(step), marks: [] }))
  const endMs = result.steps.at(-1)?.endMs ?? Infinity
  let current = before
  for (const mark of timeline.marks()) {
    if (mark.step !== undefined) current = steps[mark.step - 1] ?? current
    else (mark.atMs > endMs ? after : current).marks.push(mark)
  }
  return [before, ...steps, after].filter(({ step, marks }) => step ?? marks.length > 0)
}

function outcomeOf({ outcome, reason, startMs, endMs }: StepResult): string {
  const took = endMs - startMs >= 1000 ? `after ${formatDuration(endMs - startMs)}` : ''
  if (outcome === 'passed') return took && `done ${took}`
  return `${outcome} ${took}`.trim() + (reason ? `: ${reason}` : '')
}

function chapter({ step, title, marks }: Chapter, telling: Telling): string {
  const show = (text: string): string => escapeMarkup(telling.timeline.scrubber.scrub(text))
  const folded = marks.filter(({ bySystem }) => bySystem)
  const fold =
    folded.length === 0
      ? ''
      : `<label class="fold ${telling.filters.classesOf(folded)}"><input type="checkbox"> Kubernetes' own writes<span class="count"> (${folded.length})</span></label>`
  const heading = step
    ? `<h3 id="${telling.anchorOf(step.number)}"><span class="number">${step.number}</span> ${show(title)} <small>${show(outcomeOf(step))}</small></h3>`
    : `<h3>${title}</h3>`
  const entries = marks.map((mark) => entry(mark, telling))
  return `<section class="chapter ${step?.outcome ?? ''}"><header>${heading}${fold}</header>
<ol>${entries.join('\n')}</ol></section>`
}

/** What happened, in words, under the step during which it happened. */
export function story(telling: Telling): string {
  const { omitted } = telling.timeline
  const gaps = [
    omitted.bySystem > 0 && `the first ${omitted.bySystem} of Kubernetes' own writes`,
    omitted.others > 0 && `the first ${omitted.others} other lines`,
  ].filter(Boolean)
  const notice = gaps.length > 0 ? `<p>This run is long, so ${gaps.join(' and ')} are left out.</p>` : ''
  const chapters = chaptersOf(telling).map((each) => chapter(each, telling))
  return `<section class="story"><h2>Story</h2>${notice}${chapters.join('\n')}</section>`
}
