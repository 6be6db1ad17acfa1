import { expect, test } from 'vitest'
import { computeClusterOperations } from '../../../core/sync/operations.js'
import { createApiServer } from '../../../sim/apiserver/server.js'
import { seededRandom } from '../../../sim/world/random.js'

/** Syncs one object to a new member. Without `managedFields`, cleaning leaves what admission wrote. */
function member() {
  const server = createApiServer({ now: () => 0, random: seededRandom(1) })
  const address = ({ apiVersion, kind, metadata: { name, namespace } }) => ({
    apiVersion,
    kind,
    name,
    namespace,
  })
  const apply = (body) =>
    server.handle({
      verb: 'patch',
      patchType: 'apply',
      fieldManager: 'mine',
      force: true,
      ...address(body),
      body,
    })
  function operations(wanted) {
    const { status, body } = server.handle({ verb: 'get', ...address(wanted) })
    const clusters = [{ name: 'eu', desired: [wanted], observed: status === 200 ? [body] : [] }]
    return computeClusterOperations({ owner: 'me', clusters }).operations
  }
  return { operations, sync: (wanted) => apply(operations(wanted)[0].object) }
}

const metadata = { name: 'web', namespace: 'default' }
const object = (kind, spec) => ({ apiVersion: 'v1', kind, metadata, spec })
const container = { name: 'c', image: 'web:1' }
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } }
const service = { ports: [{ port: 80 }] }
const gpu = { key: 'gpu', operator: 'Exists' }
const patient = {
  key: 'node.kubernetes.io/unreachable',
  operator: 'Exists',
  effect: 'NoExecute',
  tolerationSeconds: 300,
}
const token = {
  name: 'kube-api-access-r2kx2',
  projected: { sources: [{ serviceAccountToken: { path: 'token' } }] },
}
const mount = { name: token.name, mountPath: '/var/run/secrets/kubernetes.io/serviceaccount' }
const scratch = { name: 'scratch', emptyDir: {} }

test.each([
  ['PersistentVolumeClaim', claim, { storageClassName: 'hub-disk' }],
  ['Service', service, { ipFamilies: ['IPv4'], ipFamilyPolicy: 'PreferDualStack' }],
  [
    'Pod',
    { containers: [container], volumes: [scratch], tolerations: [gpu] },
    {
      containers: [{ ...container, volumeMounts: [mount] }],
      volumes: [token, scratch],
      tolerations: [gpu, patient],
      nodeName: 'hub-node',
      priority: 0,
      serviceAccountName: 'default',
      imagePullSecrets: [{ name: 'pull' }],
    },
  ],
])('a %s keeps what it was once sent, through every later write', (kind, spec, once) => {
  const { sync, operations } = member()
  const first = sync(object(kind, { ...spec, ...once })).body
  expect(first.spec).toMatchObject(once.tolerations ? { nodeName: once.nodeName } : once)
  for (const edition of ['a', 'b']) {
    const wanted = { ...object(kind, spec), metadata: { ...metadata, labels: { edition } } }
    const { status, body } = sync(wanted)
    expect([status, body.spec]).toEqual([200, first.spec])
    expect(operations(wanted)).toEqual([])
  }
})

test.each([
  [{ nodeName: 'chosen' }],
  [{ priority: 0, serviceAccountName: 'admin', serviceAccount: 'admin' }],
  [{ priority: 0, nodeSelector: { disk: 'fast' } }],
])('a Pod that no longer asks for %j is refused, and does not pass for synced', (choice) => {
  const { sync } = member()
  sync(object('Pod', { containers: [container], ...choice }))
  expect(sync(object('Pod', { containers: [container] })).status).toBe(422)
})

test('a Service that becomes an ExternalName is sent no families', () => {
  const { sync, operations } = member()
  sync(object('Service', { ...service, ipFamilies: ['IPv4'] }))
  const spec = { type: 'ExternalName', externalName: 'example.com' }
  expect(operations(object('Service', spec))[0].object.spec).toEqual(spec)
})

test("a role that becomes aggregated keeps its rules until the member's controller writes them", () => {
  const { sync, operations } = member()
  const rules = [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }]
  const role = {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: 'a' },
    rules,
  }
  sync(role)
  const aggregated = {
    ...role,
    rules: [],
    aggregationRule: { clusterRoleSelectors: [{ matchLabels: { a: 'b' } }] },
  }
  expect(sync(aggregated).body.rules).toEqual(rules)
  expect(operations(aggregated)).toEqual([])
})
