import type { Fields } from '../../../core/objects/json/fields.js'
import { parseJson } from '../../../core/objects/json/json-text.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { aggregate } from './aggregation.js'
import { defaultRoleRows, defaultRoleShapes } from './default-roles.generated.js'
import { RBAC_VERSION } from './policy-rules.js'

/** What many default objects have in common. */
type Shape = readonly [kind: string, metadata: Fields, ownedFields: Fields]
type Row = readonly [shape: number, namespace: string, name: string, content: Fields]

interface DefaultRole {
  readonly object: KubeObject
  /** By the server itself. */
  readonly owned: Fields
  readonly isAggregated: boolean
}

/** The roles and bindings that a real server starts with. */
export function defaultRoles(areAggregated: boolean): readonly DefaultRole[] {
  const shapes = defaultRoleShapes.map((text) => parseJson(text) as Shape)
  const rows = defaultRoleRows.map((text) => {
    const [index, namespace, name, content] = parseJson(text) as Row
    const [kind, shared, owned] = shapes[index] as Shape
    const metadata = { name, ...(namespace && { namespace }), ...shared }
    return { object: { kind, apiVersion: RBAC_VERSION, metadata, ...content }, owned }
  })
  const objects = areAggregated ? aggregate(rows.map(({ object }) => object)) : []
  return rows.map(({ object: plain, owned }, index) => {
    const object = objects[index] ?? plain
    return { object, owned, isAggregated: object !== plain }
  })
}
