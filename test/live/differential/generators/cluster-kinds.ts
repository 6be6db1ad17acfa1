import { type Subject, items, maybe, mostly, oneOf, rarely, seldom, shape } from './choices.js'
import { conditions } from './data-kinds.js'
import { claimSpec } from './workload-kinds.js'

const serviceType = oneOf(
  'ClusterIP',
  'NodePort',
  'NodePort',
  'LoadBalancer',
  mostly('ClusterIP', 'ExternalName', 'Odd'),
)
const ports = items(
  shape({
    name: mostly('http', undefined),
    port: mostly(80, 0, 82),
    targetPort: maybe(8080, 'web'),
    protocol: seldom('TCP', 'UDP'),
  }),
  maybe(shape({ name: 'other', port: mostly(81, 80), nodePort: rarely(1) })),
)
const serviceFields = {
  type: maybe(serviceType),
  selector: maybe({ app: 'web' }, { app: 'other' }),
  clusterIP: mostly(undefined, 'None', 'None', '', '$ip', '192.0.2.1', 'x'),
  sessionAffinity: seldom('ClientIP', 'None'),
  externalTrafficPolicy: rarely('Local', 'Cluster'),
  ipFamilyPolicy: rarely('SingleStack', 'PreferDualStack', 'RequireDualStack'),
}

export const service: Subject = {
  apiVersion: 'v1',
  kind: 'Service',
  content: {
    spec: mostly(
      shape({ ...serviceFields, ports }),
      { type: 'ExternalName', externalName: 'example.com' },
      { type: 'NodePort', ports: [{ port: 80, nodePort: '$port' }] },
      {},
    ),
  },
  status: shape({
    loadBalancer: maybe({}, { ingress: [{ ip: '192.0.2.1' }] }, { ingress: [{ hostname: 'example.com' }] }),
  }),
  subresources: ['status'],
  changes: shape({
    spec: oneOf(
      shape(serviceFields),
      shape({ type: serviceType }),
      shape({ ports }),
      oneOf(
        { type: 'ExternalName', externalName: 'example.com' },
        { clusterIP: null },
        { type: 'LoadBalancer', externalTrafficPolicy: 'Local' },
      ),
    ),
  }),
  pointers: { '/spec/type': serviceType, '/spec/ports/0/port': 83, '/spec/ports/0/nodePort': '$port' },
  fieldSelectors: ['spec.type=NodePort', 'spec.clusterIP=None'],
}

export const claim: Subject = {
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  content: { spec: claimSpec },
  status: shape({
    phase: maybe('Bound', 'Pending'),
    capacity: maybe({ storage: '1Gi' }),
    accessModes: seldom(['ReadWriteOnce']),
  }),
  subresources: ['status'],
  changes: shape({
    spec: oneOf(
      claimSpec,
      { volumeName: 'volume-2' },
      { resources: { requests: { storage: '3Gi' } } },
      { storageClassName: 'slow' },
    ),
  }),
  pointers: { '/spec/volumeName': 'volume-3', '/spec/resources/requests/storage': '500Mi' },
}

const references = items(
  maybe({ name: 'x' }),
  maybe({ name: 'y' }),
  rarely({ name: 'z', namespace: 'other' }),
)
const accountFields = {
  secrets: maybe(references),
  imagePullSecrets: maybe(references),
  automountServiceAccountToken: maybe(true, false),
}

export const serviceAccount: Subject = {
  apiVersion: 'v1',
  kind: 'ServiceAccount',
  content: accountFields,
  changes: shape(accountFields),
  pointers: { '/secrets/0': { name: 'w' }, '/automountServiceAccountToken': false },
}

const nodeSpec = shape({
  unschedulable: maybe(true, false),
  podCIDR: seldom('10.1.0.0/24', mostly('10.2.0.0/24', 'x')),
  podCIDRs: rarely(['10.1.0.0/24'], ['10.1.0.0/24', 'fd00::/64']),
  providerID: seldom('cloud://1', 'cloud://2'),
  taints: maybe(
    items(
      maybe(shape({ key: 'k', value: maybe('v'), effect: mostly('NoSchedule', 'Odd') })),
      maybe({ key: 'j', effect: 'NoExecute' }),
    ),
  ),
})

export const node: Subject = {
  apiVersion: 'v1',
  kind: 'Node',
  clusterScoped: true,
  content: { spec: mostly(nodeSpec, undefined) },
  status: shape({
    capacity: maybe({ cpu: '2000m' }, { cpu: '4', pods: '10' }),
    allocatable: seldom({ cpu: '1' }),
    conditions: maybe(conditions('Ready', 'DiskPressure')),
    addresses: seldom([{ type: 'InternalIP', address: '192.0.2.1' }]),
  }),
  subresources: ['status'],
  changes: shape({ spec: mostly(nodeSpec, null) }),
  pointers: { '/spec/taints/0': { key: 'i', effect: 'NoSchedule' }, '/spec/podCIDR': '10.3.0.0/24' },
  fieldSelectors: ['spec.unschedulable=true'],
}

const instant = mostly(
  oneOf('2020-01-01T00:00:00.000000Z', '2020-01-01T00:00:01.500000Z'),
  '2020-01-01T00:00:00Z',
)
const leaseSpec = shape({
  holderIdentity: maybe('x', 'y', ''),
  leaseDurationSeconds: maybe(mostly(15, 0)),
  renewTime: maybe(instant),
  leaseTransitions: seldom(0, 1, -1),
})

export const lease: Subject = {
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  content: { spec: mostly(leaseSpec, undefined) },
  changes: shape({ spec: leaseSpec }),
  pointers: { '/spec/holderIdentity': 'z' },
}

const regarding = shape({ kind: 'Pod', name: 'web', namespace: mostly('$ns', 'other', undefined) })
const series = shape({ count: mostly(oneOf(2, 3), 1), lastObservedTime: instant })
const eventFields = {
  reason: mostly('Synced', undefined),
  action: mostly('Sync', undefined),
  type: mostly('Normal', 'Warning', 'Odd'),
  reportingInstance: mostly('one', undefined),
  series: seldom(series),
}
const eventTime = '2020-01-01T00:00:00.000000Z'

export const events: Subject[] = [
  {
    apiVersion: 'v1',
    kind: 'Event',
    content: {
      ...eventFields,
      involvedObject: regarding,
      message: maybe('done'),
      count: seldom(1, 2),
      eventTime: oneOf(eventTime, undefined),
      reportingComponent: mostly('example.com/c', undefined),
    },
    changes: shape({ series: maybe(series), message: maybe('again'), count: maybe(3) }),
    pointers: { '/count': 4, '/message': 'other' },
    fieldSelectors: ['involvedObject.name=web', 'reason=Synced', 'type!=Normal'],
  },
  {
    apiVersion: 'events.k8s.io/v1',
    kind: 'Event',
    content: {
      ...eventFields,
      regarding,
      note: maybe('done'),
      deprecatedCount: rarely(1),
      eventTime: mostly(eventTime, undefined),
      reportingController: mostly('example.com/c', undefined),
    },
    changes: shape({ series: mostly(series, null), note: seldom('again') }),
    pointers: { '/series/count': 4, '/note': 'other' },
    fieldSelectors: ['regarding.name=web', 'reason=Synced'],
  },
]
