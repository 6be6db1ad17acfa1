import { isFields } from '../../../../core/objects/json/fields.js'
import type { ObjectMeta } from '../../../../core/objects/object.js'
import type { FieldError } from '../../contract/field-error.js'
import { objectionsAt, validateAnnotations, validateLabels } from '../../validation/metadata.js'
import { dnsLabelObjections, pathSegmentName, qualifiedNameObjections } from '../../validation/names.js'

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
