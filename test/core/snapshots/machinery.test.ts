import { expect, test } from 'vitest'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import { cleanResource } from '../../../core/snapshots/clean.js'

const entry = (manager, ...keys) => ({
  manager,
  fieldsV1: { 'f:spec': Object.fromEntries(keys.map((key) => [`f:${key}`, {}])) },
})
const owning = (...keys) => ({ managedFields: [entry('kubectl', ...keys)] })
const object = (type, body, metadata = {}) => ({
  apiVersion: type.slice(0, type.lastIndexOf('/')),
  kind: type.slice(type.lastIndexOf('/') + 1),
  metadata: { name: 'web', ...metadata },
  ...body,
})

function expectCleaned(input, expected) {
  const once = cleanResource(deepFreeze(input))
  expect(once).toStrictEqual(expected)
  expect(cleanResource(once)).toBe(once)
}

// As a 1.34 server admitted and bound a Pod with one container.
const mount = { mountPath: '/var/run/secrets/kubernetes.io/serviceaccount', name: 'kube-api-access-r2kx2' }
const token = (serviceAccountToken) => ({
  name: mount.name,
  projected: { sources: [{ serviceAccountToken }] },
})
const tolerations = ['not-ready', 'unreachable'].map((trouble) => ({
  effect: 'NoExecute',
  key: `node.kubernetes.io/${trouble}`,
  operator: 'Exists',
  tolerationSeconds: 300,
}))
const admitted = {
  nodeName: 'n1',
  imagePullSecrets: [{ name: 'pull' }],
  preemptionPolicy: 'PreemptLowerPriority',
  priority: 0,
  serviceAccount: 'default',
  serviceAccountName: 'default',
  tolerations,
}
const mounting = (volume) => ({ containers: [{ name: 'c', volumeMounts: [mount] }], volumes: [volume] })
const injected = mounting(token({ expirationSeconds: 3607, path: 'token' }))
const ownToken = mounting(token({ audience: 'vault', path: 'token' }))
const bare = { containers: [{ name: 'c' }] }
const gpu = { key: 'gpu', operator: 'Exists' }
const families = { ipFamilies: ['IPv4'], ipFamilyPolicy: 'SingleStack' }
const dual = { ipFamilies: ['IPv4', 'IPv6'], ipFamilyPolicy: 'PreferDualStack' }
const fast = { storageClassName: 'fast' }
const CLAIM = 'v1/PersistentVolumeClaim'
const byController = (...keys) => ({ managedFields: [entry('kube-controller-manager', ...keys)] })
const ownsVolume = {
  managedFields: [{ fieldsV1: { 'f:spec': { 'f:volumes': { [`k:{"name":"${mount.name}"}`]: {} } } } }],
}

test.each([
  ['what admission gave a Pod goes', 'v1/Pod', { ...admitted, ...injected }, owning(), bare],
  [
    'topology labels go',
    'v1/Pod',
    bare,
    { ...owning(), labels: { 'topology.kubernetes.io/zone': 'z' } },
    bare,
  ],
  ["a Pod's own choices stay", 'v1/Pod', admitted, owning(...Object.keys(admitted)), admitted],
  [
    'an account stays under both its names',
    'v1/Pod',
    admitted,
    owning('serviceAccountName'),
    { serviceAccount: 'default', serviceAccountName: 'default' },
  ],
  [
    'without managedFields only the token is recognised',
    'v1/Pod',
    { ...admitted, ...injected },
    {},
    { ...admitted, ...bare },
  ],
  ["the user's token volume stays", 'v1/Pod', ownToken, ownsVolume, ownToken],
  [
    'appended tolerations go',
    'v1/Pod',
    { tolerations: [gpu, ...tolerations] },
    owning('tolerations'),
    { tolerations: [gpu] },
  ],
  ['debug containers go', 'v1/Pod', { ...bare, ephemeralContainers: [{ name: 'd' }] }, {}, bare],
  ['a default class goes', CLAIM, fast, owning(), {}],
  ['a default class that came later goes', CLAIM, fast, byController('storageClassName'), {}],
  [
    "the class of a StatefulSet's claim stays",
    CLAIM,
    fast,
    byController('storageClassName', 'accessModes'),
    fast,
  ],
  ['a chosen class stays', CLAIM, fast, owning('storageClassName'), fast],
  ['without managedFields a class stays', CLAIM, fast, {}, fast],
  ['defaulted families go', 'v1/Service', families, owning(), {}],
  [
    'a chosen policy stays',
    'v1/Service',
    dual,
    owning('ipFamilyPolicy'),
    { ipFamilyPolicy: 'PreferDualStack' },
  ],
  ['two chosen families keep their policy', 'v1/Service', dual, owning('ipFamilies'), dual],
  ["another group's Service is left alone", 'example.com/v1/Service', families, owning(), families],
])('%s', (_name, type, spec, metadata, expected) => {
  expectCleaned(object(type, { spec }, metadata), object(type, { spec: expected }))
})

test("only an aggregated role's rules go", () => {
  const role = (body) => object('rbac.authorization.k8s.io/v1/ClusterRole', body)
  const [rules, aggregationRule] = [[{ verbs: ['get'] }], { clusterRoleSelectors: [{}] }]
  expectCleaned(role({ aggregationRule, rules }), role({ aggregationRule }))
  expectCleaned(role({ aggregationRule, rules: null }), role({ aggregationRule }))
  expectCleaned(role({ rules }), role({ rules }))
})

const hooks = (clientConfig) => ({ webhooks: ['a', 'b'].map((name) => ({ name, clientConfig })) })

test.each([
  ['admissionregistration.k8s.io/v1/MutatingWebhookConfiguration', hooks],
  ['admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration', hooks],
  ['apiregistration.k8s.io/v1/APIService', (spec) => ({ spec })],
  [
    'apiextensions.k8s.io/v1/CustomResourceDefinition',
    (clientConfig) => ({ spec: { conversion: { webhook: { clientConfig } } } }),
  ],
])('the bundle of a %s goes only if an annotation asks for one', (type, around) => {
  const [full, empty] = [around({ service: {}, caBundle: 'aHVi' }), around({ service: {} })]
  for (const [key, value, expected] of [
    ['cert-manager.io/inject-ca-from', 'shop/serving', empty],
    ['cert-manager.io/inject-ca-from-secret', 'shop/ca', empty],
    ['cert-manager.io/inject-apiserver-ca', 'true', empty],
    ['service.beta.openshift.io/inject-cabundle', 'true', empty],
    ['service.beta.openshift.io/inject-cabundle', 'false', full],
    ['example.com/note', 'true', full],
  ]) {
    const metadata = { annotations: { [key]: value } }
    expectCleaned(object(type, full, metadata), object(type, expected, metadata))
  }
})

test("of a Pod's amounts, those that a LimitRange added go", () => {
  const pod = (resources, metadata) =>
    object('v1/Pod', { spec: { containers: [{ name: 'c', resources }] } }, metadata)
  const owned = { 'k:{"name":"c"}': { 'f:resources': { 'f:requests': { 'f:cpu': {} } } } }
  const metadata = {
    annotations: { 'kubernetes.io/limit-ranger': 'LimitRanger plugin set: memory request for container c' },
    managedFields: [{ fieldsV1: { 'f:spec': { 'f:containers': owned } } }],
  }
  const amounts = { requests: { cpu: '1', memory: '1Gi' }, limits: { memory: '1Gi' } }
  expectCleaned(pod(amounts, metadata), pod({ requests: { cpu: '1' } }))
})
