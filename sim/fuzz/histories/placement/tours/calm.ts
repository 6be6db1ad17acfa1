import fc from 'fast-check'
import type { Arbitrary } from 'fast-check'
import { type Kind, type KubeObject, NAMESPACE } from '../../../../../core/objects/object.js'
import { SYSTEM_NAMESPACE } from '../../../../invariants/placement/model/marks.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { KEPT, UNLABELLED } from '../actions.js'
import { fleetOf, pick, value } from '../choices.js'
import { definition } from '../custom-specimens.js'
import {
  bare,
  clusterPlacement,
  CONFIG_MAP,
  DEPLOYMENT,
  filled,
  kindOf,
  named,
  placement,
  SECRET,
  together,
  withMetadata,
  workload,
} from '../objects.js'
import { heldByAnother } from '../specs.js'
import { inRounds, MEMBER, tourOf } from './tour.js'

const inShop = (kind: Kind, name: string): KubeObject => named(kind, name, 'shop')
const [a, b, s] = [inShop(CONFIG_MAP, 'a'), inShop(CONFIG_MAP, 'b'), inShop(SECRET, 's')]
const web = workload(inShop(DEPLOYMENT, 'web'), 1)
const OF_SHOP = { ...CONFIG_MAP, namespace: 'shop' }
const selecting = (ref: KubeObject, ...resourceSelectors: object[]): KubeObject => ({
  ...ref,
  spec: { resourceSelectors },
})
const placed = pick(
  selecting(placement('p', 'shop'), CONFIG_MAP),
  selecting(placement('p', 'shop'), CONFIG_MAP, { ...SECRET, name: 's' }),
  selecting(clusterPlacement('all'), OF_SHOP),
  selecting(clusterPlacement('all'), OF_SHOP, { ...SECRET, namespace: 'shop' }),
  selecting(clusterPlacement('all'), { ...NAMESPACE, name: 'shop', withContents: true }),
)

/** The value stays, and nobody is on record as having written it. */
const TRACELESS_EDIT: Step[] = [{ ...s, stringData: { k: 'own' } }, s].map((apply) => ({
  cluster: MEMBER,
  manager: 'local-team',
  apply,
}))

const roundsOf = (owner: KubeObject): Arbitrary<Step[]>[] => [
  value.map((text) => [{ patch: withMetadata(bare(owner), { annotations: { note: text } }) }]),
  fc.tuple(pick(a, s), value).map(([ref, text]) => [{ apply: filled(ref, 'k', text) }]),
  pick<Step[]>(
    [{ cluster: MEMBER, patch: filled(a, 'k', 'own') }],
    [{ cluster: MEMBER, delete: a }],
    TRACELESS_EDIT,
  ),
  fc.constant([{ apply: filled(b, 'k', '0') }]),
  fc.constant([{ patch: withMetadata(bare(owner), { annotations: { note: null } }) }]),
  // No cache shows a copy that has lost its label.
  pick<Step[]>([{ delete: b }], [{ delete: b }, { cluster: MEMBER, patch: withMetadata(b, UNLABELLED) }]),
]

const ELSEWHERE = { matchLabels: { env: 'dev' } }
/** Its refusal does not fit in a message, and has a word that is far too long. */
const WORDY = {
  data: Object.fromEntries(
    [`${'a'.repeat(300)}z`, ...'bcdefghi'.split('').map((key) => `${key} ${key}`)].map((key) => [key, '']),
  ),
}
const WIDGET = inShop({ apiVersion: 'example.com/v1', kind: 'Widget' }, 'w')
const WIDGETS = [WIDGET, inShop(WIDGET, 'x')]
const ORPHAN = { whenDeleted: 'Orphan' }

