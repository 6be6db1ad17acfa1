import { own } from '../../../core/objects/json/fields.js'
import { parseJson } from '../../../core/objects/json/json-text.js'
import { anySchema, fieldOf, listSchema, objectSchema, scalarSchema } from './constructors.js'
import { definitionRows } from './definitions.generated.js'
import { kindRows } from './kinds.generated.js'
import type { Field, ObjectSchema, Schema } from './schema.js'
import type { DefinitionRow, FieldRow, TypeRow, KindRow } from './table.js'

/** A kind that every API server serves, in one version. */
export interface BuiltInKind extends Omit<KindRow, 'definition'> {
  schema(): ObjectSchema
}

/** Every served version of every built-in kind. Within a group, the preferred version comes first. */
export const builtInKinds: readonly BuiltInKind[] = kindRows.map(({ definition: name, ...kind }) => ({
  ...kind,
  schema: () => definition(name),
}))

export const META = 'io.k8s.apimachinery.pkg.apis.meta.v1'

/** A built-in struct by its OpenAPI name, with its references still as names. */
export function structNamed(name: string): DefinitionRow {
  const text = own(definitionRows, name)
  if (text === undefined) throw new Error(`definition: name ${JSON.stringify(name)} is no built-in struct`)
  return parseJson(text) as DefinitionRow
}

const resolved = new Map<string, ObjectSchema>()

/** The struct with an OpenAPI name such as `io.k8s.api.autoscaling.v1.Scale`; the same object on each call. */
export function definition(name: string): ObjectSchema {
  const known = resolved.get(name)
  if (known) return known
  const row = structNamed(name)
  const fields = new Map<string, Field>()
  const schema = objectSchema(fields, undefined, row.atomic ?? false)
  // Registered before its fields are read, since they may lead back to it.
  resolved.set(name, schema)
  for (const field of row.fields) fields.set(field[0], structField(field))
  return schema
}

/** The schema of `metadata`, which custom resources share with built-in kinds. */
export const objectMetaSchema = (): ObjectSchema => definition(`${META}.ObjectMeta`)

function structField([, type, go, rest]: FieldRow): Field {
  const omit = go.endsWith('empty') ? 'empty' : go.endsWith('zero') ? 'zero' : 'never'
  return fieldOf(schemaOf(type), rest, { pointer: go.startsWith('*'), omit })
}

const noFields: ReadonlyMap<string, Field> = new Map()

function schemaOf(row: TypeRow): Schema {
  if (row === 'milliQuantity') return scalarSchema('quantity', true)
  if (typeof row === 'string') return scalarSchema(row)
  if ('ref' in row) {
    const struct = definition(row.ref)
    return row.atomic === undefined ? struct : objectSchema(struct.fields, undefined, row.atomic)
  }
  if ('list' in row) return listSchema(schemaOf(row.list), row.listType, row.keys)
  if ('map' in row) return objectSchema(noFields, schemaOf(row.map), row.atomic ?? false)
  return anySchema(row.any === 'atomic', row.alternatives?.map(schemaOf))
}
