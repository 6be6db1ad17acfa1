import { jsonEqual } from '../../../core/objects/json/fields.js'
import { branchesOf, type JsonSchema } from '../../apiserver/crd/values/json-schema.js'
import { memoisedByJson } from '../../apiserver/schema/memo.js'
import { validateValue } from '../../apiserver/crd/values/validate-value.js'
import type { Examples } from './examples.js'
import type { Place } from './places.js'
import {
  numbersLike,
  otherTexts,
  plainTexts,
  textsLike,
  textsMatching,
  textsOfFormat,
  wordsOf,
} from './plausible.js'

/** A bound beyond this is a limit of the type, and no value that a user would choose. */
const SMALL = 10
const SAMPLES_KEPT = 3

const samplesOf = memoisedByJson(textsMatching)

function numbersFor(schema: JsonSchema, words: string, example: unknown): unknown[][] {
  const { minimum, maximum, multipleOf = 1 } = schema
  const like = numbersLike(words, typeof example === 'number' ? example / multipleOf : undefined)
  // Three times 0.1 is not 0.3.
  const times = (count: number): number => Number((count * multipleOf).toPrecision(15))
  // A count of 0 is worth trying where the schema invites it; a port or a period of 0 is not.
  const bounds =
    like[0] === 1 ? [minimum, maximum].filter((bound) => Math.abs(bound ?? Infinity) <= SMALL) : []
  const [low, high] = [Number(minimum ?? 0), Number(maximum ?? 1)]
  const from = Math.ceil(low / multipleOf)
  const to = Math.floor(high / multipleOf)
  const between = schema.type === 'number' ? [0.25, 0.5].map((share) => low + share * (high - low)) : []
  const usual = like.map(times)
  const lowest = [0, 1, 2].map((step) => times(from + step))
  const highest = [0, 1, 2].map((step) => times(to - step))
  // A bound that cuts the usual values short might leave only one.
  const inner = [
    ...(minimum !== undefined && low > Math.min(...usual) ? lowest : []),
    ...(maximum !== undefined && high <= Math.min(...usual) ? highest.slice(0, 2) : []),
  ]
  return [[...usual, ...bounds, ...between, ...inner], lowest, highest]
}

function textsFor(
  place: Place,
  schemas: readonly JsonSchema[],
  example: unknown,
): (() => readonly unknown[])[] {
  const { schema, keys } = place
  const like = textsLike(wordsOf(keys), typeof example === 'string' && example !== '' ? example : undefined)
  const fits = (text: string): boolean => validateValue(schema, text).length === 0
  return [
    () => schemas.flatMap(({ format }) => textsOfFormat(format)),
    () => like ?? [],
    () => plainTexts(schema.minLength, schema.maxLength),
    ...otherTexts.map((texts) => () => texts),
    () =>
      schemas.flatMap(({ pattern }) =>
        pattern ? samplesOf(pattern).filter(fits).slice(0, SAMPLES_KEPT) : [],
      ),
  ]
}

/** Sources of values, the most plausible first. */
function sourcesFor(place: Place, example: unknown, examples: Examples): (() => readonly unknown[])[] {
  const { schema } = place
  const words = wordsOf(place.keys)
  const schemas = [schema, ...branchesOf({ ...schema, not: undefined }).map(([, branch]) => branch)]
  const numbers = numbersFor(Object.assign({}, ...schemas) as JsonSchema, words, example).map(
    (each) => () => each,
  )
  const listed = (): unknown[] => schemas.flatMap((each) => each.enum ?? [])
  if (schema.type === 'boolean') return [() => [true, false]]
  if (schema.type === 'integer' || schema.type === 'number') return [listed, ...numbers]
  const texts = textsFor(place, schemas, example)
  if (!schema['x-kubernetes-int-or-string'])
    return [listed, () => examples.referentsOf(place, example) ?? [], ...texts]
  if (/\b(unavailable|available|surge)$/.test(words)) return [listed, () => [1, 2, '50%'], ...numbers]
  const isQuantity = typeof example !== 'number' && !/\bport$/.test(words) && textsLike(words, undefined)
  const shown = typeof example === 'string' && textsLike(words, example)
  return isQuantity || shown ? [listed, ...texts, ...numbers] : [listed, ...numbers, ...texts]
}

/** The values that the schema allows and a user might write, other than the present one. */
export function scalarsFor(place: Place, present: unknown, examples: Examples): unknown[] {
  const { schema } = place
  const fits = (value: unknown): boolean => value != null && validateValue(schema, value).length === 0
  const known = examples.at(place).filter(fits)
  const example = present ?? known[0] ?? schema.default
  let plausible: unknown[] = []
  for (const source of sourcesFor(place, example, examples)) {
    plausible = source().filter(fits)
    if (plausible.length > 0) break
  }
  const borrowed = examples
    .namesakesOf(place)
    .filter((each) => typeof each === typeof plausible[0] && fits(each))
  const all = [...new Set([...known, ...borrowed, ...plausible])]
  const others = all.filter((value) => !jsonEqual(value, present ?? schema.default))
  if (present !== undefined) return others
  // To set a field to its default, or a switch to false, would show nothing.
  const telling = others.filter((value) => value !== false || schema.default === true)
  return telling.length > 0 ? telling : all
}
