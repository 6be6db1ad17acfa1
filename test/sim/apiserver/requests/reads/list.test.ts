import { expect, test } from 'vitest'
import { startServer } from '../../server-under-test.js'

const namesIn = ({ body }) => body.items.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`)

test('a list by label follows creates, relabelling and deletes, in order and within its namespace', () => {
  const { send, create, merge } = startServer()
  const listed = (namespace = 'default') => namesIn(send('list', { namespace, labelSelector: 'app=web' }))
  create('c', { labels: { app: 'web' } })
  create('b', { labels: { app: 'db' } })
  expect(listed()).toEqual(['default/c'])

  create('a', { labels: { app: 'web' } })
  send('create', { namespace: 'kube-system', body: { metadata: { name: 'a', labels: { app: 'web' } } } })
  merge('b', { metadata: { labels: { app: 'web' } } })
  expect(listed()).toEqual(['default/a', 'default/b', 'default/c'])

  merge('a', { metadata: { labels: null } })
  send('delete', { name: 'c' })
  expect(listed('')).toEqual(['default/b', 'kube-system/a'])
})

test('the pages of a list by label show the objects as they were at the first', () => {
  const { send, create, merge } = startServer()
  for (const name of ['a', 'b', 'c']) create(name, { labels: { app: 'web' } })
  const first = send('list', { labelSelector: 'app=web', limit: 2 })
  expect(namesIn(first)).toEqual(['default/a', 'default/b'])

  merge('c', { metadata: { labels: { app: 'db' } } })
  const second = send('list', { labelSelector: 'app=web', limit: 5, continue: first.body.metadata.continue })
  expect(namesIn(second)).toEqual(['default/c'])
})
