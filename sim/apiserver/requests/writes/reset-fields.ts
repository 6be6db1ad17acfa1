import { deepFreeze, valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { Draft, KindDefinition } from '../../contract/kind-rules.js'
import { withValueAt } from '../../fields/shallow-copy.js'
import { onceEach } from '../../schema/once-each.js'

type Paths = readonly (readonly string[])[]

const NOTHING: Paths = []
const STATUS: Paths = [['status']]
const SPEC: Paths = [['spec']]

/** The paths that a write through a subresource, or through none, cannot change. */
export function resetPaths({ rules, served }: KindDefinition, subresource: string): Paths {
  if (rules.resetFields) return rules.resetFields(subresource)
  if (!served.subresources.includes('status')) return NOTHING
  return subresource === 'status' ? SPEC : STATUS
}

/** The object that an empty body stands for: a built-in kind has zero values where it cannot leave them out. */
export const blankOf: (definition: KindDefinition) => KubeObject = onceEach((definition) => {
  const { apiVersion, kind } = definition.served
  const empty = { apiVersion, kind, metadata: {} }
  return deepFreeze(definition.custom ? empty : definition.decode(empty).value) as KubeObject
})

/** Gives paths the values that they have in `source`. Ownership records stay the draft's. */
export function resetTo(draft: Draft, source: KubeObject, paths: Paths): Draft {
  let result: unknown = draft
  for (const path of paths) result = withValueAt(result, path, valueAt(source, ...path))
  const reset = result as Draft
  if (reset.metadata !== draft.metadata) {
    reset.metadata = { ...reset.metadata, managedFields: draft.metadata.managedFields }
  }
  return reset
}
