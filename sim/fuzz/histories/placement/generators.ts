import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { Step } from '../../../scenario/verbs/table.js'
import type { HistoryGenerator, Setting } from '../generator.js'
import {
  API_VERSION,
  CONFIG_MAP,
  filled,
  foreign,
  named,
  placeEverything,
  SECRET,
  WIDE_TEXT,
} from './objects.js'
import { races } from './races.js'

const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' }
/** One more than a part of a snapshot holds. */
const MANY = 51

const pick = fc.constantFrom
const sometimes = <A>(value: Arbitrary<A>): Arbitrary<A | undefined> =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, value)
const rarely = <A>(value: Arbitrary<A>, otherwise: Arbitrary<A>): Arbitrary<A> =>
  fc.oneof({ arbitrary: otherwise, weight: 15 }, value)

const member = pick('eu', 'eu', 'us', 'us', 'ap')
const environment = pick({ env: 'prod' }, { env: 'prod' }, { env: 'dev' })
const clusterSelector = sometimes(fc.constant({ matchLabels: { env: 'prod' } }))
const value = pick('1', '2', '3')
const objectRef = pick(
  named(CONFIG_MAP, 'a'),
  named(CONFIG_MAP, 'a'),
  named(CONFIG_MAP, 'b'),
  named(SECRET, 's'),
)
const placementRef = pick(
  ...Array<KubeObject>(4).fill(named({ apiVersion: API_VERSION, kind: 'Placement' }, 'p')),
  named({ apiVersion: API_VERSION, kind: 'Placement' }, 'q'),
  named({ apiVersion: API_VERSION, kind: 'ClusterPlacement' }, 'all'),
)
const object = fc.tuple(objectRef, value, sometimes(pick('web', 'db'))).map(([ref, text, app]) => ({
  ...filled(ref, 'k', text),
  metadata: { ...ref.metadata, labels: app && { app } },
})) as Arbitrary<KubeObject>

const resourceSelectors = rarely<object[]>(
  pick(
    [{ apiVersion: 'example.com/v1', kind: 'Unknown' }],
    [{ ...CONFIG_MAP, labelSelector: { matchLabels: { 'not a key': 'x' } } }],
    [{ ...CONFIG_MAP, labelSelector: { matchLabels: { [WIDE_TEXT]: 'x' } } }],
  ),
  pick<object[]>(
    [CONFIG_MAP],
    [CONFIG_MAP, SECRET],
    [CONFIG_MAP, SECRET],
    [{ ...CONFIG_MAP, name: 'a' }],
    [{ ...CONFIG_MAP, labelSelector: { matchLabels: { app: 'web' } } }, SECRET],
  ),
)

const placementSpec = fc.record({
  resourceSelectors,
  clusterSelector,
  whenExists: sometimes(fc.constant('Adopt')),
  whenDeleted: rarely<string | undefined>(fc.constant('Orphan'), fc.constant(undefined)),
  revision: rarely<number | undefined>(fc.nat(2), fc.constant(undefined)),
  revisionHistoryLimit: sometimes(fc.constant(1)),
  overrides: rarely<object | undefined>(
    fc.constant([
      { target: { kind: 'ConfigMap', name: 'a' }, patch: [{ op: 'add', path: '/data/o', value: 'x' }] },
    ]),
    fc.constant(undefined),
  ),
})

const membership = {
  relabel: fc.record({ cluster: member, relabel: environment }),
  join: fc.record({ join: fc.record({ name: member, labels: environment }) }),
  leave: fc.record({ leave: member }),
}

const fleetOf = (settings: object = {}): Setting['clusters'] => [
  { name: 'hub' },
  { name: 'eu', labels: { env: 'prod' }, ...settings },
  { name: 'us', labels: { env: 'prod' }, ...settings },
]

const branches = [
  'removing leftover parts of a snapshot',
  'the hub did not confirm a delete',
  'a conflict ended the pass',
  'a member could not be read',
  'checking whether a member with only conflicts holds copies',
  'leaving the copies of a deleted placement',
  'a status write with a transition got no clear answer',
  'an event will be sent again',
]

