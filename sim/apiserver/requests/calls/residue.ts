import { type Fields, deepFreeze, isFields } from '../../../../core/objects/json/fields.js'
import type { KubeObject, ObjectMeta } from '../../../../core/objects/object.js'

// A real server stores a custom resource as it was written and tidies it on every read. What no reader
// sees (an applied `labels: {}`) still makes the next write a change.

/** Fields that an apply lets pass and a read prunes. Each time they are stored, they raise the generation. */
export const UNKNOWN_FIELDS = 'unknown fields'

const residues = new WeakMap<ObjectMeta, string>()

export const residueOf = ({ metadata }: KubeObject): string => residues.get(metadata) ?? ''

export function leaveResidue({ metadata }: KubeObject, residue: string): void {
  if (residue) residues.set(metadata, residue)
}

function emptyParts(applied: Fields | undefined): [string, unknown][] {
  const metadata = applied?.metadata
  if (!isFields(metadata)) return []
  return ['labels', 'annotations', 'finalizers', 'ownerReferences']
    .filter((key) => metadata[key] !== undefined && Object.keys(metadata[key] ?? {}).length === 0)
    .map((key) => [key, metadata[key] && (Array.isArray(metadata[key]) ? [] : {})])
}

/** Names the empty parts of an applied object's metadata. */
export const emptyMetadata = (applied: Fields): string =>
  emptyParts(applied)
    .map(([key]) => key)
    .join()

/** An apply that deletes its object is answered without a read, so its empty parts show. */
export const withEmptyMetadata = (object: KubeObject, applied: Fields | undefined): KubeObject =>
  deepFreeze({ ...object, metadata: { ...object.metadata, ...Object.fromEntries(emptyParts(applied)) } })
