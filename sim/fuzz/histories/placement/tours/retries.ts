import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../../core/objects/object.js'
import type { RequestFailure } from '../../../../faults/fault.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { UNLABELLED } from '../actions.js'
import { pick, rarely, sometimes, value } from '../choices.js'
import {
  bare,
  CONFIG_MAP,
  DEPLOYMENT,
  filled,
  kindOf,
  named,
  placeEverything,
  placement,
  SECRET,
  withMetadata,
  SERVICE,
  workload,
} from '../objects.js'
import { inRounds, MEMBER, several, tourOf } from './tour.js'

const [a, b] = [named(CONFIG_MAP, 'a'), named(CONFIG_MAP, 'b')]

const editing = (ref: KubeObject, key: string): Step => ({
  cluster: MEMBER,
  manager: `${key}-operator`,
  patch: filled(ref, key, 'own'),
})

const deed = pick<Step>(editing(a, 'k'), editing(a, 'k'), editing(a, 'l'), editing(b, 'k'), {
  cluster: MEMBER,
  delete: b,
})

/** One deed is done again and again, among others, at intervals on either side of what makes and ends a contest. */
const fighting: Arbitrary<Step[]> = fc
  .tuple(
    deed,
    pick('2s', '2s', '13s', '16s'),
    several(7, fc.tuple(sometimes(deed), pick('2s', '25s', '25s', '65s'))),
  )
  .map(([favourite, pace, later]) => [
    ...inRounds(Array<Step[]>(5).fill([favourite]), pace),
    ...later.flatMap(([other, wait]) => inRounds([[other ?? favourite]], wait)),
  ])

const change = (ref: KubeObject): Arbitrary<Step> =>
  value.map((text) => ({ apply: { ...ref, data: { k: text, l: text } } }))

/** The member fails some writes, and passes for other reasons come in between. */
const failing: Arbitrary<Step[]> = fc
  .tuple(
    pick<Pick<RequestFailure, 'status' | 'retryAfter'>>(
      { status: 500 },
      { status: 500 },
      { status: 403 },
      { status: 429, retryAfter: '5s' },
      { status: 503, retryAfter: '6m' },
    ),
    pick(2, 5, 10),
    value,
    several(3, pick('1s', '3s', '40s')),
  )
  .map(([failure, times, text, waits]) => [
    { cluster: MEMBER, failRequests: { ...failure, verb: 'patch', kind: 'ConfigMap', times } },
    { apply: filled(a, 'new', text) },
    ...waits.flatMap((wait, i) => [{ wait }, { apply: filled(named(SECRET, 's'), 'k', `${i}`) }]),
    { wait: '3m' },
  ])

/** Each edit takes the marks off too, so each repair is an adoption. */
const unmarking: Step[] = inRounds(
  [
    [{ patch: { ...bare(placeEverything), spec: { whenExists: 'Adopt' } } }],
    ...Array<Step[]>(6).fill([
      { cluster: MEMBER, patch: withMetadata(filled(a, 'k', 'own'), { labels: null, annotations: null }) },
    ]),
  ],
  '2s',
)

/** While the last repair waits, a webhook begins to undo it. */
const outfought: Step[] = [
  ...unmarking,
  { cluster: MEMBER, mutate: { kind: 'ConfigMap', patch: { metadata: UNLABELLED } } } as Step,
]

/** A webhook undoes a part of every write, so the copy looks edited at once, and is then really edited. */
const undoing: Arbitrary<Step[]> = fc
  .tuple(
    pick<object>(
      { data: { l: null } },
      { metadata: { annotations: { 'fleetwright.dev/placed-digest': 'spoilt' } } },
      { metadata: UNLABELLED },
    ),
    value,
  )
  .map(([patch, text]) => [
    { cluster: MEMBER, mutate: { kind: 'ConfigMap', patch } } as Step,
    ...inRounds([
      [{ apply: { ...a, data: { k: text, l: 'hooked' } } }],
      [{ apply: filled(named(SECRET, 's'), 'k', text) }],
      [{ cluster: MEMBER, patch: withMetadata(a, { labels: { team: 'local' } }) }],
      [editing(a, 'k')],
    ]),
    ...inRounds([[], [{ cluster: MEMBER, delete: a }]], '70s'),
  ])

/** The member loses its last copy, and takes none again. */
const barring: Step[] = inRounds([
  [{ cluster: MEMBER, mutate: { kind: 'ConfigMap', patch: { data: { 'not a key': '' } } } } as Step],
  [a, b].map((ref) => ({ cluster: MEMBER, delete: ref })),
])

const exposing = (port: number): KubeObject => ({
  ...named(SERVICE, 'web'),
  spec: {
    ports: [
      { name: 'http', port },
      { name: 'dns', port: 53 },
    ],
  },
})

/** It is one fight, although each edit gives the item another key. */
const renumbering: Step[] = inRounds(
  [
    [{ apply: [exposing(80), { ...placement('q'), spec: { resourceSelectors: [kindOf(exposing(80))] } }] }],
    ...[81, 82, 83, 84, 85, 86, 87].map((port) => [{ cluster: MEMBER, patch: exposing(port) }]),
  ],
  '2s',
)

const withEnv = (...env: object[]): KubeObject => workload(named(DEPLOYMENT, 'web'), 1, { env })
const [MODE, ZONE] = ['MODE', 'ZONE'].map((name) => ({ name, value: 'hub' })) as [object, object]

/** It is one fight, whether the field is changed or the item that it is in is removed. */
const alternating: Step[] = inRounds(
  [
    [{ apply: [withEnv(MODE, ZONE), { ...placement('q'), spec: { resourceSelectors: [DEPLOYMENT] } }] }],
    ...Array.from({ length: 8 }, (_, i) => [
      { cluster: MEMBER, patch: i % 2 === 0 ? withEnv(MODE, { ...ZONE, value: 'own' }) : withEnv(MODE) },
    ]),
  ],
  '2s',
)

const troubles: Arbitrary<Step[]> = fc
  .tuple(
    fc.oneof({ arbitrary: fighting, weight: 4 }, pick(unmarking, renumbering, alternating)),
    rarely(fc.constant(barring), fc.oneof(failing, failing, undoing)),
  )
  .map((parts) => parts.flat())

export const retries: HistoryGenerator = tourOf(
  'fights and retries',
  fc
    .tuple(change(a), change(b), fc.oneof({ arbitrary: troubles, weight: 5 }, fc.constant(outfought)))
    .map(([first, second, rest]) => [...inRounds([[first, second, { apply: placeEverything }]]), ...rest]),
  fc.oneof(
    fighting.map((steps) => [...steps.slice(0, 10), { crash: 'now' as const }, ...steps.slice(10)]),
    change(a),
  ),
)
