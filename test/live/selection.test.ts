import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { runScenarioFileOnClusters } from '../../adapters/index.js'
import { merged } from '../../core/placement/what-to-hold/merge/merged.js'
import { explainFailure } from '../../sim/scenario/results/explain.js'
import { startControllerManager } from './servers/controller-manager.js'
import { findProgram } from './servers/programs.js'
import { startRealServers } from './servers/real-servers.js'
import { scenarioServers } from './scenario-servers.js'

const named = (apiVersion: string, kind: string, name: string, fields = {}) => ({
  apiVersion,
  kind,
  metadata: { name },
  ...fields,
})
const labels = { app: 'web' }
const containers = [
  {
    name: 'app',
    image: 'web:1',
    env: [{ name: 'A', value: 'a' }],
    ports: [{ containerPort: 80 }],
    args: ['x'],
  },
  { name: 'debug', image: 'sh:1' },
]
const pods = {
  selector: { matchLabels: labels },
  template: {
    metadata: { labels },
    spec: { containers, nodeSelector: { disk: 'ssd' }, volumes: [{ name: 'v', emptyDir: {} }] },
  },
}
const web = named('apps/v1', 'Deployment', 'web', { spec: pods })
const service = named('v1', 'Service', 'web', {
  spec: { selector: labels, ports: [{ name: 'http', port: 80 }] },
})
const inPod = (spec: object) => ({ spec: { template: { spec } } })

test.each([
  [
    web,
    inPod({
      containers: [
        { name: 'app', env: [{ name: 'B', value: 'b' }], args: ['y'] },
        { name: 'new', image: 'n' },
      ],
    }),
  ],
  [web, inPod({ containers: [{ name: 'debug', $patch: 'delete' }], nodeSelector: null })],
  [web, inPod({ containers: [{ name: 'only', image: 'o' }, { $patch: 'replace' }] })],
  [web, inPod({ containers: [{ name: 'app', ports: [{ containerPort: 80, name: 'http' }] }] })],
  [web, inPod({ volumes: [{ name: 'v', $retainKeys: ['name', 'hostPath'], hostPath: { path: '/v' } }] })],
  [web, inPod({ '$setElementOrder/containers': [{ name: 'debug' }, { name: 'app' }] })],
  [web, inPod({ nodeSelector: { $patch: 'replace', zone: 'a' } })],
  [
    named('batch/v1', 'CronJob', 'c', { spec: { jobTemplate: { spec: pods } } }),
    { spec: { jobTemplate: inPod({ containers: [{ name: 'app', image: 'web:2' }] }) } },
  ],
  [service, { spec: { ports: [{ port: 443, name: 'https' }] } }],
  [
    named('policy/v1', 'PodDisruptionBudget', 'b', { spec: { selector: pods.selector } }),
    { spec: { selector: { matchLabels: { tier: 'a' } } } },
  ],
])('merge %# gives what kubectl gives', (object, patch) => {
  const flags = ['patch', '--local', '-f', '-', '-o', 'json', '-p', JSON.stringify(patch)]
  const printed = execFileSync(findProgram('kubectl'), flags, {
    input: JSON.stringify(object),
    env: { KUBECONFIG: '/dev/null' },
  })
  expect(merged(object, patch)).toMatchObject({ _tag: 'Right' })
  expect(merged(object, patch).right).toEqual(JSON.parse(String(printed)))
})

test("a Namespace's contents leave out all that a controller manager makes, and an API that is down holds up nothing", async () => {
  const real = await startRealServers(['hub', 'eu'])
  onTestFinished(real.stop)
  const servers = await scenarioServers(real)
  onTestFinished(servers.close)
  const kubeconfig = servers.kubeconfigFor(['hub', 'eu'])
  onTestFinished(startControllerManager(real.kubeconfig, []).stop)

  const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } }
  const set = (name: string) =>
    named('apps/v1', 'StatefulSet', name, {
      spec: { ...pods, volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }] },
    })
  const schema = { openAPIV3Schema: { type: 'object' } }
  const definition = named('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets.example.com', {
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  })
  const down = named('apiregistration.k8s.io/v1', 'APIService', 'v1.down.example.com', {
    spec: {
      group: 'down.example.com',
      version: 'v1',
      groupPriorityMinimum: 100,
      versionPriority: 1,
      service: { namespace: 'shop', name: 'absent' },
    },
  })
  const placement = named('fleetwright.dev/v1alpha1', 'ClusterPlacement', 'shop')
  const spec = {
    resourceSelectors: [{ apiVersion: 'v1', kind: 'Namespace', name: 'shop', withContents: true }],
    overrides: [
      {
        target: { kind: 'Deployment' },
        merge: inPod({ nodeSelector: null, containers: [{ name: 'app', image: 'web:${cluster.name}' }] }),
      },
    ],
  }
  const job = named('batch/v1', 'Job', 'once', {
    spec: { template: { spec: { containers, restartPolicy: 'Never' } } },
  })
  const widget = named('example.com/v1', 'Widget', 'w')
  const own = [web, service, set('db'), job, named('v1', 'PersistentVolumeClaim', 'own', { spec: claim })]
  const steps = [
    { apply: [named('v1', 'Namespace', 'shop'), ...own, set('gone')] },
    { expect: ['data-db-0', 'data-gone-0'].map((name) => named('v1', 'PersistentVolumeClaim', name)) },
    {
      expect: [
        named('v1', 'Endpoints', 'web'),
        named('v1', 'Pod', 'db-0'),
        named('v1', 'ConfigMap', 'kube-root-ca.crt'),
      ],
    },
    { delete: named('apps/v1', 'StatefulSet', 'gone') },
    { apply: { ...placement, spec } },
    {
      cluster: 'eu',
      expect: {
        ...named('apps/v1', 'Deployment', 'web'),
        ...inPod({ nodeSelector: null, containers: [{ image: 'web:eu' }, { name: 'debug' }] }),
      },
    },
    { apply: down },
    { expect: { ...placement, status: { conditions: [{ type: 'Matched', reason: 'KindsUnknown' }] } } },
    { cluster: 'eu', apply: definition },
    { apply: [definition, widget] },
    { cluster: 'eu', expect: widget },
    { expect: { ...placement, status: { conditions: [{ type: 'Synced', status: 'True' }] } } },
  ].map((step) => ({ namespace: 'shop', ...('expect' in step && { within: '60s' }), ...step }))
  const file = join(dirname(real.kubeconfig), 'contents.json')
  writeFileSync(
    file,
    JSON.stringify({ version: 1, name: 'contents', clusters: [{ name: 'hub' }, { name: 'eu' }], steps }),
  )
  const { failure } = await runScenarioFileOnClusters(file, { kubeconfig })
  if (failure) expect.fail(explainFailure(failure).join('\n'))

  const namesOf = (objects) => objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`).sort()
  const copies = (await servers.added(1)).filter(({ metadata }) => metadata.namespace === 'shop')
  expect(namesOf(copies)).toEqual(namesOf([...own, widget]))
})
