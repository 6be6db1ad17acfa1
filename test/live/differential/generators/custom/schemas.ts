import fc from 'fast-check'
import { validateSchema } from '../../../../../sim/apiserver/crd/definitions/validate-schema.js'
import type { JsonSchema } from '../../../../../sim/apiserver/crd/values/json-schema.js'
import type { Dice } from './dice.js'
import { SPELLINGS, ruleFor } from './rules.js'
import { valuesFor } from './values.js'

interface Plan {
  readonly dice: Dice
  /** Leaves out the defaults and rules that a server would refuse. */
  readonly isSound: boolean
  /** Below a list without keys, where `oldSelf` is refused. */
  readonly isUnkeyed?: boolean
}

const RULES = 'x-kubernetes-validations'

/** Only picks inputs: whether the simulator judges definitions rightly is compared on the unsound ones. */
const isAccepted = (root: JsonSchema): boolean =>
  validateSchema(JSON.parse(JSON.stringify(root)), '', false).length === 0

/** Under the last limit or none, the estimate of a rule's cost is soon too high. */
const limit = ({ dice, isSound }: Plan, keyword: string, ...values: number[]) =>
  dice.sometimes(isSound ? 1 : 0.7, { [keyword]: dice.pick(...(isSound ? values.slice(0, -1) : values)) })

function scalarSchema(plan: Plan): JsonSchema {
  const { pick, sometimes } = plan.dice
  return pick<JsonSchema>(
    {
      type: 'integer',
      ...sometimes(0.3, pick({ minimum: 1 }, { maximum: 2 }, { maximum: 3, exclusiveMaximum: true })),
    },
    { type: 'integer' },
    {
      type: 'string',
      ...limit(plan, 'maxLength', 5, 10, 10, 5000),
      ...sometimes(0.2, pick({ minLength: 1 }, { pattern: '^[^b]*$' })),
    },
    { type: 'string', ...pick({ enum: ['a', 'b'] }, { maxLength: 10 }) },
    { type: 'string', format: pick('duration', 'date-time', 'date', 'byte'), maxLength: 30 },
    pick(
      { type: 'number' },
      { type: 'boolean' },
      { 'x-kubernetes-int-or-string': true, ...limit(plan, 'maxLength', 9, 5000) },
    ),
  )
}

function listSchema(plan: Plan, depth: number): JsonSchema {
  const { dice } = plan
  const list = {
    type: 'array',
    ...limit(plan, 'maxItems', 2, 3, 3, 300),
    ...dice.sometimes(0.1, { minItems: 1 }),
  }
  const type = dice.pick(undefined, 'atomic', 'set', 'map', 'map')
  const unkeyed = { ...plan, isUnkeyed: true }
  if (type === 'set')
    return { ...list, 'x-kubernetes-list-type': type, items: decorated(unkeyed, scalarSchema(plan)) }
  if (type !== 'map') return { ...list, 'x-kubernetes-list-type': type, items: anySchema(unkeyed, depth - 1) }
  const keys = {
    name: { type: 'string', maxLength: 10 },
    ...dice.sometimes(0.3, { port: { type: 'integer', default: 1 } }),
  }
  const { properties } = objectSchema(plan, depth - 1)
  const items = decorated(plan, {
    type: 'object',
    properties: { ...properties, ...keys },
    required: ['name'],
  })
  return { ...list, 'x-kubernetes-list-type': type, 'x-kubernetes-list-map-keys': Object.keys(keys), items }
}

function objectSchema(plan: Plan, depth: number): JsonSchema {
  const { dice } = plan
  const names = Object.keys(SPELLINGS).filter((name) => name === 'a' || dice.chance(0.2 + 0.1 * depth))
  return {
    type: 'object',
    properties: Object.fromEntries(names.map((name) => [name, anySchema(plan, depth - 1)])),
    ...dice.sometimes(0.15, { required: ['a'] }),
    ...dice.sometimes(0.12, { 'x-kubernetes-preserve-unknown-fields': true }),
    ...dice.sometimes(0.1, { 'x-kubernetes-map-type': 'atomic' }),
  }
}

function anySchema(plan: Plan, depth: number): JsonSchema {
  const { dice } = plan
  const map = () => ({
    type: 'object',
    additionalProperties: anySchema(plan, depth - 1),
    ...limit(plan, 'maxProperties', 2, 3, 300),
  })
  const object = () => ({
    ...objectSchema(plan, depth),
    ...dice.sometimes(0.15, { 'x-kubernetes-embedded-resource': true }),
  })
  const list = () => listSchema(plan, depth)
  const bare =
    depth <= 0 || dice.chance(0.4)
      ? scalarSchema(plan)
      : dice.pick<() => JsonSchema>(map, object, list, list)()
  return decorated(plan, { ...bare, ...dice.sometimes(0.12, { nullable: true }) })
}

/** Adds a rule and a default, each by chance. */
function decorated(plan: Plan, bare: JsonSchema, defaultChance = 0.2): JsonSchema {
  const { dice, isSound, isUnkeyed } = plan
  const kept = (schema: JsonSchema, more: JsonSchema): JsonSchema =>
    (isSound || dice.chance(0.7)) &&
    !isAccepted({ type: 'object', properties: { part: { ...schema, ...more } } })
      ? schema
      : { ...schema, ...more }
  const mayCompare = !isUnkeyed || (!isSound && dice.chance(0.2))
  const ruled = dice.chance(isSound ? 0.2 : 0.4)
    ? kept(bare, { [RULES]: [ruleFor(dice, bare, mayCompare)] })
    : bare
  if (!dice.chance(defaultChance)) return ruled
  const [value] = fc.sample(valuesFor(bare), { seed: dice.seed(), numRuns: 1, unbiased: true })
  return kept(ruled, { default: bare.type === 'object' && dice.chance(0.5) ? {} : (value ?? undefined) })
}

export function rootSchema(plan: Plan): JsonSchema {
  const { dice } = plan
  const part = (depth: number, defaultChance: number) => {
    const { properties, ...rest } = objectSchema(plan, depth)
    const replicas = decorated(plan, { type: 'integer' })
    return decorated(plan, { ...rest, properties: { ...properties, replicas } }, defaultChance)
  }
  const root = { type: 'object', properties: { spec: part(3, 0.3), status: part(2, 0.6) } }
  const rule = dice.pick(ruleFor(dice, root, true), {
    rule: "self.metadata.name != 'b' && !has(self.metadata.generateName)",
  })
  const ruled = { ...root, [RULES]: [rule] }
  const schema = dice.chance(0.3) ? ruled : root
  // Rules that are affordable alone may not be inside lists.
  return !plan.isSound || isAccepted(schema) ? schema : rootSchema(plan)
}

const LIMITS = [RULES, 'minimum', 'maximum', 'exclusiveMaximum', 'minLength', 'pattern', 'minItems']

/** The same fields under fewer rules and defaults. What is stored this way puts ratcheting to the test. */
export const loosened = (dice: Dice, schema: JsonSchema): JsonSchema =>
  JSON.parse(JSON.stringify(schema), function (key, value) {
    if (key === 'default') return this.type === 'integer' || dice.chance(0.7) ? value : undefined
    return LIMITS.includes(key) ? undefined : value
  })
