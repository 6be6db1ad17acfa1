import * as E from 'fp-ts/lib/Either.js'
import * as t from 'io-ts'
import { namespaceOrNull } from '../../../core/documents/manifests.js'
import { poolsOf } from '../../../core/nodes/pools.js'
import {
  anything,
  type Codec,
  codec,
  type Decoded,
  described,
  flag,
  integer,
  listOf,
  mapOf,
  nonEmptyText,
  oneOf,
  refined,
  satisfying,
  struct,
  text,
} from '../../../core/objects/codecs.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { OUTAGE_MANNERS } from '../../faults/fault.js'
import { MODEL_NAMES } from '../../models/models.js'
import { podRangesOf } from '../../world/node-pool.js'
import { isDnsLabel, isDnsSubdomain } from '../../../core/objects/text/names.js'
import { duration as anyDuration, durationMs } from '../../../core/objects/duration.js'

export type OneOrMany<A> = A | readonly A[]

export const asList = <A>(value: OneOrMany<A>): readonly A[] => (Array.isArray(value) ? value : [value as A])

/** An empty list is refused: an expectation of nothing could not fail. */
export function oneOrMany<A>(item: Codec<A>): Codec<OneOrMany<A>> {
  const many = listOf(item)
  const jsonSchema = { anyOf: [item.jsonSchema, { ...many.jsonSchema, minItems: 1 }] }
  return codec<OneOrMany<A>>(item.name, jsonSchema, (input, context) => {
    if (!Array.isArray(input)) return item.validate(input, context)
    return input.length > 0 ? many.validate(input, context) : t.failure(input, context, 'the list is empty')
  })
}

/** Over eleven years, which outlasts any certificate that a scenario may wait for. */
const MAX_HOURS = 100_000

export const duration: Codec<string> = refined(anyDuration, (written) =>
  durationMs(written) > MAX_HOURS * 3_600_000 ? `is longer than the limit of ${MAX_HOURS}h` : undefined,
)

const kindFields = { apiVersion: nonEmptyText, kind: nonEmptyText }

export const stepOptionCodecs = {
  name: described('What the output calls the step.', text),
  cluster: described('The hub by default.', nonEmptyText),
  namespace: described('For namespaced objects that name none; "default" by default.', nonEmptyText),
  afterRequests: described('Holds the step back for that many requests of the controllers.', integer(0)),
  manager: described('The field manager.', nonEmptyText),
  subresource: described('Such as status or scale.', nonEmptyText),
  instance: described(
    'The one process that the fault hits; all by default.',
    satisfying<number | 'leader'>(
      'leader, or a number counted from 0',
      { anyOf: [{ const: 'leader' }, integer(0).jsonSchema] },
      (x) => x === 'leader' || integer(0).is(x),
    ),
  ),
  within: described('How long the expectation may take to hold; 5m by default.', duration),
  as: described('How the partition shows to the controllers.', oneOf(...OUTAGE_MANNERS)),
  leadsTo: described("The cluster that the partitioned one's address leads to instead.", nonEmptyText),
  cut: described('The connections of the watches break, and their versions stay good.', flag),
  optional: described(
    'A refused write, a change that does not apply, or an expectation that is not met in time is passed over.',
    flag,
  ),
}

export type StepOptions = {
  readonly [K in keyof typeof stepOptionCodecs]?: Decoded<(typeof stepOptionCodecs)[K]>
}

const each = <A>(keys: readonly string[], value: A): Record<string, A> =>
  Object.fromEntries(keys.map((key) => [key, value]))

const misplaced = codec('nothing', { not: {} }, (input, context) =>
  t.failure(input, context, 'this key belongs to the step or to metadata, not to the object'),
)

const OTHER_METADATA = [
  ...['generateName', 'labels', 'annotations', 'uid', 'resourceVersion', 'generation', 'selfLink'],
  ...['creationTimestamp', 'deletionTimestamp', 'deletionGracePeriodSeconds'],
  ...['finalizers', 'ownerReferences', 'managedFields'],
]

/** A whole object will do, but a stray `cluster` or `namspace` would make it name another object. */
export const reference = struct(
  {
    ...kindFields,
    metadata: struct(
      { name: nonEmptyText },
      { namespace: namespaceOrNull, ...each(OTHER_METADATA, anything) },
    ),
  },
  each(Object.keys(stepOptionCodecs), misplaced),
  'keep',
) as Codec<unknown> as Codec<KubeObject>

export const clusterLabels = mapOf(text)

/** The most that Kubernetes supports in one cluster. */
const MAX_NODES = 5000

const podCIDR = refined(oneOrMany(text), (ranges) => {
  const pools = poolsOf(podRangesOf(ranges))
  return E.isLeft(pools) ? pools.left : undefined
})

export const serviceAccount: Codec<string> = satisfying(
  'a ServiceAccount as namespace/name',
  { type: 'string', pattern: '^[-a-z0-9]+/[-.a-z0-9]+$' },
  (x) => {
    const [namespace = '', name = '', more] = typeof x === 'string' ? x.split('/') : []
    return isDnsLabel(namespace) && isDnsSubdomain(name) && more === undefined
  },
)

export const clusterSpec = struct(
  { name: nonEmptyText },
  {
    labels: clusterLabels,
    nodes: described('How many nodes it starts with: node-0, node-1 and so on.', integer(0, MAX_NODES)),
    podsPerNode: described('110 by default.', integer(0)),
    podCIDR: described('One range, or one of each family; 10.244.0.0/16 by default.', podCIDR),
    serviceAccount: described(
      "The controllers' account in this cluster, in place of the scenario's.",
      serviceAccount,
    ),
    models: described(
      "Further models of Kubernetes' own controllers to run there.",
      listOf(oneOf(...MODEL_NAMES)),
    ),
  },
)

/** Chooses a codec by the shape of the input, so that its errors are not buried under the others'. */
export function byShape<A>(
  name: string,
  choices: readonly Pick<Codec<unknown>, 'jsonSchema'>[],
  choose: (input: unknown) => t.Decoder<unknown, unknown> | undefined,
): Codec<A> {
  return codec(name, { anyOf: choices.map(({ jsonSchema }) => jsonSchema) }, (input, context) => {
    const result = choose(input)?.validate(input, context) ?? t.failure(input, context)
    return E.isLeft(result) ? result : t.success(input as A)
  })
}
