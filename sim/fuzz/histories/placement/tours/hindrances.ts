import fc, { type Arbitrary } from 'fast-check'
import type { RequestFailure } from '../../../../faults/fault.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { pick } from '../choices.js'
import { CONFIG_MAP, filled, named, placeEverything, placement, SECRET, SERVICE } from '../objects.js'
import { inRounds, MEMBER, several, tourOf } from './tour.js'

const [a, b, s] = [named(CONFIG_MAP, 'a'), named(CONFIG_MAP, 'b'), named(SECRET, 's')]
const exposed = { ...named(SERVICE, 'web'), spec: { ports: [{ port: 80 }] } }
const heir = { ...placement('q'), spec: { resourceSelectors: [{ ...CONFIG_MAP, name: 'a' }] } }
const STOCK: Step = { apply: [...[a, b, s].map((ref) => filled(ref, 'k', '0')), placeEverything] }

type Aim = readonly [cluster: string, verb: RequestFailure['verb'], kind: string]

const STORING: Aim[] = [
  ['hub', 'list', 'ConfigMap'],
  ['hub', 'list', 'Secret'],
  ['hub', 'list', 'PlacementSnapshot'],
  ['hub', 'create', 'PlacementSnapshot'],
]
const REMOVING: Aim[] = [
  ['hub', 'list', 'Placement'],
  ['hub', 'get', 'ConfigMap'],
  [MEMBER, 'delete', 'ConfigMap'],
]
const WITHDRAWING: Aim[] = [
  ['hub', 'list', 'Placement'],
  ['hub', 'patch', 'Placement'],
  [MEMBER, 'list', 'ConfigMap'],
  [MEMBER, 'delete', 'Secret'],
]

const hindered = (aims: readonly Aim[], ...edits: Step[]): Arbitrary<Step[]> =>
  fc
    .tuple(pick(...aims), pick(500, 500, 403, 403, 429, 0), pick(1, 2, 3), pick(...edits))
    .map(([[cluster, verb, kind], status, times, edit]) => [
      { cluster, failRequests: { verb, kind, status, times } },
      edit,
    ])

const round: Arbitrary<Step[]> = fc
  .oneof(
    hindered(STORING, ...[a, s].map((ref) => ({ apply: filled(ref, 'k', '1') }))),
    hindered(
      REMOVING,
      { delete: b },
      { patch: { ...placement('p'), spec: { resourceSelectors: [SECRET] } } },
    ),
    hindered([[MEMBER, 'list', SERVICE.kind]], {
      apply: [exposed, { ...placeEverything, spec: { resourceSelectors: [CONFIG_MAP, SECRET, SERVICE] } }],
    }),
    hindered(WITHDRAWING, { delete: placement('p') }),
  )
  .map((steps) => inRounds([steps, [STOCK]], '5s'))

/** Each edit meets the failure of a request that it depends on. To take that for an empty answer would cost copies. */
export const hindrances: HistoryGenerator = tourOf(
  'hindrances',
  several(5, round).map((rounds) =>
    rounds.flatMap((steps) => [
      ...inRounds([[{ delete: placement('q') }, STOCK], [{ apply: heir }]]),
      ...steps,
    ]),
  ),
  round,
)
