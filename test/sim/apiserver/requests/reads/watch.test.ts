import fc from 'fast-check'
import { expect, it } from 'vitest'
import { HISTORY_LENGTH } from '../../../../../sim/apiserver/storage/table.js'
import { startServer } from '../../server-under-test.js'

const change = fc.record({
  name: fc.constantFrom('a', 'a-b', 'b', 'c'),
  namespace: fc.constantFrom('default', 'kube-system'),
  tier: fc.constantFrom('web', 'db', undefined),
})

function make({ send }, { name, namespace, tier }) {
  const body = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, labels: { tier } } }
  if (tier) send('patch', { name, namespace, body, patchType: 'apply', fieldManager: 'test' })
  else send('delete', { name, namespace })
}

const keyOf = ({ metadata }) => `${metadata.namespace}/${metadata.name}`
const versionsOf = (objects) =>
  new Map(objects.map((object) => [keyOf(object), object.metadata.resourceVersion]))

it('turns any list into a later one, live or replayed', () => {
  fc.assert(
    fc.property(
      fc.array(change),
      fc.array(change),
      fc.constantFrom('default', undefined),
      (before, after, namespace) => {
        const api = startServer()
        const collection = { namespace, labelSelector: 'tier=web' }
        before.forEach((step) => make(api, step))
        const { items, metadata } = api.send('list', collection).body
        const live = api.watch({ ...collection, ...metadata })
        after.forEach((step) => make(api, step))
        const cache = versionsOf(items)
        for (const { type, object } of live.events) {
          expect(cache.has(keyOf(object))).toBe(type !== 'ADDED')
          if (type === 'DELETED') cache.delete(keyOf(object))
          else cache.set(keyOf(object), object.metadata.resourceVersion)
        }
        expect(cache).toEqual(versionsOf(api.send('list', collection).body.items))
        expect(api.watch({ ...collection, ...metadata }).events).toEqual(live.events)
      },
    ),
  )
})

it('serves all pages of a list from one snapshot, whatever happens between them', () => {
  fc.assert(
    fc.property(fc.array(change), fc.array(change), (before, between) => {
      const api = startServer()
      before.forEach((step) => make(api, step))
      const whole = api.send('list', { namespace: undefined }).body.items
      const paged = []
      let token
      do {
        const { items, metadata } = api.send('list', { namespace: undefined, limit: 1, continue: token }).body
        between.slice(2 * paged.length, 2 * paged.length + 2).forEach((step) => make(api, step))
        paged.push(...items)
        token = metadata.continue
      } while (token)
      expect(paged).toEqual(whole)
    }),
  )
})

it('keeps the order of changes when a listener writes, and stops at a cancel', () => {
  const { server, create, watch, send } = startServer()
  const observed = []
  server.observe(({ after }) => after?.metadata.name === 'a' && create('b'))
  server.observe(({ after }) => observed.push(after?.metadata.name))
  const { seen, cancel } = watch()
  create('a')
  cancel()
  send('delete', { name: 'a' })
  expect(seen()).toEqual(['ADDED a', 'ADDED b'])
  expect(observed).toEqual(['a', 'b', undefined])
})

it('compacts after five minutes, and a bookmark stays usable', () => {
  const { server, clock, create, watch, send } = startServer()
  const { resourceVersion } = create('a').body.metadata
  create('b')
  const token = send('list', { limit: 1 }).body.metadata.continue
  create('c')
  const [marked, plain] = [watch({ allowWatchBookmarks: true }), watch()]
  for (let minute = 0; minute <= 5; minute++, clock.nowMs += 60_000) {
    expect(watch({ resourceVersion }).seen()).toEqual(['ADDED b', 'ADDED c'])
    server.maintain()
  }
  expect(watch({ resourceVersion }).seen()).toEqual(['END 410'])
  expect(send('list', { resourceVersion, resourceVersionMatch: 'Exact' }).status).toBe(410)
  const expired = send('list', { continue: token })
  expect(expired.status).toBe(410)
  expect(send('list', { continue: expired.body.metadata.continue }).body.items).toHaveLength(2)
  expect(plain.seen()).not.toContain('BOOKMARK')
  expect(marked.seen().at(-1)).toBe('BOOKMARK')
  expect(watch(marked.events.at(-1).object.metadata).seen()).toEqual([])
})

it('bounds its history without any maintenance', () => {
  const { create, merge, watch, server } = startServer()
  const { resourceVersion } = create('a').body.metadata
  for (let count = 0; count < 2 * HISTORY_LENGTH; count++) merge('a', { data: { count: `${count}` } })
  expect(watch({ resourceVersion }).seen()).toEqual(['END 410'])
  const recent = String(Number(server.resourceVersion()) - HISTORY_LENGTH)
  expect(watch({ resourceVersion: recent }).events).toHaveLength(HISTORY_LENGTH)
})
