import { own, valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { isControllerEntry } from '../our-entries.js'
import { withoutFields } from '../fields/sets.js'
import {
  ADOPTING_ANNOTATION,
  isBeingAdopted,
  MARK_ANNOTATIONS,
  ORPHANED_ANNOTATION,
  ownerOf,
} from '../marks.js'

// An apply only shares a field whose value it leaves as it is, and a shared field outlives our dropping it.
// So an adoption is two writes: the apply, and a patch of `managedFields`. A mark spans them.

const hasApplied = ({ metadata }: KubeObject, annotation: string): boolean =>
  !!valueAt(
    metadata.managedFields?.find(isControllerEntry)?.fieldsV1,
    'f:metadata',
    'f:annotations',
    `f:${annotation}`,
  )

/** Whether the apply of an adoption has been made, and its patch has not. */
export const awaitsAdoptionPatch = (object: KubeObject): boolean =>
  isBeingAdopted(object) && ownerOf(object) !== undefined && hasApplied(object, ADOPTING_ANNOTATION)

/**
 * Whether the next apply adopts the object from other managers. One that any placement has marked is not
 * adopted, unless its record of our applies has gone, as after a restore from a backup.
 */
export function needsAdoption(object: KubeObject): boolean {
  const { annotations, managedFields = [] } = object.metadata
  if (isBeingAdopted(object) || !managedFields.some(isControllerEntry)) return true
  return managedFields.length > 1 && (ownerOf(object) ?? own(annotations, ORPHANED_ANNOTATION)) === undefined
}

/** A merge patch that leaves us the only manager of what we applied to this version, and ends the adoption. */
export function adoptionPatch(object: KubeObject): unknown {
  const { uid, resourceVersion, managedFields: entries = [] } = object.metadata
  const ours = entries.find(isControllerEntry)
  const managedFields = entries.flatMap((entry) => {
    if (entry === ours) return entry
    const fieldsV1 = withoutFields(entry.fieldsV1 ?? {}, ours?.fieldsV1 ?? {})
    return fieldsV1 ? { ...entry, fieldsV1 } : []
  })
  // An apply leaves the marks of an earlier day that a restore has given to others.
  const stale = MARK_ANNOTATIONS.filter(
    (key) => own(object.metadata.annotations, key) !== undefined && !hasApplied(object, key),
  )
  const annotations = Object.fromEntries([ADOPTING_ANNOTATION, ...stale].map((key) => [key, null]))
  return { metadata: { uid, resourceVersion, managedFields, annotations } }
}
