import { expect, test } from 'vitest'
import {
  annotating,
  base64,
  configurations,
  patching,
  rule,
  webhook,
} from '../../adapters/server/webhook-server.js'
import { marking, meta, script } from './webhooks.js'

const MAPS = '/api/v1/namespaces/default/configmaps'
const POD = { spec: { containers: [{ name: 'web', image: 'web:1' }] } }
const TEMPLATE = {
  selector: { matchLabels: { a: 'b' } },
  template: { metadata: { labels: { a: 'b' } }, ...POD },
}
const namesOf = ({ reviews }) => reviews.map(({ name }) => name)
const add = (path, value) => patching({ op: 'add', path, value })

/** Keeps a message up to where the words of Go's libraries begin. */
const upTo = (pattern) => ({
  shape: ({ status, body, reviews }) => ({
    status,
    reason: body.reason,
    start: body.message?.match(pattern)?.[0],
    reviews,
  }),
})

/**
 * Deleting an unscheduled pod takes two writes. If its cache has not yet seen the first, a real server tries the
 * second on the old version, and so reviews that version once more.
 */
function withoutStaleRetries(answer) {
  const keys = answer.reviews.map(
    ({ name, review }) => `${name} ${review.request.oldObject.metadata.deletionTimestamp}`,
  )
  return { ...answer, reviews: answer.reviews.filter((_, index) => keys.indexOf(keys[index]) === index) }
}

