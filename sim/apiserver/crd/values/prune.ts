import { type Fields, isFields, setOwn } from '../../../../core/objects/json/fields.js'
import { type JsonSchema, childPath, isResourceField, itemsOf, schemaOfKey } from './json-schema.js'
import { type DecodedObject, decodeTyped } from '../../schema/decode.js'
import { objectMetaSchema } from '../../schema/built-in.js'

type Findings = Omit<DecodedObject, 'value'>

const NOTHING_DECLARED: JsonSchema = {}
const FREE_FORM: JsonSchema = { 'x-kubernetes-preserve-unknown-fields': true }

/** What pruning makes of a value that has no schema. */
function freshCopy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(freshCopy)
  if (!isFields(value)) return value
  const copy: Record<string, unknown> = {}
  for (const key in value) if (value[key] !== undefined) setOwn(copy, key, freshCopy(value[key]))
  return copy
}

function readResourceField(key: string, value: unknown, path: string, findings: Findings): unknown {
  if (key !== 'metadata') {
    if (typeof value !== 'string') findings.errors.push(`${path}: Invalid value: must be a string`)
    return value
  }
  // Metadata is read like a built-in kind's, whatever the schema says about it.
  const metadata = decodeTyped(objectMetaSchema(), value)
  for (const field of metadata.unknownFields) findings.unknownFields.push(`${path}.${field}`)
  for (const error of metadata.errors) findings.errors.push(`${path}: ${error}`)
  return metadata.value
}

function pruneFields(
  schema: JsonSchema,
  object: Fields,
  path: string,
  findings: Findings,
  keeps: boolean,
): Fields {
  const isResource = path === '' || schema['x-kubernetes-embedded-resource']
  const result: Record<string, unknown> = {}
  for (const key of Object.keys(object)) {
    const value = object[key]
    if (value === undefined) continue
    const declared = schemaOfKey(schema, key)
    const field =
      declared ?? (schema.additionalProperties !== undefined ? NOTHING_DECLARED : keeps && FREE_FORM)
    if (isResource && isResourceField(key))
      result[key] = readResourceField(key, value, childPath(path, key), findings)
    else if (!field) findings.unknownFields.push(childPath(path, key))
    else
      setOwn(
        result,
        key,
        typeof value === 'object' ? prune(field, value, childPath(path, key), findings) : value,
      )
  }
  return result
}

/** A list that preserves unknown fields does so for its items. */
function prune(
  schema: JsonSchema,
  value: unknown,
  path: string,
  findings: Findings,
  inherited = false,
): unknown {
  if (schema === FREE_FORM) return freshCopy(value)
  const keeps = inherited || schema['x-kubernetes-preserve-unknown-fields'] === true
  if (isFields(value)) return pruneFields(schema, value, path, findings, keeps)
  if (!Array.isArray(value)) return value
  const items = itemsOf(schema) ?? NOTHING_DECLARED
  return value.map((item, index) => prune(items, item, `${path}[${index}]`, findings, keeps))
}

/**
 * A fresh copy without the fields that the schema does not declare; the empty path is a whole resource.
 * Values of the wrong type are left for validation, except in metadata.
 */
export function pruneUnknownFields(schema: JsonSchema, value: unknown, path = ''): DecodedObject {
  const findings: Findings = { unknownFields: [], errors: [] }
  const pruned = prune(schema, value, path, findings)
  return { value: pruned, unknownFields: findings.unknownFields.sort(), errors: findings.errors }
}
