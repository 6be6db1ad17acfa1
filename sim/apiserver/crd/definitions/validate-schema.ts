import { compareText, own } from '../../../../core/objects/json/fields.js'
import { type FieldError, forbidden, invalid, notSupported, required } from '../../contract/field-error.js'
import {
  type JsonSchema,
  branchesOf,
  isResourceField,
  itemsOf,
  partsOf,
  someSchema,
} from '../values/json-schema.js'
import { embeddedResourceValidator } from '../values/metadata.js'
import { pruneUnknownFields } from '../values/prune.js'
import { checkDefaultByRules } from '../rules/enforce.js'
import { checkRuleFields, validateRules } from './validate-rules.js'
import { validateStructure, mustBe } from './validate-structure.js'
import { validateValue } from '../values/validate-value.js'

const TYPES = ['array', 'boolean', 'integer', 'number', 'object', 'string']
const UNSUPPORTED_KEYWORDS = [
  'id',
  '$schema',
  '$ref',
  'additionalItems',
  'patternProperties',
  'definitions',
  'dependencies',
]
const [LIST_TYPE, LIST_KEYS, MAP_TYPE] = [
  'x-kubernetes-list-type',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-map-type',
] as const

/** With a status subresource, the root must say nothing that could tie `status` to the rest. */
const BANNED_BESIDE_STATUS = [
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'enum',
  'default',
  'nullable',
  'additionalProperties',
  'minProperties',
  'maxProperties',
  MAP_TYPE,
] as const

function* checkListKeys(schema: JsonSchema, path: string): Iterable<FieldError> {
  const [keys = [], items] = [schema[LIST_KEYS], itemsOf(schema)]
  if (keys.length === 0) yield required(`${path}.${LIST_KEYS}`, `must not be empty if ${LIST_TYPE} is map`)
  if (!items) return yield required(`${path}.items`, `must have a schema if ${LIST_TYPE} is map`)
  if (items.type !== 'object') {
    return yield invalid(
      `${path}.items.type`,
      items.type ?? '',
      `must be object if parent array's ${LIST_TYPE} is map`,
    )
  }
  if (new Set(keys).size < keys.length)
    yield invalid(`${path}.${LIST_KEYS}`, keys, 'must not contain duplicate entries')
  for (const key of keys) {
    const [property, at] = [own(items.properties, key), `${path}.items.properties[${key}]`]
    if (!property) {
      yield invalid(`${path}.${LIST_KEYS}`, keys, 'entries must all be names of item properties')
      continue
    }
    if (property.type === 'array' || property.type === 'object') {
      yield invalid(`${at}.type`, items.type, `must be a scalar type if parent array's ${LIST_TYPE} is map`)
    }
    if (property.default === undefined && !items.required?.includes(key)) {
      yield required(
        `${at}.default`,
        `this property is in ${LIST_KEYS}, so it must have a default or be a required property`,
      )
    }
    if (property.nullable)
      yield forbidden(`${at}.nullable`, `this property is in ${LIST_KEYS}, so it cannot be nullable`)
  }
}

function* checkTopology(schema: JsonSchema, path: string): Iterable<FieldError> {
  for (const [keyword, type, choices] of [
    [MAP_TYPE, 'object', ['atomic', 'granular']],
    [LIST_TYPE, 'array', ['atomic', 'set', 'map']],
  ] as const) {
    const value = schema[keyword]
    if (value === undefined) continue
    if (schema.type !== type)
      yield mustBe(`${path}.type`, schema.type, `must be ${type} if ${keyword} is specified`)
    if (!choices.some((choice) => choice === value)) yield notSupported(`${path}.${keyword}`, value, choices)
  }
  const [listType, items = {}] = [schema[LIST_TYPE], itemsOf(schema)]
  if (listType === 'map') yield* checkListKeys(schema, path)
  else if (schema[LIST_KEYS]?.length)
    yield mustBe(`${path}.${LIST_TYPE}`, listType, `must be map if ${LIST_KEYS} is non-empty`)
  if (listType === 'set') {
    const detail = `must be atomic as item of a list with ${LIST_TYPE}=set`
    if (items.type === 'object' && items[MAP_TYPE] !== 'atomic')
      yield invalid(`${path}.items.${MAP_TYPE}`, items[MAP_TYPE], detail)
    if ((items[LIST_TYPE] ?? 'atomic') !== 'atomic')
      yield invalid(`${path}.items.${LIST_TYPE}`, items[LIST_TYPE], detail)
  }
  if ((listType === 'set' || listType === 'map') && items.nullable) {
    yield forbidden(`${path}.items.nullable`, `cannot be nullable when ${LIST_TYPE} is ${listType}`)
  }
}

const unsupportedKeywordsOf = (schema: JsonSchema): readonly string[] =>
  UNSUPPORTED_KEYWORDS.filter((keyword) => Object.hasOwn(schema, keyword))

