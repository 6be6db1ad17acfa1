import { type Subject, items, maybe, mostly, oneOf, rarely, seldom, shape } from './choices.js'
import { conditions } from './data-kinds.js'

const resources = shape({
  requests: maybe(
    shape({ cpu: maybe('100m', '0.5', mostly(1, '-1', 'lots')), memory: maybe('1024Mi', '1e6') }),
  ),
  limits: maybe(shape({ cpu: maybe('1', mostly('2000m', '1m')), memory: maybe('1Gi') })),
})

const container = (name: string) =>
  shape({
    name: mostly(name, name, name, 'Not_Valid'),
    image: mostly(oneOf('web', 'web:1', 'web:2'), 'web:latest', undefined),
    args: seldom([], ['-v']),
    env: seldom(
      items(
        maybe({ name: 'A', value: '1' }, { name: 'A', value: '' }),
        maybe({ name: 'B', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }),
      ),
    ),
    ports: seldom(
      items(
        shape({ containerPort: mostly(80, 0), protocol: seldom('TCP', 'UDP'), name: maybe('http') }),
        maybe({ containerPort: 81 }),
      ),
    ),
    resources: seldom(resources),
    readinessProbe: mostly(
      undefined,
      { httpGet: { port: 80 } },
      { tcpSocket: { port: 'http' }, periodSeconds: 5 },
      {},
    ),
    volumeMounts: rarely([{ name: 'data', mountPath: '/data', readOnly: false }]),
    imagePullPolicy: rarely('Never', 'Sometimes'),
  })

const podFields = {
  containers: items(container('main'), seldom(container('side'))),
  initContainers: rarely(items(container('init'))),
  volumes: seldom(
    [{ name: 'data', emptyDir: {} }],
    [{ name: 'data', configMap: { name: 'c' } }],
    [{ name: 'data' }],
  ),
  nodeSelector: seldom({ disk: 'ssd' }),
  tolerations: rarely([{ key: 'k', operator: 'Exists' }], [{ operator: 'Equal' }]),
  terminationGracePeriodSeconds: seldom(0, 700),
  serviceAccountName: rarely('robot'),
  dnsPolicy: rarely('Default', 'None'),
  hostNetwork: rarely(true, false),
}

const podChanges = oneOf(
  shape({ containers: items(shape({ name: 'main', image: oneOf('web:2', 'web:3') })) }),
  shape({ containers: items(container('side')) }),
  oneOf(
    { containers: [{ name: 'side', $patch: 'delete' }] },
    { nodeSelector: { disk: 'hdd' } },
    { volumes: null },
  ),
  shape({
    activeDeadlineSeconds: maybe(50, 100),
    terminationGracePeriodSeconds: maybe(1),
    restartPolicy: seldom('Never'),
  }),
)

export const pod: Subject = {
  apiVersion: 'v1',
  kind: 'Pod',
  content: {
    spec: shape({ ...podFields, nodeName: maybe('node-1'), restartPolicy: seldom('Never', 'OnFailure') }),
  },
  status: shape({
    phase: maybe('Running', 'Succeeded'),
    podIP: seldom('10.1.0.1', '10.1.0.2'),
    conditions: maybe(conditions('Ready', 'Own')),
  }),
  subresources: ['status'],
  changes: shape({ spec: podChanges }),
  pointers: {
    '/spec/containers/0/image': 'web:4',
    '/spec/tolerations/-': { key: 'j', operator: 'Exists' },
    '/spec/nodeName': 'node-2',
  },
  fieldSelectors: ['spec.nodeName=node-1', 'status.phase!=Running'],
}

const labels = { app: 'web' }
const selector = mostly(
  { matchLabels: labels },
  { matchLabels: { app: 'other' } },
  { matchExpressions: [{ key: 'app', operator: 'Exists' }] },
  undefined,
)
const templateOf = (more = {}) =>
  shape({
    metadata: shape({ labels, annotations: seldom({ note: '1' }) }),
    spec: shape({ ...podFields, ...more }),
  })
const count = maybe(mostly(oneOf(0, 1, 2, 3), -1))
const amount = maybe(1, '50%', mostly(2, 0, '200%', 'x'))
const replicaStatus = { replicas: mostly(3, 0, -1), readyReplicas: count, observedGeneration: maybe(1, 2) }

