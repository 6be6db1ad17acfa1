import { own } from '../../../core/objects/json/fields.js'
import { definitionRows } from './definitions.generated.js'
import type { DefinitionRow } from './table.js'

export const META = 'io.k8s.apimachinery.pkg.apis.meta.v1'

/** A built-in struct by its OpenAPI name, with its references still as names. */
export function structNamed(name: string): DefinitionRow {
  const text = own(definitionRows, name)
  if (text === undefined) throw new Error(`structNamed: name ${JSON.stringify(name)} is no built-in struct`)
  return JSON.parse(text) as DefinitionRow
}
