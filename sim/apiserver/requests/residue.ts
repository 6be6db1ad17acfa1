import { type Fields, isFields } from '../../../core/objects/json.js'
import type { KubeObject, ObjectMeta } from '../../../core/objects/object.js'

// A real server stores a custom resource as it was written and tidies it on every read. What no reader
// sees (an applied `labels: {}`, a default that is missing) still makes the next write a change.

const residues = new WeakMap<ObjectMeta, string>()

export const residueOf = ({ metadata }: KubeObject): string => residues.get(metadata) ?? ''

export function leaveResidue({ metadata }: KubeObject, residue: string): void {
  if (residue) residues.set(metadata, residue)
}

/** Names the empty parts of an applied object's metadata. */
export function emptyMetadata({ metadata }: Fields): string {
  if (!isFields(metadata)) return ''
  return ['labels', 'annotations', 'finalizers', 'ownerReferences']
    .filter((key) => metadata[key] !== undefined && Object.keys(metadata[key] ?? {}).length === 0)
    .join()
}
