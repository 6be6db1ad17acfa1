import type { KubeObject, ManagedFieldsEntry } from '../../../core/objects/object.js'
import type { ObjectSchema } from '../schema/schema.js'
import { appliedFields } from './applied-fields.js'
import { compareObjects } from './compare.js'
import { type Entries, fieldsOf } from './entries.js'
import type { FieldNode, FieldSet } from './field-set.js'
import { prune } from './prune.js'

/** The versions of a kind whose fields a webhook moves about. An entry names fields as its own version does. */
export interface Versions {
  /** Undefined for a version that is no longer served. */
  schemaOf(apiVersion: string): ObjectSchema | undefined
  convert(object: KubeObject, apiVersion: string): KubeObject
}

/** The version whose paths an entry holds, where that is not `own`. */
export function otherVersionOf(
  versions: Versions | undefined,
  { apiVersion = '' }: ManagedFieldsEntry,
  own: string,
): { readonly apiVersion: string; readonly schema: ObjectSchema } | undefined {
  const schema = apiVersion === own ? undefined : versions?.schemaOf(apiVersion)
  return schema && { apiVersion, schema }
}

const present = (sets: readonly FieldSet[]): FieldNode[] => sets.filter((fields) => fields !== undefined)

/**
 * Removes what `previous` applied and none of `owners` holds, when they speak of several versions. Its fields
 * are removed in its own version, and each other version then gives back what is owned there.
 */
export function pruneAcross(
  versions: Versions,
  schema: ObjectSchema,
  merged: KubeObject,
  previous: ManagedFieldsEntry,
  owners: Entries,
  unowned: FieldSet,
): KubeObject {
  const versionOf = (entry: ManagedFieldsEntry): { apiVersion: string; schema: ObjectSchema } =>
    otherVersionOf(versions, entry, merged.apiVersion) ?? { apiVersion: merged.apiVersion, schema }
  const removed = (
    entry: ManagedFieldsEntry,
    rest: KubeObject | undefined,
    isFormer: boolean,
  ): KubeObject => {
    const { apiVersion, schema: shape } = versionOf(entry)
    const [whole, kept] = [versions.convert(merged, apiVersion), rest && versions.convert(rest, apiVersion)]
    const lost = isFormer || !kept ? fieldsOf(previous) : compareObjects(shape, whole, kept).removed
    const held = owners.filter((owner) => versionOf(owner).apiVersion === apiVersion).map(fieldsOf)
    const stays = present([unowned, appliedFields(shape, kept), ...held])
    return lost ? (prune(shape, whole, lost, stays) as KubeObject) : whole
  }
  let rest = removed(previous, undefined, true)
  for (const owner of new Map(owners.map((entry) => [versionOf(entry).apiVersion, entry])).values())
    rest = removed(owner, rest, false)
  // What only went along with an applied field, such as a default beside it, comes back.
  return versions.convert(removed(previous, rest, true), merged.apiVersion)
}
