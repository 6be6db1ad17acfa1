import { extended, type Fields, deepFreeze } from '../../core/objects/json/fields.js'
import type { KubeObject } from '../../core/objects/object.js'
import { AGGREGATOR } from './access/aggregation.js'
import { defaultRoles } from './access/default-roles.js'
import { trackUpdate } from './fields/field-manager.js'
import { randomUid } from './storage/generated-values.js'
import { NAME_LABEL } from './kinds/namespace.js'
import { SYSTEM_CLASSES } from './kinds/policy/classes.js'
import type { KindDefinition, RuleContext } from './contract/kind-rules.js'
import { formatIp } from '../../core/objects/text/ip.js'
import { createPools } from './kinds/service/pools.js'
import type { Backend } from './requests/calls/call.js'

const MANAGER = 'kube-apiserver'
const AGGREGATED_RULES = {
  manager: AGGREGATOR,
  operation: 'Apply',
  fieldsType: 'FieldsV1',
  fieldsV1: { 'f:rules': {} },
}

const namespaceNamed = (name: string): KubeObject => ({
  kind: 'Namespace',
  apiVersion: 'v1',
  metadata: { name, labels: { [NAME_LABEL]: name } },
  spec: { finalizers: ['kubernetes'] },
  status: { phase: 'Active' },
})

/** The first address after that of the range itself. */
function firstAddress(context: RuleContext): string {
  const { family, first } = context.state(createPools).range
  return formatIp({ family, value: first + 1n })
}

const serviceAt = (clusterIP: string): KubeObject => ({
  kind: 'Service',
  apiVersion: 'v1',
  metadata: {
    name: 'kubernetes',
    namespace: 'default',
    labels: { component: 'apiserver', provider: 'kubernetes' },
  },
  spec: {
    ports: [{ name: 'https', protocol: 'TCP', port: 443, targetPort: 6443 }],
    clusterIP,
    clusterIPs: [clusterIP],
    type: 'ClusterIP',
    sessionAffinity: 'None',
    ipFamilies: [clusterIP.includes(':') ? 'IPv6' : 'IPv4'],
    ipFamilyPolicy: 'SingleStack',
    internalTrafficPolicy: 'Cluster',
  },
  status: { loadBalancer: {} },
})

const NAMESPACES = deepFreeze(
  ['kube-system', 'kube-public', 'kube-node-lease', 'default'].map(namespaceNamed),
)
const PRIORITY_CLASSES = deepFreeze(
  [...SYSTEM_CLASSES].map(([name, fields]): KubeObject => ({
    kind: 'PriorityClass',
    apiVersion: 'scheduling.k8s.io/v1',
    metadata: { name, generation: 1 },
    ...fields,
    preemptionPolicy: 'PreemptLowerPriority',
  })),
)
const ownedFields = new Map<string, Fields | undefined>()

/** What the server owns is the same for every initial object of a kind, so it is worked out once. */
function fieldsOwnedIn(definition: KindDefinition, object: KubeObject): Fields | undefined {
  const { kind } = object
  if (!ownedFields.has(kind)) {
    const { clusterIPs, ipFamilies, finalizers, ...spec } = (object.spec ?? {}) as Fields
    const writer = { manager: MANAGER, time: '', resetFields: [['status']] }
    const tracked = trackUpdate(
      definition.schema(),
      undefined,
      object.spec ? { ...object, spec } : object,
      writer,
    )
    ownedFields.set(kind, deepFreeze(tracked.metadata.managedFields?.[0]?.fieldsV1))
  }
  return ownedFields.get(kind)
}

/** Stores what a real server makes for itself. No requests are involved, which keeps a new server cheap. */
export function storeInitialObjects(backend: Backend, clusterUid: string | undefined): void {
  const { catalog, context, store } = backend
  const time = backend.timestamp()
  const put = (object: KubeObject, owned?: Fields, isAggregated = false): void => {
    const kind = catalog.find(object)
    if (!kind) return
    const { apiVersion } = object
    const { labels, annotations, ...identity } = object.metadata
    const fieldsV1 = owned ?? fieldsOwnedIn(kind, object)
    const drawn = randomUid(context.random)
    const metadata = extended(identity, {
      uid: (identity.name === 'kube-system' && clusterUid) || drawn,
      resourceVersion: String(store.version + 1),
      creationTimestamp: time,
      ...(labels && { labels }),
      ...(annotations && { annotations }),
      managedFields: [
        ...(isAggregated ? [{ ...AGGREGATED_RULES, apiVersion, time }] : []),
        { manager: MANAGER, operation: 'Update', apiVersion, time, fieldsType: 'FieldsV1', fieldsV1 },
      ],
    })
    backend.commit(kind, identity.namespace ?? '', identity.name, deepFreeze(extended(object, { metadata })))
  }
  for (const object of [...NAMESPACES, serviceAt(firstAddress(context)), ...PRIORITY_CLASSES]) put(object)
  const roles = context.access.defaultRoles ? defaultRoles(!!context.access.startsAggregated) : []
  for (const { object, owned, isAggregated } of roles) put(object, owned, isAggregated)
}
