import { compareText, isFields, valueAt } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'

export type Cell = (object: KubeObject, nowMs: number) => unknown

export interface Column {
  readonly name: string
  readonly type: string
  readonly format: string
  readonly description: string
  /** Above 0, shown only with `-o wide`. */
  readonly priority: number
  readonly cell: Cell
}

export const NONE = '<none>'

export const column = (name: string, cell: Cell, type: string = 'string'): Column => ({
  name,
  type,
  format: '',
  description: '',
  priority: 0,
  cell,
})

export const wide = (name: string, cell: Cell): Column => ({ ...column(name, cell), priority: 1 })

export const at = (root: unknown, path: string): unknown => valueAt(root, ...path.split('.'))
export const textAt = (root: unknown, path: string): string => String(at(root, path) ?? '')
export const numberAt = (root: unknown, path: string): number => Number(at(root, path) ?? 0)

export function listAt(root: unknown, path: string): readonly unknown[] {
  const value = at(root, path)
  return Array.isArray(value) ? value : []
}

export function entriesAt(root: unknown, path: string): readonly (readonly [string, unknown])[] {
  const value = at(root, path)
  return isFields(value) ? Object.entries(value).sort(([left], [right]) => compareText(left, right)) : []
}

export const text =
  (path: string, fallback: string = ''): Cell =>
  (object) =>
    textAt(object, path) || fallback

export const count = (name: string, path: string): Column =>
  column(name, (object) => numberAt(object, path), 'integer')

export const holds = (object: KubeObject, type: string): boolean =>
  listAt(object, 'status.conditions').some(
    (item) => at(item, 'type') === type && at(item, 'status') === 'True',
  )

const pairsAt = (root: unknown, path: string): string[] =>
  entriesAt(root, path).map(([key, value]) => `${key}=${value}`)

export const labels =
  (path: string): Cell =>
  (object) =>
    pairsAt(object, path).join(',') || NONE

function requirementOf(expression: unknown): string {
  const [key, operator] = [textAt(expression, 'key'), textAt(expression, 'operator')]
  if (operator.endsWith('Exist') || operator === 'Exists') return operator === 'Exists' ? key : `!${key}`
  return `${key} ${operator.toLowerCase()} (${listAt(expression, 'values').map(String).sort(compareText).join(',')})`
}

export const selector =
  (path: string): Cell =>
  (object) => {
    const keyOf = (term: string): string => /[^!= ]+/.exec(term)?.[0] ?? ''
    const terms = [
      ...pairsAt(object, `${path}.matchLabels`),
      ...listAt(object, `${path}.matchExpressions`).map(requirementOf),
    ]
    return terms.sort((left, right) => compareText(keyOf(left), keyOf(right))).join(',') || NONE
  }

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, y: 365 * 86_400 }
type Unit = keyof typeof SECONDS

/** The units in which kubectl's users see a duration that is below each bound. */
const PRECISIONS: readonly (readonly [belowSeconds: number, major: Unit, minor?: Unit])[] = [
  [2 * SECONDS.m, 's'],
  [10 * SECONDS.m, 'm', 's'],
  [3 * SECONDS.h, 'm'],
  [8 * SECONDS.h, 'h', 'm'],
  [2 * SECONDS.d, 'h'],
  [8 * SECONDS.d, 'd', 'h'],
  [2 * SECONDS.y, 'd'],
  [8 * SECONDS.y, 'y', 'd'],
]

/** How long ago a timestamp was: `5m3s`. */
export function since(timestamp: unknown, nowMs: number): string {
  if (!timestamp) return '<unknown>'
  const elapsed = Math.trunc((nowMs - Date.parse(String(timestamp))) / 1000)
  if (!(elapsed >= -1)) return '<invalid>'
  const seconds = Math.max(0, elapsed)
  const [, major = 'y', minor] = PRECISIONS.find(([bound]) => seconds < bound) ?? []
  const rest = minor ? Math.floor((seconds % SECONDS[major]) / SECONDS[minor]) : 0
  return `${Math.floor(seconds / SECONDS[major])}${major}${rest > 0 ? `${rest}${minor}` : ''}`
}

export const NAME: Column = { ...column('Name', text('metadata.name')), format: 'name' }
export const AGE: Column = column('Age', ({ metadata }, nowMs) => since(metadata.creationTimestamp, nowMs))
