import { describe, expect, test } from 'vitest'
import { apply, type Controller, get, patch } from '../../../../core/index.js'
import { twinsOf } from '../../../../sim/scenario/end-state/twins.js'
import { fitsPattern } from '../../../../sim/scenario/format/exemptions.js'
import { runScenario } from '../../../../sim/scenario/run.js'

const map = (name, data?, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'default', ...metadata },
  ...(data && { data }),
})
const order = (data) => map('order', data, { labels: { order: 'yes' } })
const story = (steps, fields = {}) => ({
  version: 1 as const,
  name: 'an order changes',
  controllers: ['orders'],
  invariants: ['ends-as-created'],
  clusters: [{ name: 'hub' }],
  steps,
  ...fields,
})
const controller = (work): Controller => ({
  name: 'orders',
  watches: [{ apiVersion: 'v1', kind: 'ConfigMap', labelSelector: 'order=yes' }],
  *reconcile(target) {
    const found = yield* get(target)
    if (found) yield* work(found.data)
  },
})
const run = (work, steps, fields?) => runScenario(story(steps, fields), { controllers: [controller(work)] })
const edited = [{ apply: order({ a: '1', b: '2' }) }, { wait: '1s' }, { apply: order({ a: '1' }) }]

describe('the twin of ends-as-created', () => {
  const [v1, v2, v3] = ['1', '2', '3'].map((a) => order({ a }))
  const idle = { wait: '0s', afterRequests: 1000 }
  const other = map('other')
  const more = map('order', { b: '1' })
  test.each([
    ['the last apply', [{ apply: [other, v1] }, { apply: [v2] }, { apply: [v3] }], [{ apply: [other, v3] }]],
    ['later patches', [{ apply: [v1] }, { patch: more }], [{ apply: [order({ a: '1', b: '1' })] }]],
    [
      'no expectation about an earlier spec',
      [{ apply: [v1] }, { expect: v1 }, { apply: [v2] }, { expect: v2 }],
      [{ apply: [v2] }, idle, { expect: v2 }],
    ],
    [
      'the spec after one that may be refused',
      [{ apply: [v1] }, { apply: [v2], optional: true }, { apply: [v3] }],
      [{ apply: [v3] }],
    ],
    ['no last spec that may be refused', [{ apply: [v1] }, { apply: [v2], optional: true }]],
    ['nothing across a delete', [{ apply: [v1] }, { delete: v1 }, { apply: [v2] }]],
    ['nothing of another manager', [{ apply: [v1] }, { apply: [v2], manager: 'other' }]],
    ['nothing of another cluster', [{ apply: [v1] }, { apply: [v2], cluster: 'eu' }]],
    ['no patch of a subresource', [{ apply: [v1] }, { patch: more, subresource: 'status' }]],
    ['no patch that an apply follows', [{ apply: [v1] }, { patch: more }, { apply: [v2] }]],
  ])('takes in %s', (_, steps, direct = steps) => {
    expect(twinsOf(story(steps))[0]?.steps).toEqual(direct)
  })
})

describe('ends-as-created', () => {
  function* merging(data) {
    if (yield* get(map('copy'))) yield* patch(map('copy'), { data })
    else yield* apply(map('copy', data))
  }

  test('shows a field that an earlier spec left behind', () => {
    expect(run(merging, edited).failure).toMatchObject({
      invariant: 'ends-as-created',
      message: 'compared with creating the last spec directly, ConfigMap default/copy in hub differs',
      differences: [{ path: ['data', 'b'], actual: '2' }],
    })
    expect(run((data) => apply(map('copy', data)), edited).passed).toBe(true)
  })

  test('lets what counts edits differ, but not other numbers', () => {
    const stamping = (key) =>
      function* (data) {
        const seen = yield* get(map('copy'), { live: true })
        const count = Number(seen?.metadata.annotations?.[key] ?? 0) + 1
        yield* apply(map('copy', data, { annotations: { [key]: String(count) } }))
      }
    expect(run(stamping('example.com/revision'), edited).passed).toBe(true)
    expect(run(stamping('example.com/update-count'), edited).passed).toBe(true)
    expect(run(stamping('example.com/size'), edited).passed).toBe(false)
  })

  test.each([
    [{ kind: 'ConfigMap', name: 'copy' }, true],
    [{ name: 'co*', paths: ['/data/b'] }, true],
    [{ paths: ['/data/*'] }, true],
    [{ kind: 'Secret' }, false],
    [{ name: 'order' }, false],
    [{ name: 'copy', paths: ['/data/a', '/metadata'] }, false],
  ])('with mayDiffer %j passes: %s', (exemption, passed) => {
    expect(run(merging, edited, { mayDiffer: [exemption] }).passed).toBe(passed)
  })

  test("leaves out the pods of an exempt template, and a StatefulSet's kept claims", () => {
    const workload = (kind, replicas, annotations, more = {}) => {
      const labels = { app: kind.toLowerCase() }
      const spec = { containers: [{ name: 'web', image: 'web' }] }
      const template = { metadata: { labels, annotations }, spec }
      const metadata = { namespace: 'default', name: 'web' }
      const selector = { matchLabels: labels }
      return { apiVersion: 'apps/v1', kind, metadata, spec: { replicas, selector, template, ...more } }
    }
    const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } }
    const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claim }]
    function* work(data) {
      yield* apply(workload('StatefulSet', data.b ? 2 : 1, {}, { volumeClaimTemplates }))
      if (data.b || !(yield* get(workload('Deployment', 1, {}))))
        yield* apply(workload('Deployment', 1, data.b && { stamp: data.b }))
    }
    const steps = edited.with(1, { wait: '1m' })
    const clusters = [{ name: 'hub', nodes: 1 }]
    const mayDiffer = [{ kind: 'Deployment.apps', paths: ['/spec/template/metadata/annotations/stamp'] }]
    expect(run(work, steps, { clusters }).failure?.message).toContain('Deployment default/web in hub differs')
    expect(run(work, steps, { clusters, mayDiffer }).failure).toBeUndefined()
  })
})

test('mayDiffer holds for ends-the-same too', () => {
  function* unsafe() {
    if (yield* get(map('first'))) return
    for (const name of ['first', 'second']) yield* apply(map(name))
  }
  const steps = [{ crash: { afterWrites: 1 } }, { apply: order({}) }, { wait: '1s' }]
  const invariants = ['ends-the-same']
  expect(run(unsafe, steps, { invariants }).passed).toBe(false)
  expect(run(unsafe, steps, { invariants, mayDiffer: [{ name: 'second' }] }).passed).toBe(true)
})

test.each([
  [{}, /needs a kind, a name or paths/],
  [{ paths: ['spec.size'] }, /expected a JSON pointer/],
  [{ paths: [] }, /the list is empty/],
])('the exemption %j is refused', (exemption, message) => {
  expect(() => run(apply, [], { mayDiffer: [exemption] })).toThrow(message)
})

test.each([
  ['a*c', 'abc', true],
  ['a*a', 'a', false],
  ['*b*b', 'ab', false],
  ['*b*', 'abc', true],
  ['a.c', 'abc', false],
])('the pattern %s fits %s: %s', (pattern, text, fits) => {
  expect(fitsPattern(pattern, text)).toBe(fits)
})
