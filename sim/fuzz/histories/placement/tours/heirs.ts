import fc, { type Arbitrary } from 'fast-check'
import { stringifyJson } from '../../../../../core/objects/json/json-text.js'
import { type KubeObject, NAMESPACE } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { pick, sometimes, value } from '../choices.js'
import {
  clusterPlacement,
  CONFIG_MAP,
  DEPLOYMENT,
  filled,
  named,
  placement,
  SECRET,
  together,
  withMetadata,
  workload,
} from '../objects.js'
import { inRounds, MEMBER, several, tourOf } from './tour.js'
import { unwatchedCopy } from './unwatched.js'

export const a = named(CONFIG_MAP, 'a', 'shop')
export const PLACEMENTS = [placement('p', 'shop'), placement('q', 'shop'), clusterPlacement('all')]

const WRAPPER = { holds: 'manifests' }
export const UNWRAPS_ALL: object = { ...CONFIG_MAP, labelSelector: { matchLabels: WRAPPER }, unwrap: true }

const needing = (name: string, needed: string): KubeObject =>
  workload(named(DEPLOYMENT, name, 'shop'), 1, { envFrom: [{ configMapRef: { name: needed } }] })
export const needs = (name: string): object => ({ ...DEPLOYMENT, name, withDependencies: true })
const wrapping = (name: string, object: KubeObject): KubeObject =>
  withMetadata(filled(named(CONFIG_MAP, name, 'shop'), 'all', stringifyJson(object)), { labels: WRAPPER })
export const unwraps = (name: string): object => ({ ...CONFIG_MAP, name, unwrap: true })

export const STOCK = [
  ...['shop', 'other'].map((name) => named(NAMESPACE, name)),
  ...['web', 'api'].map((name) => needing(name, 'a')),
  needing('idle', 'b'),
  wrapping('open', filled(a, 'k', '1')),
  filled(named(CONFIG_MAP, 'broken', 'shop'), 'all', 'kind: ConfigMap\nmetadata: { name: a'),
  wrapping('empty', named(SECRET, 's')),
  filled(named(CONFIG_MAP, 'app', 'shop'), 'all', stringifyJson(needing('web', 'a'))),
]

/** Ways that lead to the one ConfigMap, and ways that narrowly miss it. */
export const selector = fc.oneof(
  { arbitrary: pick(needs('web'), needs('api')), weight: 4 },
  {
    arbitrary: pick<object>(
      { ...CONFIG_MAP, name: 'a' },
      { ...CONFIG_MAP, labelSelector: { matchLabels: { app: 'web' } } },
      unwraps('open'),
      UNWRAPS_ALL,
    ),
    weight: 3,
  },
  pick<object>(
    needs('idle'),
    unwraps('empty'),
    unwraps('broken'),
    { ...CONFIG_MAP, name: 'b' },
    { ...CONFIG_MAP, labelSelector: { matchLabels: { app: 'db' } } },
  ),
)

const target = { kind: 'ConfigMap' }
export const HALTING = { ignoreFields: [{ target, paths: ['no pointer'] }] }

export const fields = fc.oneof(
  { arbitrary: fc.constant({}), weight: 3 },
  {
    arbitrary: pick<object>(HALTING, HALTING, {
      ...HALTING,
      clusterSelector: { matchLabels: { env: 'dev' } },
    }),
    weight: 3,
  },
  {
    arbitrary: pick<object>(
      { overrides: [{ target, merge: { data: { own: '1' } } }] },
      {
        overrides: [
          { target, clusterSelector: { matchLabels: { env: 'dev' } }, merge: { data: { own: '1' } } },
        ],
      },
      { ignoreFields: [{ target, paths: ['/data/own'] }] },
      { revision: 0 },
      { whenExists: 'Adopt' },
      { whenDeleted: 'Orphan' },
      { suspend: {} },
      { rollout: { stages: [{ name: 'all', approval: true }], approved: { all: 0 } } },
    ),
    weight: 4,
  },
)

const place: Arbitrary<Step> = fc
  .tuple(pick(...PLACEMENTS), selector, sometimes(pick('shop', 'other')), fields)
  .map(([ref, first, contents, spec]) => {
    const isWhole = ref.kind === 'ClusterPlacement' && contents
    const resourceSelectors = [isWhole ? { ...NAMESPACE, name: contents, withContents: true } : first]
    return { apply: { ...ref, spec: { resourceSelectors, ...spec } } }
  })

/** A halted placement holds up a delete only if its selector's labels match. */
const halt: Arbitrary<Step> = fc.tuple(pick(...PLACEMENTS), pick('web', 'db', 'db')).map(([ref, app]) => ({
  apply: {
    ...ref,
    spec: { resourceSelectors: [{ ...CONFIG_MAP, labelSelector: { matchLabels: { app } } }], ...HALTING },
  },
}))

export const version = (text: string): Step => ({
  apply: withMetadata(filled(a, 'k', text), { labels: { app: 'web' } }),
})

export const move: Arbitrary<Step> = fc.oneof(
  { arbitrary: place, weight: 5 },
  { arbitrary: fc.record({ delete: pick(...PLACEMENTS) }), weight: 2 },
  halt,
  value.map(version),
  pick<Step>(
    { cluster: MEMBER, patch: filled(a, 'k', 'own') },
    { cluster: MEMBER, delete: a },
    ...[['example.com/operator'], null].map((finalizers) => ({
      cluster: MEMBER,
      patch: withMetadata(a, { finalizers }),
    })),
  ),
)

/** Each makes the one copy look edited, or look like nobody's. */
export const webhook: Arbitrary<Step> = pick<object>(
  { data: { k: null } },
  { metadata: { annotations: { 'fleetwright.dev/placed-object': 'spoilt' } } },
).map((patch) => ({ cluster: MEMBER, mutate: { kind: 'ConfigMap', patch } }) as Step)

/** Placements come to want one object in every way, and give it up. Each round outlasts the waits for one another. */
export const heirs: HistoryGenerator = tourOf(
  'heirs',
  fc
    .tuple(several(12, move), sometimes(webhook), sometimes(unwatchedCopy))
    .map(([moves, hook, prelude = []]) => [
      ...(hook ? [hook] : []),
      ...together({ apply: STOCK }, version('1')),
      ...prelude,
      ...inRounds(
        moves.map((each) => [each]),
        '25s',
      ),
    ]),
  move,
)
