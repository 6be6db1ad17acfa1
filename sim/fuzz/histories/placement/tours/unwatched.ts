import fc, { type Arbitrary } from 'fast-check'
import type { Step } from '../../../../scenario/verbs/table.js'
import { pick } from '../choices.js'
import { CONFIG_MAP, filled, foreign, named, placement, withMetadata } from '../objects.js'
import { inRounds, MEMBER } from './tour.js'

const owner = placement('u', 'other')
const [ours, theirs] = [named(CONFIG_MAP, 'ours', 'other'), named(CONFIG_MAP, 'theirs', 'other')]
const MISFIT = {
  target: { kind: 'ConfigMap', name: 'ours' },
  patch: [{ op: 'remove', path: '/data/absent' }],
}

const place: Step = {
  apply: [
    ...[ours, theirs].map((ref) => filled(ref, 'k', '1')),
    { ...owner, spec: { resourceSelectors: [CONFIG_MAP] } },
  ],
}
const unlabel: Step = {
  cluster: MEMBER,
  patch: withMetadata(ours, { labels: { 'fleetwright.dev/placed-by': null } }),
}

/** A member seems to have only a conflict, since its one copy gets no write and has lost its label. It must still be emptied. */
export const unwatchedCopy: Arbitrary<Step[]> = fc
  .tuple(
    fc.shuffledSubarray<Step[]>(
      [foreign(MEMBER, filled(theirs, 'k', 'own')), [{ patch: { ...owner, spec: { overrides: [MISFIT] } } }]],
      { minLength: 2 },
    ),
    pick<Step[]>([], [{ patch: { ...owner, spec: { clusterSelector: { matchLabels: { env: 'dev' } } } } }]),
  )
  .map(([troubles, deselect]) =>
    inRounds([[place], ...troubles, [unlabel], deselect, [{ delete: owner }]], '2s'),
  )
