import * as E from 'fp-ts/lib/Either.js'
import * as t from 'io-ts'
import {
  type Codec,
  codec,
  type Decoded,
  described,
  integer,
  listOf,
  nonEmptyText,
  refined,
  satisfying,
  struct,
} from '../../core/objects/codecs.js'
import { type Fields, isFields, own } from '../../core/objects/json/fields.js'
import { routingCodec } from '../../core/routing/written-routing.js'
import { exemption } from './format/exemptions.js'
import { clusterSpec, serviceAccount, stepOptionCodecs } from './format/values.js'
import { type Step, verbNamed, verbNames, verbsIn } from './verbs/table.js'
import { COMMON_OPTIONS, type VerbOption } from './verbs/verb.js'

export const FORMAT_VERSION = 1

const stepFields = struct(
  {},
  { ...Object.fromEntries(verbNames.map((name) => [name, verbNamed(name).value])), ...stepOptionCodecs },
)

const verbOptions = Object.keys(stepOptionCodecs).filter(
  (option): option is VerbOption => !COMMON_OPTIONS.some((common) => common === option),
)

/** What is wrong with a step's choice of keys, and at which of them. */
function combinationProblems(step: Fields): readonly (readonly [key: string | undefined, message: string])[] {
  const [verb, second] = verbsIn(step)
  if (!verb) {
    // A misspelt verb is reported as an unknown key, and once is enough.
    const allKnown = Object.keys(step).every((key) => own(stepOptionCodecs, key))
    return allKnown ? [[undefined, `a step needs a verb: ${verbNames.join(', ')}`]] : []
  }
  if (second) return [[second, `a step has one verb, and this one has ${verbsIn(step).join(' and ')}`]]
  return verbOptions
    .filter((option) => step[option] !== undefined && !verbNamed(verb).options.includes(option))
    .map((option) => {
      const takers = verbNames.filter((name) => verbNamed(name).options.includes(option))
      return [option, `does not go with ${verb}, only with ${takers.join(', ')}`]
    })
}

export const stepCodec: Codec<Step> = codec(
  'a step: a map with one verb',
  { ...stepFields.jsonSchema, oneOf: verbNames.map((verb) => ({ required: [verb] })) },
  (input, context) => {
    if (!isFields(input)) return t.failure(input, context)
    const fields = stepFields.validate(input, context)
    const errors = combinationProblems(input).map(([key, message]) => ({
      value: input,
      context: key === undefined ? context : t.appendContext(context, key, t.unknown, input[key]),
      message,
    }))
    if (E.isLeft(fields)) return t.failures([...fields.left, ...errors])
    return errors.length > 0 ? t.failures(errors) : t.success(fields.right as Step)
  },
)

export const seedCodec: Codec<number> = integer(-Number.MAX_SAFE_INTEGER)

const instancesCodec: Codec<number> = integer(1, 100)

const clustersCodec = refined(listOf(clusterSpec), (clusters) =>
  clusters.length === 0 ? 'needs at least one cluster, the hub' : undefined,
)

export const scenarioCodec = struct(
  {
    version: satisfying<1>('1', { const: FORMAT_VERSION }, (x) => x === FORMAT_VERSION),
    name: nonEmptyText,
    clusters: clustersCodec,
    steps: listOf(stepCodec),
  },
  {
    seed: seedCodec,
    instances: instancesCodec,
    serviceAccount: described('namespace/name. The controllers have only its RBAC rights.', serviceAccount),
    controllers: listOf(nonEmptyText),
    invariants: listOf(nonEmptyText),
    routing: routingCodec,
    mayDiffer: described('What ends-the-same and ends-as-created do not compare.', listOf(exemption)),
    neverVary: described('What fuzz --vary leaves as it is.', listOf(exemption)),
  },
)

/** A story as plain data: the same in a YAML file and in code. */
export type Scenario = Decoded<typeof scenarioCodec>
