import { expect, test } from 'vitest'
import { upgradeFleet } from './upgrade-fleet.js'

const RBAC = 'rbac.authorization.k8s.io'
const LARGE = '1234567890123456789'
const namespace = 'shop'
const inShop = (apiVersion, kind, body = {}) => ({
  apiVersion,
  kind,
  metadata: { name: 'web', namespace },
  ...body,
})
const containers = [{ name: 'web', image: 'web:1' }]
const labels = { app: 'web' }
const rulesFor = (resource) => [{ apiGroups: [''], resources: [resource], verbs: ['get'] }]
const ownRules = { hub: rulesFor('secrets'), eu: rulesFor('pods'), late: rulesFor('services') }

const home = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }
const account = inShop('v1', 'ServiceAccount', { imagePullSecrets: [{ name: 'pull' }] })
const definition = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'counters.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Counter', plural: 'counters' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
}
const counter = inShop('example.com/v1', 'Counter')
const service = inShop('v1', 'Service', {
  spec: { type: 'LoadBalancer', selector: labels, ports: [{ port: 80 }] },
})
const claim = inShop('v1', 'PersistentVolumeClaim', {
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
})
const pod = inShop('v1', 'Pod', { spec: { serviceAccountName: 'web', containers } })
const role = {
  apiVersion: `${RBAC}/v1`,
  kind: 'ClusterRole',
  metadata: { name: 'oncall' },
  aggregationRule: { clusterRoleSelectors: [{ matchLabels: { 'to-oncall': 'true' } }] },
}
const webhooks = {
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingWebhookConfiguration',
  metadata: { name: 'web', annotations: { 'cert-manager.io/inject-ca-from': 'shop/web' } },
  // Without rules it is never called.
  webhooks: [
    {
      name: 'web.example.com',
      sideEffects: 'None',
      admissionReviewVersions: ['v1'],
      clientConfig: { service: { namespace, name: 'web' } },
    },
  ],
}
const placed = [
  ...[home, account, definition, counter, service, claim, pod, role, webhooks],
  inShop(`${RBAC}/v1`, 'RoleBinding', {
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'view' },
    subjects: [{ kind: 'ServiceAccount', name: 'web', namespace }],
  }),
  inShop('batch/v1', 'Job', { spec: { template: { spec: { restartPolicy: 'Never', containers } } } }),
  inShop('apps/v1', 'Deployment', {
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
  }),
]
const placement = {
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind: 'ClusterPlacement',
  metadata: { name: 'shop' },
  spec: {
    resourceSelectors: placed.map(({ apiVersion, kind, metadata }) => ({
      apiVersion,
      kind,
      name: metadata.name,
      namespace: metadata.namespace,
    })),
  },
}

