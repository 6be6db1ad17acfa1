import type { Sequence, Step } from '../../../sim/apiserver/recorded/sequence.js'

type Kind = Pick<Step, 'apiVersion' | 'kind'>

const core = (kind: string): Kind => ({ apiVersion: 'v1', kind })
const apps = (kind: string): Kind => ({ apiVersion: 'apps/v1', kind })
const create = (kind: Kind, name: string | undefined, fields: object = {}): Step => ({
  ...kind,
  verb: 'create',
  body: { ...kind, metadata: { name }, ...fields },
})
const merge = (kind: Kind, body: object): Step => ({
  ...kind,
  verb: 'patch',
  patchType: 'merge',
  name: 'a',
  body,
})

const [service, account, job] = [
  core('Service'),
  core('ServiceAccount'),
  { apiVersion: 'batch/v1', kind: 'Job' },
]
const event = { apiVersion: 'events.k8s.io/v1', kind: 'Event' }
const autoscaler = { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' }
const priority = { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass' }
const gauge = { apiVersion: 'edges.example.com/v1', kind: 'Gauge' }
const ports = [{ port: 80 }]
const containers = [{ name: 'c', image: 'i:1' }]
const YEAR_ONE = '0001-01-01T00:00:00.000000Z'
const TEMPLATE_GENERATION = 'deprecated.daemonset.template.generation'

const workload = (podSpec: object = {}) => ({
  spec: {
    selector: { matchLabels: { a: 'b' } },
    template: { metadata: { labels: { a: 'b' } }, spec: { containers, ...podSpec } },
  },
})
const jobSpec = { spec: { template: { spec: { containers, restartPolicy: 'Never' } } } }
const occurrence = {
  regarding: { kind: 'Pod', namespace: '$ns', name: 'p' },
  reason: 'R',
  type: 'Normal',
  eventTime: '2024-01-01T00:00:00.000000Z',
  action: 'A',
  reportingController: 'example.com/c',
  reportingInstance: 'i',
}
const scaled = (behavior: object) => ({
  spec: { scaleTargetRef: { ...apps('Deployment'), name: 'a' }, maxReplicas: 2, behavior },
})
const numbers = { half: { type: 'number', multipleOf: 0.5 }, more: { type: 'number', multipleOf: 2.5 } }
const gauges = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'gauges.edges.example.com' },
  spec: {
    group: 'edges.example.com',
    scope: 'Namespaced',
    names: { plural: 'gauges', kind: 'Gauge' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', properties: numbers } },
      },
    ],
  },
}

const orphaning = { metadata: { name: 'a', finalizers: ['orphan'] } }

