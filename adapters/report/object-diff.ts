import { renderPath } from '../../core/objects/errors/render.js'
import { isFields, jsonEqual, own } from '../../core/objects/json/fields.js'
import { isSecretPath } from '../../sim/scenario/results/secrets.js'

type Path = readonly (string | number)[]

const MAX_LINES = 200
const MAX_VALUE_LENGTH = 300
const BOOKKEEPING = new Set(['managedFields', 'resourceVersion', 'uid', 'creationTimestamp'])

export interface DiffLine {
  readonly sign: '+' | '-' | ' '
  readonly text: string
}

const childrenOf = (value: unknown): Readonly<Record<string, unknown>> | undefined =>
  (Array.isArray(value) || isFields(value)) && Object.keys(value).length > 0
    ? (value as Record<string, unknown>)
    : undefined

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
    const full = JSON.stringify(typeof value === 'string' ? scrub(value) : value)
    const shown = full.length > MAX_VALUE_LENGTH ? `${full.slice(0, MAX_VALUE_LENGTH)}...` : full
    lines.push({ sign, text: `${renderPath(path)}: ${isHidden(kind, path) ? '(hidden)' : shown}` })
  }
  const walk = (path: Path, old: unknown, next: unknown): void => {
    if (lines.length > MAX_LINES || jsonEqual(old, next)) return
    if (path.length === 2 && path[0] === 'metadata' && BOOKKEEPING.has(String(path[1]))) return
    const [oldChildren, nextChildren] = [childrenOf(old), childrenOf(next)]
    if (!oldChildren && old !== undefined) show('-', path, old)
    if (!nextChildren && next !== undefined) show('+', path, next)
    const isList = Array.isArray(old ?? next)
    for (const key of new Set([...Object.keys(oldChildren ?? {}), ...Object.keys(nextChildren ?? {})])) {
      walk([...path, isList ? Number(key) : key], own(oldChildren, key), own(nextChildren, key))
    }
  }
  walk([], before, after)
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), { sign: ' ', text: 'and more' }] : lines
}
