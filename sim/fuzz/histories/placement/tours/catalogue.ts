import fc, { type Arbitrary } from 'fast-check'
import { type KubeObject, NAMESPACE } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { pick } from '../choices.js'
import { bare, clusterPlacement, CONFIG_MAP, filled, kindOf, named } from '../objects.js'
import { LONG_NAME, manifestsOf, VERSION_LABEL } from './manifests.js'
import { inRounds, MEMBER, several, tourOf } from './tour.js'

const [FIRST, SECOND] = [manifestsOf(1), manifestsOf(2)]

const inShop = (name: string, text: string): KubeObject => filled(named(CONFIG_MAP, name, 'shop'), 'k', text)

/** More than two parts of a snapshot hold by their number, or than one does by their size. */
const BULK: readonly KubeObject[][] = [
  Array.from({ length: 110 }, (_, i) => inShop(`m${i}`, `${i}`)),
  ['large', 'larger'].map((name) => inShop(name, name.repeat(120_000))),
]

const VERSIONED = { labelSelector: { matchExpressions: [{ key: VERSION_LABEL, operator: 'Exists' }] } }
const EVERYTHING = FIRST.map((object) => ({ ...kindOf(object), ...VERSIONED }))
const WORKLOADS = EVERYTHING.filter(({ apiVersion }) => /^(apps|batch)\//.test(apiVersion))

const placing = (selectors: Arbitrary<readonly object[]>): Arbitrary<KubeObject> =>
  fc
    .tuple(pick('all', LONG_NAME), selectors)
    .map(([name, resourceSelectors]) => ({ ...clusterPlacement(name), spec: { resourceSelectors } }))

const someOf = (objects: readonly KubeObject[]): Arbitrary<KubeObject[]> =>
  fc.subarray([...objects], { minLength: 1, maxLength: 5 })

const round: Arbitrary<Step> = fc.oneof(
  fc.record({ apply: someOf(FIRST) }),
  fc.record({ apply: someOf(SECOND) }),
  fc.record({ delete: someOf(FIRST.map(bare)) }),
  fc.record({ cluster: pick(MEMBER), delete: someOf(FIRST.map(bare)) }),
  fc.record({ cluster: pick(MEMBER), patch: pick(...SECOND) }),
)

const application = (selectors: Arbitrary<readonly object[]>): Arbitrary<Step[][]> =>
  fc
    .tuple(placing(selectors), several(2, round))
    .map(([placed, rounds]) => [
      [{ apply: [...FIRST, placed] }],
      [{ apply: SECOND }],
      ...rounds.map((step) => [step]),
    ])

const whole = application(fc.constant(EVERYTHING))
const needed = application(pick(...WORKLOADS).map((selector) => [{ ...selector, withDependencies: true }]))

const bulk = fc
  .tuple(pick(...BULK), placing(fc.constant([{ ...CONFIG_MAP, namespace: 'shop' }])))
  .map(([objects, placed]): Step[][] => [
    [{ apply: [...objects, placed] }],
    [{ delete: objects.slice(-1).map(bare) }],
  ])

/** A whole application of many kinds, or many or large objects of one. */
export const catalogue: HistoryGenerator = tourOf(
  'catalogue',
  fc.oneof(whole, needed, bulk).map((rounds) => [{ apply: named(NAMESPACE, 'shop') }, ...inRounds(rounds)]),
  round,
)
