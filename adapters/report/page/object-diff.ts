import { renderPath } from '../../../core/objects/errors/render.js'
import { walkDifferences } from '../../../core/objects/json/differences.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'
import { isContainer } from '../../../core/objects/json/fields.js'
import { isSecretPath, isUnwrappedSecretPath } from '../../../sim/scenario/results/secrets.js'
import type { Change } from './mark.js'

type Path = readonly (string | number)[]

export const MAX_CHANGES = 200
const MAX_VALUE_LENGTH = 300
const BOOKKEEPING = new Set(['managedFields', 'resourceVersion', 'uid', 'creationTimestamp'])

/** One value, as text that is fit to show. An absent side is undefined. */
export interface ValueChange {
  readonly path: string
  readonly before?: string
  readonly after?: string
}

const isLeaf = (value: unknown): boolean =>
  value !== undefined && (!isContainer(value) || Object.keys(value).length === 0)

/** A Secret's annotations can hold its values, or a digest to try guesses against. */
const isHidden = (kind: string, path: Path): boolean =>
  isSecretPath(kind, path) || (kind === 'Secret' && path[1] === 'annotations')

/** The values that differ. That a Secret's value changed is shown, and never the value. */
export function diffObjects({ kind, before, after }: Change, scrub: (text: string) => string): ValueChange[] {
  const changes: ValueChange[] = []
  const show = (path: Path, value: unknown): string | undefined => {
    if (!isLeaf(value)) return undefined
    if (isHidden(kind, path) || [before, after].some((each) => isUnwrappedSecretPath(each, path)))
      return '(hidden)'
    const full = stringifyJson(typeof value === 'string' ? scrub(value) : value)
    return full.length > MAX_VALUE_LENGTH ? `${full.slice(0, MAX_VALUE_LENGTH)}...` : full
  }
  walkDifferences(before, after, (path, old, next) => {
    const isBookkeeping = path.length === 2 && path[0] === 'metadata' && BOOKKEEPING.has(String(path[1]))
    if (changes.length >= MAX_CHANGES || isBookkeeping) return false
    if (isLeaf(old) || isLeaf(next))
      changes.push({ path: renderPath(path), before: show(path, old), after: show(path, next) })
    return true
  })
  return changes
}
