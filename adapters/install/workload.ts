import type { KubeObject } from '../../core/objects/object.js'
import { LEASE_NAME } from './rbac.js'

export const NAME = 'fleetwright'
export const LABELS = { 'app.kubernetes.io/name': NAME }

const PORT = 8080
const USER_ID = 1000
const CONFIG_FOLDER = '/etc/fleetwright/config'
const MEMBERS_FOLDER = '/etc/fleetwright/members'

const starterConfig = (namespace: string): string => `version: 1
hub: { name: hub, inCluster: true }
# The key kubeconfig of the Secret ${NAME}-members, with one context a member.
kubeconfig: ${MEMBERS_FOLDER}/kubeconfig
# For example: [{ context: eu, labels: { env: prod } }]
members: []
lease: { namespace: ${JSON.stringify(namespace)}, name: ${LEASE_NAME} }
# Every address of the pod, IPv4 and IPv6.
listen: "[::]:${PORT}"
`

const probe = (path: string, failureThreshold: number): object => ({
  httpGet: { path, port: 'http' },
  periodSeconds: 5,
  timeoutSeconds: 5,
  failureThreshold,
})

const container = (image: string): object => ({
  name: NAME,
  image,
  args: ['start', '--config', `${CONFIG_FOLDER}/fleet.yaml`],
  ports: [{ name: 'http', containerPort: PORT }],
  startupProbe: probe('/healthz', 24),
  livenessProbe: probe('/healthz', 6),
  readinessProbe: probe('/readyz', 3),
  resources: { requests: { cpu: '100m', memory: '256Mi' }, limits: { memory: '1Gi' } },
  securityContext: {
    allowPrivilegeEscalation: false,
    readOnlyRootFilesystem: true,
    capabilities: { drop: ['ALL'] },
  },
  // Whole folders, since a file that is mounted alone never sees an edit.
  volumeMounts: [
    { name: 'config', mountPath: CONFIG_FOLDER, readOnly: true },
    { name: 'members', mountPath: MEMBERS_FOLDER, readOnly: true },
    { name: 'scratch', mountPath: '/tmp' },
  ],
})

const podSpec = (image: string): object => ({
  serviceAccountName: NAME,
  securityContext: {
    runAsNonRoot: true,
    runAsUser: USER_ID,
    runAsGroup: USER_ID,
    fsGroup: USER_ID,
    seccompProfile: { type: 'RuntimeDefault' },
  },
  topologySpreadConstraints: [
    {
      maxSkew: 1,
      topologyKey: 'kubernetes.io/hostname',
      whenUnsatisfiable: 'ScheduleAnyway',
      labelSelector: { matchLabels: LABELS },
    },
  ],
  containers: [container(image)],
  volumes: [
    { name: 'config', configMap: { name: NAME } },
    // Optional, so that the pods start before there is a member.
    { name: 'members', secret: { secretName: `${NAME}-members`, optional: true, defaultMode: 0o440 } },
    { name: 'scratch', emptyDir: { sizeLimit: '64Mi' } },
  ],
})

/** The starter configuration, and the Deployment that runs `start` with it. */
export function workloadOf(namespace: string, image: string): KubeObject[] {
  const metadata = { name: NAME, namespace, labels: LABELS }
  const template = { metadata: { labels: LABELS }, spec: podSpec(image) }
  return [
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { 'fleet.yaml': starterConfig(namespace) } },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { replicas: 2, selector: { matchLabels: LABELS }, template },
    },
  ]
}
