import type { Sequence, Step } from '../../../sim/apiserver/recorded/sequence.js'

const base = { name: 'a', image: 'web:1' }
const each = (...changes: object[]) =>
  changes.map((change, index) => ({ ...base, name: `c${index}`, ...change }))
const containers = (...changes: object[]) => ({ containers: each(...changes) })
const volumes = (...sources: object[]) => ({
  volumes: sources.map((source, index) => ({ name: `v${index}`, ...source })),
})
const env = (...sources: object[]) =>
  containers({ env: sources.map((valueFrom) => ({ name: 'A', valueFrom })) })
const resources = (...amounts: object[]) => containers(...amounts.map((resources) => ({ resources })))
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution'
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution'
const digest = `@sha256:${'a'.repeat(64)}`
const file = { path: 'p', fieldRef: { fieldPath: 'metadata.labels' } }
const exec = { command: ['x'] }
const full = { cpu: '1', memory: '1Gi' }
const term = { topologyKey: 'zone', labelSelector: {}, matchLabelKeys: ['app', 'none'] }
const spread = { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'DoNotSchedule' }
const images = [
  'web',
  'web:latest',
  'Web',
  `web${digest}`,
  `web:latest${digest}`,
  'web:latest@sha256:a',
  'host:5000/web',
  'Host/a_b/c',
  'a//b',
  '${IMAGE}',
  'a'.repeat(64),
]

