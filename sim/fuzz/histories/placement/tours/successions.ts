import fc from 'fast-check'
import type { Arbitrary } from 'fast-check'
import { identityOf, type KubeObject, NAMESPACE } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { often, pick, sometimes } from '../choices.js'
import { CONFIG_MAP, filled, named, placement, together, withMetadata } from '../objects.js'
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

/** A holder, an heir, and the end of the holder's claim. Then both start afresh. */
const successionTo = (heirOf: typeof partyOf): Arbitrary<Step[]> =>
  fc.shuffledSubarray(PLACEMENTS, { minLength: 2, maxLength: 2 }).chain((pair) => {
    const [holder, heir] = pair as [KubeObject, KubeObject]
    const release = (ref: KubeObject): Step => ({ apply: { ...ref, spec: NOTHING } })
    const ending = pick<Step[]>(
      [{ delete: holder }],
      [release(holder)],
      [{ patch: { ...holder, spec: { whenDeleted: 'Orphan' } } }, { delete: holder }],
      [{ delete: a }],
      [{ delete: a }],
      [{ cluster: MEMBER, delete: a }],
    )
    return fc
      .tuple(partyOf(holder), heirOf(heir), ending)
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
      ...together({ apply: [...STOCK, named(CONFIG_MAP, 'b', 'shop'), STRANGER] }, version('1')),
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

export const sharers: HistoryGenerator = tourOf(
  'sharers',
  stocked(fc.oneof({ arbitrary: coexistence, weight: 4 }, slowElder), often(webhook)),
  move,
)

/** What `heirs` meets by chance, every time. */
export const successions: HistoryGenerator = tourOf(
  'successions',
  stocked(
    fc
      .tuple(fc.oneof(succession, succession, successionTo(pinnedPartyOf)), succession, succession)
      .map((rounds) => rounds.flat()),
    sometimes(webhook),
  ),
  move,
)
