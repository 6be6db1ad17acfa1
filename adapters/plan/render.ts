import type { StageForecast } from '../../core/placement/what-would-change/course.js'
import { describeRef, identityOf } from '../../core/objects/object.js'
import { escapeLine } from '../../core/objects/text/terminal.js'
import type { MemberPlan, Plan, PlannedChange } from './plan.js'
import { type FieldChange, HIDDEN } from './shown-fields.js'
import { stringifyJson } from '../../core/objects/json/json-text.js'

type PlannedPlacement = Plan['placements'][number]
type Test = (change: PlannedChange) => boolean

const SIGNS = { create: '+', update: '~', delete: '-', release: '~', conflict: '!', blocked: '!' } as const

function fieldLines({ path, before, after, hidden }: FieldChange): string[] {
  const line = (sign: string, value: unknown): string[] =>
    value === undefined ? [] : [`      ${sign} ${path}: ${hidden ? HIDDEN : stringifyJson(value)}`]
  return [...line('-', before), ...line('+', after)]
}

function changeLines({ action, object, placement, message, fields }: PlannedChange): string[] {
  const marksOnly = action === 'release' || (action === 'update' && fields.length === 0)
  const note = message ?? (marksOnly ? 'only ownership changes' : undefined)
  const heading = `  ${SIGNS[action]} ${action} ${describeRef(object)} (${describeRef(placement)})`
  return [note ? `${heading}: ${note}` : heading, ...fields.flatMap(fieldLines)]
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`)

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [title, ...lines] : []

function hubLines({ applied }: Plan): string[] {
  const changed = applied?.flatMap(({ action, object, unchecked }) => {
    const note = unchecked ? `: taken as written, since ${unchecked}` : ''
    return action === 'none' ? [] : `  ${SIGNS[action]} ${action} ${describeRef(object)}${note}`
  })
  if (!applied || !changed) return []
  const same = applied.length - changed.length
  return ['On the hub:', ...changed, ...(same > 0 ? [`  ${same} unchanged`] : [])]
}

function placementLines(placement: PlannedPlacement): string[] {
  const { halted, stopped, draining, suspended = [] } = placement
  const name = describeRef(placement)
  return [
    ...(draining ? [`${name} is on a drained member: ${draining}`] : []),
    ...(halted ? [`${name} is halted: ${halted}`] : []),
    ...(stopped ? [`${name} is ${stopped}, and goes no further until there is a new revision`] : []),
    ...(suspended.length > 0
      ? [`${name} is suspended, and its changes are held, in ${suspended.join(', ')}`]
      : []),
  ]
}

/** The changes that wait for no stage. A member whose changes are all listed further down is left out. */
function memberLines(
  { name, error, changes }: MemberPlan,
  isApart: Test,
  held: ReadonlySet<string>,
): string[] {
  const own = (changes ?? [])
    .filter((each) => each.stage === undefined && !isApart(each))
    .flatMap(changeLines)
  if (error !== undefined) return [`${name}: unknown: ${error}`, ...own]
  return changes?.length ? section(`${name}:`, own) : [`${name}: ${held.has(name) ? 'held' : 'no changes'}`]
}

function stageTitle({ name, soak, maxConcurrent, approval }: StageForecast, index: number): string {
  const terms = [
    approval && (approval === 'given' ? 'approved' : 'waits for approval'),
    maxConcurrent !== undefined && `${maxConcurrent} at a time`,
    soak && `then soaks for ${soak}`,
  ].filter(Boolean)
  return `Stage ${index + 1}, ${name || 'the other members'}${terms.length > 0 ? ` (${terms.join(', ')})` : ''}:`
}

function rolloutLines(
  placement: PlannedPlacement,
  byName: ReadonlyMap<string, MemberPlan>,
  isApart: Test,
): string[] {
  const { stages = [], suspended = [], revision } = placement
  const ownIn = (member: string): readonly PlannedChange[] =>
    (byName.get(member)?.changes ?? []).filter((each) => identityOf(each.placement) === identityOf(placement))
  if (!stages.some(({ members }) => members.some((member) => ownIn(member).length > 0))) return []
  const linesOf = (member: string): string[] => {
    const shown = ownIn(member).filter((each) => !isApart(each))
    const deletions = ownIn(member).length - shown.length
    const lines = [
      ...shown.flatMap(changeLines),
      ...(deletions > 0 ? [`  ${deletions} to delete, listed below`] : []),
    ]
    const quiet = suspended.includes(member)
      ? 'held'
      : byName.get(member)?.state === 'known'
        ? 'no changes'
        : 'unknown'
    return lines.length > 0 ? [`${member}:`, ...lines] : [`${member}: ${quiet}`]
  }
  const lines = stages.flatMap((stage, index) => [
    stageTitle(stage, index),
    ...indented(stage.members.length > 0 ? stage.members.flatMap(linesOf) : ['no members']),
  ])
  return [`${describeRef(placement)}, revision ${revision}:`, ...indented(lines)]
}

function deletionLines({ name, changes }: MemberPlan, isApart: Test): string[] {
  const lines = (changes ?? []).filter(isApart).map((change) => {
    const [heading] = changeLines(change)
    return change.stage === undefined
      ? `${heading}`
      : `${heading}, in ${change.stage ? `stage ${change.stage}` : 'the last stage'}`
  })
  return indented(section(`${name}:`, lines))
}

function summary({ members, complete }: Plan): string {
  const actions = members.flatMap(({ changes }) => changes ?? []).map(({ action }) => action)
  const count = (action: string): number => actions.filter((each) => each === action).length
  const unknown = members.filter(({ state }) => state === 'unknown').length
  const parts = [
    ...['create', 'update', 'delete'].map((action) => `${count(action)} to ${action}`),
    count('release') > 0 && `${count('release')} to release`,
    count('conflict') > 0 && `${count('conflict')} in conflict`,
    count('blocked') > 0 && `${count('blocked')} blocked`,
    unknown > 0 && `${unknown} of ${members.length} members unknown`,
  ]
  return `${complete ? 'Plan' : 'Incomplete plan'}: ${parts.filter(Boolean).join(', ')}.`
}

/** A plan as text for a terminal. */
export function renderPlan(plan: Plan): string {
  const { hub, applied, placements, members } = plan
  const isApart: Test = ({ action }) => applied !== undefined && action === 'delete'
  const held = new Set(placements.flatMap(({ suspended = [] }) => suspended))
  const byName = new Map(members.map((member) => [member.name, member]))
  const paragraphs = [
    hubLines(plan),
    [
      ...(hub.error === undefined ? [] : [`${hub.name}: unknown: ${hub.error}`]),
      ...placements.flatMap(placementLines),
      ...members.flatMap((member) => memberLines(member, isApart, held)),
    ],
    ...placements.map((placement) => rolloutLines(placement, byName, isApart)),
    section(
      'Deletions:',
      members.flatMap((member) => deletionLines(member, isApart)),
    ),
    [summary(plan)],
  ]
  const texts = paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(escapeLine).join('\n'))
  return `${texts.join('\n\n')}\n`
}