const specs: Record<string, object> = {
  'pull policies': containers(...images.map((image) => ({ image }))),
  'probes and hooks': containers({
    livenessProbe: { httpGet: { port: 'http' } },
    readinessProbe: { grpc: { port: 1 }, successThreshold: 2 },
    startupProbe: { tcpSocket: { port: 1 } },
    lifecycle: { postStart: { httpGet: { port: 80 } }, preStop: { sleep: { seconds: 0 } } },
  }),
  variables: env(
    { fieldRef: { fieldPath: "metadata.annotations['A.b/C']" } },
    { fieldRef: { fieldPath: 'spec.host' } },
    { resourceFieldRef: { resource: 'limits.memory', divisor: '1Mi' } },
    { resourceFieldRef: { resource: 'limits.cpu' } },
    { secretKeyRef: { name: 's', key: 'k' } },
  ),
  volumes: volumes(
    {},
    { hostPath: { path: '/a' } },
    { secret: { secretName: 's' } },
    { configMap: { name: 'c', defaultMode: 0 } },
    { downwardAPI: { items: [file] } },
    { projected: { sources: [{ serviceAccountToken: { path: 't' } }, { downwardAPI: { items: [file] } }] } },
    { projected: {} },
    {
      ephemeral: {
        volumeClaimTemplate: {
          spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '0.5Gi' } } },
        },
      },
    },
    { rbd: { monitors: ['m'], image: 'i' } },
    { iscsi: { targetPortal: 'p', iqn: 'iqn.2001-04.com.example:a' } },
    { azureDisk: { diskName: 'd', diskURI: 'https://d' } },
    { scaleIO: { gateway: 'g', system: 's', volumeName: 'v' } },
  ),
  'restart policies of containers': {
    ...containers({ restartPolicy: 'Never' }),
    initContainers: [{ ...base, restartPolicy: 'Never' }],
  },
  'host network': {
    hostNetwork: true,
    serviceAccount: 'old',
    ...containers({ ports: [{ containerPort: 80 }] }),
  },
  'two account names': {
    serviceAccount: 'old',
    serviceAccountName: 'new',
    terminationGracePeriodSeconds: -5,
  },
  'limits alone': {
    ...resources({ limits: { ...full, 'example.com/gpu': 1 } }),
    initContainers: [{ ...base, resources: { limits: full } }],
  },
  'small requests': resources({ requests: { cpu: '0.0001' } }, { requests: { memory: 0 } }),
  'limits of the pod': {
    resources: { limits: { cpu: '4', memory: '4Gi' } },
    ...resources({ requests: { memory: '1Gi' } }, { requests: { memory: '512Mi' } }),
  },
  sidecar: { initContainers: [{ ...base, name: 'i', restartPolicy: 'Always', readinessProbe: { exec } }] },
  'label keys': {
    affinity: {
      podAntiAffinity: {
        [REQUIRED]: [term],
        [PREFERRED]: [
          {
            weight: 1,
            podAffinityTerm: { topologyKey: 'zone', labelSelector: {}, mismatchLabelKeys: ['app'] },
          },
        ],
      },
    },
    topologySpreadConstraints: [{ ...spread, ...term }],
  },
  'own tolerations': {
    tolerations: [{ key: 'node.kubernetes.io/not-ready', operator: 'Exists' }],
    priorityClassName: 'system-node-critical',
  },
  'disabled features': {
    hostnameOverride: 'h',
    ...volumes(
      { image: { reference: 'r' } },
      { projected: { sources: [{ clusterTrustBundle: { name: 'n', path: 'p' } }] } },
    ),
    ...containers({ lifecycle: { stopSignal: 'SIGINT' }, volumeMounts: [{ name: 'v0', mountPath: '/a' }] }),
  },
  'no containers': { containers: [] },
  'bad names': {
    ...containers({ name: '' }, { name: 'A_b' }, { name: 'x' }, { name: 'x' }),
    initContainers: [{ ...base, name: 'x' }],
  },
  'bad images': containers(
    { image: '' },
    { image: ' a' },
    { imagePullPolicy: 'always', terminationMessagePolicy: 'x' },
  ),
  'bad ports': containers({
    ports: [
      {},
      { containerPort: 70000, hostPort: -1 },
      { containerPort: 1, name: 'a-very-long-port--Name', protocol: 'tcp' },
      { containerPort: 2, name: 'p', hostPort: 5 },
      { containerPort: 3, name: 'p', hostPort: 5 },
    ],
  }),
  'bad host port': { hostNetwork: true, ...containers({ ports: [{ containerPort: 1, hostPort: 2 }] }) },
  'bad variables': containers({
    env: [
      {},
      { name: 'a=b' },
      { name: '1 a' },
      { name: 'b', value: 'v', valueFrom: { secretKeyRef: { name: 's', key: 'k' } } },
    ],
    envFrom: [{}, { configMapRef: {}, secretRef: { name: 'S' } }],
  }),
  'bad variable sources': env(
    {},
    { fieldRef: { fieldPath: 'x' } },
    { fieldRef: { fieldPath: 'metadata.labels' } },
    { fieldRef: { fieldPath: "metadata.labels['-']" } },
    { configMapKeyRef: {} },
    { resourceFieldRef: { resource: 'cpu' } },
    { resourceFieldRef: { resource: 'limits.cpu', divisor: '2' } },
    { fileKeyRef: { volumeName: 'v', path: 'p', key: 'k' } },
  ),
  'bad mounts': {
    ...volumes({}),
    ...containers({
      volumeMounts: [
        { name: 'x', mountPath: '/a' },
        { name: 'v0', mountPath: '/a', subPath: '/../b' },
        { name: 'v0', mountPropagation: 'Bidirectional' },
      ],
      volumeDevices: [{ name: 'y', devicePath: '/d' }],
    }),
  },
  'bad volumes': volumes(
    { name: 'A' },
    {},
    { name: 'v1' },
    { emptyDir: {}, secret: {} },
    { secret: { defaultMode: 644, items: [{ path: '../a' }] } },
    { configMap: {} },
    { hostPath: { path: '/a/..', type: 'x' } },
    { persistentVolumeClaim: {} },
    { nfs: { path: 'a' } },
    { downwardAPI: { items: [{ path: 'a' }] } },
    { ephemeral: { volumeClaimTemplate: { spec: {} } } },
    { csi: {} },
  ),
  'a token without an account': {
    serviceAccountName: '',
    ...volumes({ projected: { sources: [{ serviceAccountToken: { path: 't' } }] } }),
  },
  'bad projections': volumes({
    projected: {
      sources: [
        { serviceAccountToken: { expirationSeconds: 1 } },
        {
          secret: {},
          configMap: {
            name: 'c',
            items: [
              { key: 'a', path: 'p' },
              { key: 'b', path: 'p' },
            ],
          },
        },
      ],
    },
  }),
  'bad resources': resources(
    { requests: { cpu: 2 }, limits: { cpu: 1 } },
    { limits: { gpu: 1, memory: -1, storage: 1 } },
    { requests: { 'example.com/gpu': 0.5 } },
    { requests: { 'example.com/gpu': 1 }, limits: { 'example.com/gpu': 2 } },
    { limits: { 'hugepages-2Mi': '2Mi' } },
    { claims: [{ name: 'x' }] },
  ),
  'containers above the pod': {
    resources: { limits: { cpu: '1' }, requests: { cpu: '1', 'ephemeral-storage': 1 } },
    ...resources({ limits: { cpu: '2' } }),
  },
  'bad probes': containers({
    livenessProbe: { successThreshold: 2, periodSeconds: -1 },
    readinessProbe: { exec: {}, tcpSocket: { port: 1 }, terminationGracePeriodSeconds: 1 },
    startupProbe: { httpGet: { port: '80', scheme: 'http', httpHeaders: [{ name: 'a b' }] } },
    lifecycle: { preStop: { sleep: { seconds: 31 } }, postStart: { tcpSocket: {} } },
  }),
  'bad init containers': {
    ...containers({ restartPolicy: 'Always' }),
    initContainers: [
      { ...base, readinessProbe: { exec } },
      { ...base, name: 'b', restartPolicy: 'Never' },
    ],
  },
  'ephemeral containers': {
    ephemeralContainers: [{ ...base, name: 'e', ports: [{ containerPort: 1 }], targetContainerName: 'x' }],
  },
  'bad choices': {
    restartPolicy: 'x',
    dnsPolicy: 'x',
    os: { name: 'x' },
    activeDeadlineSeconds: 0,
    hostname: 'a.b',
    subdomain: 'A',
    nodeName: 'A',
    serviceAccountName: 'A',
    nodeSelector: { '-': '-' },
  },
  'bad addresses': {
    dnsPolicy: 'None',
    dnsConfig: { nameservers: ['x', '01.1.1.1', '::1'], searches: ['A', '.', '_a.b.'], options: [{}] },
    hostAliases: [{ ip: 'x', hostnames: ['A'] }],
  },
  'bad security': {
    hostPID: true,
    shareProcessNamespace: true,
    hostUsers: false,
    securityContext: {
      runAsUser: -1,
      fsGroupChangePolicy: 'x',
      seLinuxChangePolicy: 'x',
      sysctls: [{ name: 'A' }],
      seccompProfile: { type: 'Localhost' },
    },
    ...containers({
      securityContext: {
        privileged: true,
        allowPrivilegeEscalation: false,
        seccompProfile: {},
        appArmorProfile: { type: 'x' },
      },
    }),
  },
  'bad tolerations': {
    tolerations: [
      { value: 'a' },
      { key: 'a', operator: 'Exists', value: 'b' },
      { key: '-', operator: 'x', effect: 'x', tolerationSeconds: 1 },
    ],
  },
  'bad affinity': {
    affinity: {
      nodeAffinity: {
        [REQUIRED]: {},
        [PREFERRED]: [
          {
            preference: {
              matchExpressions: [
                { key: 'a', operator: 'In' },
                { key: 'a', operator: 'Gt' },
                { key: '-', operator: 'x' },
              ],
              matchFields: [{ key: 'a', operator: 'In' }],
            },
          },
        ],
      },
      podAffinity: {
        [REQUIRED]: [
          { namespaces: ['A'], matchLabelKeys: ['a'] },
          {
            topologyKey: 'a',
            labelSelector: {
              matchLabels: { a: '-' },
              matchExpressions: [{ key: 'a', operator: 'Exists', values: ['-'] }],
            },
          },
        ],
      },
    },
  },
  'bad spreads': {
    topologySpreadConstraints: [{}, spread, { ...spread, minDomains: 0, nodeTaintsPolicy: 'x' }],
  },
  'bad gates': {
    nodeName: 'n',
    schedulingGates: [{ name: '-' }, { name: 'a' }, { name: 'a' }],
    readinessGates: [{ conditionType: '-' }],
  },
  'unknown priority class': { priorityClassName: 'none' },
  'chosen priority': { priority: 5 },
  'unknown runtime class': { runtimeClassName: 'none' },
}

function steps(change: object): Step[] {
  const spec = { containers: [base], ...('volumes' in change && { serviceAccountName: 's' }), ...change }
  const metadata = { name: 'a', labels: { app: 'web' } }
  return [
    { apiVersion: 'v1', kind: 'Pod', verb: 'create', body: { metadata, spec } },
    { apiVersion: 'v1', kind: 'PodTemplate', verb: 'create', body: { metadata, template: { spec } } },
  ]
}

export default Object.entries(specs).map(([name, spec]): Sequence => ({
  name: `pod spec: ${name}`,
  steps: steps(spec),
}))
