import type { KubeObject, Labels } from '../../core/objects/object.js'
import { stringifyJson } from '../../core/objects/json/json-text.js'

interface Workload {
  /** Of the Deployment, and of its account, ConfigMap and Lease. */
  readonly name: string
  readonly namespace: string
  readonly image: string
  /** The paths of a user's modules in the image. */
  readonly modules?: readonly string[]
  /** The names of those that run; by default, all. */
  readonly controllers?: readonly string[]
}

export const labelsOf = (name: string): Labels => ({ 'app.kubernetes.io/name': name })

const PORT = 8080
const USER_ID = 1000
const CONFIG_FOLDER = '/etc/fleetwright/config'
const MEMBERS_FOLDER = '/etc/fleetwright/members'

const starterConfig = ({ name, namespace, controllers }: Workload): string => `version: 1
hub: { name: hub, inCluster: true }
# The key kubeconfig of the Secret ${name}-members, with one context a member.
kubeconfig: ${MEMBERS_FOLDER}/kubeconfig
# For example: [{ context: eu, labels: { env: prod } }]
members: []
${controllers ? `controllers: ${stringifyJson(controllers)}\n` : ''}lease: { namespace: ${JSON.stringify(namespace)}, name: ${name} }
# Every address of the pod, IPv4 and IPv6.
listen: "[::]:${PORT}"
`

const probe = (path: string, failureThreshold: number): object => ({
  httpGet: { path, port: 'http' },
  periodSeconds: 5,
  timeoutSeconds: 5,
  failureThreshold,
})

const container = ({ name, image, modules = [] }: Workload): object => ({
  name,
  image,
  args: [
    'start',
    '--config',
    `${CONFIG_FOLDER}/fleet.yaml`,
    ...modules.flatMap((path) => ['--controller', path]),
  ],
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

const podSpec = (workload: Workload): object => ({
  serviceAccountName: workload.name,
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
      labelSelector: { matchLabels: labelsOf(workload.name) },
    },
  ],
  containers: [container(workload)],
  volumes: [
    { name: 'config', configMap: { name: workload.name } },
    // Optional, so that the pods start before there is a member.
    {
      name: 'members',
      secret: { secretName: `${workload.name}-members`, optional: true, defaultMode: 0o440 },
    },
    { name: 'scratch', emptyDir: { sizeLimit: '64Mi' } },
  ],
})

/** The starter configuration, and the Deployment that runs `start` with it. */
export function workloadOf(workload: Workload): KubeObject[] {
  const { name, namespace } = workload
  const labels = labelsOf(name)
  const metadata = { name, namespace, labels }
  const template = { metadata: { labels }, spec: podSpec(workload) }
  return [
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { 'fleet.yaml': starterConfig(workload) } },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { replicas: 2, selector: { matchLabels: labels }, template },
    },
  ]
}
