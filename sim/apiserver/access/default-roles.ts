import type { Fields } from '../../../core/objects/json/fields.js'
import { parseJson } from '../../../core/objects/json/json-text.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { defaultRoleRows, defaultRoleShapes } from './default-roles.generated.js'
import { RBAC_VERSION } from './policy-rules.js'

/** What many default objects have in common. */
type Shape = readonly [kind: string, metadata: Fields, ownedFields: Fields]
type Row = readonly [shape: number, namespace: string, name: string, content: Fields]

/** The roles and bindings that a real server starts with, each with the fields that the server owns. */
export function defaultRoles(): readonly (readonly [KubeObject, Fields])[] {
  const shapes = defaultRoleShapes.map((text) => parseJson(text) as Shape)
  return defaultRoleRows.map((text) => {
    const [index, namespace, name, content] = parseJson(text) as Row
    const [kind, shared, ownedFields] = shapes[index] as Shape
    const metadata = { name, ...(namespace && { namespace }), ...shared }
    return [{ kind, apiVersion: RBAC_VERSION, metadata, ...content }, ownedFields]
  })
}
