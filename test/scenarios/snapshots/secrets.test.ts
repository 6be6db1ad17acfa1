import { expect, test } from 'vitest'
import { valueAt } from '../../../core/objects/json/fields.js'
import { simulateScenario } from '../../../sim/scenario/run.js'

const SECRET = { apiVersion: 'v1', kind: 'Secret' }
const VALUE = 'correct-horse-battery-staple'

/** Base64 text depends on where in a group of three bytes it starts. */
const encodings = (text: string) => [0, 1, 2].map((start) => btoa(text.slice(start, start + 21)))
const FORMS = [VALUE, ...encodings(VALUE), ...encodings(btoa(VALUE))]
const reveals = (value: unknown) => FORMS.some((form) => JSON.stringify(value ?? null).includes(form))

const login = {
  ...SECRET,
  metadata: {
    name: 'login',
    annotations: { 'kubectl.kubernetes.io/last-applied-configuration': `{"stringData":{"p":"${VALUE}"}}` },
  },
  data: { p: btoa(VALUE) },
}

test.each([
  ['Placement', 'default'],
  ['ClusterPlacement', 'fleetwright-system'],
])('a %s stores Secret values only in Secrets, in %s', (kind, namespace) => {
  const app = { apiVersion: 'fleetwright.dev/v1alpha1', kind, metadata: { name: 'app' } }
  const synced = (reason) => ({ expect: { ...app, status: { conditions: [{ type: 'Synced', reason }] } } })
  const overrides = [{ target: { kind: 'Secret' }, patch: [{ op: 'test', path: '/data/p', value: 'eA==' }] }]
  const steps = [
    { failRequests: { verb: 'create', kind: 'Secret', status: 403, times: 2 } },
    { cluster: 'eu', failRequests: { verb: 'patch', kind: 'Secret', status: 422, times: 2 } },
    { apply: [login, { ...app, spec: { resourceSelectors: [SECRET] } }] },
    synced('Synced'),
    { cluster: 'eu', expect: { ...login, metadata: { name: 'login' } } },
    { namespace, expectCount: { ...SECRET, labelSelector: 'fleetwright.dev/snapshot-index=0', count: 1 } },
    { patch: { ...app, spec: { overrides } } },
    synced('OverrideFailed'),
  ]
  const scenario = { version: 1, name: 'secrets', clusters: [{ name: 'hub' }, { name: 'eu' }], steps }
  const carriers = new Set()
  // The observer sees every request, answer and log line before anything is hidden.
  const result = simulateScenario({ scenario }, {}, (moment) => {
    if (reveals(moment)) carriers.add(valueAt(moment, 'request', 'kind') ?? moment.type)
  })
  expect(result).toMatchObject({ passed: true, unfiredFaults: [] })
  expect([...carriers]).toEqual(['Secret'])
  expect(reveals(result)).toBe(false)
})