export function admissionStories(both) {
  test('every verb sends the same reviews, and a patch of a webhook has no owner', async () => {
    script.answers = {
      mutate: (request) => (request.object ? marking('mutate')(request) : { allowed: true }),
    }
    const [created] = await both.compare(async (send) => {
      const map = await send('POST', MAPS, { ...meta('a', 'plain', { uid: 'mine' }), data: { a: '1' } })
      await send('POST', MAPS, meta('a', 'plain'))
      await send('POST', MAPS, meta('Bad', 'plain'))
      await send('POST', `${MAPS}?dryRun=All&fieldManager=me&fieldValidation=Strict`, meta('dry', 'plain'))
      await send('POST', `${MAPS}?dryRun=All`, meta(undefined, 'plain', { generateName: 'generated-' }))
      await send('PUT', `${MAPS}/a`, { ...map, data: { a: '2' } })
      await send('PUT', `${MAPS}/a`, map, { shape: ({ status, body }) => ({ status, body }) })
      await send('PUT', `${MAPS}/a`, { ...meta('a', 'plain'), data: { a: '3' } })
      await send('merge', `${MAPS}/a`, {})
      await send('json', `${MAPS}/a?fieldManager=me`, [{ op: 'add', path: '/data/b', value: '1' }])
      for (const name of ['a', 'b'])
        await send('apply', `${MAPS}/${name}?fieldManager=applier&force=true`, {
          ...{ apiVersion: 'v1', kind: 'ConfigMap', ...meta(name, 'plain'), data: { a: '4' } },
        })
      await send('merge', `${MAPS}/b`, { metadata: { labels: null } })
      await send('DELETE', `${MAPS}/a?dryRun=All`)
      await send('DELETE', `${MAPS}/a`, {
        propagationPolicy: 'Background',
        preconditions: { uid: map.metadata.uid },
      })
      await send('POST', MAPS, meta('held', 'plain', { finalizers: ['example.com/hold'] }))
      await send('DELETE', `${MAPS}/held`, { gracePeriodSeconds: 5 })
      await send('DELETE', `${MAPS}/held`)
      await send('merge', `${MAPS}/held`, { metadata: { finalizers: null } })
      await send('PUT', '/apis/coordination.k8s.io/v1/namespaces/default/leases/new', meta('new', 'plain'))
    })
    expect(namesOf(created)).toEqual(['mutate', 'validate'])
    expect(created.body.metadata.annotations).toEqual({ mutate: 'seen' })
  })

  test('a collection is deleted up to the object that is refused', async () => {
    script.answers = {
      validate: ({ oldObject }) => ({
        allowed: oldObject?.metadata.name !== 'c',
        warnings: [oldObject?.metadata.name ?? 'new'],
      }),
    }
    const secrets = '/api/v1/namespaces/kube-public/secrets'
    const steps = await both.compare(async (send) => {
      for (const name of ['a', 'b', 'c']) await send('POST', secrets, meta(name, 'plain'))
      await send('DELETE', secrets)
      await send('GET', secrets)
    })
    expect(steps.at(-1).body.items).toHaveLength(1)
  })

  test('rules choose by scope, operation, group and subresource', async () => {
    const deployments = '/apis/apps/v1/namespaces/default/deployments'
    await both.compare(async (send) => {
      await send('POST', deployments, { ...meta('rules', 'rules'), spec: TEMPLATE })
      await send('merge', `${deployments}/rules`, { spec: { replicas: 2 } })
      await send('merge', `${deployments}/rules/status`, { status: { replicas: 2 } })
      await send('DELETE', `${deployments}/rules`)
      await send('POST', '/api/v1/namespaces', meta('rules', 'rules'))
      await send('DELETE', '/api/v1/namespaces/rules')
      await send('POST', '/apis/rbac.authorization.k8s.io/v1/clusterroles', meta('rules', 'rules'))
      await send(
        'POST',
        '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations',
        meta('exempt', 'rules'),
      )
    })
  })

  test("a namespace's labels choose, and subresources are shown in their own kinds", async () => {
    script.answers = {
      'mutate-watched': ({ kind, subResource, operation }) => {
        if (kind.kind === 'Scale') return add('/spec/replicas', 7)
        const isNewPod = kind.kind === 'Pod' && !subResource && operation === 'CREATE'
        return isNewPod
          ? add('/spec/containers/-', { name: 'sidecar', image: 'proxy', unknown: 1 })
          : { allowed: true }
      },
    }
    const [pods, web] = ['/api/v1/namespaces/watched/pods', '/apis/apps/v1/namespaces/watched/deployments']
    await both.compare(async (send) => {
      await send('POST', '/api/v1/namespaces', { metadata: { name: 'watched', labels: { watched: 'yes' } } })
      await send('POST', '/api/v1/namespaces/default/pods?dryRun=All', { metadata: { name: 'a' }, ...POD })
      for (const name of ['a', 'b', 'c']) await send('POST', pods, { metadata: { name }, ...POD })
      for (const name of ['a', 'b'])
        await send('POST', `${pods}/${name}/binding`, { metadata: { name }, target: { name: 'node' } })
      await send('POST', `${pods}/a/eviction`, {
        apiVersion: 'policy/v1',
        kind: 'Eviction',
        metadata: { name: 'a' },
      })
      await send('DELETE', `${pods}/b`)
      await send('DELETE', `${pods}/b`)
      await send('DELETE', `${pods}/c`, undefined, { shape: withoutStaleRetries })
      await send('POST', web, { metadata: { name: 'web' }, spec: TEMPLATE })
      await send('merge', `${web}/web/scale`, { spec: { replicas: 3 } })
      await send('PUT', `${web}/web/scale`, { metadata: { name: 'web' }, spec: { replicas: 4 } })
      await send('GET', `${web}/web`)
      await send('POST', '/api/v1/namespaces/watched/serviceaccounts', { metadata: { name: 'a' } })
      const shape = ({ status, reviews }) => ({ status, reviews })
      await send(
        'POST',
        '/api/v1/namespaces/watched/serviceaccounts/a/token',
        { spec: { audiences: ['a'] } },
        { shape },
      )
      await send('DELETE', '/api/v1/namespaces/watched')
      await send('DELETE', '/api/v1/namespaces/watched')
    })
  })

  test('webhooks run by the names of their configurations, and again if they ask to', async () => {
    const [all, last] = await both.compare(async (send) => {
      for (const changing of [[1, 2, 3], [3], [1], []]) {
        script.answers = Object.fromEntries(
          changing.map((index) => [`mutate-${index}`, marking(`m${index}`)]),
        )
        await send('POST', `${MAPS}?dryRun=All`, meta('order', 'order'))
      }
      const counting = (key) => (request) =>
        annotating(request, key, `${request.object.metadata.annotations?.[key] ?? ''}+`)
      script.answers = { 'mutate-1': counting('one'), 'mutate-3': counting('three') }
      await send('POST', `${MAPS}?dryRun=All`, meta('order', 'order'))
      // The server's own plugin puts these back, which is a change too.
      script.answers = { 'mutate-3': patching({ op: 'remove', path: '/spec/tolerations' }) }
      await send('POST', '/api/v1/namespaces/default/pods?dryRun=All', { ...meta('order', 'order'), ...POD })
    })
    expect(namesOf(all)).toEqual(['mutate-1', 'mutate-2', 'mutate-3', 'mutate-1'])
    expect(namesOf(last)).toEqual(['mutate-1', 'mutate-2', 'mutate-3', 'mutate-1'])
  })

  test('denials, warnings and odd patches get the same answers', async () => {
    const causes = [{ reason: 'FieldValueInvalid', field: 'data', message: 'no' }]
    const eitherKind = [
      { allowed: false },
      { allowed: false, status: { code: 200, reason: 'only a reason' } },
      {
        allowed: false,
        status: { code: 403, reason: 'Forbidden', message: 'no "way" é' },
        warnings: ['one'],
      },
      {
        allowed: false,
        status: { code: 422, reason: 'Invalid', message: 'bad', details: { name: 'a', causes } },
      },
      { allowed: true, warnings: ['one', 'two "quoted"', 'one', ''] },
      { allowed: true, uid: 'other' },
      { allowed: true, patchType: 'JSONPatch' },
      { allowed: true, patch: base64('[]') },
      patching(),
    ]
    const patches = [
      { ...add('/data', {}), patchType: 'Other' },
      add('/metadata/name', 'renamed'),
      add('/metadata/name', 'Not a name'),
      add('/metadata/namespace', 'kube-system'),
      add('/metadata/uid', 'chosen'),
      add('/metadata/managedFields', []),
      add('/metadata/ownerReferences', Array(2).fill({ apiVersion: 'v1', kind: 'Pod', name: 'a', uid: 'a' })),
    ]
    await both.compare(async (send) => {
      const tryWith = (answers, options) => {
        script.answers = answers
        return send('POST', `${MAPS}?dryRun=All`, meta('odd', 'plain'), options)
      }
      for (const answer of eitherKind)
        for (const name of ['mutate', 'validate']) await tryWith({ [name]: answer })
      for (const mutate of patches) await tryWith({ mutate })
      for (const mutate of [add('/missing/deep', 1), add('/data', 5), { ...patching(), patch: base64('{') }])
        await tryWith({ mutate }, upTo(/^Internal error occurred: (failed calling)?/))
      const shape = ({ body, warnings }) => ({
        body,
        warnings: warnings.map((text) => text.split('requests')[0]),
      })
      await tryWith({ mutate: add('/metadata/managedFields/0/operation', 'Other') }, { shape })
      script.answers = { mutate: add('/data', {}) }
      await send('DELETE', '/apis/coordination.k8s.io/v1/namespaces/default/leases/new')
      script.answers = { 'mutate-old': { allowed: true, uid: '', patch: add('/data', { a: 'b' }).patch } }
      await send('POST', `${MAPS}?dryRun=All`, meta('odd', 'old'))
    })
  })

  test('a webhook that fails refuses the write, unless its policy is Ignore', async () => {
    const failures = [
      (_, response) => void response.writeHead(500).end('broken'),
      (_, response) => void response.writeHead(200, { 'Content-Type': 'application/json' }).end('{'),
      (_, response) => void response.writeHead(200, { 'Content-Type': 'application/json' }).end('{}'),
      { allowed: 'yes' },
    ]
    const failed = upTo(/^.*failed calling webhook "[^"]+"/)
    await both.compare(async (send) => {
      for (const failure of failures) {
        script.answers = { mutate: failure, 'mutate-ignored': failure }
        await send('POST', `${MAPS}?dryRun=All`, meta('a', 'plain'), failed)
        await send('POST', `${MAPS}?dryRun=All`, meta('a', 'ignored'))
      }
      await send('POST', MAPS, meta('a', 'untrusted'), upTo(/^.*tls: failed to verify certificate: x509/))
      script.answers = { 'mutate-slow': () => undefined, 'mutate-ignored': { allowed: false } }
      await send('POST', MAPS, meta('a', 'slow'), upTo(/^.*timeout=1s"/))
      await send('POST', MAPS, meta('a', 'ignored'))
    })
  })

  test('a webhook may write to the server while it is being called, and is then asked again', async () => {
    const [, patched] = await both.compare(async (send, { client }) => {
      script.answers = {}
      await send('POST', MAPS, meta('raced', 'plain'))
      let isFirst = true
      script.answers.validate = async () => {
        if (!isFirst) return { allowed: true }
        isFirst = false
        const contentType = 'application/merge-patch+json'
        await client.request('PATCH', `${MAPS}/raced`, { body: { data: { webhook: '1' } }, contentType })
        return { allowed: true }
      }
      await send('merge', `${MAPS}/raced`, { data: { client: '1' } })
    })
    expect(patched.body.data).toEqual({ client: '1', webhook: '1' })
  })

  test('match conditions choose, and their errors follow the failure policy', async () => {
    const steps = await both.compare(async (send) => {
      for (const [name, data] of [['yes', { a: 'yes', b: 'yes' }], ['no', { a: 'no' }], ['none']])
        await send('POST', MAPS, { ...meta(`if-${name}`, 'conditions'), data })
      for (const name of ['yes', 'no']) await send('merge', `${MAPS}/if-${name}`, { data: null })
    })
    expect(steps.map(namesOf)).toEqual([['validate-if'], [], [], ['validate-lenient'], []])
    expect(steps[2].status).toBe(403)
  })

  test('a configuration that cannot be acted on is refused for the same causes', async () => {
    const valid = webhook('a', both.webhooks.clientConfig('a'), [rule(['pods'])])
    const faults = [
      { name: 'example.com' },
      { name: '' },
      { sideEffects: 'Some' },
      { sideEffects: undefined, admissionReviewVersions: undefined },
      { admissionReviewVersions: ['v2'] },
      { timeoutSeconds: 0, failurePolicy: 'Maybe', matchPolicy: 'Close', reinvocationPolicy: 'Always' },
      { timeoutSeconds: 31 },
      { rules: [{}, { ...rule(['*/*', 'pods'], ['*', 'PATCH'], ['*', ''], ['*', 'v1']), scope: 'Both' }] },
      { objectSelector: { matchExpressions: [{ key: 'a', operator: 'In' }] } },
      { clientConfig: {} },
      { clientConfig: { service: {} } },
      ...['http://127.0.0.1/a', 'https://me@127.0.0.1/a?b#c', '/a'].map((url) => ({ clientConfig: { url } })),
      {
        matchConditions: [
          { name: 'a', expression: ' ' },
          { name: 'a', expression: 'true' },
          { expression: 'true' },
        ],
      },
      ...['object.data.a', '1', 'request.missing == 1'].map((expression) => ({
        matchConditions: [{ name: 'a', expression }],
      })),
    ]
    const steps = await both.compare(async (send) => {
      for (const webhooks of [...faults.map((fault) => [{ ...valid, ...fault }]), [valid, valid]])
        await send('POST', `${configurations('Mutating')}?dryRun=All`, { metadata: { name: 'a' }, webhooks })
    })
    expect(new Set(steps.map(({ status }) => status))).toEqual(new Set([422]))
  })

  test('a built-in kind is shown in the version that a webhook asks for', async () => {
    const autoscaler = {
      scaleTargetRef: { kind: 'Deployment', name: 'a', apiVersion: 'apps/v1' },
      maxReplicas: 3,
    }
    script.answers = { 'mutate-equivalent': marking('equivalent') }
    await both.compare(async (send) => {
      const spec = { ...autoscaler, targetCPUUtilizationPercentage: 50 }
      await send('POST', '/apis/autoscaling/v1/namespaces/default/horizontalpodautoscalers', {
        ...meta('a', 'versions'),
        spec,
      })
      await send(
        'merge',
        '/apis/autoscaling/v2/namespaces/default/horizontalpodautoscalers/a',
        {},
        { shape: namesOf },
      )
      await send('POST', '/apis/events.k8s.io/v1/namespaces/default/events', {
        ...meta('a', 'versions'),
        ...{ eventTime: '2030-01-01T00:00:00.000000Z', type: 'Normal', reason: 'R', action: 'A', note: 'n' },
        ...{
          reportingController: 'example.com/a',
          reportingInstance: 'a',
          regarding: { namespace: 'default' },
        },
      })
    })
  })
}
