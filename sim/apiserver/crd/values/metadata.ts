import { isFields } from '../../../../core/objects/json/fields.js'
import type { ObjectMeta } from '../../../../core/objects/object.js'
import type { FieldError } from '../../contract/field-error.js'
import type { DecodedObject } from '../../contract/kind-rules.js'
import { objectMetaSchema } from '../../schema/built-in.js'
import { decodeTyped } from '../../schema/decode.js'
import { objectionsAt, validateAnnotations, validateLabels } from '../../validation/metadata.js'
import { dnsLabelObjections, pathSegmentName, qualifiedNameObjections } from '../../validation/names.js'

/** Metadata is read like a built-in kind's, whatever the schema says about it. */
export function decodeMetadata(metadata: unknown, path: string): DecodedObject {
  const { value, unknownFields, errors } = decodeTyped(objectMetaSchema(), metadata)
  return {
    value,
    unknownFields: unknownFields.map((field) => `${path}.${field}`),
    errors: errors.map((error) => `${path}: ${error}`),
  }
}

/** The decoded metadata of an embedded resource, which needs no name. */
export function validateEmbeddedMetadata(metadata: unknown, path: string): readonly FieldError[] {
  if (!isFields(metadata)) return []
  const {
    name = '',
    generateName = '',
    namespace,
    labels,
    annotations,
    finalizers = [],
  }: Partial<ObjectMeta> = metadata
  return [
    ...objectionsAt(`${path}.generateName`, generateName, pathSegmentName(generateName, true)),
    ...objectionsAt(`${path}.name`, name, pathSegmentName(name, false)),
    ...objectionsAt(`${path}.namespace`, namespace, namespace ? dnsLabelObjections(namespace) : []),
    ...validateLabels(labels, `${path}.labels`),
    ...validateAnnotations(annotations, `${path}.annotations`),
    ...finalizers.flatMap((entry) =>
      objectionsAt(`${path}.finalizers`, entry, qualifiedNameObjections(entry)),
    ),
  ]
}
