import {
  type Codec,
  type Decoded,
  described,
  flag,
  integer,
  mapOf,
  oneOf,
  struct,
} from '../objects/codecs.js'

const count = integer(0, 2 ** 31 - 1)

const preference = struct({ weight: count }, { minReplicas: count, maxReplicas: count })

const replicas = struct(
  {},
  {
    mode: described(
      "Duplicate (the default) copies the count, Divide splits it, and Member leaves it to each member's autoscaler.",
      oneOf('Duplicate', 'Divide', 'Member'),
    ),
    method: described('How to divide. The default is Webster.', oneOf('Webster', 'Federation')),
    rebalance: described(
      'Whether running replicas may move to match the weights. The default is false.',
      flag,
    ),
    preferences: described(
      'Weights and limits by member name, or "*" for the others. The default is equal weights.',
      mapOf(preference),
    ),
  },
)

export type ReplicaSpec = Decoded<typeof replicas>
export const ReplicaSpec: Codec<ReplicaSpec> = described('How many replicas each member runs.', replicas)

/** A placement's `spec.replicas`, with its defaults. */
export type ReplicaPolicy = Required<ReplicaSpec>

export const replicaPolicyOf = (spec: ReplicaSpec = {}): ReplicaPolicy => ({
  mode: spec.mode ?? 'Duplicate',
  method: spec.method ?? 'Webster',
  rebalance: spec.rebalance ?? false,
  preferences: spec.preferences ?? { '*': { weight: 1 } },
})

/** What a schema cannot say about preferences. */
export function objectionToPreferences({ mode, preferences }: ReplicaPolicy): string | undefined {
  const entries = Object.entries(preferences)
  for (const [name, { minReplicas = 0, maxReplicas = Infinity }] of entries) {
    if (minReplicas > maxReplicas)
      return `minReplicas ${minReplicas} is above maxReplicas ${maxReplicas} for ${JSON.stringify(name)}`
  }
  return mode === 'Divide' && entries.every(([, { weight }]) => weight === 0)
    ? 'at least one weight must be above zero'
    : undefined
}
