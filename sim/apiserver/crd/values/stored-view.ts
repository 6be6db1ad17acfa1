import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { View } from '../../contract/kind-rules.js'
import { applyDefaults, lacksDefaults } from './defaults.js'
import type { JsonSchema } from './json-schema.js'
import { pruneUnknownFields } from './prune.js'

const pruned = (schema: JsonSchema, object: KubeObject): KubeObject =>
  pruneUnknownFields(schema, { ...object, metadata: undefined }).value as KubeObject

/**
 * Shows a stored object under today's schemas, which may be newer than the object: it is pruned and
 * defaulted as the storage version says, and then pruned to the version that is read.
 */
export function storedView(apiVersion: string, served: JsonSchema, storage: JsonSchema): View {
  const shown = new WeakMap<KubeObject, KubeObject>()
  const isSameSchema = jsonEqual(served, storage)
  return {
    toStored(object) {
      if (!isSameSchema) return { ...pruned(storage, object), metadata: object.metadata }
      // It has just been through this very schema, but may since have lost its status or gained a spec.
      if (object.status !== null && !lacksDefaults(storage, object)) shown.set(object, object)
      return object
    },
    fromStored(stored) {
      const known = shown.get(stored)
      if (known) return known
      const current = pruned(storage, stored)
      applyDefaults(storage, current)
      const fields = isSameSchema ? current : pruned(served, current)
      const object = { ...fields, apiVersion, metadata: stored.metadata }
      shown.set(stored, object)
      return object
    },
  }
}