/** The copy is in no cache, and came with a revision that its member never completed. */
const UNSEEN_REMOVAL: Step[] = [
  { cluster: MEMBER, patch: withMetadata(a, { finalizers: ['example.com/operator'] }) },
  { delete: a },
  { apply: [b, inShop(CONFIG_MAP, 'c')] },
  { partition: MEMBER },
  { cluster: MEMBER, patch: withMetadata(b, UNLABELLED) },
  { delete: b },
  { heal: MEMBER },
].flatMap((step) => [step, { wait: '1s' }])

/** Each way in which the copies go or are let go. */
function endingOf(owner: KubeObject): Arbitrary<Step[]> {
  const respecify = (spec: object): Step => ({ patch: { ...bare(owner), spec } })
  const keeping = (name: string, clusterSelector?: object): Step[] => [
    respecify({
      clusterSelector: ELSEWHERE,
      overrides: [{ target: { kind: 'ConfigMap', name }, clusterSelector, merge: { metadata: KEPT } }],
    }),
  ]
  const hindrance: Step = { cluster: MEMBER, failRequests: { verb: 'patch', status: 500, times: 2 } }
  const removal = { delete: bare(owner) }
  return pick<Step[]>(
    keeping('a'),
    [
      { cluster: MEMBER, mutate: { kind: 'ConfigMap', patch: WORDY } } as Step,
      { apply: filled(a, 'k', 'last') },
    ],
    [
      { cluster: MEMBER, apply: definition('Widget', 'v1') },
      { apply: WIDGETS },
      respecify({ resourceSelectors: [OF_SHOP, kindOf(WIDGET)] }),
      { wait: '2s' },
      { cluster: MEMBER, patch: withMetadata(WIDGET, { finalizers: ['example.com/operator'] }) },
      { delete: WIDGETS },
      { wait: '2s' },
      { apply: filled(a, 'k', 'last') },
    ],
    keeping('a', ELSEWHERE),
    UNSEEN_REMOVAL,
    [heldByAnother(owner), { wait: '1s' }, removal],
    [respecify(ORPHAN), removal],
    [hindrance, respecify(ORPHAN), removal],
    [hindrance, respecify(ORPHAN), removal],
    [{ apply: web }, respecify({ resourceSelectors: [OF_SHOP, DEPLOYMENT] }), { wait: '1s' }, removal],
    [{ delete: a }, { apply: web }, respecify({ resourceSelectors: [OF_SHOP, DEPLOYMENT] })],
  )
}

/** A placement in Fleetwright's own namespace goes with it, and leaves its copies. */
const AT_HOME: Step[] = inRounds([
  [
    {
      apply: [
        named(NAMESPACE, SYSTEM_NAMESPACE),
        named(CONFIG_MAP, 'a', SYSTEM_NAMESPACE),
        selecting(placement('p', SYSTEM_NAMESPACE), CONFIG_MAP),
      ],
    },
  ],
  [{ delete: named(NAMESPACE, SYSTEM_NAMESPACE) }, { delete: placement('p', SYSTEM_NAMESPACE) }],
])

/** One small change after another on a fleet that is synced, each followed by more quiet than any timer would leave. */
export const calm: HistoryGenerator = tourOf(
  'calm',
  fc.tuple(placed, fc.nat(4)).chain(([owner, chance]) =>
    fc.tuple(fc.tuple(...roundsOf(owner)), endingOf(owner)).map(([rounds, ending]): Step[] => [
      {
        apply: [
          named(NAMESPACE, 'shop'),
          definition('Widget', 'v1'),
          filled(a, 'k', '0'),
          filled(s, 'k', '0'),
          owner,
        ],
      },
      { wait: '5s' },
      ...inRounds(rounds, '35s'),
      ...together(...ending).map((step) => ('wait' in step ? { wait: step.wait } : step)),
      { wait: '35s' },
      ...(chance === 0 ? AT_HOME : []),
    ]),
  ),
  value.map((text) => ({ apply: filled(a, 'k', text) })),
  // What must hold of every member is tested only where they differ.
  fleetOf(),
)
