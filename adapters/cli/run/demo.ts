import type { Scenario } from '../../../sim/scenario/scenario.js'

const metadata = { name: 'web', namespace: 'library' }
const deployment = { apiVersion: 'apps/v1', kind: 'Deployment', metadata }
const service = { apiVersion: 'v1', kind: 'Service', metadata }
const settings = { apiVersion: 'v1', kind: 'ConfigMap', metadata }
const placement = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'Placement', metadata }
const labels = { app: 'web' }
const prod = { env: 'prod' }

const application = [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: metadata.namespace } },
  { ...settings, data: { loanDays: '14' } },
  { ...service, spec: { selector: labels, ports: [{ port: 80, targetPort: 8080 }] } },
  {
    ...deployment,
    spec: {
      replicas: 2,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'library/web:1' }] } },
    },
  },
]

/** What `fleetwright run` plays when it is given no file. */
export const demo: Scenario = {
  version: 1,
  name: 'Demo: an application follows its placement across a changing fleet',
  clusters: [
    { name: 'hub' },
    { name: 'eu', labels: prod },
    { name: 'us', labels: prod },
    { name: 'lab', labels: { env: 'dev' } },
  ],
  steps: [
    { name: 'the application is on the hub', apply: application },
    {
      name: 'it is placed on production',
      apply: {
        ...placement,
        spec: {
          clusterSelector: { matchLabels: prod },
          resourceSelectors: [deployment, service, settings].map(({ apiVersion, kind }) => ({
            apiVersion,
            kind,
          })),
        },
      },
    },
    { expect: { ...placement, status: { conditions: [{ type: 'Synced', status: 'True' }] } } },
    { cluster: 'eu', expect: [deployment, service, settings] },
    { cluster: 'lab', expectAbsent: deployment },
    { name: 'the hub is edited', patch: { ...settings, data: { loanDays: '21' } } },
    { name: 'members follow', cluster: 'us', expect: { ...settings, data: { loanDays: '21' } } },
    { name: 'someone edits a copy', cluster: 'eu', patch: { ...deployment, spec: { replicas: 9 } } },
    { name: 'the edit is reverted', cluster: 'eu', expect: { ...deployment, spec: { replicas: 2 } } },
    { join: { name: 'asia', labels: prod } },
    { name: 'the new member is filled', cluster: 'asia', expect: [deployment, service, settings] },
    { cluster: 'us', relabel: { env: 'dev' } },
    {
      name: 'the deselected member is emptied',
      cluster: 'us',
      expectAbsent: [deployment, service, settings],
    },
    { name: 'a settled fleet gets no writes', expectQuiet: '30s' },
  ],
}
