import * as E from 'fp-ts/lib/Either.js'
import {
  type Codec,
  decode,
  integer,
  listOf,
  nonEmptyText,
  oneOf,
  refined,
  struct,
  text,
} from '../objects/codecs.js'
import { definitionOf } from '../objects/definition.js'
import { orThrow } from '../objects/errors/or-throw.js'
import { deepFreeze, type Fields, TYPE } from '../objects/json/fields.js'
import { stringifyJson } from '../objects/json/json-text.js'
import { wireCopy } from '../objects/json/wire-value.js'
import { groupOf, type Kind, type KubeObject, versionOf } from '../objects/object.js'
import { isDnsLabel, isDnsSubdomain } from '../objects/text/names.js'
import {
  type Definition,
  definitionIn,
  type TypedKind,
  type TypedObject,
} from '../objects/typed/typed-kind.js'
import { anySchema, type CelRule, celRules, type Schema } from './field.js'

/** A column of `kubectl get`. */
export interface PrinterColumn {
  readonly name: string
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'date'
  /** Such as `.status.phase`. */
  readonly jsonPath: string
  readonly description?: string
  /** Above 0, the column shows only with `-o wide`. */
  readonly priority?: number
}

export interface ResourceDefinition<Version extends string, Name extends string, Spec, Status> {
  /** A group with a dot, and a version: `db.example.com/v1`. */
  readonly apiVersion: Version
  readonly kind: Name
  /** `Namespaced` by default. */
  readonly scope?: 'Namespaced' | 'Cluster'
  /** By default the kind in lower case, with `s`, `es` or `ies`. */
  readonly plural?: string
  readonly shortNames?: readonly string[]
  readonly categories?: readonly string[]
  readonly description?: string
  readonly spec?: Schema<Spec>
  /** It is written through the status subresource. */
  readonly status?: Schema<Status>
  /** Rules about the whole object. */
  readonly rules?: readonly CelRule[]
  readonly columns?: readonly PrinterColumn[]
}

type FieldsOf<Spec, Status> = ([Spec] extends [never] ? unknown : { readonly spec: Spec }) &
  ([Status] extends [never] ? unknown : { readonly status?: Status })

const isName = (name: string): boolean => isDnsLabel(name) && /^[a-z]/.test(name)
const such = (holds: (value: string) => boolean, expected: string): Codec<string> =>
  refined(text, (value) => (holds(value) ? undefined : `expected ${expected}, found ${stringifyJson(value)}`))

/** Such as a plural or a version. */
export const resourceName: Codec<string> = such(
  isName,
  'a lower-case letter, and up to 62 more letters, digits and inner dashes',
)
export const kindName: Codec<string> = such(
  (value) => isName(value.toLowerCase()) && value.length <= 59,
  'a name such as Database, of up to 59 characters',
)
export const groupName: Codec<string> = such(
  (value) => isDnsSubdomain(value) && value.includes('.'),
  'a group with a dot, such as db.example.com',
)
const part = refined(anySchema, ({ jsonSchema }) =>
  jsonSchema.type === 'object' ? undefined : 'expected schema.object or schema.map',
)
const column = struct(
  {
    name: nonEmptyText,
    type: oneOf('string', 'integer', 'number', 'boolean', 'date'),
    jsonPath: such((path) => path.startsWith('.'), 'a path such as .status.phase'),
  },
  { description: text, priority: integer(0, 2 ** 31 - 1) },
)
const definitionCodec = struct(
  {
    apiVersion: such(
      (value) => groupName.is(groupOf(value)) && isName(versionOf(value)),
      'a group with a dot and a version, such as db.example.com/v1',
    ),
    kind: kindName,
  },
  {
    scope: oneOf('Namespaced', 'Cluster'),
    plural: resourceName,
    shortNames: listOf(resourceName),
    categories: listOf(resourceName),
    description: text,
    spec: part,
    status: part,
    rules: celRules,
    columns: listOf(column),
  },
)

export const pluralOf = (singular: string): string =>
  /(s|x|z|ch|sh)$/.test(singular) ? `${singular}es` : `${singular.replace(/(?<![aeiou])y$/, 'ie')}s`

/** Every stored object has a spec. One that may be empty may be left out, and then gets its defaults. */
function withDefault(spec: Fields): Fields {
  const mayBeEmpty = !spec.required && !spec.minProperties && !spec['x-kubernetes-validations']
  return mayBeEmpty ? { default: {}, ...spec } : spec
}

function crdFor(given: typeof definitionCodec._A): KubeObject {
  const { kind, scope = 'Namespaced', plural = pluralOf(kind.toLowerCase()), shortNames, categories } = given
  const spec = given.spec && withDefault(given.spec.jsonSchema)
  const openAPIV3Schema = {
    type: 'object',
    description: given.description,
    required: spec && !spec.default ? ['spec'] : undefined,
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: { type: 'object' },
      spec,
      status: given.status?.jsonSchema,
    },
    'x-kubernetes-validations': given.rules,
  }
  const version = {
    schema: { openAPIV3Schema },
    subresources: given.status && { status: {} },
    additionalPrinterColumns: given.columns,
  }
  const crd = definitionOf(given, scope, version, { plural, shortNames, categories })
  return deepFreeze(wireCopy({ ...crd, metadata: { name: `${plural}.${groupOf(given.apiVersion)}` } }))
}

/** A typed kind of your own. Its objects are checked when they are read, and `crdOf` gives its CRD. */
export function defineResource<
  const Version extends string,
  const Name extends string,
  Spec = never,
  Status = never,
>(
  definition: ResourceDefinition<Version, Name, Spec, Status>,
): TypedKind<TypedObject<Version, Name, FieldsOf<Spec, Status>>> {
  const given = orThrow('defineResource', decode(definitionCodec, definition))
  const { apiVersion, kind, spec, status } = given
  const stored = struct({ ...(spec && { spec }) }, { ...(status && { status }) }, 'keep')
  const problemsOf: Definition['problemsOf'] = (object) => {
    const result = decode(stored, object)
    return E.isLeft(result) ? result.left.problems : []
  }
  const carried: Definition = Object.freeze({ apiVersion, kind, crd: crdFor(given), problemsOf })
  return Object.freeze({ apiVersion, kind, [TYPE]: carried }) as never
}

/** The CustomResourceDefinition of a kind from `defineResource`. */
export function crdOf(resource: Kind): KubeObject {
  const definition = resource && definitionIn(resource)
  if (!definition) throw new TypeError('crdOf: resource must come from defineResource')
  return definition.crd
}
