import { expect, it } from 'vitest'
import { startServer } from '../../server-under-test.js'

it.each([
  [10_000, 200],
  [10_001, 413],
])('answers a JSON patch of %d operations with %d', (length, status) => {
  const { create, send } = startServer()
  create('a')
  const body = Array.from({ length }, () => ({ op: 'add', path: '/data', value: { k: '1' } }))
  expect(send('patch', { name: 'a', patchType: 'json', body }).status).toBe(status)
})
