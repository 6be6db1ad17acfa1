import { type Fields, isFields, jsonEqual, own } from '../../../core/objects/json/fields.js'
import { omit } from '../../../core/objects/json/omit.js'
import type { Random } from '../../apiserver/contract/api-server.js'
import { type JsonSchema, listKeysOf } from '../../apiserver/crd/values/json-schema.js'
import { validateValue } from '../../apiserver/crd/values/validate-value.js'
import { pick } from '../histories/history.js'
import type { Examples } from './examples.js'
import { fieldOf, fieldsOf, holdsWork, memberOf, type Place } from './places.js'
import { keysLike, wordsOf } from './plausible.js'
import { scalarsFor } from './scalars.js'

/** How values are made up in one try. */
export interface Draft {
  readonly random: Random
  readonly examples: Examples
  /** The share of a new object's optional scalars that are set. */
  readonly richness: number
}

const MAX_TRIES = 6
const MAX_MEMBERS = 20
const EXAMPLE_SHARE = 0.5
const EMBEDDED = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'alpha' } }

export const isScalar = ({ schema }: Place): boolean =>
  schema['x-kubernetes-int-or-string'] === true || !['object', 'array', undefined].includes(schema.type)

/** A value for that place, or undefined if none is known. */
export function newValue(place: Place, draft: Draft, present?: unknown): unknown {
  const { random, examples } = draft
  if (isScalar(place)) return pick(scalarsFor(place, present, examples), random)
  const known = [...examples.at(place), ...(place.schema.enum ?? [])].filter(
    (each) => !jsonEqual(each, present),
  )
  if (known.length > 0 && (place.schema.enum || random() < EXAMPLE_SHARE)) return pick(known, random)
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const value = newContainer(place, { ...draft, richness: draft.richness / (1 + tries) })
    if (validateValue(place.schema, value).length === 0) return value
  }
  return undefined
}

function newContainer(place: Place, draft: Draft): unknown {
  const { schema } = place
  if (schema['x-kubernetes-embedded-resource'] && fieldsOf(place).length === 0) return EMBEDDED
  let value: unknown = schema.type === 'array' ? [] : newObject(place, draft)
  const wanted = Math.min(MAX_MEMBERS, Math.max(1, schema.minItems ?? schema.minProperties ?? 0))
  for (let count = Object.keys(value as object).length; count < wanted; count++)
    value = extendedBy(place, value, draft) ?? value
  return value
}

function newObject(given: Place, draft: Draft): Fields {
  const { random, richness } = draft
  const { oneOf = [], anyOf = [], allOf = [] } = given.schema
  const branches = [pick(oneOf, random), pick(anyOf, random), ...allOf].filter(Boolean)
  const place = { ...given, schema: branches.reduce(narrowed, given.schema) }
  const fields = fieldsOf(place).filter((field) => !field.isOptional || !holdsWork(field))
  const rivals = new Set(oneOf.flatMap(({ required = [] }) => required))
  const free = fields.filter((field) => field.isOptional && !rivals.has(keyOf(field)))
  const chosen = new Set([
    ...fields.filter((field) => !field.isOptional),
    ...free.filter((field) => (isScalar(field) || isScalarList(field)) && random() < richness),
  ])
  const wanted = Math.min(fields.length, Math.max(1, place.schema.minProperties ?? 0))
  for (const field of [pick(free, random), ...free]) if (field && chosen.size < wanted) chosen.add(field)
  const entries = [...chosen].map((field) => [keyOf(field), newValue(field, draft)] as const)
  const object = Object.fromEntries(entries.filter(([, value]) => value !== undefined))
  const tag = unionOf(place)?.tag
  const whole = place.schema['x-kubernetes-embedded-resource'] ? { ...EMBEDDED, ...object } : object
  return tag === undefined ? whole : harmonised(place, whole, tag, draft)
}

const keyOf = ({ keys }: Place): string => keys.at(-1) ?? ''

/** Such as the `values` that an `operator` needs. */
function isScalarList(place: Place): boolean {
  const member = place.schema.type === 'array' ? memberOf(place) : undefined
  return member !== undefined && isScalar(member)
}

