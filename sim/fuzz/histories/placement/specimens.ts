import fc, { type Arbitrary } from 'fast-check'
import { type KubeObject, NAMESPACE } from '../../../../core/objects/object.js'
import { pick, sometimes, value } from './choices.js'
import {
  CONFIG_MAP,
  DEPLOYMENT,
  filled,
  named,
  podTemplate,
  SECRET,
  withMetadata,
  workload,
  SERVICE,
} from './objects.js'

/** An object that histories place. */
export interface Specimen {
  readonly ref: KubeObject
  /** What users make of it. Some versions can follow others only if it is deleted first. */
  readonly versions: Arbitrary<KubeObject>
  /** Merge patches that people, or a cluster's own machinery, make to it on a member or on the hub. */
  readonly edits: Arbitrary<object>
  /** A field to override or to ignore, and a value for it. */
  readonly field: readonly [pointer: string, value: unknown]
  /** Further operations for an override, and further fields to ignore. */
  readonly operations?: readonly object[]
  readonly pointers?: readonly string[]
}

export const specimen = (
  ref: KubeObject,
  versions: object[],
  edits: object[],
  field: Specimen['field'],
): Specimen => ({
  ref,
  versions: pick(...versions).map((fields) => ({ ...ref, ...fields })),
  edits: pick(...edits),
  field,
})

const OTHER = 'b3RoZXI='

function dataMap(ref: KubeObject): Specimen {
  const versions = fc.tuple(value, sometimes(pick('web', 'db')), fc.nat(11)).map(([text, app, chance]) => {
    const key = chance < 3 ? 'l' : 'k'
    return {
      ...withMetadata(filled(ref, key, text), { labels: app && { app } }),
      ...(chance === 11 && { immutable: true }),
    }
  })
  const edits = pick<object>(
    { data: { k: OTHER } },
    { data: { k: OTHER } },
    { data: { k: null } },
    { data: { theirs: OTHER } },
    ref.kind === 'Secret' ? { data: { extra: OTHER } } : { data: null },
  )
  const operations = [
    { op: 'add', path: '/metadata/annotations', value: { 'example.com/note': '' } },
    ref.kind === 'Secret'
      ? { op: 'add', path: '/stringData', value: { extra: 'in the clear' } }
      : { op: 'add', path: '/data/blank', value: '' },
  ]
  return {
    ref,
    versions,
    edits,
    field: ['/data/k', 'b3ZlcnJpZGRlbg=='],
    operations,
    pointers: [ref.kind === 'Secret' ? '/status' : '/data'],
  }
}

export const configMap = (name: string, namespace?: string): Specimen =>
  dataMap(named(CONFIG_MAP, name, namespace))
export const secret = (name: string, namespace?: string): Specimen => dataMap(named(SECRET, name, namespace))

const tier = (name: string): object => ({ metadata: { name: 'shop', labels: { tier: name } } })

export const shop: Specimen = specimen(
  named(NAMESPACE, 'shop'),
  [tier('1'), tier('2')],
  [tier('theirs')],
  ['/metadata/labels/tier', 'own'],
)

const exposing = (port: object, spec?: object): object => ({
  spec: { selector: { app: 'web' }, ports: [{ name: 'http', port: 80, ...port }], ...spec },
})

export const service: Specimen = specimen(
  named(SERVICE, 'web'),
  [
    exposing({}),
    exposing({ targetPort: 8080 }, { type: 'LoadBalancer' }),
    exposing({ nodePort: 30080 }, { type: 'NodePort' }),
    exposing({}, { clusterIP: 'None' }),
    exposing({ nodePort: 30080 }, { type: 'LoadBalancer', internalTrafficPolicy: 'Local' }),
  ],
  [
    exposing({ port: 83 }),
    exposing({ port: 83 }),
    { spec: { selector: { app: 'other' } } },
    { spec: { internalTrafficPolicy: 'Local' } },
  ],
  ['/spec/selector/app', 'own'],
)

const running = (image: string, spec?: object): object => ({
  spec: { template: podTemplate({ image }, { restartPolicy: 'Never' }), ...spec },
})

export const job: Specimen = specimen(
  named({ apiVersion: 'batch/v1', kind: 'Job' }, 'migrate'),
  [running('m:1'), running('m:2'), running('m:1', { ttlSecondsAfterFinished: 60, parallelism: 2 })],
  [{ spec: { parallelism: 3 } }, { spec: { podReplacementPolicy: 'Failed' } }, { spec: { suspend: true } }],
  ['/spec/template/spec/containers/0/image', 'm:own'],
)

const claiming = (mode: string, spec?: object): object => ({
  spec: { accessModes: [mode], resources: { requests: { storage: '1Gi' } }, ...spec },
})

