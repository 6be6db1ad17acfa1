import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import { seededRandom } from '../../../../sim/world/random.js'
import { startServer } from '../server-under-test.js'

const POD = { apiVersion: 'v1', kind: 'Pod' }
const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace' }

const labelled = (labels: object) =>
  Object.fromEntries(
    Object.entries(labels).map(([key, value]) => [`pod-security.kubernetes.io/${key}`, value]),
  )
const namespace = (name: string, labels = {}, dryRun = false) => ({
  verb: 'create',
  ...NAMESPACE,
  dryRun,
  body: { metadata: { name, labels: labelled(labels) } },
})
const merging = (kind: object, name: string, body: object, more = {}) => ({
  verb: 'patch',
  patchType: 'merge',
  ...kind,
  name,
  body,
  ...more,
})
const relabel = (name: string, labels: object, dryRun = true) =>
  merging(NAMESPACE, name, { metadata: { labels: labelled(labels) } }, { dryRun })

const context = (securityContext: object) => ({ securityContext })
const ofBoth = [
  ...[
    { type: 'Unconfined' },
    { type: 'RuntimeDefault' },
    { type: 'Localhost', localhostProfile: 'a' },
  ].flatMap((profile) => [{ appArmorProfile: profile }, { seccompProfile: profile }]),
  { seccompProfile: null },
  ...[true, false, null].map((runAsNonRoot) => ({ runAsNonRoot })),
  ...[0, 1000].map((runAsUser) => ({ runAsUser })),
  ...['container_t', 'container_init_t', 'container_kvm_t', 'container_engine_t', 'spc_t', 'other_t'].map(
    (type) => ({ seLinuxOptions: { type } }),
  ),
  ...['user', 'role', 'level'].map((field) => ({ seLinuxOptions: { [field]: 's0' } })),
  { windowsOptions: { hostProcess: false } },
].map(context)

const CONTAINER_EDITS = [
  ...ofBoth,
  { securityContext: null },
  ...[true, null].map((allowPrivilegeEscalation) => context({ allowPrivilegeEscalation })),
  context({ privileged: true, allowPrivilegeEscalation: null }),
  context({ privileged: false }),
  context({ procMount: 'Default' }),
  ...[['NET_BIND_SERVICE'], ['SYS_TIME', 'CHOWN', 'NET_RAW'], ['chown'], ['ALL']].map((add) =>
    context({ capabilities: { add } }),
  ),
  context({
    capabilities: {
      add: 'AUDIT_WRITE DAC_OVERRIDE FOWNER FSETID KILL MKNOD SETFCAP SETGID SETPCAP SETUID SYS_CHROOT'.split(
        ' ',
      ),
    },
  }),
  ...[['all'], ['NET_RAW', 'ALL'], null].map((drop) => context({ capabilities: { drop } })),
  { ports: [{ containerPort: 80 }] },
  { ports: [{ containerPort: 90, hostPort: 90 }] },
  { ports: [9, 100].map((port) => ({ containerPort: port, hostPort: port })) },
  { livenessProbe: { httpGet: { port: 80, host: 'b.example' } } },
  { readinessProbe: { tcpSocket: { port: 80, host: 'a.example' } } },
  { startupProbe: { httpGet: { port: 80, host: '127.0.0.1' } } },
  { startupProbe: { httpGet: { port: 80 } } },
  { lifecycle: { postStart: { httpGet: { port: 80, host: 'c.example' } } } },
  { lifecycle: { preStop: { tcpSocket: { port: 80, host: 'd.example' } } } },
]

const SOURCES = {
  hostPath: { path: '/tmp' },
  nfs: { server: 'a', path: '/' },
  gitRepo: { repository: 'a' },
  iscsi: { targetPortal: 'a', iqn: 'iqn.2001-04.com.example:a', lun: 0 },
  gcePersistentDisk: { pdName: 'a' },
  awsElasticBlockStore: { volumeID: 'a' },
  flexVolume: { driver: 'a' },
  emptyDir: {},
  configMap: { name: 'a' },
  secret: { secretName: 'a' },
  csi: { driver: 'a.example' },
  downwardAPI: {},
  projected: { sources: [] },
  persistentVolumeClaim: { claimName: 'a' },
}
const volumes = (...types: string[]) => ({
  volumes: types.map((type, index) => ({ name: `v${9 - index}`, [type]: SOURCES[type] })),
})
const SYSCTLS = [
  ...['kernel.shm_rmid_forced', 'kernel.msgmax'],
  ...[
    'ip_local_port_range tcp_syncookies ping_group_range ip_unprivileged_port_start ip_local_reserved_ports',
    'tcp_keepalive_time tcp_fin_timeout tcp_keepalive_intvl tcp_keepalive_probes tcp_rmem tcp_wmem',
  ].flatMap((names) => names.split(' ').map((name) => `net.ipv4.${name}`)),
]

