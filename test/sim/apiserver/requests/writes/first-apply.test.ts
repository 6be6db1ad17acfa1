import { expect, it } from 'vitest'
import { deepFreeze } from '../../../../../core/objects/json/fields.js'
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
