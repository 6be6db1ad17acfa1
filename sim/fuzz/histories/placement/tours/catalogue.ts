import fc, { type Arbitrary } from 'fast-check'
import { type KubeObject, NAMESPACE } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { pick } from '../choices.js'
import { bare, clusterPlacement, CONFIG_MAP, filled, kindOf, named } from '../objects.js'
import { manifestsOf } from './manifests.js'
import { inRounds, MEMBER, several, tourOf } from './tour.js'

const [FIRST, SECOND] = [manifestsOf(1), manifestsOf(2)]

const inShop = (name: string, text: string): KubeObject => filled(named(CONFIG_MAP, name, 'shop'), 'k', text)

/** More than two parts of a snapshot hold by their number, or than one does by their size. */
const BULK: readonly KubeObject[][] = [
  Array.from({ length: 110 }, (_, i) => inShop(`m${i}`, `${i}`)),
  ['large', 'larger'].map((name) => inShop(name, name.repeat(120_000))),
]

const selecting = (objects: readonly KubeObject[]): KubeObject => ({
  ...clusterPlacement('all'),
  spec: {
    resourceSelectors: objects.map((object) =>
      object.metadata.namespace
        ? { ...kindOf(object), namespace: 'shop' }
        : { ...kindOf(object), name: 'shop' },
    ),
  },
})

const someOf = (objects: readonly KubeObject[]): Arbitrary<KubeObject[]> =>
  fc.subarray([...objects], { minLength: 1, maxLength: 5 })

const round: Arbitrary<Step> = fc.oneof(
  fc.record({ apply: someOf(FIRST) }),
  fc.record({ apply: someOf(SECOND) }),
  fc.record({ delete: someOf(FIRST.map(bare)) }),
  fc.record({ cluster: pick(MEMBER), delete: someOf(FIRST.map(bare)) }),
  fc.record({ cluster: pick(MEMBER), patch: pick(...SECOND) }),
)

const application = several(2, round).map((rounds): Step[][] => [
  [{ apply: [...FIRST, selecting(FIRST)] }],
  [{ apply: SECOND }],
  ...rounds.map((step) => [step]),
])

const bulk = pick(...BULK).map((objects): Step[][] => [
  [{ apply: [...objects, selecting(objects.slice(-1))] }],
  [{ delete: objects.slice(-1).map(bare) }],
])

/** A whole application of many kinds, or many or large objects of one. */
export const catalogue: HistoryGenerator = tourOf(
  'catalogue',
  fc
    .oneof(application, application, bulk)
    .map((rounds) => [{ apply: named(NAMESPACE, 'shop') }, ...inRounds(rounds)]),
  round,
)
