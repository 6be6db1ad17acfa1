import fc from 'fast-check'
import type { JsonSchema } from '../../../../../sim/apiserver/crd/values/json-schema.js'
import type { Sequence } from '../../../../sim/apiserver/recorded/sequence.js'
import { type Subject, mostly, oneOf, shape } from '../choices.js'
import { sequencesOf } from '../requests.js'
import { diceOf } from './dice.js'
import { loosened, rootSchema } from './schemas.js'
import { valuesFor } from './values.js'

const GROUP = 'made.example.com'
const DEFINITION = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }
const SCALE = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' }

const seeds = fc.nat()

function definitionOf(kind: string, schemas: readonly JsonSchema[], storageIndex = 0, subresources = {}) {
  const plural = `${kind.toLowerCase()}s`
  const versions = schemas.map((openAPIV3Schema, index) => ({
    name: `v${index + 1}`,
    served: true,
    storage: index === storageIndex,
    schema: { openAPIV3Schema },
    subresources,
  }))
  const spec = { group: GROUP, scope: 'Namespaced', names: { kind, plural }, versions }
  return JSON.parse(JSON.stringify({ ...DEFINITION, metadata: { name: `${plural}.${GROUP}` }, spec }))
}

/** One seed stands for one definition, because a real server keeps it. */
function subjectsOf(seed: number): Subject[] {
  const dice = diceOf(seed)
  const kind = `Made${seed}`
  const strict = rootSchema({ dice, isSound: true })
  const schemas = dice.chance(0.5) ? [strict] : [strict, loosened(dice, strict)]
  const subresources = { ...dice.sometimes(0.7, { status: {} }), ...dice.sometimes(0.3, { scale: SCALE }) }
  const definitions = [definitionOf(kind, schemas, dice.pick(...schemas.keys()), subresources)]
  const { spec, status } = strict.properties!
  const fields = Object.entries(spec!.properties!)
  return schemas.map((_, index) => ({
    apiVersion: `${GROUP}/v${index + 1}`,
    kind,
    definitions,
    content: { spec: mostly(valuesFor(spec!), undefined) },
    status: valuesFor(status!),
    subresources: Object.keys(subresources),
    changes: shape({
      spec: oneOf(...fields.map(([key, field]) => shape({ [key]: mostly(valuesFor(field), null) }))),
    }),
    pointers: Object.fromEntries(fields.map(([key, field]) => [`/spec/${key}`, valuesFor(field)])),
  }))
}

/** Requests about the resources of a new CRD, which has defaults, list types, subresources and CEL rules. */
export const madeResources: fc.Arbitrary<Sequence> = seeds
  .chain((seed) => sequencesOf(...subjectsOf(seed)))
  .map((sequence) => ({ ...sequence, name: 'MadeResource' }))

/** CRDs whose rules and defaults may be faulty. Each has a wrong name too, so that none is ever stored. */
export const madeDefinitions: fc.Arbitrary<Sequence> = fc
  .array(seeds, { minLength: 1, maxLength: 10 })
  .map((list) => ({
    name: 'MadeDefinition',
    steps: list.map((seed) => {
      const definition = definitionOf('Draft', [rootSchema({ dice: diceOf(seed), isSound: false })])
      return { ...DEFINITION, verb: 'create', body: { ...definition, metadata: { name: 'misnamed' } } }
    }),
  }))