function workload(kind: string, own: Record<string, unknown>, status: Record<string, unknown>): Subject {
  const fields = { minReadySeconds: seldom(0, 5), ...own }
  return {
    apiVersion: 'apps/v1',
    kind,
    content: { spec: shape({ selector, template: templateOf(), ...fields }) },
    status: shape({ ...status, conditions: maybe(conditions('Available', 'Own')) }),
    subresources: 'replicas' in own ? ['status', 'scale'] : ['status'],
    changes: shape({
      spec: oneOf(
        shape(fields),
        shape(fields),
        shape({ template: shape({ spec: podChanges }) }),
        shape({ selector }),
      ),
    }),
    pointers: {
      '/spec/replicas': 5,
      '/spec/template/spec/containers/0/image': 'web:4',
      '/spec/template/metadata/labels/more': 'x',
    },
  }
}

const strategy = (other: string, rollingUpdate: Record<string, unknown>) =>
  maybe(
    { type: other },
    shape({ type: maybe(mostly('RollingUpdate', other, 'Odd')), rollingUpdate: maybe(shape(rollingUpdate)) }),
  )

export const deployment: Subject = workload(
  'Deployment',
  {
    replicas: count,
    strategy: strategy('Recreate', { maxSurge: amount, maxUnavailable: amount }),
    paused: seldom(true, false),
    revisionHistoryLimit: seldom(0, 2),
    progressDeadlineSeconds: rarely(3, 60),
  },
  replicaStatus,
)

export const replicaSet: Subject = {
  ...workload('ReplicaSet', { replicas: count }, replicaStatus),
  fieldSelectors: ['status.replicas=0'],
}

export const claimSpec = shape({
  accessModes: mostly(['ReadWriteOnce'], ['ReadWriteMany'], [], ['Odd']),
  resources: shape({ requests: shape({ storage: mostly('1Gi', '1024Mi', '2Gi', '0', undefined) }) }),
  storageClassName: seldom('fast', ''),
  volumeMode: rarely('Block', 'Odd'),
  volumeName: seldom('volume-1'),
})

export const statefulSet: Subject = workload(
  'StatefulSet',
  {
    replicas: count,
    serviceName: seldom('web'),
    podManagementPolicy: seldom('Parallel', 'OrderedReady'),
    updateStrategy: strategy('OnDelete', { partition: count }),
    persistentVolumeClaimRetentionPolicy: seldom({ whenDeleted: 'Delete' }, {}),
    volumeClaimTemplates: seldom(items(shape({ metadata: { name: 'data' }, spec: claimSpec }))),
  },
  replicaStatus,
)

export const daemonSet: Subject = workload(
  'DaemonSet',
  {
    updateStrategy: strategy('OnDelete', { maxSurge: seldom(0, 1), maxUnavailable: amount }),
    revisionHistoryLimit: seldom(0, 2),
  },
  { numberReady: count, desiredNumberScheduled: count },
)

const jobFields = {
  parallelism: count,
  completions: count,
  backoffLimit: seldom(0, 2),
  suspend: seldom(true, false),
  completionMode: seldom('Indexed', 'NonIndexed'),
  ttlSecondsAfterFinished: seldom(0, 60),
  activeDeadlineSeconds: rarely(60, -1),
}

export const job: Subject = {
  apiVersion: 'batch/v1',
  kind: 'Job',
  content: {
    spec: shape({
      ...jobFields,
      template: templateOf({ restartPolicy: mostly(oneOf('Never', 'OnFailure'), undefined) }),
      manualSelector: rarely(true),
      selector: rarely(selector),
    }),
  },
  status: shape({
    active: count,
    succeeded: count,
    startTime: seldom('2020-01-01T00:00:00Z'),
    conditions: seldom(conditions('Suspended', 'Complete')),
  }),
  subresources: ['status'],
  changes: shape({
    spec: oneOf(
      shape(jobFields),
      shape({ parallelism: count }),
      shape({ template: shape({ spec: podChanges }) }),
    ),
  }),
  pointers: {
    '/spec/parallelism': 2,
    '/spec/suspend': true,
    '/spec/template/spec/containers/0/image': 'web:4',
  },
  fieldSelectors: ['status.successful=1'],
}