function* checkKeywords(schema: JsonSchema, path: string): Iterable<FieldError> {
  const { type, additionalProperties = true } = schema
  for (const keyword of unsupportedKeywordsOf(schema))
    yield forbidden(`${path}.${keyword}`, `${keyword} is not supported`)
  if (type && !TYPES.includes(type)) yield notSupported(`${path}.type`, type, TYPES)
  if (type === 'null')
    yield forbidden(`${path}.type`, 'type cannot be set to null, use nullable as an alternative')
  if (Array.isArray(schema.items))
    yield forbidden(`${path}.items`, 'items must be a schema object and not an array')
  if (schema.uniqueItems) {
    yield forbidden(
      `${path}.uniqueItems`,
      'uniqueItems cannot be set to true since the runtime complexity becomes quadratic',
    )
  }
  if (additionalProperties !== true && Object.keys(schema.properties ?? {}).length > 0) {
    yield forbidden(
      `${path}.additionalProperties`,
      'additionalProperties and properties are mutual exclusive',
    )
  }
  if (schema['x-kubernetes-preserve-unknown-fields'] === false) {
    yield invalid(`${path}.x-kubernetes-preserve-unknown-fields`, false, 'must be true or undefined')
  }
  yield* checkTopology(schema, path)
  yield* checkRuleFields(schema, path)
  for (const [step, child] of [...partsOf(schema), ...branchesOf(schema)])
    yield* checkKeywords(child, `${path}.${step}`)
}

/** Each stage runs only if the one before finds nothing. */
function checkDefault(schema: JsonSchema, at: string): readonly FieldError[] {
  const ofEmbedded = embeddedResourceValidator(schema)(schema.default, at)
  if (ofEmbedded.length > 0) return ofEmbedded
  // The server does not check a default's integers-or-strings for their type.
  const errors = validateValue(schema, schema.default).filter(
    ({ message }) => !message.includes('must be of type integer,string'),
  )
  if (errors.length === 0) return checkDefaultByRules(schema, at)
  return errors.map((error) => ({ ...error, field: error.field ? `${at}.${error.field}` : at }))
}

function* checkDefaults(schema: JsonSchema, path: string, isInMetadata = false): Iterable<FieldError> {
  if (schema.default !== undefined) {
    const at = `${path}.default`
    if (!isInMetadata && pruneUnknownFields(schema, schema.default, at).unknownFields.length > 0) {
      yield invalid(at, schema.default, 'must not have unknown fields')
    }
    yield* checkDefault(schema, at)
  }
  for (const [step, part] of partsOf(schema)) {
    // The server does not look at defaults below a map.
    if (step === 'additionalProperties') continue
    const entersMetadata =
      schema['x-kubernetes-embedded-resource'] === true && step === 'properties[metadata]'
    yield* checkDefaults(part, `${path}.${step}`, isInMetadata || entersMetadata)
  }
}

function* checkRoot(root: JsonSchema, path: string, hasStatus: boolean): Iterable<FieldError> {
  const banned = BANNED_BESIDE_STATUS.find(
    (keyword) => root[keyword] !== undefined && root[keyword] !== false,
  )
  if (hasStatus && root.type && root.type !== 'object') {
    yield invalid(
      `${path}.type`,
      root.type,
      'only "object" is allowed as the type at the root of the schema if the status subresource is enabled',
    )
  } else if (hasStatus && banned) {
    yield invalid(
      path,
      banned,
      'is not allowed at the root of the schema if the status subresource is enabled',
    )
  }
  if (root.nullable) yield forbidden(`${path}.nullable`, 'nullable cannot be true at the root')
  for (const [key, field] of Object.entries(root.properties ?? {})) {
    if (isResourceField(key) && field.default !== undefined) {
      yield forbidden(`${path}.properties[${key}].default`, `must not be set in top-level ${key}`)
    }
  }
}

/** Whether a server accepts an `openAPIV3Schema`. Each stage runs only if the one before could read it. */
export function validateSchema(root: JsonSchema, path: string, hasStatus: boolean): readonly FieldError[] {
  const keywordErrors = [...checkRoot(root, path, hasStatus), ...checkKeywords(root, path)]
  const isUnreadable = (schema: JsonSchema): boolean =>
    unsupportedKeywordsOf(schema).length > 0 ||
    Array.isArray(schema.items) ||
    schema['x-kubernetes-preserve-unknown-fields'] === false
  if (someSchema(root, isUnreadable)) return keywordErrors
  const structureErrors = [...validateStructure(root, path)].sort((left, right) =>
    compareText(`${left.field}: ${left.message}`, `${right.field}: ${right.message}`),
  )
  const errors = structureErrors.length > 0 ? structureErrors : [...checkDefaults(root, path)]
  return [...(errors.length > 0 ? errors : validateRules(root, path, keywordErrors)), ...keywordErrors]
}
