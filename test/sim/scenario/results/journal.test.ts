import { expect, test } from 'vitest'
import { Journal } from '../../../../sim/scenario/results/journal.js'

const ref = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default', name: 'a' }
const stored = (uid: string, more = {}) => ({
  ...ref,
  metadata: { namespace: 'default', name: 'a', uid, ...more },
})
const gone = (uid: string) => ({ kind: 'Status', status: 'Success', details: { uid } })
const deleting = { deletionTimestamp: '2030-01-01T00:00:00Z' }

test.each([
  ['a deleted object is forgotten', 'delete', gone('first'), 0],
  ["a predecessor's late deletion is not the object's", 'delete', gone('earlier'), 1],
  [
    'an object that a finalizer holds stays',
    'delete',
    stored('first', { ...deleting, finalizers: ['a/b'] }),
    1,
  ],
  ['an object that loses its last finalizer is forgotten', 'update', stored('first', deleting), 0],
] as const)('%s', (_, verb, body, remaining) => {
  const journal = new Journal()
  const exchange = { type: 'request', atMs: 0, actor: 'user', cluster: 'hub' } as const
  journal.record({
    ...exchange,
    request: { verb: 'create', ...ref },
    response: { status: 201, body: stored('first') },
  })
  journal.record({ ...exchange, request: { verb, ...ref }, response: { status: 200, body } })
  expect(journal.written.get('/ConfigMap')?.objects.size).toBe(remaining)
})