const plainClaim = specimen(
  named({ apiVersion: 'v1', kind: 'PersistentVolumeClaim' }, 'data'),
  [
    claiming('ReadWriteOnce'),
    claiming('ReadWriteMany'),
    claiming('ReadWriteOnce', { storageClassName: 'fast' }),
  ],
  [
    { metadata: { annotations: { 'volume.kubernetes.io/selected-node': 'node-0' } } },
    { metadata: { finalizers: null } },
  ],
  ['/spec/volumeMode', 'Block'],
)

export const claim: Specimen = {
  ...plainClaim,
  operations: [{ op: 'remove', path: '/spec/storageClassName' }],
}

/** Admission gives it to each claim that names no class. */
export const defaultClass = (name: string): KubeObject => ({
  ...withMetadata(named({ apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass' }, name), {
    annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' },
  }),
  provisioner: 'example.com/disks',
})

const withEnv = (...env: object[]): object => ({ spec: { template: podTemplate({ env }) } })

export const deployment: Specimen = specimen(
  named(DEPLOYMENT, 'web'),
  [{ env: [{ name: 'MODE', value: 'a' }] }, { image: 'web:2' }, {}].map((container) =>
    workload(named(DEPLOYMENT, 'web'), 2, container),
  ),
  [
    { spec: { replicas: 3 } },
    withEnv({ name: 'MODE', value: 'a' }, { name: 'MODE', value: 'b' }),
    withEnv({ name: 'MODE', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }),
  ],
  ['/spec/replicas', 4],
)

export const pod: Specimen = specimen(
  named({ apiVersion: 'v1', kind: 'Pod' }, 'tool'),
  [
    {},
    ...['spot', 'gpu'].map((name) => ({ tolerations: [{ key: `example.com/${name}`, operator: 'Exists' }] })),
    { nodeSelector: { disk: 'ssd' } },
  ].flatMap((spec) =>
    ['t:1', 't:2'].map((image) => ({ spec: { containers: [{ name: 'tool', image }], ...spec } })),
  ),
  [{ metadata: { labels: { debug: 'yes' } } }],
  ['/spec/containers/0/image', 't:own'],
)

const pulling = (...names: string[]): object => ({ imagePullSecrets: names.map((name) => ({ name })) })

export const serviceAccount: Specimen = specimen(
  named({ apiVersion: 'v1', kind: 'ServiceAccount' }, 'app'),
  [pulling('corp'), pulling('corp', 'mirror'), {}],
  [
    pulling('corp', 'registry'),
    pulling('registry'),
    { secrets: [{ name: 'app-token-abcde' }] },
    { secrets: [{ name: 'key' }, { name: 'key' }] },
  ],
  ['/automountServiceAccountToken', false],
)

const RBAC = 'rbac.authorization.k8s.io'

const granting = (role: string, group: string): object => ({
  roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: role },
  subjects: [{ apiGroup: RBAC, kind: 'Group', name: group }],
})

export const roleBinding: Specimen = specimen(
  named({ apiVersion: `${RBAC}/v1`, kind: 'RoleBinding' }, 'ops'),
  [granting('admin', 'ops'), granting('view', 'ops'), granting('view', 'dev')],
  [{ subjects: [{ apiGroup: RBAC, kind: 'User', name: 'intruder' }] }],
  ['/roleRef/name', 'edit'],
)

const allowing = (resource: string): object => ({
  rules: [{ apiGroups: [''], resources: [resource], verbs: ['get'] }],
})
const AGGREGATED = { aggregationRule: { clusterRoleSelectors: [{ matchLabels: { 'to-oncall': 'true' } }] } }

export const clusterRole: Specimen = specimen(
  named({ apiVersion: `${RBAC}/v1`, kind: 'ClusterRole' }, 'oncall'),
  [
    AGGREGATED,
    ...['secrets', 'pods', 'nodes', 'events', 'services', 'endpoints'].map((resource) => ({
      ...AGGREGATED,
      ...allowing(resource),
    })),
    allowing('pods'),
  ],
  [allowing('secrets'), allowing('services')],
  ['/metadata/labels', { region: 'own' }],
)

const hooking = (clientConfig: object, more?: object): object => ({
  webhooks: [
    {
      name: 'check.example.com',
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      clientConfig: { url: 'https://check.example.com', ...clientConfig },
      ...more,
    },
  ],
})

/** Each cluster's injector fills in its own CA bundle. */
export const webhookConfiguration: Specimen = specimen(
  withMetadata(
    named({ apiVersion: 'admissionregistration.k8s.io/v1', kind: 'ValidatingWebhookConfiguration' }, 'check'),
    {
      annotations: { 'cert-manager.io/inject-ca-from': 'default/check' },
    },
  ),
  [hooking({}), hooking({ caBundle: 'aHVi' }), hooking({ caBundle: 'aHVi' }, { failurePolicy: 'Ignore' })],
  [hooking({ caBundle: OTHER })],
  ['/webhooks/0/timeoutSeconds', 5],
)
