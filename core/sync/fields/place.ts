import { type Fields, isFields, valueAt } from '../../objects/json/fields.js'
import type { ManagedFieldsEntry } from '../../objects/object.js'
import { type FieldPath, hasChildren, keyNames, nodesAt, setOf, stepsAmong } from './steps.js'

/** A place in a member's object, with what each manager owns there. */
export interface Place {
  readonly path: FieldPath
  readonly ours: Fields | undefined
  readonly others: readonly Fields[]
}

export const rootPlace = (
  entries: readonly ManagedFieldsEntry[],
  ours: ManagedFieldsEntry | undefined,
): Place => ({
  path: [],
  ours: ours?.fieldsV1,
  others: nodesAt(entries.filter((entry) => entry !== ours).map(({ fieldsV1 }) => fieldsV1)),
})

export function enter({ path, ours, others }: Place, step: string): Place {
  const node = valueAt(ours, step)
  return { path: [...path, step], ours: isFields(node) ? node : undefined, others: nodesAt(others, step) }
}

export const ownersOf = ({ ours, others }: Place): readonly Fields[] => (ours ? [ours, ...others] : others)

/**
 * Which of a stored list's steps each wanted item would merge into. A protocol that goes unsaid is TCP, unless an item
 * of ours shows that the kind has another default.
 */
export function stepsOfWanted(
  { ours }: Place,
  steps: readonly string[],
  wanted: readonly unknown[],
): (string | undefined)[] {
  if (!keyNames(steps[0]).includes('protocol')) return stepsAmong([setOf(steps)], wanted)
  const amongOurs = stepsAmong([setOf(steps.filter((step) => valueAt(ours, step)))], wanted)
  const spelledOut = wanted.map((item) => (isFields(item) ? { protocol: 'TCP', ...item } : item))
  return stepsAmong([setOf(steps)], spelledOut).map((step, index) => step ?? amongOurs[index])
}

/** A value that the body lacks goes if it was ours alone. An item goes with what others added to it; a list stays. */
export function isPruned({ ours, others }: Place, present: unknown): boolean {
  if (ours === undefined) return false
  if (others.length === 0) return true
  return !Array.isArray(present) && '.' in ours && others.every((node) => hasChildren(node) && !('.' in node))
}
