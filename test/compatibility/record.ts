// Records what this release stores, in fixtures/VERSION/. A release's files are never written again.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { addressOf, CLUSTERS, emptyFleet, PLACEMENT, settle, write } from './stored-fleet.js'

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))
const folder = new URL(`fixtures/${version}/`, import.meta.url)

const inShop = (apiVersion: string, kind: string, name: string) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop' },
})
const secret = (token: string) => ({ ...inShop('v1', 'Secret', 'token'), data: { token: btoa(token) } })
const web = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }
const labels = { app: 'web' }
const sources = [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } },
  secret('first'),
  {
    ...inShop('apps/v1', 'Deployment', 'web'),
    spec: {
      replicas: 3,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web:1' }] } },
    },
  },
  {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: 'shop-reader' },
    rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }],
  },
  {
    apiVersion: PLACEMENT.apiVersion,
    kind: 'ClusterPlacement',
    metadata: { name: 'base' },
    spec: {
      resourceSelectors: [
        { apiVersion: 'v1', kind: 'Namespace', name: 'shop' },
        { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', name: 'shop-reader' },
      ],
    },
  },
  {
    ...PLACEMENT,
    spec: {
      resourceSelectors: [web, { apiVersion: 'v1', kind: 'Secret', name: 'token' }],
      replicas: { mode: 'Divide', preferences: { eu: { weight: 2 }, us: { weight: 1 } } },
      overrides: [
        {
          clusterSelector: { matchLabels: { region: 'eu' } },
          target: web,
          patch: [{ op: 'replace', path: '/spec/template/spec/containers/0/image', value: 'web:eu' }],
        },
      ],
    },
  },
  secret('second'),
]

const simulation = emptyFleet(1)
const objectsOf = (cluster: string) => simulation.clusters.server(cluster).objects()
const builtIn = new Set(objectsOf('hub').map((object) => JSON.stringify(addressOf(object))))
simulation.stage.start()
for (const source of sources) {
  write(simulation, 'hub', source)
  settle(simulation)
}

mkdirSync(folder, { recursive: true })
for (const { name } of CLUSTERS) {
  const objects = objectsOf(name).filter(
    (object) =>
      !builtIn.has(JSON.stringify(addressOf(object))) &&
      object.kind !== 'Event' &&
      (object.metadata.namespace ?? 'shop') === 'shop',
  )
  writeFileSync(new URL(`${name}.json`, folder), `${JSON.stringify(objects, null, 2)}\n`, { flag: 'wx' })
}
