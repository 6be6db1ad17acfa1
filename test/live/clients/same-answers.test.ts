import { expect, it } from 'vitest'
import { configMap, deployment, template, widget, widgetDefinition } from '../../adapters/server/samples.js'
import { untilServed } from '../servers/custom-kinds.js'
import { realAndServed } from './real-and-served.js'

const { clients, kubectls } = await realAndServed()

const both = (method, path, options = {}) =>
  Promise.all(clients.map((client) => client.request(method, path, options)))
const inDefault = (apiVersion, plural) =>
  `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/namespaces/default/${plural}`
const MAPS = inDefault('v1', 'configmaps')
const WIDGETS = inDefault('example.com/v1', 'widgets')
await both('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', { body: widgetDefinition })
await untilServed(clients[0]!, [widgetDefinition])
await both('POST', MAPS, { body: configMap('a') })

const as = (kind) => ({ accept: `application/json;as=${kind};g=meta.k8s.io;v=v1` })
const twice = '{"metadata":{"name":"twice"},"data":{"a":"1","a":"2"}}'
const merge = 'application/merge-patch+json'

it.each<[string, string, object?]>([
  ...[
    '/readyz',
    '/livez',
    '/healthz',
    '/api',
    '/apis/apps',
    '/apis/apps/v1/',
    '/api/v2',
    '/api/v1/things',
    '/apis/apps/v9',
    '/apis/apps/v9/things',
  ].map((path) => ['GET', path]),
  ...[
    '/apis/nowhere.example',
    '/apis/nowhere.example/v1/things',
    '/apis/example.com/v1/things',
    '/apis/example.com/v9/widgets',
  ].map((path) => ['GET', path]),
  ...[
    '/api/v1/configmaps/a',
    '/api/v1/namespaces/default/nodes',
    '/api/v1/namespaces/default/status',
    `${MAPS}/a/status`,
    `${MAPS}/a/b/c`,
  ].map((path) => ['GET', path]),
  ...[
    'limit=x',
    'watch=false',
    'sendInitialEvents=true',
    'watch=1&sendInitialEvents=true',
    'watch=1&labelSelector=a+in',
    'watch=1&resourceVersionMatch=NotOlderThan',
  ].map((query) => ['GET', `${MAPS}?${query}`]),
  ...['text/html', 'application/yaml', 'application/vnd.kubernetes.protobuf;q=0.1,*/*'].map((accept) => [
    'GET',
    MAPS,
    { accept },
  ]),
  ['GET', MAPS, as('PartialObjectMetadataList')],
  ['GET', MAPS, as('PartialObjectMetadata')],
  ['GET', `${MAPS}/a`, as('PartialObjectMetadata')],
  ['GET', `${MAPS}/b`, as('Table')],
  ['GET', `${MAPS}?includeObject=x`, as('Table')],
  ['PUT', MAPS, { body: configMap('a') }],
  ['POST', `${MAPS}/a`, { body: configMap('a') }],
  ['POST', '/api/v1/configmaps', { body: configMap('a') }],
  ['POST', MAPS, { body: '' }],
  ['POST', MAPS, { body: '[]' }],
  ['POST', MAPS, { body: 'a', contentType: 'text/plain' }],
  ['POST', MAPS, { body: 'a: [', contentType: 'application/yaml' }],
  ['POST', MAPS, { body: 'a', contentType: 'application/vnd.kubernetes.protobuf' }],
  ['POST', `${MAPS}?dryRun=`, { body: configMap('dry') }],
  ['POST', `${MAPS}?fieldValidation=x`, { body: configMap('b') }],
  ['POST', `${MAPS}?dryRun=All`, { body: twice }],
  ['POST', `${MAPS}?fieldValidation=Strict`, { body: twice }],
  ['PATCH', `${MAPS}/a?fieldValidation=Strict`, { body: '{"data":{"a":"1","a":"2"}}', contentType: merge }],
  ['PATCH', `${MAPS}/a`, { body: '{', contentType: merge }],
  ['PATCH', `${MAPS}/a`, { body: '{', contentType: 'application/json-patch+json' }],
  ['PATCH', `${MAPS}/a?fieldManager=m`, { body: 'a: [', contentType: 'application/apply-patch+yaml' }],
  ['DELETE', `${MAPS}/a?propagationPolicy=x`],
  ['DELETE', `${MAPS}/a?dryRun=x`],
  ['DELETE', `${MAPS}/a?dryRun=All&uid=x`],
  ['DELETE', `${MAPS}/a?propagationPolicy=x`, { body: { dryRun: ['All'] } }],
  ['DELETE', `${MAPS}/a`, { body: '{' }],
] as never)('answers %s %s %j like the real server', async (method, path, options) => {
  const [expected, actual] = (await both(method, path, options)).map(({ status, body, warnings }) => {
    const { kind, reason } = body as Record<string, unknown>
    return { status, kind, reason, warnings }
  })
  expect(actual).toEqual(expected)
})

