import { type Fields, isFields, own, valueAt } from '../../../core/objects/json/fields.js'
import { isInt64 } from '../../../core/objects/json/large-integer.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { type FieldError, duplicate, invalid, quote, required } from '../contract/field-error.js'
import type { KindRules } from '../contract/kind-rules.js'
import {
  type JsonSchema,
  childPath,
  hasCelRules,
  itemsOf,
  listKeysOf,
  someSchema,
  valuesOf,
} from './values/json-schema.js'
import { validateEmbeddedMetadata } from './values/metadata.js'
import { type ScalePaths, kindNameObjection, splitJsonPath } from './definitions/spec.js'
import { validateValue } from './values/validate-value.js'

type Inspection = (schema: JsonSchema, value: unknown, path: string) => readonly FieldError[]

/** Runs an inspection on each part of a value that has a schema, and skips schemas with nothing to inspect. */
function everywhere(
  root: JsonSchema,
  applies: (schema: JsonSchema) => boolean,
  inspect: Inspection,
): (value: unknown) => readonly FieldError[] {
  const visit: Inspection = (schema, value, path) => {
    const items = itemsOf(schema)
    const here = applies(schema) ? inspect(schema, value, path) : []
    if (items && Array.isArray(value))
      return here.concat(value.flatMap((item, i) => visit(items, item, `${path}[${i}]`)))
    if (!isFields(value)) return here
    const below = Object.keys(value).flatMap((key) => {
      const [property, values] = [own(schema.properties, key), valuesOf(schema)]
      if (typeof value[key] !== 'object') return []
      if (property) return visit(property, value[key], childPath(path, key))
      return values ? visit(values, value[key], `${path}[${key}]`) : []
    })
    return here.concat(below)
  }
  return someSchema(root, applies) ? (value) => visit(root, value, '') : () => []
}

const needsUniqueItems = (schema: JsonSchema): boolean =>
  (schema['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic'

/** Each repeated item is reported once, where it first repeats. */
const findRepeats: Inspection = (schema, list, path) => {
  if (!Array.isArray(list)) return []
  const isKeyed = schema['x-kubernetes-list-type'] === 'map'
  const misfit = isKeyed ? list.findIndex((item) => item !== null && !isFields(item)) : -1
  if (misfit >= 0)
    return [invalid(`${path}[${misfit}]`, list[misfit], 'must be an object for an array of list-type map')]
  const counts = new Map<string, number>()
  return list.flatMap((item, index) => {
    const identity: unknown = isKeyed && isFields(item) ? listKeysOf(schema, item) : item
    const text = quote(identity)
    counts.set(text, (counts.get(text) ?? 0) + 1)
    return counts.get(text) === 2 ? [duplicate(`${path}[${index}]`, identity)] : []
  })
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

function checkReplicas(object: KubeObject, jsonPath: string): readonly FieldError[] {
  const count = valueAt(object, ...splitJsonPath(jsonPath))
  if (count === undefined) return []
  if (!isInt64(count)) {
    return [invalid(jsonPath, 0, `${jsonPath} accessor error: ${quote(count)} is not an integer`)]
  }
  if (count < 0) return [invalid(jsonPath, count, 'should be a non-negative integer')]
  return count >= 2 ** 31 ? [invalid(jsonPath, count, `should be less than or equal to ${2 ** 31 - 1}`)] : []
}

function checkSelector(object: KubeObject, jsonPath: string): readonly FieldError[] {
  const selector = valueAt(object, ...splitJsonPath(jsonPath)) ?? ''
  if (typeof selector === 'string') return []
  return [invalid(jsonPath, '', `${jsonPath} accessor error: ${quote(selector)} is not a string`)]
}

const checkScale = (object: KubeObject, scale: ScalePaths, isStatus: boolean): readonly FieldError[] => [
  ...(isStatus ? [] : checkReplicas(object, scale.specReplicasPath ?? '')),
  ...checkReplicas(object, scale.statusReplicasPath ?? ''),
  ...(scale.labelSelectorPath ? checkSelector(object, scale.labelSelectorPath) : []),
]

/** The server judges `status` as a document of its own, so its messages leave that prefix out. */
function checkStatus(root: JsonSchema, object: KubeObject, old?: KubeObject): readonly FieldError[] {
  const schema = own(root.properties, 'status')
  if (!schema || object.status === undefined) return []
  const errors = validateValue(schema, object.status, '', old?.status)
  return errors.map((error) => ({ ...error, field: error.field ? `status.${error.field}` : 'status' }))
}

const BLOCKS_CEL = /Required|NotSupported|TooLong|TooMany|TypeInvalid/
const CEL_NOT_CHECKED = invalid(
  '',
  null,
  'some validation rules were not checked because the object was invalid; correct the existing errors to complete validation',
)

/** Everything that is checked on a write of a custom resource, but for its own metadata. */
export function resourceValidator(
  root: JsonSchema,
  scale: ScalePaths | undefined,
): NonNullable<KindRules['validate']> {
  const repeatsIn = everywhere(root, needsUniqueItems, findRepeats)
  const embeddedErrorsIn = everywhere(
    root,
    (schema) => schema['x-kubernetes-embedded-resource'] === true,
    checkEmbedded,
  )
  const hasRules = hasCelRules(root)
  return (object, { old, subresource }) => {
    const isStatus = subresource === 'status'
    const repeats = repeatsIn(object)
    const errors = [
      ...(isStatus ? checkStatus(root, object, old) : validateValue(root, object, '', old)),
      ...(scale ? checkScale(object, scale, isStatus) : []),
      ...(isStatus ? [] : embeddedErrorsIn(object)),
      ...(repeats.length > 0 && old && repeatsIn(old).length > 0 ? [] : repeats),
    ]
    if (hasRules && errors.some(({ reason }) => BLOCKS_CEL.test(reason))) errors.push(CEL_NOT_CHECKED)
    const distinct = new Map(errors.map((error) => [`${error.field}: ${error.message}`, error]))
    return [...distinct.values()].map((error) => (error.field ? error : { ...error, field: '<nil>' }))
  }
}
