import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { type FieldError, duplicate, invalid, required, tooMany } from '../../contract/field-error.js'
import { type JsonSchema, schemaOfKey } from '../values/json-schema.js'
import { resourceNameObjection } from '../values/metadata.js'
import { schemaOf } from './read-schema.js'
import { type ScalePaths, type Version, splitJsonPath } from './spec.js'
import { validateSchema } from './validate-schema.js'

const MAX_SELECTABLE_FIELDS = 8
const COLUMN_TYPES = ['boolean', 'date', 'integer', 'number', 'string']
const COLUMN_FORMATS = ['byte', 'date', 'date-time', 'double', 'float', 'int32', 'int64', 'password']
const NEEDS_DOT = 'must be a simple json path starting with .'

function* checkScale(scale: ScalePaths, path: string): Iterable<FieldError> {
  const rules = [
    ['specReplicasPath', /^\.spec\./, '.spec'],
    ['statusReplicasPath', /^\.status\./, '.status'],
    ['labelSelectorPath', /^\.(spec|status)\./, 'either .spec or .status'],
  ] as const
  for (const [key, pattern, place] of rules) {
    const [jsonPath, field] = [scale[key], `${path}.scale.${key}`]
    if (!jsonPath) {
      if (key !== 'labelSelectorPath') yield required(field)
    } else if (!jsonPath.startsWith('.')) yield invalid(field, jsonPath, NEEDS_DOT)
    else if (!pattern.test(jsonPath)) yield invalid(field, jsonPath, `should be a json path under ${place}`)
  }
}

function* checkColumns({ additionalPrinterColumns = [] }: Version, path: string): Iterable<FieldError> {
  for (const [index, { name, type, format, jsonPath }] of additionalPrinterColumns.entries()) {
    const at = `${path}[${index}]`
    const types = `must be one of ${COLUMN_TYPES.join(',')}`
    if (!name) yield required(`${at}.name`)
    if (!type) yield required(`${at}.type`, types)
    else if (!COLUMN_TYPES.includes(type)) yield invalid(`${at}.type`, type, types)
    if (format && !COLUMN_FORMATS.includes(format))
      yield invalid(`${at}.format`, format, `must be one of ${COLUMN_FORMATS.join(',')}`)
    if (!jsonPath) yield required(`${at}.JSONPath`)
    else if (!jsonPath.startsWith('.')) yield invalid(`${at}.JSONPath`, jsonPath, NEEDS_DOT)
  }
}

function* checkSelectableFields(version: Version, path: string): Iterable<FieldError> {
  const root = version.selectableFields && schemaOf(version)
  const seen = new Set<string>()
  for (const [index, { jsonPath }] of (version.selectableFields ?? []).entries()) {
    const field = `${path}[${index}].jsonPath`
    const keys = splitJsonPath(jsonPath ?? '')
    const schema = keys.reduce<JsonSchema | undefined>(
      (parent, key) => parent && schemaOfKey(parent, key),
      root,
    )
    if (!jsonPath) yield required(field)
    else if (!schema || !jsonPath.startsWith('.'))
      yield invalid(field, jsonPath, 'is an invalid path: does not refer to a valid field')
    else {
      if (keys[0] === 'metadata') yield invalid(field, jsonPath, 'must not point to fields in metadata')
      if (!['string', 'boolean', 'integer'].includes(schema.type ?? '')) {
        yield invalid(
          field,
          jsonPath,
          'must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.',
        )
      }
      if (seen.has(jsonPath)) yield duplicate(field, jsonPath)
      seen.add(jsonPath)
    }
  }
  if (seen.size > MAX_SELECTABLE_FIELDS) yield tooMany(path, seen.size, MAX_SELECTABLE_FIELDS)
}

/** A part that all versions share is judged once, and its errors are placed directly under `spec`. */
function* checkPart(
  versions: readonly Version[],
  key: keyof Version,
  check: (version: Version, path: string) => Iterable<FieldError>,
): Iterable<FieldError> {
  const [first] = versions
  if (first && versions.every((version) => jsonEqual(version[key], first[key]))) {
    yield* check(first, `spec.${key === 'schema' ? 'validation' : key}`)
  } else
    for (const [index, version] of versions.entries()) yield* check(version, `spec.versions[${index}].${key}`)
}

export function* validateVersions(versions: readonly Version[]): Iterable<FieldError> {
  const names = versions.map(({ name = '' }) => name)
  for (const [index, { name = '', schema, deprecated, deprecationWarning }] of versions.entries()) {
    const path = `spec.versions[${index}]`
    const objection = resourceNameObjection(name)
    if (!schema?.openAPIV3Schema) yield required(`${path}.schema.openAPIV3Schema`)
    if (objection) yield invalid(`${path}.name`, name, objection)
    if (deprecationWarning !== undefined && !deprecated) {
      yield invalid(
        `${path}.deprecationWarning`,
        deprecationWarning,
        'can only be set for deprecated versions',
      )
    }
  }
  if (new Set(names).size < names.length)
    yield invalid('spec.versions', names, 'must contain unique version names')
  if (versions.filter(({ storage }) => storage).length !== 1) {
    yield invalid('spec.versions', names, 'must have exactly one version marked as storage version')
  }
  const firstObjection = names[0] && resourceNameObjection(names[0])
  if (firstObjection) yield invalid('spec.version', names[0], firstObjection)
  yield* checkPart(versions, 'schema', (version, path) => {
    const schema = schemaOf(version)
    return schema
      ? validateSchema(schema, `${path}.openAPIV3Schema`, version.subresources?.status !== undefined)
      : []
  })
  yield* checkPart(versions, 'subresources', ({ subresources }, path) =>
    subresources?.scale ? checkScale(subresources.scale, path) : [],
  )
  yield* checkPart(versions, 'additionalPrinterColumns', checkColumns)
  yield* checkPart(versions, 'selectableFields', checkSelectableFields)
}
