import { extended, own, valueAt } from '../objects/json/fields.js'
import { mergePatch } from '../objects/json/merge-patch.js'
import { amendMetadata, identityOf, type KubeObject, type Labels } from '../objects/object.js'
import { sha256 } from '../objects/text/sha256.js'
import { PROVENANCE_ANNOTATIONS } from '../snapshots/provenance.js'

// These names and their values are stored in users' clusters, so they can never change.

/** For selecting only. It holds a hash, since an owner's name need not be a legal label value. */
export const OWNER_LABEL = 'fleetwright.dev/placed-by'
export const OWNER_ANNOTATION = 'fleetwright.dev/placed-by'
/** Names the object that the marks are on: Kubernetes copies labels and annotations to children. */
export const OBJECT_ANNOTATION = 'fleetwright.dev/placed-object'
export const DIGEST_ANNOTATION = 'fleetwright.dev/placed-digest'
/** Tells an owner's copies from those that an earlier owner of the same name abandoned. */
export const UID_ANNOTATION = 'fleetwright.dev/placed-by-uid'
/** Spans the writes of an adoption. */
export const ADOPTING_ANNOTATION = 'fleetwright.dev/placed-adopting'
/** The names of the pull secrets that a ServiceAccount has from the hub, as JSON. */
export const PULL_SECRETS_ANNOTATION = 'fleetwright.dev/placed-pull-secrets'

/** The uid of the hub's object that the copy was made from. */
export const SOURCE_ANNOTATION = 'fleetwright.dev/source-uid'
/** Left by an uninstall in place of the marks. It names the placement that may take the copy back. */
export const ORPHANED_ANNOTATION = 'fleetwright.dev/orphaned-by'
/** Users set this one, to "true". */
export const KEEP_ANNOTATION = 'fleetwright.dev/keep'

export const isKept = ({ metadata }: KubeObject): boolean =>
  own(metadata.annotations, KEEP_ANNOTATION) === 'true'

export const MARK_ANNOTATIONS: readonly string[] = [
  OWNER_ANNOTATION,
  OBJECT_ANNOTATION,
  DIGEST_ANNOTATION,
  UID_ANNOTATION,
  SOURCE_ANNOTATION,
  ORPHANED_ANNOTATION,
  ADOPTING_ANNOTATION,
  PULL_SECRETS_ANNOTATION,
  ...PROVENANCE_ANNOTATIONS,
]

/** Shared by all owners, so that whoever adopts a copy also drops the last owner's fields. */
export const FIELD_MANAGER = 'fleetwright'

/** Whoever places copies. */
export interface Owner {
  readonly name: string
  /** The value of `OWNER_LABEL` on its copies. */
  readonly label: string
  readonly uid?: string
}

export const ownerNamed = (name: string, uid?: string): Owner => ({
  name,
  label: sha256(name).slice(0, 32),
  uid,
})

/** The name of the owner of an object, unless it has no marks or inherited them from another object. */
export function ownerOf(object: KubeObject): string | undefined {
  const { annotations } = object.metadata
  const owner = own(annotations, OWNER_ANNOTATION)
  return owner !== undefined && own(annotations, OBJECT_ANNOTATION) === identityOf(object) ? owner : undefined
}

/**
 * Whether the owner itself wrote the copy, and so may delete it. A namesake, such as a placement that
 * was restored from a backup, takes over the copies that it wants and leaves the others.
 */
export function isPlacedBy(owner: Owner, object: KubeObject): boolean {
  const uid = own(object.metadata.annotations, UID_ANNOTATION) ?? owner.uid
  return ownerOf(object) === owner.name && uid === (owner.uid ?? uid)
}

/** Whether another owner applied the object, and a webhook then spoilt the marks that name it. */
export function hasSpoiltMarksOfAnother(owner: Owner, object: KubeObject): boolean {
  const { labels, managedFields = [] } = object.metadata
  if (ownerOf(object) !== undefined || (own(labels, OWNER_LABEL) ?? owner.label) === owner.label) return false
  return managedFields.some(
    ({ manager, fieldsV1 }) =>
      manager === FIELD_MANAGER &&
      [OWNER_ANNOTATION, OBJECT_ANNOTATION].every((key) =>
        valueAt(fieldsV1, 'f:metadata', 'f:annotations', `f:${key}`),
      ),
  )
}

/** Whether an adoption has begun and not ended. Its mark holds the uid, since children inherit annotations. */
export function isBeingAdopted({ metadata: { annotations, uid } }: KubeObject): boolean {
  const mark = own(annotations, ADOPTING_ANNOTATION)
  return mark !== undefined && mark === uid
}

export function withMarks(object: KubeObject, owner: Owner, digest: string): KubeObject {
  const labels: Labels = extended(object.metadata.labels ?? {}, { [OWNER_LABEL]: owner.label })
  const annotations: Labels = extended(object.metadata.annotations ?? {}, {
    [OWNER_ANNOTATION]: owner.name,
    [OBJECT_ANNOTATION]: identityOf(object),
    [DIGEST_ANNOTATION]: digest,
    ...(owner.uid !== undefined && { [UID_ANNOTATION]: owner.uid }),
  })
  return amendMetadata(object, { labels, annotations })
}

/** A merge patch that takes the marks off this version of a copy. One that is kept is left saying so. */
export const unmarkingPatch = (copy: KubeObject, orphanedBy?: string): unknown => ({
  metadata: {
    uid: copy.metadata.uid,
    resourceVersion: copy.metadata.resourceVersion,
    labels: { [OWNER_LABEL]: null },
    annotations: {
      ...Object.fromEntries(MARK_ANNOTATIONS.map((key) => [key, null])),
      [ORPHANED_ANNOTATION]: orphanedBy ?? null,
      ...(isKept(copy) && { [KEEP_ANNOTATION]: 'true' }),
    },
  },
})

/** The copy as `unmarkingPatch` leaves it, fit to be applied. */
export function withoutMarks(copy: KubeObject, orphanedBy?: string): KubeObject {
  const unmarked = mergePatch(copy, unmarkingPatch(copy, orphanedBy))
  return mergePatch(unmarked, { metadata: { managedFields: null } }) as KubeObject
}

export const withAnnotation = (object: KubeObject, key: string, value: string): KubeObject =>
  amendMetadata(object, { annotations: extended(object.metadata.annotations ?? {}, { [key]: value }) })
