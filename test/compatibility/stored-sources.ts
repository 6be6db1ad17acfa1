import { PLACEMENT } from './stored-fleet.js'

const { apiVersion } = PLACEMENT
const inShop = (apiVersion: string, kind: string, name: string) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop' },
})
const secret = (token: string) => ({ ...inShop('v1', 'Secret', 'token'), data: { token: btoa(token) } })
const web = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }
const inEu = { matchLabels: { region: 'eu' } }

export const config = (name: string, data: object = {}) => ({ ...inShop('v1', 'ConfigMap', name), data })

/** A placement of the ConfigMap of its name, unless the spec selects something else. */
export const placement = (name: string, spec: object) => ({
  ...inShop(apiVersion, 'Placement', name),
  spec: { resourceSelectors: [{ apiVersion: 'v1', kind: 'ConfigMap', name }], ...spec },
})

function deployment(name: string, container: object = {}) {
  const labels = { app: name }
  const containers = [{ name, image: `${name}:1`, ...container }]
  return {
    ...inShop('apps/v1', 'Deployment', name),
    spec: {
      replicas: 3,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers } },
    },
  }
}

const dividedWithRevisions = [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } },
  secret('first'),
  deployment('web'),
  {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: 'shop-reader' },
    rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }],
  },
  {
    apiVersion,
    kind: 'ClusterPlacement',
    metadata: { name: 'base' },
    spec: {
      resourceSelectors: [
        { apiVersion: 'v1', kind: 'Namespace', name: 'shop' },
        { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', name: 'shop-reader' },
      ],
    },
  },
  placement('shop', {
    resourceSelectors: [web, { apiVersion: 'v1', kind: 'Secret', name: 'token' }],
    replicas: { mode: 'Divide', preferences: { eu: { weight: 2 }, us: { weight: 1 } } },
    overrides: [
      {
        clusterSelector: inEu,
        target: web,
        patch: [{ op: 'replace', path: '/spec/template/spec/containers/0/image', value: 'web:eu' }],
      },
    ],
  }),
  secret('second'),
]

const awaitingApproval = [
  config('staged', { release: 'first' }),
  placement('staged', {
    rollout: {
      stages: [
        { name: 'canary', clusterSelector: inEu, soak: '30s' },
        { name: 'prod', approval: true, maxConcurrent: '50%' },
      ],
      approved: { prod: 0 },
      deadline: '10m',
      onFailure: 'Rollback',
    },
    overrides: [{ target: { kind: 'ConfigMap' }, merge: { data: { where: '${cluster.name}' } } }],
    ignoreFields: [{ target: { kind: 'ConfigMap' }, paths: ['/data/own'] }],
  }),
  config('staged', { release: 'second' }),
]

const suspended = [
  config('held', { release: 'first' }),
  placement('held', {}),
  placement('held', { suspend: inEu }),
  config('held', { release: 'second' }),
]

const widelySelected = [
  config('settings'),
  deployment('worker', { envFrom: [{ configMapRef: { name: 'settings' } }] }),
  { ...inShop('v1', 'ServiceAccount', 'puller'), imagePullSecrets: [{ name: 'registry' }] },
  {
    ...inShop('v1', 'Secret', 'wrapper'),
    stringData: { 'wrapped.json': JSON.stringify(config('wrapped', { key: 'value' })) },
  },
  placement('wide', {
    resourceSelectors: [
      { ...web, name: 'worker', withDependencies: true },
      { apiVersion: 'v1', kind: 'ServiceAccount', name: 'puller' },
      { apiVersion: 'v1', kind: 'Secret', name: 'wrapper', unwrap: true },
    ],
  }),
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'team' } },
  {
    ...config('kept'),
    metadata: { name: 'kept', namespace: 'team', annotations: { 'fleetwright.dev/keep': 'true' } },
  },
  {
    apiVersion,
    kind: 'ClusterPlacement',
    metadata: { name: 'team' },
    spec: { resourceSelectors: [{ apiVersion: 'v1', kind: 'Namespace', name: 'team', withContents: true }] },
  },
]

const pickedAndCordoned = [
  config('picked'),
  placement('picked', { pick: { count: 1, spreadBy: 'region' } }),
  { apiVersion, kind: 'FleetMember', metadata: { name: 'us' }, spec: { cordon: true } },
]

/** What users apply to the hub, in order, to make a release's fixtures. */
export const SOURCES = [
  ...dividedWithRevisions,
  ...awaitingApproval,
  ...suspended,
  ...widelySelected,
  ...pickedAndCordoned,
]