it.each(['/apis/example.com', '/apis/example.com/v1'])('describes %s like the real server', async (path) => {
  const [expected, actual] = await both('GET', path)
  expect(actual!.body).toEqual(
    JSON.parse(JSON.stringify(expected!.body), (key, value) =>
      key === 'storageVersionHash' ? undefined : value,
    ),
  )
})

const { spec } = deployment('x')
const { replicas, ...unscaled } = spec
const job = { template: template(undefined, { restartPolicy: 'Never' }) }
const expressions = [
  { key: 'b', operator: 'NotIn', values: ['y', 'x'] },
  { key: 'a', operator: 'DoesNotExist' },
]
const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'r' }

it.each([
  ['/api/v1/namespaces', {}],
  [
    '/api/v1/nodes',
    { spec: { unschedulable: true }, status: { conditions: [{ type: 'Ready', status: 'True' }] } },
  ],
  [MAPS, { data: { a: 'b' } }],
  [WIDGETS, widget],
  [inDefault('v1', 'secrets'), { stringData: { a: 'b' } }],
  [inDefault('v1', 'serviceaccounts'), {}],
  [inDefault('v1', 'limitranges'), {}],
  [inDefault('v1', 'pods'), { spec: template().spec }],
  [inDefault('v1', 'replicationcontrollers'), { spec: { ...spec, selector: { app: 'web' } } }],
  [
    inDefault('v1', 'services'),
    { spec: { type: 'LoadBalancer', clusterIP: '10.96.0.50', ports: [{ port: 80, nodePort: 30001 }] } },
  ],
  [
    inDefault('v1', 'persistentvolumeclaims'),
    { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } },
  ],
  [
    inDefault('v1', 'events'),
    {
      involvedObject: { kind: 'Pod', namespace: 'default', name: 'p' },
      message: 'm',
      lastTimestamp: '2001-01-01T00:00:00Z',
    },
  ],
  ...['deployments', 'replicasets', 'statefulsets'].map((plural) => [inDefault('apps/v1', plural), { spec }]),
  [inDefault('apps/v1', 'daemonsets'), { spec: unscaled }],
  [inDefault('batch/v1', 'jobs'), { spec: { ...job, manualSelector: true, selector: spec.selector } }],
  [inDefault('batch/v1', 'cronjobs'), { spec: { schedule: '0 * * * *', jobTemplate: { spec: job } } }],
  [inDefault('coordination.k8s.io/v1', 'leases'), { spec: { holderIdentity: 'me' } }],
  [
    inDefault('networking.k8s.io/v1', 'networkpolicies'),
    { spec: { podSelector: { matchExpressions: expressions } } },
  ],
  [inDefault('networking.k8s.io/v1', 'ingresses'), { spec: { rules: [{ host: 'a.example' }] } }],
  [
    inDefault('rbac.authorization.k8s.io/v1', 'rolebindings'),
    { roleRef, subjects: [{ kind: 'User', name: 'u' }] },
  ],
])('prints %s like the real server', async (path, fields) => {
  const tables = await both('POST', path, {
    ...as('Table'),
    body: { metadata: { name: 'row' }, ...(fields as object) },
  })
  const [expected, actual] = tables.map(({ body }) => {
    const { columnDefinitions, rows } = body as { columnDefinitions; rows }
    return columnDefinitions.map(({ description, ...column }, index) => ({
      ...column,
      cell: ['Age', 'Created At'].includes(column.name) ? typeof rows[0].cells[index] : rows[0].cells[index],
    }))
  })
  expect(actual).toEqual(expected)
})

it.each([
  'namespace typed',
  'configmap typed --from-literal a=ü --from-literal empty=',
  'secret generic typed --from-literal a=b',
  'deployment typed --image web:1 --port 80 --replicas 0 -- sleep 1',
  'service clusterip typed --clusterip None --tcp 80:http,81:8080',
  'quota typed --hard cpu=500m,pods=2',
  'priorityclass typed --value=-5',
])('reads the protobuf of kubectl create %s', async (command) => {
  const outputs = await Promise.all(kubectls.map(({ run }) => run(`create -o json ${command}`)))
  const generated = ['uid', 'resourceVersion', 'creationTimestamp']
  const [expected, actual] = outputs.map((json) =>
    JSON.parse(json, (key, value) => (generated.includes(key) ? undefined : value)),
  )
  expect(actual).toEqual(expected)
})

it('leads client-side apply to the same patches', async () => {
  const named = (...names) =>
    deployment(
      'applied',
      names.map((name) => ({ name, image: 'web:1' })),
    )
  const steps: [string, object?][] = [
    ['apply -f -', named('a', 'b')],
    [`patch deploy applied -p ${JSON.stringify({ spec: { template: named('c').spec.template } })}`],
    ['apply -f -', named('a')],
    ['apply -f -', named('a')],
    ['get deploy applied -o jsonpath={..containers[*].name}'],
  ]
  for (const [command, input] of steps) {
    const [expected, actual] = await Promise.all(kubectls.map(({ run }) => run(command, input)))
    expect(actual).toBe(expected)
  }
})
