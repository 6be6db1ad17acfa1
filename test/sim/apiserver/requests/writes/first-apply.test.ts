import { expect, it } from 'vitest'
import { deepFreeze } from '../../../../../core/objects/json/fields.js'
import { seededRandom } from '../../../../../sim/world/random.js'
import { startServer } from '../../server-under-test.js'

const service = () => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'web', labels: { app: 'web' } },
  spec: { type: 'NodePort', ports: [{ port: 80 }] },
})

/** Servers that allocate other addresses, at other times and for other managers. */
const answersTo = (bodyOf) =>
  [
    ['a', 0, '10.96.0.0/16'],
    ['a', 0, '10.97.0.0/16'],
    ['b', 0, '10.98.0.0/16'],
    ['b', 5000, '10.99.0.0/16'],
  ].map(([fieldManager, laterMs, serviceCIDR]) => {
    const { send, clock } = startServer({ serviceCIDR })
    clock.nowMs += laterMs
    return send('patch', { kind: 'Service', name: 'web', patchType: 'apply', fieldManager, body: bodyOf() })
  })

it('makes of one frozen body, on each server, what it makes of a fresh one', () => {
  const frozen = deepFreeze(service())
  const answers = answersTo(() => frozen)
  expect(answers.map(({ body }) => body.spec.clusterIP.split('.')[1])).toEqual(['96', '97', '98', '99'])
  expect(JSON.stringify(answers)).toBe(JSON.stringify(answersTo(service)))
})

it('sees an edit inside a body that is frozen only at its top', () => {
  const body = Object.freeze(service())
  const answers = answersTo(() => {
    body.spec.ports[0].port++
    return body
  })
  expect(answers.map((answer) => answer.body.spec.ports[0].port)).toEqual([81, 82, 83, 84])
})

const template = (labels, spec = {}) => ({
  metadata: { labels },
  spec: { containers: [{ name: 'c', image: 'web:1' }], ...spec },
})
const named = (apiVersion, kind, fields) => ({ apiVersion, kind, metadata: { name: 'web' }, ...fields })
const deployment = (spec) =>
  named('apps/v1', 'Deployment', {
    spec: { selector: { matchLabels: { app: 'web' } }, template: template({ app: 'web' }, spec) },
  })
const GATED = {
  hostnameOverride: 'web',
  volumes: [{ name: 'tools', image: { reference: 'tools:1' } }],
  containers: [{ name: 'c', image: 'web:1', volumeMounts: [{ name: 'tools', mountPath: '/tools' }] }],
}
const CLAIM = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } }

const BODIES = {
  ConfigMap: named('v1', 'ConfigMap', { data: { colour: 'red' } }),
  'a refused ConfigMap': named('v1', 'ConfigMap', { data: { 'no spaces': 'red' } }),
  'a ConfigMap that is too large': named('v1', 'ConfigMap', { data: { large: 'x'.repeat(2 ** 20 + 1) } }),
  Deployment: deployment(),
  'a Deployment with gated fields': deployment(GATED),
  'a Pod with gated fields': named('v1', 'Pod', { spec: template(undefined, GATED).spec }),
  "a Job that shows its template's labels": named('batch/v1', 'Job', {
    spec: { template: template({ app: 'web' }, { restartPolicy: 'Never' }) },
  }),
  PersistentVolumeClaim: named('v1', 'PersistentVolumeClaim', { spec: CLAIM }),
}

const put = (send, body) => send('create', { apiVersion: body.apiVersion, kind: body.kind, body })
const enforcing = { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } }
const asDefault = { name: 'fast', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } }
const plain = () => undefined

/** Each prepares a server, and may add to the request. Plain ones come between, whose result could be reused. */
const CIRCUMSTANCES = [
  () => ({ dryRun: true }),
  plain,
  plain,
  ({ merge }) => void merge('default', { metadata: enforcing }, { kind: 'Namespace' }),
  plain,
  ({ send }) =>
    void put(send, {
      ...named('storage.k8s.io/v1', 'StorageClass'),
      metadata: asDefault,
      provisioner: 'disk',
    }),
  plain,
  () => ({ mutations: [{ metadata: { labels: { 'not a key': 'x' } } }] }),
  () => ({ mutations: [{ metadata: { labels: { hooked: 'yes' } } }] }),
  plain,
  () => ({ namespace: 'kube-public' }),
  () => ({ namespace: 'missing' }),
  () => ({ name: 'other' }),
  () => ({ dryRun: true }),
]

it.for(Object.entries(BODIES))('judges %s on each server by what that server holds', ([, body]) => {
  const answers = (bodyOf) =>
    CIRCUMSTANCES.map((prepare, seed) => {
      const started = startServer({ random: seededRandom(seed) })
      const { apiVersion, kind } = body
      const request = { apiVersion, kind, name: 'web', patchType: 'apply', fieldManager: 'a' }
      return JSON.stringify(started.send('patch', { ...request, ...prepare(started), body: bodyOf() }))
    })
  const frozen = deepFreeze(structuredClone(body))
  expect(answers(() => frozen)).toEqual(answers(() => structuredClone(body)))
})

it("refuses a frozen Job that is labelled with the uid of another server's", () => {
  const UID = 'batch.kubernetes.io/controller-uid'
  const job = (labels) =>
    named('batch/v1', 'Job', { spec: { template: template(labels, { restartPolicy: 'Never' }) } })
  const request = { apiVersion: 'batch/v1', kind: 'Job', name: 'web', patchType: 'apply', fieldManager: 'a' }
  const answer = (seed, body) =>
    startServer({ random: seededRandom(seed) }).send('patch', { ...request, body })
  const { uid } = answer(1, job()).body.metadata
  const body = job({ [UID]: uid, 'controller-uid': uid })
  body.spec.selector = { matchLabels: { [UID]: uid } }
  deepFreeze(body)
  expect([1, 2].map((seed) => answer(seed, body).status)).toEqual([201, 422])
})
