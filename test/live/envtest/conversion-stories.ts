import { expect, test, vi } from 'vitest'
import { convertWidgets, patching, widgetDefinition } from '../../adapters/server/webhook-server.js'
import { DEFINITIONS, meta, script } from './webhooks.js'

const at = (version, rest = '') => `/apis/example.com/${version}/namespaces/default/widgets${rest}`
const widget = (version, name, spec, hooks = 'none') => ({
  apiVersion: `example.com/${version}`,
  kind: 'Widget',
  ...meta(name, hooks),
  spec,
})

export function conversionStories(both) {
  test('reads and writes convert between versions', async () => {
    const [, read] = await both.compare(async (send) => {
      await send('POST', at('v2'), widget('v2', 'a', { replicas: 3, paint: { colour: 'red' } }))
      await send('GET', at('v1', '/a'))
      await send('POST', at('v2', '?dryRun=All'), widget('v2', 'defaulted', {}))
      await send('POST', at('v2'), widget('v2', 'invalid', { replicas: 10 }))
      await send('POST', at('v1'), {
        ...widget('v1', 'b', { size: 10 }),
        ...meta('b', 'b', { finalizers: ['a.io/b'] }),
      })
      const current = await send('GET', at('v2', '/a'))
      const updated = await send('PUT', at('v2', '/a'), { ...current, spec: { replicas: 4 } })
      const same = await send('PUT', at('v2', '/a'), updated)
      expect(same.metadata.resourceVersion).toBe(updated.metadata.resourceVersion)
      await send('merge', at('v1', '/a?fieldManager=old'), { spec: { size: 5 } })
      await send('json', at('v2', '/a'), [{ op: 'test', path: '/spec/replicas', value: 5 }])
      await send('merge', at('v2', '/a/status'), { status: { ready: 1 } })
      await send('GET', at('v2', '/a/scale'))
      await send('GET', at('v2'))
      await send('GET', at('v2', '?labelSelector=hooks=b'))
      await send('DELETE', at('v2'))
      await send('merge', at('v2', '/b'), { metadata: { finalizers: null } })
      await send('GET', at('v1'))
    })
    expect(read.body.spec).toEqual({ size: 3, colour: 'red' })
  })

  test('ownership follows a field from one version to another', async () => {
    const steps = await both.compare(async (send) => {
      const apply = (manager, version, spec, force = false) =>
        send(
          'apply',
          at(version, `/owned?fieldManager=${manager}&force=${force}`),
          widget(version, 'owned', spec),
        )
      await apply('one', 'v1', { size: 2, colour: 'red', note: 'n' })
      await apply('two', 'v2', { replicas: 3 })
      await apply('two', 'v2', { replicas: 3, paint: { colour: 'red' } }, true)
      await apply('one', 'v1', { note: 'n' })
      await apply('two', 'v1', { size: 3 })
      await apply('one', 'v2', { paint: { colour: 'blue' } })
      await send('merge', at('v1', '/owned?fieldManager=three'), { spec: { colour: 'green' } })
      await apply('two', 'v2', { note: 'm' })
      await send('DELETE', at('v2', '/owned'))
    })
    expect(steps[1].status).toBe(409)
  })

  test('a watch converts its backlog and what follows, in order', async () => {
    await both.compare(async (send, { client, note }) => {
      const { metadata } = await send('GET', at('v1'))
      await send('POST', at('v1'), widget('v1', 'watched', { size: 1 }))
      const events = client.stream(at('v2', `?watch=1&resourceVersion=${metadata.resourceVersion}`))
      note('event', (await events.next()).value)
      for (const size of [2, 3]) await send('merge', at('v1', '/watched'), { spec: { size } })
      await send('DELETE', at('v1', '/watched'))
      for (let count = 0; count < 3; count++) note('event', (await events.next()).value)
      await events.return()
    })
  })

  test('admission webhooks see a custom resource in their own version, defaulted after a patch', async () => {
    script.answers = {
      'mutate-equivalent': patching({ op: 'add', path: '/spec/paint', value: { colour: 'gold' } }),
      mutate: patching({ op: 'add', path: '/spec', value: { unknown: 1 } }),
    }
    await both.compare(async (send) => {
      await send('POST', at('v1'), widget('v1', 'judged', { size: 2 }, 'versions'))
      await send('merge', at('v1', '/judged/status'), { status: { ready: 1 } })
      await send('merge', at('v2', '/judged'), { spec: { replicas: 3 } })
      await send(
        'POST',
        at('v1', '?dryRun=All&fieldValidation=Strict'),
        widget('v1', 'pruned', { size: 2 }, 'plain'),
        {
          shape: ({ body, warnings }) => ({ body, warnings }),
        },
      )
    })
  })

  test('a conversion may change labels and annotations, and nothing else of the metadata', async () => {
    const changing = (change) => (request) => {
      const answer = convertWidgets(request)
      const isAimedAt = (object) => object.metadata.name === 'odd'
      return {
        ...answer,
        convertedObjects: answer.convertedObjects.flatMap((each) => (isAimedAt(each) ? change(each) : each)),
      }
    }
    const withMetadata = (more) =>
      changing((object) => ({ ...object, metadata: { ...object.metadata, ...more } }))
    const answers = [
      withMetadata({ labels: { a: 'b' }, annotations: { c: 'd' }, finalizers: ['a.io/b'], generation: 7 }),
      withMetadata({ name: 'other' }),
      withMetadata({ labels: { 'not a key': 'b' } }),
      changing((object) => ({ ...object, apiVersion: 'example.com/v3' })),
      changing((object) => ({ ...object, kind: 'Other' })),
      changing(() => []),
      { result: { status: 'Failure', message: 'cannot' } },
      { result: {} },
    ]
    await both.compare(async (send) => {
      for (const convert of answers) {
        script.answers = { convert }
        await send('POST', at('v2', '?dryRun=All'), widget('v2', 'odd', { replicas: 1 }))
      }
      await send('GET', at('v2', '/judged'))
      await send('GET', at('v1', '/judged'))
    })
  })

  test('a field that a conversion makes up is pruned, fails an apply, and costs an update its ownership', async () => {
    script.answers.convert = (request) => {
      const answer = convertWidgets(request)
      for (const object of answer.convertedObjects) object.spec = { ...object.spec, unknown: true }
      return answer
    }
    await both.compare(async (send) => {
      await send('apply', at('v2', '/sloppy?fieldManager=one'), widget('v2', 'sloppy', { replicas: 2 }))
      await send('apply', at('v1', '/sloppy?fieldManager=two'), widget('v1', 'sloppy', { note: 'n' }))
      await send('merge', at('v1', '/sloppy'), { spec: { note: 'n' } })
    })
  })

  test('objects stay in the version that they were stored in, until they are written again', async () => {
    const asked = () =>
      both.webhooks.calls.filter(({ review }) => review.request.objects?.[0].metadata.name === 'stored')
    await both.compare(async (send, { client, note }) => {
      await send('POST', at('v1'), widget('v1', 'stored', { size: 2 }))
      await send('GET', at('v2', '/stored'))
      note('review', asked().at(-1))
      const { spec } = widgetDefinition(both.webhooks.clientConfig('convert'), 'v2')
      await send(
        'merge',
        `${DEFINITIONS}/widgets.example.com`,
        { spec },
        { shape: ({ body }) => body.status.storedVersions },
      )
      // Only in the storage version does a create need no conversion.
      await vi.waitUntil(async () => {
        both.webhooks.calls.length = 0
        await client.request('POST', at('v2', '?dryRun=All'), { body: widget('v2', 'stored', {}) })
        await client.request('POST', at('v2', '?dryRun=All'), { body: widget('v2', 'probe', {}) })
        return !both.webhooks.calls.some(({ review }) => review.request.objects[0].metadata.name === 'probe')
      }, 60_000)
      const withoutWebhook = async () => {
        script.answers = { convert: { result: { status: 'Failure', message: 'down' } } }
        for (const version of ['v1', 'v2']) await send('GET', at(version, '/stored'))
        script.answers = {}
      }
      await withoutWebhook()
      await send('merge', at('v1', '/stored'), {})
      await withoutWebhook()
    })
  })
}
