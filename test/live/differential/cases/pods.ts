import type { Sequence, Step } from '../../../sim/apiserver/recorded/sequence.js'

const pod = { apiVersion: 'v1', kind: 'Pod' }
const named = { ...pod, name: 'a' }
const metadata = { name: 'a', labels: { app: 'web' } }
const containers = [{ name: 'a', image: 'web:1', resources: { limits: { memory: '1Gi' } } }]
const create = (spec = {}): Step => ({
  ...pod,
  verb: 'create',
  body: { metadata, spec: { containers, ...spec }, status: { phase: 'Running' } },
})
const change = (spec: object): Step => ({ ...named, verb: 'patch', patchType: 'strategic', body: { spec } })
const report = (status: object, rest = {}): Step => ({
  ...named,
  verb: 'patch',
  patchType: 'merge',
  subresource: 'status',
  body: { status, ...rest },
})
const get: Step = { ...named, verb: 'get' }
const remove = (body = {}): Step => ({ ...named, verb: 'delete', body })
const bind = (body = {}): Step => ({
  ...named,
  verb: 'create',
  subresource: 'binding',
  body: { apiVersion: 'v1', kind: 'Binding', metadata: { name: 'a' }, target: { name: 'n' }, ...body },
})
const evict = (body = {}): Step => ({
  ...named,
  verb: 'create',
  subresource: 'eviction',
  body: { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name: 'a' }, ...body },
})
const apply: Step = {
  ...named,
  verb: 'patch',
  patchType: 'apply',
  fieldManager: 'm',
  body: { ...pod, metadata, spec: { containers } },
}
const running = report({ phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] })
const budget = { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget' }
const allow = (disruptionsAllowed: number): Step => ({
  ...budget,
  name: 'b',
  verb: 'patch',
  patchType: 'merge',
  subresource: 'status',
  body: { status: { observedGeneration: 1, disruptionsAllowed } },
})
const selectors = [
  'spec.nodeName=',
  'spec.host=n',
  'spec.hostNetwork=false',
  'status.phase!=Pending',
  'status.podIPs=',
  'spec.priority=0',
]

const stories: Record<string, Step[]> = {
  'only some of the spec may change': [
    create(),
    change({ containers: [{ name: 'a', image: 'web:2' }] }),
    change({ containers: [{ name: 'b', image: 'web:2' }] }),
    change({ containers: [{ name: 'a', resources: { limits: { memory: '1073741824' } } }] }),
    change({ nodeName: 'n' }),
    change({ activeDeadlineSeconds: 5 }),
    change({ activeDeadlineSeconds: 6 }),
    change({ activeDeadlineSeconds: null }),
    change({ tolerations: [{ key: 'a' }] }),
    change({ tolerations: [{ key: 'b' }] }),
    change({ schedulingGates: [{ name: 'a' }] }),
    change({ priority: null }),
  ],
  'applying twice changes nothing': [
    apply,
    apply,
    { ...named, verb: 'update', body: { metadata, spec: { containers } } },
  ],
  'a gated pod may narrow its nodes': [
    create({ schedulingGates: [{ name: 'g' }] }),
    bind(),
    change({ nodeSelector: { a: 'b' } }),
    change({ nodeSelector: { a: 'c' } }),
    change({ schedulingGates: null }),
    bind(),
    get,
  ],
  'status has a subresource': [
    create(),
    report(
      { podIP: '10.0.0.1', qosClass: null, observedGeneration: 1 },
      { spec: { nodeName: 'n' }, metadata: { labels: { b: 'c' } } },
    ),
    report({ podIPs: [{ ip: '10.0.0.2' }], observedGeneration: null }),
    report({ qosClass: 'Guaranteed' }),
    report({ podIP: 'x' }),
    report({ hostIP: '10.0.0.9' }),
    report({ hostIPs: [{ ip: '10.0.0.8' }] }),
    report({ conditions: [{ type: '-', status: 'x' }] }),
    running,
    { ...named, verb: 'update', edit: { status: { phase: 'Failed' } } },
  ],
  'a pod is bound once': [
    bind(),
    create(),
    bind({ target: {} }),
    bind({ target: { kind: 'Pod', name: 'n' } }),
    bind({ metadata: { name: 'b' } }),
    bind({ metadata: { name: 'a', uid: 'other' } }),
    { ...bind(), dryRun: true },
    report({ nominatedNodeName: 'm' }),
    bind({ metadata: { name: 'a', uid: '$uid', annotations: { a: 'b' }, labels: { c: 'd' } } }),
    get,
    bind(),
    report({ nominatedNodeName: 'o' }),
  ],
  'an AppArmor annotation fills the field': [
    {
      ...pod,
      verb: 'create',
      body: {
        metadata: {
          name: 'a',
          annotations: { 'container.apparmor.security.beta.kubernetes.io/a': 'localhost/p' },
        },
        spec: { containers },
      },
    },
  ],
  'disabled fields are dropped from every write': [
    create(),
    change({ hostnameOverride: 'h', containers: [{ name: 'a', lifecycle: { stopSignal: 'SIGINT' } }] }),
    { ...apply, body: { ...pod, metadata, spec: { containers, hostnameOverride: 'h' } } },
    { ...named, verb: 'update', edit: { spec: { hostnameOverride: 'h' } } },
  ],
  'fields select pods': [
    create({ nodeName: 'n' }),
    ...selectors.map((fieldSelector): Step => ({ ...pod, verb: 'list', fieldSelector })),
  ],
  'a pod without a node goes at once': [create(), remove({ gracePeriodSeconds: 9 }), get],
  'a bound pod goes gracefully': [
    create({ nodeName: 'n' }),
    remove(),
    remove({ gracePeriodSeconds: 10 }),
    bind(),
    remove({ gracePeriodSeconds: 0 }),
    get,
  ],
  'a finished pod goes at once': [create({ nodeName: 'n' }), report({ phase: 'Succeeded' }), remove(), get],
  'an eviction deletes': [
    evict(),
    create({ nodeName: 'n' }),
    running,
    evict({ deleteOptions: { preconditions: { uid: 'other' } } }),
    { ...evict(), dryRun: true },
    get,
    evict({ deleteOptions: { gracePeriodSeconds: 7 } }),
    get,
  ],
  'a budget holds evictions back': [
    create({ nodeName: 'n' }),
    running,
    { ...budget, verb: 'create', body: { metadata: { name: 'b' }, spec: { selector: {}, minAvailable: 1 } } },
    allow(0),
    evict(),
    allow(1),
    evict(),
    { ...budget, verb: 'get', name: 'b' },
    get,
  ],
  'classes give priority and overhead': [
    {
      apiVersion: 'scheduling.k8s.io/v1',
      kind: 'PriorityClass',
      verb: 'create',
      body: { metadata: { name: '$ns' }, value: 7, preemptionPolicy: 'Never' },
    },
    {
      apiVersion: 'node.k8s.io/v1',
      kind: 'RuntimeClass',
      verb: 'create',
      body: {
        metadata: { name: '$ns' },
        handler: 'h',
        overhead: { podFixed: { cpu: '1' } },
        scheduling: { nodeSelector: { a: 'b' }, tolerations: [{ key: 'k', operator: 'Exists' }] },
      },
    },
    get,
    get,
    create({ priorityClassName: '$ns', runtimeClassName: '$ns' }),
  ],
}

export default Object.entries(stories).map(([name, steps]): Sequence => ({ name: `pods: ${name}`, steps }))
