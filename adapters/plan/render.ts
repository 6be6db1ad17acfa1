import { describeRef } from '../../core/objects/object.js'
import { escapeLine } from '../../core/objects/text/terminal.js'
import type { MemberPlan, Plan, PlannedChange } from './plan.js'
import { type FieldChange, HIDDEN } from './shown-fields.js'
import { stringifyJson } from '../../core/objects/json/json-text.js'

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

function memberLines({ name, error, changes }: MemberPlan): string[] {
  const state = error === undefined ? (changes?.length ? '' : ' no changes') : ` unknown: ${error}`
  return [`${name}:${state}`, ...(changes ?? []).flatMap(changeLines)]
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
  const { hub, placements, members } = plan
  const lines = [
    ...(hub.error === undefined ? [] : [`${hub.name}: unknown: ${hub.error}`]),
    ...placements.flatMap((each) => (each.halted ? `${describeRef(each)} is halted: ${each.halted}` : [])),
    ...members.flatMap(memberLines),
    '',
    summary(plan),
  ]
  return `${lines.map(escapeLine).join('\n')}\n`
}
