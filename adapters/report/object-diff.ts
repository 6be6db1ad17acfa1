import { renderPath } from '../../core/objects/errors/render.js'
import { walkDifferences } from '../../core/objects/json/differences.js'
import { stringifyJson } from '../../core/objects/json/json-text.js'
import { isContainer } from '../../core/objects/json/fields.js'
import { isSecretPath } from '../../sim/scenario/results/secrets.js'

type Path = readonly (string | number)[]

const MAX_LINES = 200
const MAX_VALUE_LENGTH = 300
const BOOKKEEPING = new Set(['managedFields', 'resourceVersion', 'uid', 'creationTimestamp'])

interface DiffLine {
  readonly sign: '+' | '-' | ' '
  readonly text: string
}

const isLeaf = (value: unknown): boolean =>
  value !== undefined && (!isContainer(value) || Object.keys(value).length === 0)

/** A Secret's annotations can hold its values, or a digest to try guesses against. */
const isHidden = (kind: string, path: Path): boolean =>
  isSecretPath(kind, path) || (kind === 'Secret' && path[1] === 'annotations')

/** The values that differ, one a line. That a Secret's value changed is shown, and never the value. */
export function diffObjects(
  kind: string,
  before: unknown,
  after: unknown,
  scrub: (text: string) => string,
): DiffLine[] {
  const lines: DiffLine[] = []
  const show = (sign: '+' | '-', path: Path, value: unknown): void => {
    const full = stringifyJson(typeof value === 'string' ? scrub(value) : value)
    const shown = full.length > MAX_VALUE_LENGTH ? `${full.slice(0, MAX_VALUE_LENGTH)}...` : full
    lines.push({ sign, text: `${renderPath(path)}: ${isHidden(kind, path) ? '(hidden)' : shown}` })
  }
  walkDifferences(before, after, (path, old, next) => {
    const isBookkeeping = path.length === 2 && path[0] === 'metadata' && BOOKKEEPING.has(String(path[1]))
    if (lines.length > MAX_LINES || isBookkeeping) return false
    if (isLeaf(old)) show('-', path, old)
    if (isLeaf(next)) show('+', path, next)
    return true
  })
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), { sign: ' ', text: 'and more' }] : lines
}