const POD_EDITS = [
  ...[
    ...ofBoth,
    { securityContext: null },
    ...['hostNetwork', 'hostPID', 'hostIPC'].map((field) => ({ [field]: true })),
    { hostUsers: false },
    { os: { name: 'linux' } },
    { os: { name: 'windows' } },
    { hostNetwork: true, ...context({ windowsOptions: { hostProcess: true } }) },
    context({ sysctls: SYSCTLS.map((name) => ({ name, value: '1' })) }),
    ...[['hostPath'], ['hostPath', 'hostPath'], ['nfs'], Object.keys(SOURCES).slice(0, 7)].map((types) =>
      volumes(...types),
    ),
    volumes(...Object.keys(SOURCES).slice(7)),
  ].map((spec) => ({ spec })),
  ...[
    'container.apparmor.security.beta.kubernetes.io/web',
    'container.seccomp.security.alpha.kubernetes.io/web',
    'container.seccomp.security.alpha.kubernetes.io/absent',
    'seccomp.security.alpha.kubernetes.io/pod',
  ].flatMap((key) =>
    ['unconfined', 'runtime/default', 'localhost/a'].map((value) => ({
      metadata: { annotations: { [key]: value } },
    })),
  ),
]

const edited = (base: object, edits: object[]) =>
  edits.reduce((so, edit) => mergePatch(so, edit) as object, base)
const container = (name: string, ...edits: object[]) =>
  edited(
    { name, image: 'a', ...context({ allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } }) },
    edits,
  )
/** Without edits, it meets `restricted`. */
const pod = (containers: object[], ...edits: object[]) =>
  edited(
    {
      metadata: { name: 'p' },
      spec: { containers, ...context({ runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } }) },
    },
    edits,
  )
const plain = (name: string, spec = {}) => ({
  metadata: { name, labels: { app: 'a' } },
  spec: { containers: [{ name: 'web', image: 'a' }], ...spec },
})
const hostProcess = context({ windowsOptions: { hostProcess: true } })

/** These change with the version of the standard. */
const VERSIONED = [
  plain('p'),
  plain('p', { os: { name: 'windows' } }),
  plain('p', {
    os: { name: 'windows' },
    containers: [container('web', { securityContext: null }, context({ runAsNonRoot: false }))],
  }),
  pod(
    [container('web', context({ capabilities: { add: ['SYS_TIME'] } }), CONTAINER_EDITS.at(-1)!)],
    { spec: context({ runAsUser: 0, seccompProfile: { type: 'Unconfined' } }) },
    { spec: context({ seLinuxOptions: { type: 'container_engine_t' } }) },
    { spec: context({ sysctls: SYSCTLS.map((name) => ({ name, value: '1' })) }) },
    { metadata: { annotations: { 'seccomp.security.alpha.kubernetes.io/pod': 'unconfined' } } },
  ),
]
const SINGLE_FAULTS = [
  ...CONTAINER_EDITS.map((edit) => pod([container('web', edit)])),
  ...POD_EDITS.map((edit) => pod([container('web')], edit)),
  pod([container('web', context({ procMount: 'Unmasked' }))], { spec: { hostUsers: false } }),
  pod([container('web', hostProcess), container('b', hostProcess)], { spec: { hostNetwork: true } }),
  pod([container('web', context({ runAsUser: 0, runAsNonRoot: false }))], { spec: { hostUsers: false } }),
]

const MINORS = [0, 7, 8, 18, 19, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 99]
const STANDARDS = ['baseline', 'restricted'].flatMap((level) =>
  ['latest', ...MINORS.map((minor) => `v1.${minor}`)].map((version) => ({
    name: `${level}-${version.replace('.', '-')}`,
    labels: { enforce: level, 'enforce-version': version },
  })),
)
const trying = (namespace: string, body: object, kind: object = POD) => ({
  verb: 'create',
  ...kind,
  namespace,
  body,
  dryRun: true,
})

/** Pods with several faults in several containers, each under some standard. They need `standards` first. */
export function mixedPods(seed: number, count: number) {
  const random = seededRandom(seed)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const some = (items, most: number) =>
    Array.from({ length: Math.floor(random() * (most + 1)) }, () => pick(items))
  const drawn = (name: string) => container(name, ...some(CONTAINER_EDITS, 3))
  return Array.from({ length: count }, () => {
    const initContainers = [{ ...drawn('side'), restartPolicy: 'Always' }]
    const body = pod([drawn('web'), drawn('b')], { spec: { initContainers } }, ...some(POD_EDITS, 4))
    return trying(
      random() < 0.4 ? pick(['baseline-latest', 'restricted-latest']) : pick(STANDARDS).name,
      body,
    )
  })
}

