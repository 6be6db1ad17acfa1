// Objects as applications ship them, of kinds and with fields and texts that the small specimens lack.

import type { KubeObject } from '../../../../../core/objects/object.js'
import { named, podTemplate, WIDE_TEXT } from '../objects.js'

const RBAC = 'rbac.authorization.k8s.io'
const NETWORKING = 'networking.k8s.io/v1'
const SELECTOR = { matchLabels: { app: 'web' } }

/** As long as a name may be, and too long for a label's value. */
export const LONG_NAME: string = `${'shop.'.repeat(50)}com`
const NAMES: Readonly<Record<string, string>> = {
  ConfigMap: LONG_NAME,
  ClusterRoleBinding: 'example.com:shop readers',
}
export const VERSION_LABEL = 'app.kubernetes.io/version'

/** Texts that a careless copy would trim, recode, cut or take for something else. */
const textsOf = (edition: number): object => ({
  'app.properties': ` indented\r\n\ttabbed ${edition}\n`,
  '.hidden': 'café 😀 <b>&amp;</b> "\\" \u2028',
  'looks-typed': edition === 1 ? 'null' : '007',
  UPPER_case: '${cluster.name} $(HOME) %s',
  constructor: WIDE_TEXT.repeat(4),
})

const richPod = (edition: number, restartPolicy?: string): object => {
  const { spec } = podTemplate(
    {
      command: ['serve', `--edition=${edition}`],
      securityContext: { runAsNonRoot: true, capabilities: { drop: ['ALL'] } },
      resources: { limits: { memory: '128Mi' }, requests: { cpu: '250m' } },
      startupProbe: { httpGet: { path: '/started', port: 80 } },
    },
    {
      restartPolicy,
      initContainers: [
        { name: 'migrate', image: `migrate:${edition}`, envFrom: [{ secretRef: { name: 'shop' } }] },
        { name: 'check', image: 'check:1', envFrom: [{ configMapRef: { name: LONG_NAME } }] },
      ],
      securityContext: { fsGroup: 1000 },
      terminationGracePeriodSeconds: edition - 1,
      topologySpreadConstraints: [
        { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'ScheduleAnyway', labelSelector: SELECTOR },
      ],
      affinity: {
        podAntiAffinity: {
          preferredDuringSchedulingIgnoredDuringExecution: [
            { weight: edition, podAffinityTerm: { topologyKey: 'zone', labelSelector: SELECTOR } },
          ],
        },
      },
    },
  ) as { spec: object }
  return { metadata: { labels: { app: 'web' }, annotations: { 'checksum/config': `${edition}` } }, spec }
}

type Entry = readonly [apiVersion: string, kind: string, fields: object]

const namespaced = (edition: number): Entry[] => [
  ['v1', 'ConfigMap', { data: textsOf(edition), binaryData: { bytes: btoa(`\xff\x00\x80${edition}`) } }],
  [
    'v1',
    'Secret',
    { type: 'kubernetes.io/tls', data: { 'tls.crt': '/wCA', 'tls.key': btoa(`\xfe${edition}`) } },
  ],
  [
    'apps/v1',
    'Deployment',
    { spec: { selector: SELECTOR, template: richPod(edition), paused: edition > 1 } },
  ],
  ['apps/v1', 'DaemonSet', { spec: { selector: SELECTOR, template: richPod(edition) } }],
  [
    'apps/v1',
    'StatefulSet',
    { spec: { serviceName: 'shop', selector: SELECTOR, template: richPod(edition) } },
  ],
  [
    'batch/v1',
    'CronJob',
    {
      spec: {
        schedule: `${edition} 3 * * *`,
        suspend: true,
        jobTemplate: { spec: { ttlSecondsAfterFinished: 60, template: richPod(edition, 'Never') } },
      },
    },
  ],
  [
    NETWORKING,
    'Ingress',
    {
      spec: {
        defaultBackend: { service: { name: 'web', port: { number: 79 + edition } } },
        tls: [{ hosts: ['*.example.com'], secretName: 'shop' }],
      },
    },
  ],
  // An empty selector or rule means all, and an absent one none.
  [NETWORKING, 'NetworkPolicy', { spec: { podSelector: {}, ingress: edition === 1 ? [{}] : undefined } }],
  ['policy/v1', 'PodDisruptionBudget', { spec: { selector: {}, maxUnavailable: edition === 1 ? 0 : '50%' } }],
  ['v1', 'LimitRange', { spec: { limits: [{ type: 'Container', max: { cpu: `${edition}` } }] } }],
  [
    `${RBAC}/v1`,
    'Role',
    { rules: [{ apiGroups: ['', 'apps'], resources: ['*'], verbs: ['get', 'list'].slice(0, edition) }] },
  ],
]

const clusterWide = (edition: number): Entry[] => [
  [
    `${RBAC}/v1`,
    'ClusterRoleBinding',
    {
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'view' },
      subjects: [{ kind: 'ServiceAccount', name: `reader-${edition}`, namespace: 'shop' }],
    },
  ],
  [
    'v1',
    'PersistentVolume',
    {
      spec: {
        accessModes: ['ReadWriteMany'],
        capacity: { storage: `${edition}Gi` },
        nfs: { server: 'nfs.example.com', path: '/' },
      },
    },
  ],
  ['scheduling.k8s.io/v1', 'PriorityClass', { value: -10, description: `edition ${edition}` }],
  [
    'storage.k8s.io/v1',
    'StorageClass',
    { provisioner: 'example.com/disks', allowVolumeExpansion: edition > 1 },
  ],
]

/** Each kind once. The second edition of each differs from the first, and can follow it in place. */
export function manifestsOf(edition: 1 | 2): KubeObject[] {
  const labels = { [VERSION_LABEL]: `v${edition}.0` }
  const annotations = {
    'example.com/settings': `{"edition": ${edition}}\n`,
    'kubectl.kubernetes.io/last-applied-configuration': '{}',
  }
  const objectIn =
    (namespace?: string) =>
    ([apiVersion, kind, fields]: Entry): KubeObject => {
      const { metadata } = named({ apiVersion, kind }, NAMES[kind] ?? 'shop', namespace)
      return { apiVersion, kind, metadata: { ...metadata, labels, annotations }, ...fields }
    }
  return [...namespaced(edition).map(objectIn('shop')), ...clusterWide(edition).map(objectIn())]
}
