import { type Fields, isFields, valueAt } from '../../objects/json/fields.js'
import type { ManagedFieldsEntry } from '../../objects/object.js'
import { type FieldPath, hasChildren, nodesAt } from './steps.js'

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

/** A value that the body lacks goes if it was ours alone. An item goes with what others added to it; a list stays. */
export function isPruned({ ours, others }: Place, present: unknown): boolean {
  if (ours === undefined) return false
  if (others.length === 0) return true
  return !Array.isArray(present) && '.' in ours && others.every((node) => hasChildren(node) && !('.' in node))
}