const { spec } = plain('p')
const template = { metadata: { labels: { app: 'a' } }, spec }
const selected = { selector: { matchLabels: { app: 'a' } }, template }
const job = { template: { spec: { ...spec, restartPolicy: 'Never' } } }
const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' }
const WORKLOADS = [
  ...['Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet'].map((kind) => [
    'apps/v1',
    kind,
    { spec: selected },
  ]),
  ['v1', 'ReplicationController', { spec: { template } }],
  ['v1', 'PodTemplate', { template }],
  ['batch/v1', 'Job', { spec: job }],
  ['batch/v1', 'CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: job } } }],
] as [string, string, object][]

const MODES = [
  { warn: 'restricted' },
  { audit: 'restricted' },
  { enforce: 'privileged', warn: 'baseline', 'warn-version': 'v1.20' },
  { enforce: 'baseline', warn: 'restricted', 'enforce-version': 'v1.20' },
  { enforce: 'restricted', warn: 'privileged' },
  { enforce: 'restricted', 'enforce-version': 'v1.20' },
  { enforce: 'restricted', 'enforce-version': 'v1.20', 'warn-version': 'v1.7' },
  { 'enforce-version': 'v1.20', other: 'x' },
]

const inOld = { namespace: 'old' }
const image = (name: string) => ({ spec: { containers: [{ name: 'web', image: name }] } })

/** By topic, requests to be sent in order. One with `lagsBehind` is repeated on a real server while it gets that status. */
export const cases = {
  standards: STANDARDS.map(({ name, labels }) => namespace(name, labels)),
  checks: ['baseline-latest', 'restricted-latest'].flatMap((name) =>
    SINGLE_FAULTS.map((body) => trying(name, body)),
  ),
  versions: STANDARDS.flatMap(({ name }) => VERSIONED.map((body) => trying(name, body))),
  mixtures: mixedPods(1, 100),
  templates: WORKLOADS.map(([apiVersion, kind, content]) =>
    trying('restricted-latest', { metadata: { name: 'w' }, ...content }, { apiVersion, kind }),
  ),
  modes: MODES.flatMap((labels, index) => [
    namespace(`mode-${index}`, labels),
    ...[plain('p'), plain('p', { hostPID: true })].map((body) => trying(`mode-${index}`, body)),
    trying(`mode-${index}`, { metadata: { name: 'w' }, spec: selected }, DEPLOYMENT),
  ]),
  labels: [
    ...['enforce', 'audit', 'warn'].flatMap((mode) => [
      ...['Restricted', ''].map((level) => ({ [mode]: level })),
      ...['1.30', 'v1.030', 'v2.0', 'v1.30.1', '', `v1.${'9'.repeat(30)}`].map((version) => ({
        [`${mode}-version`]: version,
      })),
    ]),
    { warn: 'a', audit: 'b', enforce: 'c', 'warn-version': 'd', 'enforce-version': 'e' },
  ].map((labels) => namespace('labelled', labels, true)),
  updates: [
    namespace('old'),
    ...[
      ...['c', 'a', 'b'].map((name) => plain(name)),
      ...['e', 'd'].map((name) => plain(name, { hostPID: true })),
      plain('f', volumes('hostPath')),
      pod([container('web')]),
    ].map((body) => ({ ...trying('old', body), dryRun: false })),
    { ...trying('old', { metadata: { name: 'w' }, spec: selected }, DEPLOYMENT), dryRun: false },
    relabel('old', { enforce: 'strict' }),
    relabel('old', { warn: 'restricted' }),
    relabel('old', { enforce: 'privileged', 'enforce-version': 'v1.20' }),
    relabel('old', { enforce: 'baseline' }),
    relabel('old', { enforce: 'restricted' }, false),
    { ...trying('old', plain('new')), lagsBehind: 201 },
    relabel('old', { audit: 'baseline' }),
    relabel('old', { enforce: 'baseline' }),
    relabel('old', { enforce: 'baseline', 'enforce-version': 'v1.20' }),
    relabel('old', { enforce: null }),
    trying('old', plain('a')),
    trying('old', plain('Invalid')),
    merging(POD, 'a', { metadata: { labels: { app: 'b' } }, spec: { activeDeadlineSeconds: 9 } }, inOld),
    merging(
      POD,
      'a',
      { metadata: { annotations: { 'seccomp.security.alpha.kubernetes.io/pod': 'runtime/default' } } },
      inOld,
    ),
    merging(POD, 'a', { status: { phase: 'Running' } }, { ...inOld, subresource: 'status' }),
    ...['a', 'p'].map((name) => merging(POD, name, image('b'), { ...inOld, patchType: 'strategic' })),
    merging(DEPLOYMENT, 'w', { metadata: { labels: { app: 'b' } } }, inOld),
    merging(DEPLOYMENT, 'w', { spec: { replicas: 2 } }, { ...inOld, subresource: 'scale' }),
    merging(DEPLOYMENT, 'w', { status: { replicas: 2 } }, { ...inOld, subresource: 'status' }),
  ],
}

/** The status, this plugin's refusal or the fields that are invalid, and this plugin's warnings. */
export function verdictOf({ status, body, warnings = [] }) {
  const isOurs = /PodSecurity|pod-security/.test(body.message ?? '')
  const invalid = [...new Set(body.details?.causes?.map(({ field }) => field))].sort()
  const ours = warnings.filter((text) => /PodSecurity|^\w+( \(and .*\))?: /.test(text))
  return JSON.stringify([status, ...(isOurs ? [body.reason, body.message] : invalid), ...ours])
}

export function simulatedVerdicts(topics: Record<string, object[]>) {
  const { server } = startServer()
  const answer = ({ lagsBehind, ...request }) => verdictOf(server.handle(request))
  return Object.fromEntries(Object.entries(topics).map(([topic, requests]) => [topic, requests.map(answer)]))
}
