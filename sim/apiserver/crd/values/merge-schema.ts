import { objectMetaSchema } from '../../schema/built-in.js'
import type { Field, ObjectSchema, ScalarSchema, Schema } from '../../schema/schema.js'
import { type JsonSchema, itemsOf, valuesOf } from './json-schema.js'

const FREE_FORM: Schema = { type: 'any', atomic: false }
const scalar = (format: ScalarSchema['format']): Schema => ({ type: 'scalar', format })

function objectSchemaOf(schema: JsonSchema, isResource: boolean, keepsUnknown: boolean): ObjectSchema {
  const fields = new Map<string, Field>()
  for (const [key, property] of Object.entries(schema.properties ?? {})) {
    fields.set(key, { schema: convert(property, keepsUnknown), default: property.default })
  }
  if (isResource) {
    fields.set('apiVersion', { schema: scalar('string') }).set('kind', { schema: scalar('string') })
    fields.set('metadata', { schema: objectMetaSchema() })
  }
  const declared = valuesOf(schema)
  const isOpen = keepsUnknown || schema.additionalProperties === true || fields.size === 0
  const values = declared ? convert(declared, keepsUnknown) : isOpen ? FREE_FORM : undefined
  return { type: 'object', fields, values, atomic: schema['x-kubernetes-map-type'] === 'atomic' }
}

/** Unlike pruning, an apply takes everything below a node that preserves unknown fields to do so too. */
function convert(schema: JsonSchema, inherited = false): Schema {
  const keepsUnknown = inherited || schema['x-kubernetes-preserve-unknown-fields'] === true
  switch (schema.type) {
    case 'object':
      return objectSchemaOf(schema, schema['x-kubernetes-embedded-resource'] === true, keepsUnknown)
    case 'array': {
      const listType = schema['x-kubernetes-list-type']
      return {
        type: 'list',
        items: convert(itemsOf(schema) ?? {}, keepsUnknown),
        listType: listType === 'set' || listType === 'map' ? listType : 'atomic',
        keys: schema['x-kubernetes-list-map-keys'] ?? [],
      }
    }
    case 'integer':
      return scalar('int64')
    case 'string':
      // To an apply, a string with a format may be any scalar.
      return scalar(schema.format && schema.format !== 'byte' ? 'intOrString' : 'string')
    case 'number':
    case 'boolean':
      return scalar(schema.type)
    default:
      return schema['x-kubernetes-int-or-string'] ? scalar('intOrString') : FREE_FORM
  }
}

/** How server-side apply merges and owns a custom resource. */
export const mergeSchemaOf = (root: JsonSchema): ObjectSchema =>
  objectSchemaOf(root, true, root['x-kubernetes-preserve-unknown-fields'] === true)
