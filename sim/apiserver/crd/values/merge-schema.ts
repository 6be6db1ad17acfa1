import { objectMetaSchema } from '../../schema/built-in.js'
import { fieldOf, FREE_FORM, listSchema, objectSchema, scalarSchema } from '../../schema/constructors.js'
import type { Field, ObjectSchema, Schema } from '../../schema/schema.js'
import { type JsonSchema, itemsOf, valuesOf } from './json-schema.js'

function objectSchemaOf(schema: JsonSchema, isResource: boolean, keepsUnknown: boolean): ObjectSchema {
  const fields = new Map<string, Field>()
  for (const [key, property] of Object.entries(schema.properties ?? {})) {
    fields.set(key, fieldOf(convert(property, keepsUnknown), { default: property.default }))
  }
  if (isResource) {
    fields.set('apiVersion', fieldOf(scalarSchema('string'))).set('kind', fieldOf(scalarSchema('string')))
    fields.set('metadata', fieldOf(objectMetaSchema()))
  }
  const declared = valuesOf(schema)
  const isOpen = keepsUnknown || schema.additionalProperties === true || fields.size === 0
  const values = declared ? convert(declared, keepsUnknown) : isOpen ? FREE_FORM : undefined
  return objectSchema(fields, values, schema['x-kubernetes-map-type'] === 'atomic')
}

/** Unlike pruning, an apply takes everything below a node that preserves unknown fields to do so too. */
function convert(schema: JsonSchema, inherited = false): Schema {
  const keepsUnknown = inherited || schema['x-kubernetes-preserve-unknown-fields'] === true
  switch (schema.type) {
    case 'object':
      return objectSchemaOf(schema, schema['x-kubernetes-embedded-resource'] === true, keepsUnknown)
    case 'array': {
      const listType = schema['x-kubernetes-list-type']
      return listSchema(
        convert(itemsOf(schema) ?? {}, keepsUnknown),
        listType === 'set' || listType === 'map' ? listType : 'atomic',
        schema['x-kubernetes-list-map-keys'] ?? [],
      )
    }
    case 'integer':
      return scalarSchema('int64')
    case 'string':
      // To an apply, a string with a format may be any scalar.
      return scalarSchema(schema.format && schema.format !== 'byte' ? 'intOrString' : 'string')
    case 'number':
    case 'boolean':
      return scalarSchema(schema.type)
    default:
      return schema['x-kubernetes-int-or-string'] ? scalarSchema('intOrString') : FREE_FORM
  }
}

/** How server-side apply merges and owns a custom resource. */
export const mergeSchemaOf = (root: JsonSchema): ObjectSchema =>
  objectSchemaOf(root, true, root['x-kubernetes-preserve-unknown-fields'] === true)
