// A server stores lists with a repeated key, but refuses an apply that has one. These are the lists of the
// built-in kinds that have a key and that no validation keeps distinct.

import { type Fields, isFields, itemsAt, own, valueAt } from '../../objects/json/fields.js'
import { groupOf, type KubeObject } from '../../objects/object.js'
import { withoutRepeatedNames } from './env.js'

/** Gives back the same value if it has nothing to change. */
type Repair = (value: unknown) => unknown

/** Repairs these fields of a map, or of each map in a list. */
function inside(repairs: Readonly<Record<string, Repair>>): Repair {
  const entries = Object.entries(repairs)
  return each((value) => {
    if (!isFields(value)) return value
    let result = value
    for (const [key, repair] of entries) {
      const before = value[key]
      const after = before === undefined ? before : repair(before)
      if (after !== before) result = { ...result, [key]: after }
    }
    return result
  })
}

function each(repair: Repair): Repair {
  return (value) => {
    if (!Array.isArray(value)) return repair(value)
    const items = value.map(repair)
    return items.every((item, index) => item === value[index]) ? value : items
  }
}

/** One item for each key, in the position of the first. */
function distinct(
  keyOf: (item: unknown) => unknown,
  merge = (_: unknown, later: unknown): unknown => later,
): Repair {
  return (list) => {
    if (!Array.isArray(list) || list.length < 2) return list
    const byKey = new Map<unknown, unknown>()
    for (const item of list) {
      const key = keyOf(item)
      byKey.set(key, byKey.has(key) ? merge(byKey.get(key), item) : item)
    }
    return byKey.size === list.length ? list : [...byKey.values()]
  }
}

const field =
  (key: string) =>
  (item: unknown): unknown =>
    valueAt(item, key) ?? ''
const set = distinct((item) => item)
const byName = distinct(field('name'))

const ports = distinct(
  (port) => `${String(valueAt(port, 'containerPort'))}/${String(valueAt(port, 'protocol') ?? 'TCP')}`,
  (earlier, later) => ({ ...(earlier as Fields), ...(later as Fields) }),
)

const hostAliases = distinct(field('ip'), (earlier, later) => ({
  ...(later as Fields),
  hostnames: set([...itemsAt(earlier, 'hostnames'), ...itemsAt(later, 'hostnames')]),
}))

const containerLists = inside({
  env: withoutRepeatedNames,
  ports,
  restartPolicyRules: inside({ exitCodes: inside({ values: set }) }),
})

/** A merged port keeps one name, so a probe or hook that used another is given the number. */
const container = each((before) => {
  const after = containerLists(before)
  if (after === before) return before
  const named = (of: unknown, name: unknown): unknown =>
    itemsAt(of, 'ports').find((port) => valueAt(port, 'name') === name)
  const target = inside({
    port: (name) => (named(after, name) ? name : (valueAt(named(before, name), 'containerPort') ?? name)),
  })
  const handler = inside({ httpGet: target, tcpSocket: target })
  const lifecycle = inside({ postStart: handler, preStop: handler })
  return inside({ livenessProbe: handler, readinessProbe: handler, startupProbe: handler, lifecycle })(after)
})

const metadata = inside({ finalizers: set, ownerReferences: distinct(field('uid')) })
const podSpec = inside({
  containers: container,
  initContainers: container,
  imagePullSecrets: byName,
  hostAliases,
})
const template = inside({ metadata, spec: podSpec })
const workload = inside({ metadata, spec: inside({ template, volumeClaimTemplates: inside({ metadata }) }) })

/** A reference without a name refers to nothing, and has no key. */
const secrets: Repair = (list) =>
  byName(Array.isArray(list) && !list.every(field('name')) ? list.filter(field('name')) : list)

/** To an apply, `items` and `additionalProperties` are opaque, so they may keep their repeats. */
const schema: Repair = (value) => schemaKeywords(value)
const schemaKeywords = inside({
  'x-kubernetes-validations': distinct(field('rule')),
  properties: (map) =>
    isFields(map) ? inside(Object.fromEntries(Object.keys(map).map((key) => [key, schema])))(map) : map,
})

const flowRule = inside({ verbs: set, apiGroups: set, resources: set, namespaces: set, nonResourceURLs: set })

/** By group and kind. */
const REPAIRS: Readonly<Record<string, Readonly<Record<string, Repair>>>> = {
  '': {
    Pod: inside({ spec: podSpec }),
    PodTemplate: inside({ template }),
    ReplicationController: workload,
    ServiceAccount: inside({ secrets }),
  },
  apps: { Deployment: workload, ReplicaSet: workload, StatefulSet: workload, DaemonSet: workload },
  batch: { Job: workload, CronJob: inside({ spec: inside({ jobTemplate: workload }) }) },
  'admissionregistration.k8s.io': {
    ValidatingAdmissionPolicy: inside({ spec: inside({ variables: byName }) }),
  },
  'apiextensions.k8s.io': {
    CustomResourceDefinition: inside({
      spec: inside({ versions: inside({ schema: inside({ openAPIV3Schema: schema }) }) }),
    }),
  },
  'discovery.k8s.io': { EndpointSlice: inside({ endpoints: inside({ addresses: set }) }) },
  'flowcontrol.apiserver.k8s.io': {
    FlowSchema: inside({
      spec: inside({ rules: inside({ resourceRules: flowRule, nonResourceRules: flowRule }) }),
    }),
  },
  'storage.k8s.io': { CSIDriver: inside({ spec: inside({ volumeLifecycleModes: set }) }) },
}

export function withoutRepeats(object: KubeObject): KubeObject {
  const repair = own(own(REPAIRS, groupOf(object.apiVersion)), object.kind)
  return repair ? (repair(object) as KubeObject) : object
}
