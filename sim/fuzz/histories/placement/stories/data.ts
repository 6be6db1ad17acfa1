import fc, { type Arbitrary } from 'fast-check'
import { type KubeObject, NAMESPACE } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { type Cast, fight, heldRemoval, membership, onHub, onMembers } from '../actions.js'
import { fleetOf, often, pick, rarely, value } from '../choices.js'
import {
  clusterPlacement,
  CONFIG_MAP,
  filled,
  named,
  placeEverything,
  placement,
  SECRET,
  WIDE_TEXT,
} from '../objects.js'
import { castOf, leadingWith, opening } from '../openings.js'
import { mishaps, races } from '../races.js'
import { configMap, secret } from '../specimens.js'
import { onPlacements, respecify } from '../specs.js'

/** One more than a part of a snapshot holds. */
const MANY = 51

/** Selectors that are invalid, or that name what is not to be had. */
const amiss = pick<object[]>(
  [{ apiVersion: 'example.com/v1', kind: 'Unknown' }],
  [{ ...CONFIG_MAP, labelSelector: { matchLabels: { [WIDE_TEXT]: 'x' } } }],
  [CONFIG_MAP, { ...SECRET, namespace: 'kube-system' }],
  [CONFIG_MAP, { ...SECRET, namespace: 'default' }],
  [CONFIG_MAP, { ...NAMESPACE, name: 'default', namespace: 'default' }],
  [CONFIG_MAP, { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass' }],
  [CONFIG_MAP, { ...CONFIG_MAP, name: 'kube-root-ca.crt' }],
  Array.from({ length: 13 }, (_, i) => ({ ...CONFIG_MAP, name: 'abcdefghijklm'[i] })),
)

const selectingData = rarely<object[]>(
  amiss,
  pick<object[]>(
    [CONFIG_MAP],
    [CONFIG_MAP, SECRET],
    [CONFIG_MAP, SECRET],
    [
      { ...CONFIG_MAP, name: 'a' },
      { ...SECRET, name: 's' },
    ],
    [{ ...CONFIG_MAP, labelSelector: { matchLabels: { app: 'web' } } }, SECRET],
    [
      {
        ...CONFIG_MAP,
        labelSelector: { matchExpressions: [{ key: 'app', operator: 'NotIn', values: ['db'] }] },
      },
    ],
  ),
)

const data = castOf(
  [configMap('a'), configMap('b'), secret('s')],
  fc.tuple(pick(...Array<KubeObject>(5).fill(placement('p')), clusterPlacement('all')), selectingData),
)

const many: Arbitrary<Step> = value.map((text) => ({
  apply: Array.from({ length: MANY }, (_, i) => filled(named(CONFIG_MAP, `m${i}`), 'k', text)),
}))

export const copies: HistoryGenerator = {
  name: 'copies',
  maxActions: 16,
  setting: leadingWith(opening(data), often(fc.oneof(fight(data), heldRemoval(data)))),
  actions: {
    ...onHub(data),
    ...onMembers(data),
    ...onPlacements(data),
    ...membership,
    misselect: respecify(data, fc.record({ resourceSelectors: amiss })),
    editMany: rarely(many, fc.record({ apply: configMap('c').versions })),
  },
}

const pinned: Cast = {
  specimens: [configMap('a'), secret('s')],
  placements: fc.constant(placeEverything),
}

const pinAndPrune = respecify(
  pinned,
  fc.record({ revision: pick(0, 0, 0, 1, null), revisionHistoryLimit: pick(0, 1) }),
)

export const revisions: HistoryGenerator = {
  name: 'revisions',
  maxActions: 12,
  setting: leadingWith(opening(pinned), often(fight(pinned)), pinAndPrune),
  actions: {
    ...onHub(pinned),
    ...onPlacements(pinned),
    editTwice: fc
      .tuple(...[1, 2].map(() => configMap('a').versions))
      .map((objects) => objects.flatMap((apply) => [{ apply }, { wait: '1s' }])),
    pinAndPrune,
    fight: fight(pinned),
  },
}

/** Short histories on a fleet that starts in sync, so that each race finds copies to be about. */
export const racing: HistoryGenerator = {
  name: 'races',
  maxActions: 6,
  setting: leadingWith(
    fc.constant({
      clusters: fleetOf(),
      steps: [
        { apply: data.specimens.map(({ ref }) => filled(ref, 'k', '0')) },
        { apply: placeEverything },
        { wait: '1s' },
      ],
    }),
    ...mishaps.map(often),
  ),
  actions: { ...races, other: fc.oneof(...Object.values(copies.actions)) },
}
