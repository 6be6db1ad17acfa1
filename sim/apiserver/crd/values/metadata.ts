import { type Fields, isFields } from '../../../../core/objects/json/fields.js'
import type { ObjectMeta } from '../../../../core/objects/object.js'
import { type FieldError, invalid, required } from '../../contract/field-error.js'
import { objectionsAt, validateAnnotations, validateLabels } from '../../validation/metadata.js'
import {
  dns1035LabelObjections,
  dnsLabelObjections,
  pathSegmentName,
  qualifiedNameObjections,
} from '../../validation/names.js'
import { type Inspection, everywhere } from './inspection.js'
import type { JsonSchema } from './json-schema.js'

export const resourceNameObjection = (name: string): string | undefined =>
  dns1035LabelObjections(name).join(',') || undefined

export function kindNameObjection(kind: string): string | undefined {
  const objection = resourceNameObjection(kind.toLowerCase())
  return objection && `may have mixed case, but should otherwise match: ${objection}`
}

/** The decoded metadata of an embedded resource, which needs no name. */
function validateEmbeddedMetadata(metadata: unknown, path: string): readonly FieldError[] {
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

function checkTypeField(resource: Fields, key: 'apiVersion' | 'kind', path: string): readonly FieldError[] {
  const value = resource[key]
  if (value === undefined) return [required(path)]
  if (typeof value !== 'string' || value === '') return [invalid(path, value, 'must not be empty')]
  const objection =
    key === 'kind'
      ? kindNameObjection(value)
      : value.split('/').length > 2 && `unexpected GroupVersion string: ${value}`
  return objection ? [invalid(path, value, objection)] : []
}

const checkEmbedded: Inspection = (_schema, resource, path) =>
  path !== '' && isFields(resource)
    ? [
        ...checkTypeField(resource, 'apiVersion', `${path}.apiVersion`),
        ...checkTypeField(resource, 'kind', `${path}.kind`),
        ...validateEmbeddedMetadata(resource.metadata, `${path}.metadata`),
      ]
    : []

/** Checks the type and the metadata of each resource that is embedded in a value. */
export const embeddedResourceValidator = (root: JsonSchema): ReturnType<typeof everywhere> =>
  everywhere(root, (schema) => schema['x-kubernetes-embedded-resource'] === true, checkEmbedded)
