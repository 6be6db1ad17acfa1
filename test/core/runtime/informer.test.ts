import { describe, expect, it } from 'vitest'
import { apply, get, list } from '../../../core/programs/client.js'
import { CONFIG_MAP, configMap, failure, item, page, rig } from './rig.js'

function watching(source = {}) {
  const seen = []
  const controller = {
    name: 'reader',
    watches: [{ ...CONFIG_MAP, ...source }],
    *reconcile(target) {
      const object = yield* get(target)
      seen.push(`${target.name}@${object?.metadata.resourceVersion ?? 'absent'}`)
    },
  }
  return { seen, ...rig(controller) }
}

describe('an informer', () => {
  it('shows nothing until the last page, then watches from the version of the list', () => {
    const { next, pass, seen } = watching()
    const first = next()
    expect(first.request).toMatchObject({ verb: 'list', limit: 500 })
    first.reply(page([item('a', 5)], 9, { continue: 'more' }))
    pass(10)
    expect(seen).toEqual([])
    const second = next()
    expect(second.request).toMatchObject({ continue: 'more', resourceVersion: undefined })
    second.reply(page([item('b', 6)], 9))
    expect(next()).toMatchObject({
      type: 'watch',
      request: { resourceVersion: '9', allowWatchBookmarks: true },
    })
    pass(10)
    expect(seen).toEqual(['a@5', 'b@6'])
  })

  it('starts over, unpaged, when the pages expire', () => {
    const { next, pass, seen } = watching()
    next().reply(page([item('old', 5)], 9, { continue: 'more' }))
    next().reply(failure(410, 'Expired'))
    const again = next()
    expect(again.request.limit).toBeUndefined()
    again.reply(page([item('new', 11)], 12))
    pass(10)
    expect(seen).toEqual(['new@11'])
  })

  it('resumes a closed watch from its last bookmark without listing', () => {
    const { next, pass, sync } = watching()
    const watch = sync([], 9)
    watch.reply({ type: 'BOOKMARK', object: { ...CONFIG_MAP, metadata: { resourceVersion: '70' } } })
    pass(60_000)
    watch.reply({ type: 'END', response: { status: 200 } })
    expect(next()).toMatchObject({ type: 'watch', request: { resourceVersion: '70' } })
  })

  it('lists again after 410, and reports only what changed in the gap', () => {
    const { next, pass, seen, sync } = watching()
    const watch = sync([item('same', 2), item('gone', 3), item('reborn', 4)], 9)
    pass(2_000)
    seen.length = 0
    watch.reply({ type: 'END', response: failure(410, 'Expired') })
    const relist = next()
    expect(relist.request.resourceVersion).toBeUndefined()
    relist.reply(page([item('same', 2), item('reborn', 20, { uid: 'second' })], 21))
    pass(10)
    expect(seen.sort()).toEqual(['gone@absent', 'reborn@20'])
  })

  it('backs off after failed lists, but never for more than 30 s', () => {
    const { next } = watching()
    const times = Array.from({ length: 14 }, () => {
      const request = next()
      request.reply(failure(500))
      return request.atMs
    })
    const gaps = times.slice(1).map((time, i) => time - times[i])
    expect(gaps).toEqual(gaps.toSorted((a, b) => a - b))
    expect(gaps.at(-1)).toBe(30_000)
  })

  it('does not spin when every watch ends at once', () => {
    const { next, sync, now } = watching()
    let watch = sync([], 9)
    for (let i = 0; i < 10; i++) {
      watch.reply({ type: 'END', response: { status: 200 } })
      watch = next()
    }
    expect(now()).toBeGreaterThan(60_000)
  })

  it('takes an answer that is no list for a failure, not for emptiness', () => {
    const { next, pass, seen, sync } = watching()
    const watch = sync([item('a', 2)], 9)
    pass(2_000)
    watch.reply({ type: 'END', response: failure(410) })
    next().reply({ status: 200, body: '<html>Sign in</html>' })
    pass(100)
    expect(seen).toEqual(['a@2'])
  })

  it('reconciles an object that leaves the selector, and asks the server about it', () => {
    const { next, pass, sync } = watching({ labelSelector: 'app=web' })
    const watch = sync([item('a', 2, { labels: { app: 'web' } })], 9)
    pass(10)
    watch.reply({ type: 'DELETED', object: configMap('a', 10, { labels: { app: 'web' } }) })
    expect(next().request).toMatchObject({ verb: 'get', name: 'a' })
  })
})

describe('a cached read', () => {
  const running = (body) => rig({ name: 'c', watches: [CONFIG_MAP], reconcile: body })

  it('sees our own write before the watch does, and never goes back', () => {
    const versions = []
    const { next, pass, sync } = running(function* (target) {
      const { resourceVersion } = (yield* get(target)).metadata
      versions.push(resourceVersion)
      if (resourceVersion === '2') yield* apply(configMap('a', ''))
    })
    const watch = sync([item('a', 2)], 9)
    next().reply({ status: 200, body: configMap('a', 12) })
    pass(10)
    watch.reply({ type: 'MODIFIED', object: configMap('a', 11) })
    pass(10)
    expect(versions).toEqual(['2', '12', '12'])
  })

  it('selects by namespace, label and owner as objects change', () => {
    let found
    const names = (objects) => objects.map(({ metadata }) => metadata.name)
    const { pass, sync, pending } = running(function* () {
      found = {
        label: names(yield* list(CONFIG_MAP, { labelSelector: 'constructor=x' })),
        namespace: names(yield* list(CONFIG_MAP, { namespace: 'shop' })),
        owner: names(yield* list(CONFIG_MAP, { ownerUid: 'boss' })),
      }
    })
    const marked = { labels: { constructor: 'x' }, ownerReferences: [{ uid: 'boss' }] }
    const watch = sync([item('b', 2, marked), item('c', 3, { namespace: 'shop' }), item('a', 4)], 9)
    pass(10)
    expect(found).toEqual({ label: ['b'], namespace: ['c'], owner: ['b'] })
    watch.reply({ type: 'MODIFIED', object: configMap('a', 10, marked) })
    watch.reply({ type: 'MODIFIED', object: configMap('b', 11) })
    pass(10)
    expect(found).toEqual({ label: ['a'], namespace: ['c'], owner: ['a'] })
    expect(pending).toEqual([])
  })

  it('of an unwatched kind asks the server and starts no informer', () => {
    const { next, pass, sync, pending } = running(() => list({ apiVersion: 'v1', kind: 'Secret' }))
    sync([item('a', 2)], 9)
    const read = next()
    expect(read.request).toMatchObject({ verb: 'list', kind: 'Secret' })
    read.reply(page([], 9))
    pass(600_000)
    expect(pending).toEqual([])
  })
})