export default [
  ...(
    [
      [account, {}],
      [service, { spec: { ports } }],
      [core('Pod'), { spec: { containers } }],
      [core('Event'), { involvedObject: occurrence.regarding }],
      [event, occurrence],
      [gauge, {}],
    ] as const
  ).map(([kind, fields]) => ({
    name: `a delete takes the orphan finalizer from a ${kind.apiVersion} ${kind.kind}`,
    definitions: kind === gauge ? [gauges] : [],
    steps: [
      create(kind, 'a', { ...fields, ...orphaning }),
      {
        ...kind,
        verb: 'delete',
        name: 'a',
        dryRun: true,
        body: { propagationPolicy: 'Background' },
      } as const,
      { ...kind, verb: 'delete', name: 'a' } as const,
      {
        ...kind,
        verb: 'delete',
        name: 'a',
        dryRun: true,
        body: { propagationPolicy: 'Background' },
      } as const,
      { ...kind, verb: 'get', name: 'a' } as const,
    ],
  })),
  ...[
    { ports },
    { ports, type: 'NodePort' },
    { ports, clusterIP: '$ip' },
    { ports, clusterIP: 'None' },
    { ports, type: 'LoadBalancer', externalTrafficPolicy: 'Local' },
  ].map((spec, index) => ({
    name: `a Service created through status is allocated nothing (${index})`,
    steps: [
      { ...create(service, 'a', { spec }), verb: 'update', name: 'a', subresource: 'status' } as const,
      { ...service, verb: 'get', name: 'a' } as const,
      merge(service, { metadata: { labels: { a: 'b' } } }),
    ],
  })),
  {
    name: 'a Service whose name cannot own an address gets none',
    steps: [
      create(service, undefined, { spec: { ports } }),
      create(service, 'a%b', { spec: { ports } }),
      create(service, undefined, { spec: { ports, clusterIP: '$ip' } }),
      create(service, undefined, { spec: { ports, clusterIP: 'None' } }),
      { ...create(service, undefined, { spec: { ports } }), dryRun: true },
      create(service, 'a', { spec: { ports } }),
    ],
  },
  {
    name: 'a refusal from events.k8s.io names the core kind',
    wording: true,
    steps: [create(event, 'a', { ...occurrence, action: '' })],
  },
  {
    name: 'the first instant of year 1 counts as an eventTime, and is not stored',
    steps: [
      create(event, 'a', { ...occurrence, eventTime: YEAR_ONE }),
      create(core('Event'), 'b', { involvedObject: occurrence.regarding, eventTime: YEAR_ONE }),
    ],
  },
  {
    name: 'a secret reference without a name stops ownership from being recorded',
    steps: [
      create(account, 'b', { secrets: [{ kind: 'Secret' }] }),
      create(account, 'a', { secrets: [{ name: 's' }] }),
      merge(account, { secrets: [{}] }),
      merge(account, { metadata: { labels: { a: 'b' } } }),
      merge(account, { secrets: [{ name: 't' }] }),
    ],
  },
  {
    name: 'a malformed one of two pod ranges has no family',
    steps: [create(core('Node'), '$ns', { spec: { podCIDRs: ['10.0.0.0/24', 'x'] } })],
  },
  {
    name: 'a patch that cannot be read is a 422',
    steps: [
      create(apps('DaemonSet'), 'a', workload()),
      merge(apps('DaemonSet'), { metadata: { annotations: { [TEMPLATE_GENERATION]: 'x' } } }),
      merge(apps('DaemonSet'), { apiVersion: 'apps/v9' }),
    ],
  },
  {
    name: 'empty scaling policies get no defaults',
    steps: [
      create(autoscaler, 'a', scaled({ scaleUp: { policies: [] } })),
      create(autoscaler, 'a', scaled({ scaleUp: {} })),
      merge(autoscaler, { spec: { behavior: { scaleDown: { policies: [] } } } }),
    ],
  },
  ...['Deployment', 'StatefulSet', 'ReplicaSet', 'DaemonSet'].map((kind) => ({
    name: `the writer of a ${kind} owns the disabled fields that it sent`,
    steps: [
      create(apps(kind), 'a', workload({ hostnameOverride: 'h' })),
      merge(apps(kind), workload({ hostnameOverride: 'other' })),
    ],
  })),
  {
    name: 'the system priority classes exist, stay, and keep their prefix to themselves',
    steps: [
      { ...priority, verb: 'delete', name: 'system-node-critical' },
      create(priority, 'system-cluster-critical', { value: 2_000_000_000 }),
      create(priority, 'system-other', { value: 1 }),
      create(core('Pod'), 'a', { spec: { containers, priorityClassName: 'system-node-critical' } }),
    ],
  },
  {
    name: 'a Job cannot be replaced by one without its generated selector',
    steps: [create(job, 'a', jobSpec), { ...create(job, 'a', jobSpec), verb: 'update', name: 'a' }],
  },
  {
    name: 'a create ignores a grace period, and a delete refuses options of another kind',
    steps: [
      create(account, 'a', { metadata: { name: 'a', labels: { a: 'b' }, deletionGracePeriodSeconds: 5 } }),
      { ...account, verb: 'delete', name: 'a', body: core('Pod') },
      { ...account, verb: 'create', body: null },
    ],
  },
  {
    name: 'a whole number is checked against the whole part of multipleOf',
    definitions: [gauges],
    steps: [{ half: 1 }, { half: 1.5 }, { more: 4 }, { more: 5 }, { more: 7.5 }].map((fields) =>
      create(gauge, 'g$step', fields),
    ),
  },
] satisfies Sequence[]
