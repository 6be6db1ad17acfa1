import fc, { type Arbitrary } from 'fast-check'
import type { Labels } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { often, pick } from '../choices.js'
import { CONFIG_MAP, named, placement, withMetadata } from '../objects.js'
import { inRounds, several, tourOf } from './tour.js'

const REGION = 'topology.kubernetes.io/region'
/** Of members and of objects alike. One value begins another, one is empty, and some keys are absent. */
const LABELS: readonly Labels[] = [
  { env: 'prod', [REGION]: 'eu' },
  { env: 'prod', [REGION]: 'eu-west' },
  { env: '', [REGION]: 'eu' },
  { env: 'prod' },
]
const VALUES: Readonly<Record<string, string[]>> = {
  env: ['dev', 'prod', ''],
  [REGION]: ['eu', 'us', 'eu-west'],
}

const expression: Arbitrary<object> = pick(...Object.entries(VALUES)).chain(([key, all]) =>
  fc.oneof(
    {
      arbitrary: fc.record({
        key: pick(key),
        operator: pick('In', 'NotIn'),
        values: fc.shuffledSubarray(all, { minLength: 1, maxLength: 2 }),
      }),
      weight: 3,
    },
    fc.record({ key: pick(key), operator: pick('Exists', 'DoesNotExist') }),
  ),
)

const selector: Arbitrary<object> = fc.record({
  matchLabels: often(pick<Labels>(...LABELS, { env: 'prod' }, { [REGION]: 'eu' })),
  matchExpressions: often(fc.array(expression, { minLength: 1, maxLength: 2 })),
})

const operation = pick<object>(
  { op: 'add', path: '/data/added', value: '${cluster.name}' },
  { op: 'add', path: '/data/k', value: 'added' },
  { op: 'replace', path: '/data/k', value: 'replaced' },
  { op: 'replace', path: '/data/added', value: 'replaced' },
  { op: 'remove', path: '/data/l' },
  { op: 'copy', from: '/data/k', path: '/data/added' },
  { op: 'move', from: '/data/l', path: '/data/moved' },
  { op: 'test', path: '/data/k', value: '0' },
)

const target = pick<object>({}, {}, { name: 'c0' }, { namespace: 'default' }, { namespace: 'other' }).map(
  (fields) => ({ kind: CONFIG_MAP.kind, ...fields }),
)

const override = fc.record({
  target,
  clusterSelector: often(selector),
  patch: fc.array(operation, { minLength: 1, maxLength: 3 }),
  merge: often(pick<object>({ data: { k: 'merged', l: null } }, { data: { $patch: 'merge' } })),
})

const respecify: Arbitrary<Step> = fc
  .record({
    clusterSelector: often(selector),
    resourceSelectors: fc.array(
      often(selector).map((labelSelector) => ({ ...CONFIG_MAP, labelSelector })),
      { minLength: 1, maxLength: 2 },
    ),
    overrides: often(fc.array(override, { minLength: 1, maxLength: 3 })),
    ignoreFields: often(fc.tuple(fc.record({ target, paths: pick(['/data/own']) }))),
  })
  .map((spec) => ({ apply: { ...placement('p'), spec } }))

/** No placement selects it, so what it controls is selected like any other object. */
const OPERATOR = { apiVersion: 'example.com/v1', kind: 'Operator', name: 'o', uid: 'o-1', controller: true }

const objects = LABELS.map((labels, i) => ({
  ...withMetadata(named(CONFIG_MAP, `c${i}`), { labels, ...(i === 1 && { ownerReferences: [OPERATOR] }) }),
  data: { k: `${i % 2}`, l: '1', own: 'hub' },
}))

/** Selectors of several terms, and overrides of several operations, over members and objects that differ in one label. */
export const selectors: HistoryGenerator = tourOf(
  'selectors',
  several(8, respecify).map((steps) => [{ apply: objects }, ...inRounds(steps.map((step) => [step]))]),
  respecify,
  [{ name: 'hub' }, ...LABELS.map((labels, i) => ({ name: `m${i}`, labels }))],
)