/** The schema, with what one of its branches asks of the fields. */
const narrowed = (schema: JsonSchema, branch: JsonSchema): JsonSchema => ({
  ...schema,
  required: [...(schema.required ?? []), ...(branch.required ?? [])],
  properties: Object.fromEntries(
    Object.entries(schema.properties ?? {}).map(([key, each]) => {
      const { properties, items, ...limits } = own(branch.properties, key) ?? {}
      return [key, { ...each, ...limits }]
    }),
  ),
})

/** The list or map with one more member, unlike the others; undefined if none is found. */
export function extendedBy(place: Place, container: unknown, draft: Draft): unknown {
  const member = memberOf(place)
  const { maxItems, maxProperties = Infinity } = place.schema
  if (!member || Object.keys(container as object).length >= (maxItems ?? maxProperties)) return undefined
  if (isFields(container)) {
    const known = draft.examples.at(place).flatMap((each) => (isFields(each) ? Object.keys(each) : []))
    const keys = [...known, ...keysLike(wordsOf(place.keys))].filter((key) => !Object.hasOwn(container, key))
    const key = pick(keys, draft.random) as string | undefined
    const value = key === undefined ? undefined : newValue(fieldOf(place, key), draft)
    return value === undefined ? undefined : { ...container, [key as string]: value }
  }
  const items = container as readonly unknown[]
  for (let tries = 0; tries < 2 * MAX_TRIES; tries++) {
    const item = newValue(member, draft)
    const identity = identityIn(place.schema, item)
    if (item !== undefined && !items.some((each) => jsonEqual(identityIn(place.schema, each), identity)))
      return [...items, item]
  }
  return undefined
}

/** Two items of one name make no sense, whether or not the schema says so. */
function identityIn(list: JsonSchema, item: unknown): unknown {
  if (!isFields(item)) return item
  return list['x-kubernetes-list-map-keys'] ? listKeysOf(list, item) : (own(item, 'name') ?? item)
}

/** A field such as `type: S3`, which says which of `s3` and `gcs` is set. */
interface Union {
  readonly tag: string
  readonly options: readonly unknown[]
  /** The option that goes with each of those fields. */
  readonly members: ReadonlyMap<string, unknown>
}

function unionOf(place: Place): Union | undefined {
  const fields = fieldsOf(place)
  for (const field of fields) {
    const options = field.schema.enum ?? []
    const members = new Map(
      fields.flatMap((each) => {
        const option = options.find((one) => String(one).toLowerCase() === keyOf(each).toLowerCase())
        return option !== undefined && each.isOptional && each !== field
          ? [[keyOf(each), option] as const]
          : []
      }),
    )
    if (members.size > 0) return { tag: keyOf(field), options, members }
  }
  return undefined
}

/** The object with its other fields made to agree with one that was just set or unset. */
export function harmonised(place: Place, object: Fields, key: string, draft: Draft): Fields {
  const isSet = own(object, key) !== undefined
  const withFields = (keys: readonly string[], rivals: readonly string[], base = object): Fields => ({
    ...omit(base, rivals),
    ...Object.fromEntries(
      keys.map((each) => [each, own(base, each) ?? newValue(fieldOf(place, each), draft)]),
    ),
  })
  const union = unionOf(place)
  if (union && (key === union.tag || union.members.has(key))) {
    const { tag, options, members } = union
    const others = options.filter((each) => each !== members.get(key))
    const option = key === tag ? own(object, tag) : isSet ? members.get(key) : pick(others, draft.random)
    const wanted = [...members].flatMap(([member, each]) => (each === option ? [member] : []))
    return withFields(wanted, [...members.keys()], { ...object, [tag]: option })
  }
  const branches = (place.schema.oneOf ?? place.schema.anyOf ?? []).map(({ required = [] }) => required)
  if (!branches.flat().includes(key) || validateValue(place.schema, object).length === 0) return object
  const fitting = branches.filter((required) => required.includes(key) === isSet)
  return fitting.length > 0 ? withFields(pick(fitting, draft.random), branches.flat()) : object
}
