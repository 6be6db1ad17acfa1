import * as t from 'io-ts'
import {
  type Codec,
  anything,
  codec,
  flag,
  listOf,
  mapOf,
  satisfying,
  struct,
  text,
} from '../../../../core/objects/codecs.js'
import { type Fields, isFields, own } from '../../../../core/objects/json/fields.js'
import { isInt64, isNumeric } from '../../../../core/objects/json/large-integer.js'

/** An entry of `x-kubernetes-validations`. */
export interface ValidationRule {
  readonly rule?: string
  readonly message?: string
  readonly messageExpression?: string
  readonly reason?: string
  readonly fieldPath?: string
  readonly optionalOldSelf?: boolean
}

/** A node of a CRD's `openAPIV3Schema`. */
export interface JsonSchema {
  readonly type?: string
  readonly format?: string
  readonly title?: string
  readonly description?: string
  readonly default?: unknown
  readonly nullable?: boolean
  readonly enum?: readonly unknown[]
  readonly minimum?: number
  readonly maximum?: number
  readonly exclusiveMinimum?: boolean
  readonly exclusiveMaximum?: boolean
  readonly multipleOf?: number
  readonly minLength?: number
  readonly maxLength?: number
  readonly pattern?: string
  /** A list of schemas is well formed, but never accepted. */
  readonly items?: JsonSchema | readonly JsonSchema[]
  readonly minItems?: number
  readonly maxItems?: number
  readonly uniqueItems?: boolean
  readonly properties?: Readonly<Record<string, JsonSchema>>
  readonly additionalProperties?: JsonSchema | boolean
  readonly required?: readonly string[]
  readonly minProperties?: number
  readonly maxProperties?: number
  readonly allOf?: readonly JsonSchema[]
  readonly anyOf?: readonly JsonSchema[]
  readonly oneOf?: readonly JsonSchema[]
  readonly not?: JsonSchema
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean
  readonly 'x-kubernetes-embedded-resource'?: boolean
  readonly 'x-kubernetes-int-or-string'?: boolean
  readonly 'x-kubernetes-list-type'?: string
  readonly 'x-kubernetes-list-map-keys'?: readonly string[]
  readonly 'x-kubernetes-map-type'?: string
  readonly 'x-kubernetes-validations'?: readonly ValidationRule[]
}

/** The server reads null as an absent keyword. */
function keywords<A>(type: Codec<A>, ...names: readonly string[]): Record<string, Codec<A | undefined>> {
  const optional = codec<A | undefined>(type.name, {}, (input, context) =>
    input === null ? t.success(undefined) : type.validate(input, context),
  )
  return Object.fromEntries(names.map((name) => [name, optional]))
}

export const JsonSchema: Codec<JsonSchema> = codec('a schema', {}, (input, context) =>
  node.validate(input ?? {}, context),
)

const schemaOr = <A>(other: Codec<A>): Codec<unknown> =>
  codec<unknown>('a schema', {}, (input, context) =>
    (isFields(input) ? JsonSchema : other).validate(input, context),
  )

const count = satisfying('a whole number', {}, isInt64)

const rule = struct(
  {},
  {
    ...keywords(text, 'rule', 'message', 'messageExpression', 'reason', 'fieldPath'),
    ...keywords(flag, 'optionalOldSelf'),
  },
  'keep',
)

const node = struct(
  {},
  {
    ...keywords(text, 'type', 'format', 'title', 'description', 'pattern'),
    ...keywords(text, 'x-kubernetes-list-type', 'x-kubernetes-map-type'),
    ...keywords(flag, 'nullable', 'exclusiveMinimum', 'exclusiveMaximum', 'uniqueItems'),
    ...keywords(flag, 'x-kubernetes-preserve-unknown-fields'),
    ...keywords(flag, 'x-kubernetes-embedded-resource', 'x-kubernetes-int-or-string'),
    ...keywords(satisfying('a number', {}, isNumeric), 'minimum', 'maximum', 'multipleOf'),
    ...keywords(count, 'minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'),
    ...keywords(anything, 'default'),
    ...keywords(listOf(anything), 'enum'),
    ...keywords(listOf(rule), 'x-kubernetes-validations'),
    ...keywords(listOf(text), 'required', 'x-kubernetes-list-map-keys'),
    ...keywords(JsonSchema, 'not'),
    ...keywords(listOf(JsonSchema), 'allOf', 'anyOf', 'oneOf'),
    ...keywords(mapOf(JsonSchema), 'properties'),
    ...keywords(schemaOr(listOf(JsonSchema)), 'items'),
    ...keywords(schemaOr(flag), 'additionalProperties'),
  },
  'keep',
) as Codec<JsonSchema>

export const itemsOf = ({ items }: JsonSchema): JsonSchema | undefined =>
  isFields(items) ? items : undefined

export const valuesOf = ({ additionalProperties }: JsonSchema): JsonSchema | undefined =>
  typeof additionalProperties === 'object' ? additionalProperties : undefined

/** The schema of one key of an object, whether it is a named property or an entry of a map. */
export const schemaOfKey = (schema: JsonSchema, key: string): JsonSchema | undefined =>
  own(schema.properties, key) ?? valuesOf(schema)

/** A schema below another, with the step that error paths take to reach it. */
type Child = readonly [step: string, schema: JsonSchema]

/** The schemas of a value's parts. */
export function partsOf(schema: JsonSchema): readonly Child[] {
  const [items, values] = [itemsOf(schema), valuesOf(schema)]
  const parts = Object.entries(schema.properties ?? {}).map(([key, part]): Child => [
    `properties[${key}]`,
    part,
  ])
  if (values) parts.push(['additionalProperties', values])
  if (items) parts.push(['items', items])
  return parts
}

/** The schemas that judge the same value again. */
export function branchesOf(schema: JsonSchema): readonly Child[] {
  const branches = (['allOf', 'anyOf', 'oneOf'] as const).flatMap((keyword) =>
    (schema[keyword] ?? []).map((branch, index): Child => [`${keyword}[${index}]`, branch]),
  )
  return schema.not ? [...branches, ['not', schema.not]] : branches
}

export const someSchema = (schema: JsonSchema, holds: (node: JsonSchema) => boolean): boolean =>
  holds(schema) || partsOf(schema).some(([, part]) => someSchema(part, holds))

/** `someSchema` for questions that every write asks: it remembers its answer for each node. */
export function schemaTest(holds: (node: JsonSchema) => boolean): (schema: JsonSchema) => boolean {
  const answers = new WeakMap<JsonSchema, boolean>()
  return function test(schema): boolean {
    let answer = answers.get(schema)
    if (answer === undefined)
      answers.set(schema, (answer = holds(schema) || partsOf(schema).some(([, part]) => test(part))))
    return answer
  }
}

export const hasCelRules: (schema: JsonSchema) => boolean = schemaTest(
  (node) => (node['x-kubernetes-validations'] ?? []).length > 0,
)

/** The fields that every resource has, whatever its schema says. */
export const isResourceField = (key: string): boolean =>
  key === 'apiVersion' || key === 'kind' || key === 'metadata'

export const childPath = (path: string, key: string): string => (path ? `${path}.${key}` : key)

/** The fields that identify an item in a list of type `map`. */
export const listKeysOf = (schema: JsonSchema, item: Fields): Fields =>
  Object.fromEntries((schema['x-kubernetes-list-map-keys'] ?? []).map((key) => [key, own(item, key)]))