test('copies of 0.1.0 live through an upgrade, an edit and a pin, and members keep their own values', async () => {
  const fleet = await upgradeFleet({
    release: '0.1.0',
    members: ['eu', 'late'],
    hubControllers: ['clusterrole-aggregation'],
    memberControllers: ['clusterrole-aggregation', 'persistentvolume-binder'],
    admitsAccounts: true,
  })
  const { apply, read, until } = fleet
  const inject = (cluster) =>
    fleet.send(
      cluster,
      'PATCH',
      `/apis/${webhooks.apiVersion}/validatingwebhookconfigurations/web?fieldManager=injector`,
      {
        body: [{ op: 'add', path: '/webhooks/0/clientConfig/caBundle', value: btoa(cluster) }],
        contentType: 'application/json-patch+json',
      },
    )
  const bind = (cluster) =>
    fleet.send(cluster, 'POST', `/api/v1/namespaces/${namespace}/pods/web/binding`, {
      body: { metadata: { name: 'web' }, target: { name: `${cluster}-node` } },
    })
  const untilAggregated = (cluster) =>
    until(async () => expect((await read(cluster, role)).rules).toEqual(ownRules[cluster]))
  const uidsIn = (cluster) =>
    Promise.all(placed.map(async (object) => (await read(cluster, object)).metadata.uid))
  async function valuesIn(cluster) {
    const [served, claimed, running, hooks] = await Promise.all(
      [service, claim, pod, webhooks].map((object) => read(cluster, object)),
    )
    return {
      uids: await uidsIn(cluster),
      service: served.spec,
      claim: claimed.spec,
      pod: running.spec,
      bundle: atob(hooks.webhooks[0].clientConfig.caBundle),
    }
  }

  for (const cluster of ['hub', 'eu', 'late']) {
    const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' }
    const metadata = { name: `${cluster}-disk`, annotations }
    await apply(cluster, {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata,
      provisioner: 'example.com/disk',
    })
    const part = { name: 'oncall-part', labels: { 'to-oncall': 'true' } }
    await apply(cluster, {
      apiVersion: role.apiVersion,
      kind: role.kind,
      metadata: part,
      rules: ownRules[cluster],
    })
  }
  await apply('hub', home)
  await apply(
    'hub',
    inShop('v1', 'LimitRange', { spec: { limits: [{ type: 'Container', default: { cpu: '2' } }] } }),
  )
  for (const object of placed) await apply('hub', object)
  const counterPath = `/apis/example.com/v1/namespaces/${namespace}/counters/web`
  await fleet.send('hub', 'PATCH', counterPath, {
    body: `{"spec":{"id":${LARGE}}}`,
    contentType: 'application/merge-patch+json',
  })
  await Promise.all([inject('hub'), bind('hub'), untilAggregated('hub')])
  await apply('hub', placement)

  // The release and the member's aggregator overwrite each other, so there is no settled state to wait for.
  const stopRelease = fleet.startRelease(['eu'])
  await until(() => uidsIn('eu'))
  await stopRelease()
  const eu = await valuesIn('eu')
  expect(eu).toMatchObject({
    bundle: 'hub',
    claim: { storageClassName: 'hub-disk' },
    pod: { nodeName: 'hub-node', volumes: (await read('hub', pod)).spec.volumes },
  })
  const oldRevision = 0

  /** A new generation shows when the pass is over. */
  let revisionHistoryLimit = 10
  async function rollOut(spec = {}) {
    await apply('hub', {
      ...placement,
      spec: { ...placement.spec, revisionHistoryLimit: ++revisionHistoryLimit, ...spec },
    })
    await fleet.untilSynced(placement)
  }
  let stop = fleet.startToday()
  await rollOut()
  expect((await read('hub', placement)).status.revision).toBeGreaterThan(oldRevision)
  expect(await valuesIn('eu')).toEqual(eu)
  await Promise.all([inject('late'), bind('late')])
  const late = await valuesIn('late')
  expect(late).toMatchObject({
    bundle: 'late',
    claim: { storageClassName: 'late-disk' },
    pod: { nodeName: 'late-node' },
  })
  expect([eu, late].map(({ pod }) => pod.containers[0].resources.limits)).toEqual([{ cpu: '2' }, undefined])
  expect(late.pod.volumes).toHaveLength(1)
  expect(late.pod.volumes).not.toEqual(eu.pod.volumes)

  async function expectSettled(edition) {
    await Promise.all(['eu', 'late'].map(untilAggregated))
    const writes = fleet.memberWrites()
    await rollOut(edition === undefined ? { revision: oldRevision } : {})
    expect(fleet.memberWrites()).toEqual(writes)
    expect({ eu: await valuesIn('eu'), late: await valuesIn('late') }).toEqual({ eu, late })
    for (const cluster of ['eu', 'late'])
      for (const object of placed) expect((await read(cluster, object)).metadata.labels.edition).toBe(edition)
  }
  async function edit(edition) {
    for (const object of placed)
      await apply('hub', { ...object, metadata: { ...object.metadata, labels: { edition } } })
    await until(async () => {
      for (const cluster of ['eu', 'late'])
        for (const object of placed)
          expect((await read(cluster, object)).metadata.labels.edition).toBe(edition)
    })
    await expectSettled(edition)
  }

  await edit('old-definitions')
  await stop()
  await fleet.installToday()
  stop = fleet.startToday()
  await edit('new-definitions')

  await rollOut({ revision: oldRevision })
  await expectSettled(undefined)
  await inject('eu')
  eu.bundle = 'eu'
  await expectSettled(undefined)

  await rollOut()
  await expectSettled('new-definitions')
  for (const cluster of ['eu', 'late'])
    expect(await fleet.readText(cluster, counter)).toContain(`id: ${LARGE}`)
  await stop()
})
