import type { DefinitionRow, FieldRow, TypeRow } from '../../../sim/apiserver/schema/table.js'
import type { OpenApiSchema } from './documents.js'
import type { GoField, GoStructs } from './go-structs.js'

const machinery = 'io.k8s.apimachinery.pkg'
const extensions = 'io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1'
const props: TypeRow = { ref: `${extensions}.JSONSchemaProps` }

/** Types that write their own JSON, so that their Go fields say nothing about the wire. */
export const customTypes = new Map<string, TypeRow>([
  [`${machinery}.api.resource.Quantity`, 'quantity'],
  [`${machinery}.util.intstr.IntOrString`, 'intOrString'],
  [`${machinery}.apis.meta.v1.Time`, 'time'],
  [`${machinery}.apis.meta.v1.MicroTime`, 'microTime'],
  [`${machinery}.apis.meta.v1.FieldsV1`, { any: 'granular' }],
  [`${machinery}.apis.meta.v1.Patch`, { any: 'granular' }],
  [`${machinery}.runtime.RawExtension`, { any: 'atomic' }],
  [`${extensions}.JSON`, { any: 'granular' }],
  [`${extensions}.JSONSchemaPropsOrArray`, { any: 'granular', alternatives: [props, { list: props }] }],
  [`${extensions}.JSONSchemaPropsOrBool`, { any: 'granular', alternatives: [props, 'boolean'] }],
  [
    `${extensions}.JSONSchemaPropsOrStringArray`,
    { any: 'granular', alternatives: [props, { list: 'string' }] },
  ],
])

const scalars = new Map<string, TypeRow>([
  ['string/', 'string'],
  ['string/byte', 'bytes'],
  ['boolean/', 'boolean'],
  ['integer/int32', 'int32'],
  ['integer/int64', 'int64'],
  ['number/double', 'number'],
])

/** Rounding is part of defaulting, and this group has none. */
const unroundedGroup = 'io.k8s.api.node.'

/** Every struct, sorted by name. Throws where OpenAPI and the Go types disagree. */
export function definitionRows(
  schemas: ReadonlyMap<string, OpenApiSchema>,
  goStructs: GoStructs,
): Map<string, DefinitionRow> {
  const names = [...schemas.keys()].filter((name) => !customTypes.has(name)).sort()
  return new Map(names.map((name) => [name, definitionRow(name, schemas.get(name)!, goStructs(name))]))
}

function definitionRow(name: string, schema: OpenApiSchema, goFields?: readonly GoField[]): DefinitionRow {
  if (schema.type !== 'object') throw new Error(`${name} is neither a struct nor a known custom type`)
  const properties = schema.properties ?? {}
  const published = Object.keys(properties).sort().join()
  const compiled = (goFields ?? [])
    .map((field) => field.name)
    .sort()
    .join()
  if (published !== compiled) {
    throw new Error(`${name} has the fields [${published}] in OpenAPI, but [${compiled}] in the executable`)
  }
  const fields = (goFields ?? []).map((field) => fieldRow(name, field, properties[field.name]!))
  return { ...atomicity(schema), fields }
}

function fieldRow(
  owner: string,
  { name, pointer, omit, typeName }: GoField,
  schema: OpenApiSchema,
): FieldRow {
  const rounds = typeName.endsWith('v1.ResourceList') && !owner.startsWith(unroundedGroup)
  const type: TypeRow = rounds
    ? { map: 'milliQuantity', ...atomicity(schema) }
    : typeRow(schema, `${owner}.${name}`)
  const rest = {
    default: schema.default,
    patchStrategies: patchStrategies(schema),
    patchMergeKey: schema['x-kubernetes-patch-merge-key'],
  }
  const row = [name, type, `${pointer ? '*' : ''}${omit}`] as const
  return Object.values(rest).some((value) => value !== undefined) ? [...row, rest] : row
}

const patchStrategies = (schema: OpenApiSchema) => schema['x-kubernetes-patch-strategy']?.split(/[,|]/)

function atomicity({ 'x-kubernetes-map-type': mapType }: OpenApiSchema): { atomic?: boolean } {
  return mapType ? { atomic: mapType === 'atomic' } : {}
}

function typeRow(schema: OpenApiSchema, place: string): TypeRow {
  const ref = (schema.$ref ?? schema.allOf?.[0]?.$ref)?.split('/').pop()
  if (ref) return customTypes.get(ref) ?? { ref, ...atomicity(schema) }
  if (schema.items) return { list: typeRow(schema.items, place), ...listIdentity(schema) }
  if (schema.additionalProperties)
    return { map: typeRow(schema.additionalProperties, place), ...atomicity(schema) }
  const scalar = scalars.get(`${schema.type}/${schema.format ?? ''}`)
  if (!scalar) throw new Error(`${place} has the unknown type ${schema.type} with format ${schema.format}`)
  return scalar
}

/** A list that declares no type takes it from its patch strategy, as server-side apply does. */
function listIdentity(schema: OpenApiSchema): { listType?: 'set' | 'map'; keys?: readonly string[] } {
  const declared = schema['x-kubernetes-list-type']
  if (declared === 'map') return { listType: 'map', keys: schema['x-kubernetes-list-map-keys'] }
  if (declared === 'set') return { listType: 'set' }
  if (declared === 'atomic' || !patchStrategies(schema)?.includes('merge')) return {}
  const key = schema['x-kubernetes-patch-merge-key']
  return key ? { listType: 'map', keys: [key] } : { listType: 'set' }
}
