import fc, { type Arbitrary } from 'fast-check'
import { stringifyJson } from '../../../../../core/objects/json/json-text.js'
import { NAMESPACE } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { pick, value } from '../choices.js'
import { definition } from '../custom-specimens.js'
import {
  CONFIG_MAP,
  DEPLOYMENT,
  filled,
  kindOf,
  named,
  placement,
  SECRET,
  withMetadata,
  workload,
} from '../objects.js'
import { inRounds, MEMBER, several, tourOf } from './tour.js'

const WIDGET = {
  ...named({ apiVersion: 'example.com/v1', kind: 'Widget' }, 'w'),
  spec: { size: 1, ids: [1] },
}
const TARGET = { kind: 'ConfigMap' }

const ignoring = (path: string): object => ({
  ignoreFields: [{ target: TARGET, paths: ['/data/own', path] }],
})
const patching = (...patch: object[]): object => ({ overrides: [{ target: TARGET, patch }] })
const adding = (path: string, value: unknown): object => patching({ op: 'add', path, value })
const merging = (merge: object, kind = 'ConfigMap'): object => ({ overrides: [{ target: { kind }, merge }] })
const inPod = (spec: object): object => merging({ spec: { template: { spec } } }, 'Deployment')
const staging = (rollout: object): object => ({ rollout: { stages: [{ name: 'all' }], ...rollout } })
const selecting = (selector: object): object => ({ resourceSelectors: [CONFIG_MAP, selector] })
const NO_SELECTOR = { matchExpressions: [{ key: 'env', operator: 'In' }] }

/** Each list has what is invalid or cannot be done beside what only looks so. */
const FIELDS: readonly (readonly object[])[] = [
  [
    ...[
      'data',
      '/data/~2',
      '/data/a~1b~0',
      '/metadata',
      '/kind',
      '/kinds',
      '/metadata/name/x',
      '/metadata/labels',
    ],
    ...['/metadata/annotations', '/metadata/labels/app', '/metadata/annotations/fleetwright.dev~1placed-by'],
    ...['/metadata/finalizers', '/status/x', '/data/labels', '/metadata/labels/tier'],
  ].map(ignoring),
  [
    ...[
      'name',
      'region',
      'labels.region',
      'labels.absent',
      'labels.not a key',
      'labels.',
      'label.sregion',
    ].map((path) => merging({ data: { own: `\${cluster.${path}}` } })),
    merging({ data: { own: '${HOME} ${cluster.name' }, immutable: false }),
  ],
  [
    adding('/metadata/labels', { count: 1 }),
    adding('/metadata/labels', { count: 1, app: 'own' }),
    adding('/metadata/annotations', 'text'),
    adding('/metadata/annotations', { note: 'own' }),
    adding('/metadata/namespace', 'kube-system'),
    adding('/metadata/finalizers', ['example.com/own']),
    adding('/status', {}),
    adding('/metadata', 'text'),
    patching({ op: 'replace', path: '', value: [] }),
    patching({ op: 'remove', path: '/data/absent' }),
    ...[
      { apiVersion: 'example.com/v1' },
      { namespace: 'other' },
      { name: 'other' },
      { namespace: 'default' },
    ].map((target) => ({
      overrides: [
        { target: { ...TARGET, ...target }, patch: [{ op: 'add', path: '/data/own', value: '1' }] },
      ],
    })),
  ],
  [
    inPod({
      containers: [
        { name: 'side', image: 'side:1', command: null, ports: [{ containerPort: 81, name: null }] },
      ],
    }),
    inPod({ containers: [{ name: 'side', image: 'side:1', env: [{ name: 'A', $patch: 'delete' }] }] }),
    inPod({ containers: [{ image: 'nameless:1' }] }),
    inPod({ containers: [{ name: 'web', args: ['${cluster.name}'] }] }),
    inPod({ tolerations: [{ key: 'own', $patch: 'delete' }] }),
    inPod({ volumes: [{ name: 'own', $retainKeys: ['name', 'emptyDir'], emptyDir: {} }] }),
    inPod({
      containers: [
        { name: 'side', image: 'side:1', '$setElementOrder/env': [{ name: 'A' }], env: [{ name: 'A' }] },
      ],
    }),
  ],
  // To a custom resource, a directive is a field like any other.
  [
    { $patch: 'replace', size: 3 },
    { $retainKeys: ['own'], own: 1 },
  ].map((spec) => ({
    resourceSelectors: [kindOf(WIDGET)],
    ...merging({ spec }, WIDGET.kind),
  })),
  [
    staging({ stages: [{ name: 'all' }, { name: 'all' }] }),
    staging({ approved: { other: 0 } }),
    staging({ approved: { all: 0 } }),
    staging({ deadline: '0s' }),
    staging({ stages: [{ name: 'all', clusterSelector: NO_SELECTOR }] }),
    ...[1, '50%'].map((maxConcurrent) => staging({ stages: [{ name: 'all', maxConcurrent }] })),
    ...['region', 'not a key'].map((spreadBy) => ({ pick: { count: 1, spreadBy } })),
    { suspend: NO_SELECTOR },
    { replicas: { mode: 'Divide', preferences: { '*': { weight: 0 } } } },
    { replicas: { preferences: { '*': { weight: 1, minReplicas: 2, maxReplicas: 1 } } } },
    ...[DEPLOYMENT, { ...SECRET, unwrap: true }].map((selector) => ({
      resourceSelectors: [selector],
      replicas: { mode: 'Divide', preferences: { nowhere: { weight: 1 } } },
    })),
  ],
  [
    { ...CONFIG_MAP, withContents: true },
    { ...DEPLOYMENT, unwrap: true },
    { ...SECRET, withDependencies: true },
    { ...SECRET, withDependencies: true, unwrap: true },
    { ...SECRET, name: 's', labelSelector: {} },
    { ...SECRET, labelSelector: NO_SELECTOR },
    { ...SECRET, namespace: 'kube-system' },
    { ...SECRET, namespace: 'default' },
    { apiVersion: 'v1', kind: 'Binding' },
    NAMESPACE,
  ].map(selecting),
]

const ROUNDS = 14
const a = named(CONFIG_MAP, 'a')

const sealed = {
  ...named(SECRET, 'sealed'),
  stringData: { all: stringifyJson(workload(named(DEPLOYMENT, 'hidden'), 1)) },
}

const round: Arbitrary<Step[]> = fc.tuple(pick(...FIELDS.flat()), value).map(([fields, text]) => [
  { apply: { ...placement('p'), spec: { resourceSelectors: [CONFIG_MAP, DEPLOYMENT], ...fields } } },
  {
    apply: withMetadata(filled(a, 'k', text), {
      labels: { app: text },
      annotations: text === '1' ? { text } : undefined,
    }),
  },
])

/** One spec after another. An invalid one must show in the status, and change nothing on the member. */
export const specs: HistoryGenerator = tourOf(
  'specs',
  several(ROUNDS, round).map((rounds) => [
    ...['hub', MEMBER].map((cluster) => ({ cluster, apply: definition(WIDGET.kind, 'v1') })),
    { apply: [workload(named(DEPLOYMENT, 'web'), 1), sealed, WIDGET] },
    ...inRounds(rounds),
  ]),
  round,
)
