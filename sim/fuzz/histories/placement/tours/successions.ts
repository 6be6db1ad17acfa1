import fc from 'fast-check'
import type { Arbitrary } from 'fast-check'
import { identityOf, type KubeObject, NAMESPACE } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { often, pick, sometimes } from '../choices.js'
import {
  CONFIG_MAP,
  DEPLOYMENT,
  filled,
  kindOf,
  named,
  placement,
  podTemplate,
  together,
  withMetadata,
} from '../objects.js'
import {
  a,
  fields,
  HALTING,
  move,
  needs,
  PLACEMENTS,
  selector,
  STOCK,
  unwraps,
  UNWRAPS_ALL,
  version,
  webhook,
} from './heirs.js'
import { inRounds, MEMBER, several, tourOf } from './tour.js'

const NOTHING = { resourceSelectors: [] }
const AWAITING = { rollout: { stages: [{ name: 'all', approval: true }] } }
const WHOLE = { ...NAMESPACE, name: 'shop', withContents: true }

/** A placement comes to want the object, and may then fall behind its spec or halt. */
function partyOf(ref: KubeObject): Arbitrary<Step[][]> {
  const ways = [needs('web'), needs('api'), { ...CONFIG_MAP, name: 'a' }, unwraps('open'), UNWRAPS_ALL]
  const way = fc.oneof(
    { arbitrary: fc.constant({ ...CONFIG_MAP, name: 'a' }), weight: 2 },
    { arbitrary: pick(...ways, ...(ref.kind === 'Placement' ? [] : [WHOLE, WHOLE])), weight: 4 },
    selector,
  )
  const later = pick<object | undefined>(
    undefined,
    undefined,
    HALTING,
    AWAITING,
    AWAITING,
    { ...AWAITING, ...NOTHING },
    { suspend: {}, ...NOTHING },
    { whenExists: 'Adopt' },
  )
  return fc
    .tuple(fc.oneof(fc.tuple(way), fc.tuple(way, pick(needs('idle'), { ...CONFIG_MAP, name: 'b' }))), later)
    .map(([resourceSelectors, spec]) => [
      [{ apply: { ...ref, spec: { resourceSelectors } } }],
      ...(spec ? [[{ apply: { ...ref, spec: { resourceSelectors, ...spec } } }]] : []),
    ])
}

/** A new placement wants the object by its pin alone, once the object has left the hub or the selectors. */
const pinnedPartyOf: typeof partyOf = (ref) =>
  pick<object>({}, NOTHING, { ...NOTHING, ...HALTING }).map((later) =>
    [{}, { revision: 0, ...later }].map((spec) => [
      { apply: { ...ref, spec: { resourceSelectors: [{ ...CONFIG_MAP, name: 'a' }], ...spec } } },
    ]),
  )

/** It has the hub's workload, the ConfigMap that this needs, or both. */
const workloadPartyOf: typeof partyOf = (ref) =>
  pick({ ...DEPLOYMENT, name: 'web' }, needs('web'), { ...CONFIG_MAP, name: 'a' }).map((way) => [
    [{ apply: { ...ref, spec: { resourceSelectors: [way] } } }],
  ])

/** It wants the same through a manifest, which does not name the ConfigMap's kind. */
const unwrappingPartyOf: typeof partyOf = (ref) =>
  fc
    .tuple(pick(true, true, true, false), pick<object>({}, HALTING, HALTING))
    .map(([withDependencies, spec]) => [
      [
        {
          apply: { ...ref, spec: { resourceSelectors: [{ ...unwraps('app'), withDependencies }], ...spec } },
        },
      ],
    ])

/** Its rollout can complete where no pod runs. */
const POD_TEMPLATE = {
  ...named({ apiVersion: 'v1', kind: 'PodTemplate' }, 'pods', 'shop'),
  template: podTemplate({ envFrom: [{ configMapRef: { name: 'a' } }] }),
}

/** It shares the object, and then one edit halts it and takes its selector. Its pods still need the object. */
const slippingPartyOf: typeof partyOf = (ref) => {
  const resourceSelectors = [{ ...kindOf(POD_TEMPLATE), withDependencies: true }]
  const stages = sometimes(fc.constant({ stages: [{ name: 'all' }] }))
  const slip = pick<object>(
    { ...NOTHING, ...HALTING },
    { resourceSelectors: [{ apiVersion: 'v1', kind: 'Misspelt' }] },
  )
  return fc
    .tuple(stages, stages, slip)
    .map(([first, later, spec]) => [
      [{ apply: { ...ref, spec: { resourceSelectors, rollout: first } } }],
      [{ apply: { ...ref, spec: { ...spec, rollout: first ?? later } } }],
    ])
}

const selectingPartyOf: typeof partyOf = (ref) =>
  fc.constant([[{ apply: { ...ref, spec: { resourceSelectors: [{ ...CONFIG_MAP, name: 'a' }] } } }]])

const release = (ref: KubeObject): Step => ({ apply: { ...ref, spec: NOTHING } })

const resignationsOf = (holder: KubeObject): Step[][] => [
  [{ delete: holder }],
  [release(holder)],
  [{ patch: { ...holder, spec: { whenDeleted: 'Orphan' } } }, { delete: holder }],
]

