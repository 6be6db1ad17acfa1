import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import { cleanResource } from '../../../core/snapshots/clean.js'

const object = (kind, body, metadata = {}) => ({
  apiVersion: kind === 'Job' ? 'batch/v1' : 'v1',
  kind,
  metadata: { name: 'web', ...metadata },
  ...body,
})
const owning = (spec) => ({ managedFields: [{ manager: 'kubectl', fieldsV1: { 'f:spec': spec } }] })
const generated = {
  'controller-uid': 'u',
  'job-name': 'web',
  'batch.kubernetes.io/controller-uid': 'u',
  'batch.kubernetes.io/job-name': 'web',
}
const completed = { 'pv.kubernetes.io/bind-completed': 'yes' }
const bound = {
  ...completed,
  'pv.kubernetes.io/bound-by-controller': 'yes',
  'volume.kubernetes.io/selected-node': 'n',
}
const ports = [
  { port: 53, protocol: 'TCP', nodePort: 30001 },
  { port: 53, protocol: 'UDP', nodePort: 30002 },
]
const serverMetadata = {
  uid: 'u',
  resourceVersion: '2',
  generation: 1,
  creationTimestamp: null,
  deletionTimestamp: '2026-01-01T00:00:00Z',
  deletionGracePeriodSeconds: 0,
  selfLink: '/',
  managedFields: [],
  ownerReferences: [],
  finalizers: ['f'],
  annotations: {
    'kubectl.kubernetes.io/last-applied-configuration': '{}',
    'deployment.kubernetes.io/revision': '1',
  },
}
const headless = object('Service', { spec: { clusterIP: 'None', clusterIPs: ['None'] } })
const manual = object('Job', {
  spec: { manualSelector: true, selector: {}, template: { metadata: { labels: generated } } },
})
const foreign = { ...object('Service', { spec: { clusterIP: '10.0.0.1' } }), apiVersion: 'example.com/v1' }

const cases = [
  [
    'status and server metadata go',
    object('Pod', { status: {}, other: null }, serverMetadata),
    object('Pod', { other: null }),
  ],
  [
    'cluster IPs go, and without managedFields node ports stay',
    object('Service', {
      spec: { clusterIP: '10.0.0.1', clusterIPs: ['10.0.0.1'], ports, healthCheckNodePort: 30003 },
    }),
    object('Service', { spec: { ports, healthCheckNodePort: 30003 } }),
  ],
  [
    'only chosen node ports stay',
    object(
      'Service',
      { spec: { ports, healthCheckNodePort: 30003 } },
      owning({ 'f:ports': { 'k:{"port":53,"protocol":"UDP"}': { 'f:nodePort': {} } } }),
    ),
    object('Service', { spec: { ports: [{ port: 53, protocol: 'TCP' }, ports[1]] } }),
  ],
  [
    'a chosen health check port stays',
    object('Service', { spec: { healthCheckNodePort: 30003 } }, owning({ 'f:healthCheckNodePort': {} })),
    object('Service', { spec: { healthCheckNodePort: 30003 } }),
  ],
  ['a headless Service stays headless', headless, headless],
  ["another group's Service is left alone", foreign, foreign],
  [
    "a Job's generated selector and labels go",
    object(
      'Job',
      { spec: { selector: {}, template: { metadata: { labels: { ...generated, app: 'a' } } } } },
      { labels: generated },
    ),
    object('Job', { spec: { template: { metadata: { labels: { app: 'a' } } } } }),
  ],
  ['a manual selector stays', manual, manual],
  [
    "a claim's binding goes",
    object('PersistentVolumeClaim', { spec: { volumeName: 'v' } }, { annotations: bound }),
    object('PersistentVolumeClaim', { spec: {} }),
  ],
  [
    'a volume that the user named stays',
    object(
      'PersistentVolumeClaim',
      { spec: { volumeName: 'v' } },
      { annotations: completed, ...owning({ 'f:volumeName': {} }) },
    ),
    object('PersistentVolumeClaim', { spec: { volumeName: 'v' } }),
  ],
  [
    "a reserved volume forgets the uid of the hub's claim",
    object('PersistentVolume', { spec: { claimRef: { name: 'c', uid: 'u', resourceVersion: '2' } } }),
    object('PersistentVolume', { spec: { claimRef: { name: 'c' } } }),
  ],
  [
    'generated token secrets go',
    object('ServiceAccount', { secrets: [{ name: 'web-token-x7k2p' }, { name: 'mine' }] }),
    object('ServiceAccount', { secrets: [{ name: 'mine' }] }),
  ],
]

test.each(cases)('%s', (_name, input, expected) => {
  expect(cleanResource(deepFreeze(input))).toStrictEqual(expected)
})

test('cleaning twice equals cleaning once, even where a field holds nonsense', () => {
  const keys = fc.constantFrom('ports', 'clusterIPs', 'template', 'claimRef', 'selector', '__proto__')
  fc.assert(
    fc.property(fc.constantFrom(...cases), fc.dictionary(keys, fc.jsonValue()), ([, input], noise) => {
      const once = cleanResource(deepFreeze({ ...input, spec: { ...input.spec, ...noise } }))
      expect(cleanResource(deepFreeze(once))).toBe(once)
    }),
    { numRuns: 500 },
  )
})
