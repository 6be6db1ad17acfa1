import { jsonEqual, own } from '../../../../core/objects/json/fields.js'
import { type FieldError, forbidden, invalid, required } from '../../contract/field-error.js'
import { type JsonSchema, branchesOf, itemsOf, partsOf } from '../values/json-schema.js'
import { compilePattern } from '../../validation/pattern.js'

// A schema is structural when types and fields are declared outside allOf, anyOf, oneOf and not.

const INT_OR_STRING = [{ type: 'integer' }, { type: 'string' }]

const BANNED_IN_BRANCHES = [
  ['type', 'empty'],
  ['title', 'empty'],
  ['description', 'empty'],
  ['additionalProperties', 'undefined'],
  ['default', 'undefined'],
  ['nullable', 'false'],
  ['x-kubernetes-preserve-unknown-fields', 'false'],
  ['x-kubernetes-embedded-resource', 'false'],
  ['x-kubernetes-int-or-string', 'false'],
  ['x-kubernetes-list-map-keys', 'empty'],
  ['x-kubernetes-list-type', 'undefined'],
  ['x-kubernetes-map-type', 'undefined'],
  ['x-kubernetes-validations', 'empty'],
] as const

export const mustBe = (path: string, value: string | undefined, detail: string): FieldError =>
  value ? invalid(path, value, detail) : required(path, detail)

function* checkPattern({ pattern }: JsonSchema, path: string): Iterable<FieldError> {
  const compiled = pattern && compilePattern(pattern)
  if (compiled && typeof compiled === 'string') {
    yield invalid(`${path}.pattern`, pattern, `must be a valid regular expression, but isn't: ${compiled}`)
  }
}

/** The one `anyOf` that may name types is the spelling of an integer or a string. */
const judgedBranchesOf = (schema: JsonSchema): ReturnType<typeof branchesOf> =>
  branchesOf(jsonEqual(schema.anyOf, INT_OR_STRING) ? { ...schema, anyOf: [] } : schema)

function* checkBranch(branch: JsonSchema, path: string): Iterable<FieldError> {
  for (const [keyword, allowed] of BANNED_IN_BRANCHES) {
    const value = branch[keyword]
    const isSet =
      allowed === 'undefined' ? value !== undefined : Boolean(Array.isArray(value) ? value.length : value)
    if (isSet) yield forbidden(`${path}.${keyword}`, `must be ${allowed} to be structural`)
  }
  if (own(branch.properties, 'metadata')) {
    yield forbidden(`${path}.properties[metadata]`, 'must not be specified in a nested context')
  }
  yield* checkPattern(branch, path)
  for (const [step, child] of [...judgedBranchesOf(branch), ...partsOf(branch)]) {
    if (step !== 'additionalProperties') yield* checkBranch(child, `${path}.${step}`)
  }
}

/** What a branch judges must also be declared outside it. Servers demand this of the root's branches only. */
function* checkDeclared(
  declared: JsonSchema,
  path: string,
  branch: JsonSchema,
  branchPath: string,
): Iterable<FieldError> {
  for (const [step, child] of branchesOf(branch))
    yield* checkDeclared(declared, path, child, `${branchPath}.${step}`)
  const parts = new Map(partsOf(declared))
  for (const [step, child] of partsOf(branch)) {
    const part = parts.get(step)
    if (part) yield* checkDeclared(part, `${path}.${step}`, child, `${branchPath}.${step}`)
    else yield required(`${path}.${step}`, `because it is defined in ${branchPath}.${step}`)
  }
}

function* checkResource(schema: JsonSchema, path: string, isRoot: boolean): Iterable<FieldError> {
  for (const [key, type] of [
    ['apiVersion', 'string'],
    ['kind', 'string'],
    ['metadata', 'object'],
  ] as const) {
    const field = own(schema.properties, key)
    if (field && field.type !== type)
      yield invalid(`${path}.properties[${key}].type`, field.type ?? '', `must be ${type}`)
  }
  if (schema.additionalProperties !== undefined) {
    const where = isRoot ? 'at the root' : 'if x-kubernetes-embedded-resource is set'
    yield forbidden(`${path}.additionalProperties`, `must not be used ${where}`)
  }
  const { type, default: fallback, properties = {}, ...rest } = own(schema.properties, 'metadata') ?? {}
  const isRestricted =
    Object.values(rest).some(Boolean) ||
    Object.keys(properties).some((key) => key !== 'name' && key !== 'generateName')
  if (isRoot && isRestricted) {
    yield forbidden(
      `${path}.properties[metadata]`,
      'must not specify anything other than name and generateName, but metadata is implicitly specified',
    )
  }
}

function* checkType(schema: JsonSchema, path: string, place: string): Iterable<FieldError> {
  const { type } = schema
  const keepsUnknown = schema['x-kubernetes-preserve-unknown-fields']
  if (type === 'array' && !itemsOf(schema)) yield required(`${path}.items`, 'must be specified')
  if (schema['x-kubernetes-embedded-resource']) {
    const because = 'if x-kubernetes-embedded-resource is true'
    if (type !== 'object') yield mustBe(`${path}.type`, type, `must be object ${because}`)
    if (!keepsUnknown && Object.keys(schema.properties ?? {}).length === 0) {
      yield required(
        `${path}.properties`,
        `must not be empty ${because} without x-kubernetes-preserve-unknown-fields`,
      )
    }
  } else if (!type && !keepsUnknown && !schema['x-kubernetes-int-or-string']) {
    yield required(`${path}.type`, `must not be empty ${place}`)
  }
  for (const keyword of ['x-kubernetes-preserve-unknown-fields', 'x-kubernetes-embedded-resource'] as const) {
    if (schema[keyword] && schema['x-kubernetes-int-or-string']) {
      yield invalid(`${path}.${keyword}`, true, 'must be false if x-kubernetes-int-or-string is true')
    }
  }
}

function* checkNode(schema: JsonSchema, path: string, place: string): Iterable<FieldError> {
  yield* checkType(schema, path, place)
  yield* checkPattern(schema, path)
  for (const [step, branch] of judgedBranchesOf(schema)) yield* checkBranch(branch, `${path}.${step}`)
  for (const [step, part] of partsOf(schema)) {
    yield* checkNode(
      part,
      `${path}.${step}`,
      `for specified ${step === 'items' ? 'array items' : 'object fields'}`,
    )
    if (part['x-kubernetes-embedded-resource']) yield* checkResource(part, `${path}.${step}`, false)
  }
}

export function* validateStructure(root: JsonSchema, path: string): Iterable<FieldError> {
  if (root.type && root.type !== 'object')
    yield invalid(`${path}.type`, root.type, 'must be object at the root')
  yield* checkNode(root, path, 'at the root')
  yield* checkResource(root, path, true)
  for (const [step, branch] of branchesOf(root)) yield* checkDeclared(root, path, branch, `${path}.${step}`)
}
