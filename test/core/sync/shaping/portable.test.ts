import { expect, test } from 'vitest'
import { deepFreeze } from '../../../../core/objects/json/fields.js'
import { computeClusterOperations } from '../../../../core/sync/operations.js'
import { configProblems } from '../../../../sim/apiserver/fields/check-config.js'
import { builtInKinds } from '../../../../sim/apiserver/schema/built-in.js'

const sent = (object) =>
  computeClusterOperations(
    deepFreeze({ owner: 'me', clusters: [{ name: 'eu', desired: [object], observed: [] }] }),
  ).operations[0].object

const pod = {
  imagePullSecrets: [{}, { name: '' }],
  hostAliases: [{ ip: '10.0.0.1' }, { ip: '10.0.0.1' }],
  containers: [{ name: 'c', ports: [{ containerPort: 80 }, { containerPort: 80, protocol: 'TCP' }] }],
  initContainers: [
    {
      name: 'i',
      env: [{ name: 'A' }, { name: 'A' }],
      restartPolicyRules: [{ exitCodes: { values: [1, 1] } }],
    },
  ],
}
const template = { metadata: { finalizers: ['a/b', 'a/b'] }, spec: pod }
const checked = { 'x-kubernetes-validations': [{ rule: 'true' }, { rule: 'true' }] }
const openAPIV3Schema = { ...checked, properties: { count: checked } }

// A 1.34 server creates an object with any of these repeats, and refuses to apply it.
test.each([
  ['Pod', { spec: pod }],
  ['PodTemplate', { template }],
  ...['ReplicationController', 'Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet', 'Job'].map((kind) => [
    kind,
    { spec: { template } },
  ]),
  ['CronJob', { spec: { jobTemplate: { spec: { template } } } }],
  ['ServiceAccount', { secrets: [{ name: 'a' }, { name: 'a' }, {}] }],
  ['EndpointSlice', { endpoints: [{ addresses: ['10.0.0.1', '10.0.0.1'] }] }],
  ['CSIDriver', { spec: { volumeLifecycleModes: ['Persistent', 'Persistent'] } }],
  ['FlowSchema', { spec: { rules: [{ nonResourceRules: [{ verbs: ['get', 'get'] }] }] } }],
  ['ValidatingAdmissionPolicy', { spec: { variables: [{ name: 'a' }, { name: 'a' }] } }],
  ['CustomResourceDefinition', { spec: { versions: [{ schema: { openAPIV3Schema } }] } }],
])('a %s with repeats can be applied', (kind, body) => {
  const { apiVersion, schema } = builtInKinds.find((each) => each.kind === kind)
  const object = { apiVersion, kind, metadata: { name: 'a' }, ...body }
  expect(configProblems(schema(), object).join()).toContain('duplicate entries')
  expect(configProblems(schema(), sent(object))).toEqual([])
})

test("the rules under a schema's items keep their repeats, which a 1.34 server accepts in an apply", () => {
  const spec = {
    versions: [{ schema: { openAPIV3Schema: { items: checked, additionalProperties: checked } } }],
  }
  const kind = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }
  expect(sent({ ...kind, metadata: { name: 'a' }, spec }).spec).toEqual(spec)
})

const retained = { whenDeleted: 'Retain', whenScaled: 'Retain' }
const same = undefined

test.each([
  ['batch/v1', 'Job', { podReplacementPolicy: 'TerminatingOrFailed', suspend: false }, {}],
  ['batch/v1', 'Job', { podReplacementPolicy: 'Failed', podFailurePolicy: {} }, { podFailurePolicy: {} }],
  ['batch/v1', 'Job', { podReplacementPolicy: 'Failed', suspend: true }, same],
  ['apps/v1', 'StatefulSet', { persistentVolumeClaimRetentionPolicy: retained }, {}],
  [
    'apps/v1',
    'StatefulSet',
    { persistentVolumeClaimRetentionPolicy: { ...retained, whenScaled: 'Delete' } },
    same,
  ],
  ['example.com/v1', 'Job', { suspend: false, template }, same],
])('a newer default is left out, and a choice is sent: %s %s %j', (apiVersion, kind, spec, expected) => {
  expect(sent({ apiVersion, kind, metadata: { name: 'a' }, spec }).spec).toEqual(expected ?? spec)
})
