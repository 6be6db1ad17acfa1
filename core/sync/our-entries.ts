import { valueAt } from '../objects/json/fields.js'
import type { ManagedFieldsEntry } from '../objects/object.js'
import { DIGEST_ANNOTATION, FIELD_MANAGER } from './marks.js'

/**
 * Our applies, under our own name or else under whichever name wrote the digest: callers of
 * `computeClusterOperations` choose their own. Only an apply records dropped zero values.
 */
export function ourEntries(entries: readonly ManagedFieldsEntry[]): readonly ManagedFieldsEntry[] {
  if (entries.length === 1 && entries[0] && isControllerEntry(entries[0])) return entries
  const applies = entries.filter(({ operation, subresource }) => operation === 'Apply' && !subresource)
  const marking = applies.filter(({ fieldsV1 }) =>
    valueAt(fieldsV1, 'f:metadata', 'f:annotations', `f:${DIGEST_ANNOTATION}`),
  )
  const candidates = marking.length > 0 ? marking : applies
  const named = candidates.filter(({ manager }) => manager === FIELD_MANAGER)
  return named.length > 0 ? named : marking
}

/** The entry that the controller's next apply will replace. */
export const isControllerEntry = ({ manager, operation, subresource }: ManagedFieldsEntry): boolean =>
  manager === FIELD_MANAGER && operation === 'Apply' && !subresource