const endingsOf: typeof resignationsOf = (holder) => [
  ...resignationsOf(holder),
  [{ delete: a }],
  [{ delete: a }],
  [{ cluster: MEMBER, delete: a }],
]

/** A holder, an heir, and the end of the holder's claim. Then both start afresh. */
const successionTo = (heirOf: typeof partyOf, holderOf = partyOf, endings = endingsOf): Arbitrary<Step[]> =>
  fc.shuffledSubarray(PLACEMENTS, { minLength: 2, maxLength: 2 }).chain((pair) => {
    const [holder, heir] = pair as [KubeObject, KubeObject]
    return fc
      .tuple(holderOf(holder), heirOf(heir), pick(...endings(holder)))
      .map(([first, second, last]) => [
        ...inRounds([...first, ...second], '2s'),
        ...inRounds([last], '45s'),
        ...inRounds([[...pair.map(release), version('1')]], '12s'),
      ])
  })

const succession = successionTo(partyOf)

const OF_ANOTHER_TOOL = withMetadata(filled(a, 'k', 'own'), {
  annotations: {
    'fleetwright.dev/placed-by': 'another-tool',
    'fleetwright.dev/placed-object': identityOf(a),
  },
})

/** Two placements want the object to the end, and may have to share it. */
const coexistence: Arbitrary<Step[]> = fc
  .tuple(
    several(
      2,
      fc.tuple(pick<object | undefined>(undefined, undefined, { ...CONFIG_MAP, name: 'a' }), often(fields)),
    ),
    often(fc.constant({ whenExists: 'Adopt' })),
    pick<Step[]>([], [], [], [{ cluster: MEMBER, apply: [named(NAMESPACE, 'shop'), OF_ANOTHER_TOOL] }]),
  )
  .map(([parties, policy, before]) => {
    const placed = parties.map(([way, spec], i): Step[] => {
      const resourceSelectors = [way ?? needs(i === 0 ? 'web' : 'api')]
      return [
        { apply: { ...(PLACEMENTS[i] as KubeObject), spec: { resourceSelectors, ...policy, ...spec } } },
      ]
    })
    return [...before, ...inRounds([...placed, [version('2')]], '25s')]
  })

/** It is halted, and its selector would match if it were in the object's namespace. */
const STRANGER = { ...placement('r', 'other'), spec: { resourceSelectors: [CONFIG_MAP], ...HALTING } }

const stocked = (steps: Arbitrary<Step[]>, hooks: Arbitrary<Step | undefined>): Arbitrary<Step[]> =>
  fc
    .tuple(steps, hooks)
    .map(([rounds, hook]) => [
      ...(hook ? [hook] : []),
      ...together(
        { apply: [...STOCK, named(CONFIG_MAP, 'b', 'shop'), POD_TEMPLATE, STRANGER] },
        version('1'),
      ),
      ...rounds,
    ])

/** The older one only needs the object, and may never come to write it. */
const slowElder: Arbitrary<Step[]> = fc
  .tuple(pick<object>(AWAITING, { suspend: {} }, {}), pick(needs('api'), { ...CONFIG_MAP, name: 'a' }))
  .map(([spec, way]) =>
    inRounds(
      [
        [{ apply: { ...placement('p', 'shop'), spec: { resourceSelectors: [needs('web')], ...spec } } }],
        [{ apply: { ...placement('q', 'shop'), spec: { resourceSelectors: [way] } } }],
        [{ cluster: MEMBER, delete: a }],
      ],
      '25s',
    ),
  )

/** After a restart, the sharer's cache shows the copy as it was before the holder rewrote it. */
const lateSharer: Arbitrary<Step[]> = fc
  .tuple(pick(needs('web'), { ...CONFIG_MAP, name: 'a' }), pick('30s', '45s'))
  .map(([way, staleReads]) => [
    ...inRounds(
      [way, needs('api')].map((each, i) => [
        { apply: { ...(PLACEMENTS[i] as KubeObject), spec: { resourceSelectors: [each] } } },
      ]),
      '25s',
    ),
    ...inRounds([[version('2')]], '25s'),
    { cluster: MEMBER, staleReads },
    { crash: 'now' },
    { wait: '1m' },
    { cluster: MEMBER, staleReads: '0s' },
  ])

export const sharers: HistoryGenerator = tourOf(
  'sharers',
  stocked(fc.oneof({ arbitrary: coexistence, weight: 4 }, slowElder, lateSharer), often(webhook)),
  move,
)

/** What `heirs` meets by chance, every time. */
export const successions: HistoryGenerator = tourOf(
  'successions',
  stocked(
    fc
      .tuple(
        fc.oneof(succession, succession, successionTo(pinnedPartyOf)),
        fc.oneof(
          { arbitrary: succession, weight: 3 },
          successionTo(slippingPartyOf, selectingPartyOf, resignationsOf),
        ),
        succession,
        successionTo(unwrappingPartyOf, workloadPartyOf, resignationsOf),
      )
      .map((rounds) => rounds.flat()),
    sometimes(webhook),
  ),
  move,
)
