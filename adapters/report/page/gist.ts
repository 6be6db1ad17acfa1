import { itemsAt, jsonEqual, valueAt } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { isPlacement, memberStandings, rolloutStanding, type Standing } from './revision-history.js'
import type { Change } from './mark.js'
import type { ValueChange } from './object-diff.js'

const SHOWN_PHRASES = 4
const MAX_VALUE_LENGTH = 60
/** What changes along with everything else, and what other phrases tell better. */
const UNTOLD =
  /^(status\.(conditions|observedGeneration)\b|metadata\.(generation|deletion|\w+\["(fleetwright\.dev|deployment\.kubernetes\.io)\/))/

const shorten = (text: string): string =>
  text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text

function valuePhrase({ path, before, after }: ValueChange): string {
  if (after === undefined) return `${path} removed`
  if (before === undefined) return `${path} set to ${shorten(after)}`
  const [from, to] = [shorten(before), shorten(after)]
  return from === to ? `${path} changed` : `${path} ${from} → ${to}`
}

function statePhrase(condition: unknown): string {
  const [type, status, reason] = ['type', 'status', 'reason'].map((key) => valueAt(condition, key))
  const why = typeof reason === 'string' && status !== 'True' ? ` (${reason})` : ''
  return `${String(type)} is ${String(status)}${why}`
}

function messagePhrase(condition: unknown): string {
  const message = valueAt(condition, 'message')
  return typeof message === 'string' && message
    ? `${statePhrase(condition)}: ${message}`
    : statePhrase(condition)
}

/** The phrases that hold for a condition now, and did not before. */
function newsOf({ before, after }: Change, phrase: (condition: unknown) => string): string[] {
  const [known = [], current = []] = [before, after].map((side) =>
    itemsAt(valueAt(side, 'status'), 'conditions').map(phrase),
  )
  return current.filter((each) => !known.includes(each))
}

const atRevision = ({ revision }: Standing): string =>
  revision === undefined ? '' : ` at revision ${revision}`

function placementPhrases({ before, after }: Change): string[] {
  const [rollout, earlier] = [rolloutStanding(after), memberStandings(before)]
  const moved = rollout && !jsonEqual(rollout, rolloutStanding(before))
  const stage = rollout?.stage ? ` in stage ${rollout.stage}` : ''
  const members = [...memberStandings(after)].flatMap(([name, standing]) =>
    standing && !jsonEqual(standing, earlier.get(name))
      ? `${name} is ${standing.state}${atRevision(standing)}`
      : [],
  )
  return [...(moved ? [`the rollout is ${rollout.state}${atRevision(rollout)}${stage}`] : []), ...members]
}

/** What an update changed, in a few phrases. `values` are its differences, already free of Secret values. */
export function gistOf(change: Change, values: readonly ValueChange[]): string {
  const { before, after } = change
  if (before === undefined || after === undefined) return ''
  if (values.length === 0) return 'nothing changed'
  const placed = isPlacement(after as KubeObject)
  const told = values.filter(({ path }) => !UNTOLD.test(path) && !(placed && path.startsWith('status')))
  const bestFirst = [
    [...(placed ? placementPhrases(change) : []), ...told.map(valuePhrase), ...newsOf(change, statePhrase)],
    newsOf(change, messagePhrase),
    values.filter(({ path }) => !path.endsWith('Time')).map(valuePhrase),
  ]
  const phrases = bestFirst.find((each) => each.length > 0) ?? []
  const more = phrases.length > SHOWN_PHRASES ? ['and more'] : []
  return [...phrases.slice(0, SHOWN_PHRASES), ...more].join('; ')
}
