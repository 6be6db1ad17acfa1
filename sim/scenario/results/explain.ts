import { renderPath, renderPosition } from '../../../core/objects/errors/render.js'
import type { Difference, LogRecord, ScenarioResult, StepFailure, StepResult } from './result.js'
import { columns, escapeLine, formatDuration } from '../../../core/objects/text/terminal.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'

const SHOWN_DIFFERENCES = 30
const SHOWN_VALUE_LENGTH = 600
const SHOWN_MESSAGE_LINES = 6

type StepHeading = Pick<StepResult, 'name' | 'summary' | 'cluster' | 'instance'>

export type Paint = (colour: 'red' | 'green' | 'dim', text: string) => string
export const noPaint: Paint = (_, text) => text

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length === 0 ? [] : ['', title, ...lines.map((line) => `  ${line}`)]

export function describeStep({ name, summary, cluster, instance }: StepHeading): string {
  const where = cluster === undefined ? '' : ` in ${cluster}`
  const who =
    instance === undefined ? '' : instance === 'leader' ? ' for the leader' : ` for instance ${instance}`
  const action = summary + where + who
  return escapeLine(name === undefined ? action : `${name} (${action})`)
}

/** Long values are shown from shortly before the place where they part. */
function showSides({ expected, actual }: Difference): readonly [string, string] {
  const [left = '', right = ''] = [expected, actual].map((side) => stringifyJson(side) ?? '(absent)')
  let shared = 0
  while (shared < left.length && left[shared] === right[shared]) shared++
  const start = shared > SHOWN_VALUE_LENGTH / 2 ? shared - 40 : 0
  const end = start + SHOWN_VALUE_LENGTH
  const show = (text: string): string =>
    escapeLine(`${start > 0 ? '...' : ''}${text.slice(start, end)}${text.length > end ? '...' : ''}`)
  return [show(left), show(right)]
}

function differenceLines(differences: readonly Difference[], paint: Paint): string[] {
  const lines = differences.slice(0, SHOWN_DIFFERENCES).flatMap((difference) => {
    const [expected, actual] = showSides(difference)
    const place = [difference.object, renderPath(difference.path)].filter(Boolean).join(': ')
    return [
      escapeLine(place),
      paint('green', `  - expected  ${expected}`),
      paint('red', `  + actual    ${actual}`),
    ]
  })
  const more = differences.length - SHOWN_DIFFERENCES
  return more > 0 ? [...lines, `and ${more} more`] : lines
}

export const stackLines = (stack: string | undefined): string[] =>
  stack ? stack.split('\n').map((frame) => `  ${escapeLine(frame)}`) : []

function logLines({
  atMs,
  controller,
  message,
  fields,
  stack,
  count = 1,
}: LogRecord & { readonly count?: number }): string[] {
  const [first, ...rest] = message.split('\n').slice(0, SHOWN_MESSAGE_LINES)
  const times = count > 1 ? ` (${count} times)` : ''
  const heading = `${formatDuration(atMs)}  ${controller ? `${controller}: ` : ''}${first}${times}`
  const details = fields ? [...rest, stringifyJson(fields)] : rest
  return [...[heading, ...details.map((line) => `  ${line}`)].map(escapeLine), ...stackLines(stack)]
}

export const explainNotes = ({ notes = [] }: Pick<ScenarioResult, 'notes'>): string[] =>
  notes.map(({ step, message }) => `Step ${step} passed, but ${escapeLine(message)}`)

/** What controllers threw and servers warned of. A stack that the failure shows is not repeated. */
export function explainErrors({
  errors,
  serverWarnings = [],
  failure,
}: Pick<ScenarioResult, 'errors' | 'serverWarnings' | 'failure'>): string[] {
  const shown = errors.map((error) =>
    error.stack === failure?.stack ? { ...error, stack: undefined } : error,
  )
  return [
    ...section('Errors in controllers:', shown.flatMap(logLines)),
    ...section('Warnings of servers:', failure ? [] : serverWarnings.flatMap(logLines)),
  ]
}

/** A failure as lines for people: the step, the cause, the fields that differ and the last requests. */
export function explainFailure(failure: StepFailure, paint: Paint = noPaint): string[] {
  const { step, message, differences, requests, warnings, missingPermissions = [] } = failure
  const where = step?.position ? `${escapeLine(renderPosition(step.position))}: ` : ''
  const rows = requests.map(({ atMs, actor, cluster, request, status, message: cause = '' }) => [
    ...[formatDuration(atMs), actor, cluster, request],
    `${status || 'no answer'} ${cause}`,
  ])
  return [
    ...(step ? [paint('red', `${where}step ${step.number} failed: ${describeStep(step)}`)] : []),
    ...(failure.invariant
      ? [
          paint(
            'red',
            `invariant ${escapeLine(failure.invariant)} is broken${step ? '' : ' after the last step'}`,
          ),
        ]
      : []),
    escapeLine(message),
    ...stackLines(failure.stack),
    ...section(
      'Missing permissions:',
      missingPermissions.filter((line) => !message.endsWith(line)).map(escapeLine),
    ),
    ...section('Differences:', differenceLines(differences, paint)),
    ...section('Last relevant requests:', columns(rows)),
    ...section('Last warnings of controllers:', warnings.flatMap(logLines)),
    ...section('Last output of the operator:', failure.output?.flatMap(logLines) ?? []),
  ]
}
