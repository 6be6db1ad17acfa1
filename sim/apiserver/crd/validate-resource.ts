import { isFields, own, valueAt } from '../../../core/objects/json/fields.js'
import { isInt64 } from '../../../core/objects/json/large-integer.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { type FieldError, duplicate, invalid, quote } from '../contract/field-error.js'
import type { KindRules } from '../contract/kind-rules.js'
import { type Inspection, everywhere } from './values/inspection.js'
import { type JsonSchema, hasCelRules, listKeysOf } from './values/json-schema.js'
import { embeddedResourceValidator } from './values/metadata.js'
import { type ScalePaths, splitJsonPath } from './definitions/spec.js'
import { enforceRules } from './rules/enforce.js'
import { validateValue } from './values/validate-value.js'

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
    const identity: unknown = isKeyed ? listKeysOf(schema, item ?? {}) : item
    const text = quote(identity)
    counts.set(text, (counts.get(text) ?? 0) + 1)
    return counts.get(text) === 2 ? [duplicate(`${path}[${index}]`, identity)] : []
  })
}

function checkReplicas(object: KubeObject, jsonPath: string): readonly FieldError[] {
  const keys = splitJsonPath(jsonPath)
  const misfit = keys
    .map((_, length) => valueAt(object, ...keys.slice(0, length)))
    .find((part) => part != null && !isFields(part))
  if (misfit !== undefined)
    return [invalid(jsonPath, 0, `${jsonPath} accessor error: ${quote(misfit)} is not an object`)]
  const count = valueAt(object, ...keys)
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
  // The server compares no status as a null, so a null in its place is no change.
  const errors = validateValue(schema, object.status, '', old?.status ?? null)
  return errors.map((error) => ({ ...error, field: error.field ? `status.${error.field}` : 'status' }))
}

const BLOCKS_CEL = /Required|NotSupported|TooLong|TooMany|TypeInvalid/
const CEL_NOT_CHECKED = invalid(
  '<nil>',
  null,
  'some validation rules were not checked because the object was invalid; correct the existing errors to complete validation',
)

/** CEL rules count on the types and limits of the schema, so some faults keep them from running. */
export const ruleValidator = (root: JsonSchema): KindRules['validateLast'] =>
  hasCelRules(root)
    ? (object, { old }, faults) =>
        faults.some(({ reason }) => BLOCKS_CEL.test(reason))
          ? { errors: [CEL_NOT_CHECKED], warnings: [] }
          : enforceRules(root, object, old)
    : undefined

/** Everything that is checked on a write of a custom resource, but for its own metadata and CEL rules. */
export function resourceValidator(
  root: JsonSchema,
  scale: ScalePaths | undefined,
): NonNullable<KindRules['validate']> {
  const repeatsIn = everywhere(root, needsUniqueItems, findRepeats)
  const embeddedErrorsIn = embeddedResourceValidator(root)
  return (object, { old, subresource }) => {
    const isStatus = subresource === 'status'
    const repeats = repeatsIn(object)
    const errors = [
      ...(isStatus ? checkStatus(root, object, old) : validateValue(root, object, '', old)),
      ...(scale ? checkScale(object, scale, isStatus) : []),
      ...(isStatus ? [] : embeddedErrorsIn(object)),
      ...(repeats.length > 0 && old && repeatsIn(old).length > 0 ? [] : repeats),
    ]
    const distinct = new Map(errors.map((error) => [`${error.field}: ${error.message}`, error]))
    return [...distinct.values()].map((error) => (error.field ? error : { ...error, field: '<nil>' }))
  }
}
