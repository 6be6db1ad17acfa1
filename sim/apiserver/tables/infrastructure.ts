import type { KubeObject } from '../../../core/objects/object.js'
import {
  AGE,
  at,
  type Cell,
  type Column,
  column,
  entriesAt,
  holds,
  labels,
  listAt,
  NAME,
  NONE,
  selector,
  text,
  textAt,
  wide,
} from './column.js'

const UNKNOWN = '<unknown>'
const UNSET = '<unset>'
const ACCESS_MODES = {
  ReadWriteOnce: 'RWO',
  ReadOnlyMany: 'ROX',
  ReadWriteMany: 'RWX',
  ReadWriteOncePod: 'RWOP',
}

const balancerAddresses = (object: KubeObject): readonly string[] =>
  listAt(object, 'status.loadBalancer.ingress')
    .map((entry) => textAt(entry, 'ip') || textAt(entry, 'hostname'))
    .sort()

function externalAddress(service: KubeObject): string {
  const type = at(service, 'spec.type')
  if (type === 'ExternalName') return textAt(service, 'spec.externalName')
  const addresses = [...balancerAddresses(service), ...listAt(service, 'spec.externalIPs')]
  return addresses.join(',') || (type === 'LoadBalancer' ? '<pending>' : NONE)
}

const ports: Cell = (service) =>
  listAt(service, 'spec.ports')
    .map(
      (port) =>
        `${[at(port, 'port'), at(port, 'nodePort')].filter(Boolean).join(':')}/${textAt(port, 'protocol')}`,
    )
    .join(',') || NONE

function nodeStatus(node: KubeObject): string {
  const isReported = listAt(node, 'status.conditions').some((item) => at(item, 'type') === 'Ready')
  const readiness = holds(node, 'Ready') ? 'Ready' : isReported ? 'NotReady' : 'Unknown'
  return at(node, 'spec.unschedulable') ? `${readiness},SchedulingDisabled` : readiness
}

function roles(node: KubeObject): string {
  const named = entriesAt(node, 'metadata.labels').map(([key, value]) =>
    key === 'kubernetes.io/role' ? value : /^node-role\.kubernetes\.io\/(.+)/.exec(key)?.[1],
  )
  return [...new Set(named.filter(Boolean))].sort().join(',') || NONE
}

const address =
  (type: string): Cell =>
  (node) =>
    textAt(
      listAt(node, 'status.addresses').find((entry) => at(entry, 'type') === type),
      'address',
    ) || NONE

const accessModes =
  (path: string): Cell =>
  (object) =>
    Object.entries(ACCESS_MODES)
      .flatMap(([mode, short]) => (listAt(object, path).includes(mode) ? [short] : []))
      .join(',')

const phase: Cell = (object) =>
  object.metadata.deletionTimestamp ? 'Terminating' : textAt(object, 'status.phase')

const onceBound =
  (cell: Cell): Cell =>
  (claim, nowMs) =>
    at(claim, 'spec.volumeName') ? cell(claim, nowMs) : ''

const keyCount: Cell = (object) => entriesAt(object, 'data').length + entriesAt(object, 'binaryData').length

const subjects = (name: string, kind: string): Column =>
  wide(name, (binding) =>
    listAt(binding, 'subjects')
      .filter((subject) => at(subject, 'kind') === kind)
      .map(
        (subject) =>
          `${kind === 'ServiceAccount' ? `${textAt(subject, 'namespace')}/` : ''}${textAt(subject, 'name')}`,
      )
      .join(', '),
  )

const BINDING = [
  NAME,
  column('Role', (binding) => `${textAt(binding, 'roleRef.kind')}/${textAt(binding, 'roleRef.name')}`),
  AGE,
  subjects('Users', 'User'),
  subjects('Groups', 'Group'),
  subjects('ServiceAccounts', 'ServiceAccount'),
]

function hosts(ingress: KubeObject): string {
  const named = listAt(ingress, 'spec.rules')
    .map((rule) => textAt(rule, 'host'))
    .filter(Boolean)
  return `${named.slice(0, 3).join(',') || '*'}${named.length > 3 ? ` + ${named.length - 3} more...` : ''}`
}

export const INFRASTRUCTURE_COLUMNS: Readonly<Record<string, readonly Column[]>> = {
  'v1/Namespace': [NAME, column('Status', text('status.phase')), AGE],
  'v1/ConfigMap': [NAME, column('Data', keyCount), AGE],
  'v1/Secret': [NAME, column('Type', text('type')), column('Data', keyCount), AGE],
  'v1/ServiceAccount': [NAME, column('Secrets', (account) => listAt(account, 'secrets').length), AGE],
  'v1/Service': [
    NAME,
    column('Type', text('spec.type')),
    column('Cluster-IP', text('spec.clusterIP', NONE)),
    column('External-IP', externalAddress),
    column('Port(s)', ports),
    AGE,
    wide('Selector', labels('spec.selector')),
  ],
  'v1/Node': [
    NAME,
    column('Status', nodeStatus),
    column('Roles', roles),
    AGE,
    column('Version', text('status.nodeInfo.kubeletVersion')),
    wide('Internal-IP', address('InternalIP')),
    wide('External-IP', address('ExternalIP')),
    wide('OS-Image', text('status.nodeInfo.osImage', UNKNOWN)),
    wide('Kernel-Version', text('status.nodeInfo.kernelVersion', UNKNOWN)),
    wide('Container-Runtime', text('status.nodeInfo.containerRuntimeVersion', UNKNOWN)),
  ],
  'v1/PersistentVolumeClaim': [
    NAME,
    column('Status', phase),
    column('Volume', text('spec.volumeName')),
    column('Capacity', onceBound(text('status.capacity.storage', '0'))),
    column('Access Modes', onceBound(accessModes('status.accessModes'))),
    column('StorageClass', text('spec.storageClassName')),
    column('VolumeAttributesClass', text('spec.volumeAttributesClassName', UNSET)),
    AGE,
    wide('VolumeMode', text('spec.volumeMode', UNSET)),
  ],
  'coordination.k8s.io/v1/Lease': [NAME, column('Holder', text('spec.holderIdentity')), AGE],
  'networking.k8s.io/v1/NetworkPolicy': [NAME, column('Pod-Selector', selector('spec.podSelector')), AGE],
  'networking.k8s.io/v1/Ingress': [
    NAME,
    column('Class', text('spec.ingressClassName', NONE)),
    column('Hosts', hosts),
    column('Address', (ingress) => balancerAddresses(ingress).join(',')),
    column('Ports', (ingress) => (listAt(ingress, 'spec.tls').length > 0 ? '80, 443' : '80')),
    AGE,
  ],
  'rbac.authorization.k8s.io/v1/RoleBinding': BINDING,
  'rbac.authorization.k8s.io/v1/ClusterRoleBinding': BINDING,
}