const copies: HistoryGenerator = {
  name: 'placements',
  maxActions: 14,
  branches,
  setting: fc.record({
    clusters: fc.constant(fleetOf()),
    steps: fc
      .tuple(fc.array(object, { minLength: 1, maxLength: 3 }), sometimes(placementSpec))
      .map(([objects, spec]) => [
        { apply: objects },
        { apply: { ...placeEverything, ...(spec && { spec }) } },
      ]),
  }),
  actions: {
    edit: rarely<Step>(
      value.map((text) => ({
        apply: Array.from({ length: MANY }, (_, i) => filled(named(CONFIG_MAP, `m${i}`), 'k', text)),
      })),
      fc.record({ apply: object }),
    ),
    remove: fc.record({ delete: objectRef }),
    place: fc.tuple(placementRef, placementSpec).map(([ref, spec]) => ({ apply: { ...ref, spec } })),
    withdraw: fc.record({ delete: placementRef }),
    drift: fc
      .tuple(member, objectRef, pick('k', 'theirs'))
      .map(([cluster, ref, key]) => ({ cluster, patch: { ...ref, data: { [key]: 'b3RoZXI=' } } })),
    removeCopy: fc.record({ cluster: member, delete: objectRef }),
    replaceWithForeign: fc.tuple(member, objectRef).map(([cluster, ref]) => foreign(cluster, ref)),
    ...membership,
  },
}

/** Short histories on a fleet that starts in sync, so that each race finds copies to be about. */
const racing: HistoryGenerator = {
  name: 'placement races',
  maxActions: 6,
  branches,
  setting: {
    clusters: fleetOf(),
    steps: [
      {
        apply: [named(CONFIG_MAP, 'a'), named(CONFIG_MAP, 'b'), named(SECRET, 's')].map((ref) =>
          filled(ref, 'k', '0'),
        ),
      },
      { apply: placeEverything },
      { wait: '2s' },
    ],
  },
  actions: {
    ...races,
    other: fc.oneof(...Object.values(copies.actions)),
  },
}

const web = (replicas: number, image: string): KubeObject => ({
  ...named(DEPLOYMENT, 'web'),
  spec: {
    replicas,
    selector: { matchLabels: { app: 'web' } },
    template: { metadata: { labels: { app: 'web' } }, spec: { containers: [{ name: 'web', image }] } },
  },
})

const dividing = fc
  .record({
    resourceSelectors: fc.constant([DEPLOYMENT]),
    clusterSelector,
    mirrorStatus: sometimes(fc.constant(true)),
    replicas: fc.record({
      mode: pick('Divide', 'Divide', 'Divide', 'Duplicate', 'Member'),
      method: sometimes(fc.constant('Federation')),
      rebalance: sometimes(fc.constant(true)),
      preferences: sometimes(
        pick<object>(
          { '*': { weight: 1 }, eu: { weight: 3 } },
          { '*': { weight: 1, minReplicas: 1 }, us: { weight: 1, maxReplicas: 2 } },
        ),
      ),
    }),
  })
  .map((spec) => ({ apply: { ...placeEverything, spec } }))

const node = pick('node-0', 'node-1')

const replicas: HistoryGenerator = {
  name: 'replicas',
  maxActions: 10,
  // Heartbeats and pods cost far more than all else, so few histories have nodes.
  setting: fc.record({
    clusters: rarely(fc.constant(fleetOf({ nodes: 2, podsPerNode: 2 })), fc.constant(fleetOf())),
    steps: dividing.map((place) => [{ apply: web(5, 'web:1') }, place]),
  }),
  actions: {
    scale: fc
      .tuple(fc.nat(7), pick('web:1', 'web:1', 'web:2'))
      .map(([count, image]) => ({ apply: web(count, image) })),
    divide: dividing,
    drift: fc.tuple(member, fc.nat(4)).map(([cluster, count]) => ({
      cluster,
      patch: { ...named(DEPLOYMENT, 'web'), spec: { replicas: count } },
    })),
    removeCopy: fc.record({ cluster: member, delete: fc.constant(named(DEPLOYMENT, 'web')) }),
    stopNode: fc.record({ cluster: member, stopNode: node }),
    startNode: fc.record({ cluster: member, startNode: node }),
    ...membership,
  },
}

/** Histories for the built-in placement controller. */
export const placementGenerators: readonly HistoryGenerator[] = [copies, racing, copies, racing, replicas]
