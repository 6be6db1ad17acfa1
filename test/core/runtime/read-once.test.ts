import { expect, it } from 'vitest'
import { all, attempt, call, follow, get, list } from '../../../core/index.js'
import { Timers } from '../../../core/runtime/io/timers.js'
import { readOnce } from '../../../core/runtime/read-once.js'
import { CONFIG_MAP, configMap, failure, identity, page } from './rig.js'

it('sends each read once, waits out a 429, and leaves no watch or timer', () => {
  const clock = new Timers(0)
  const object = configMap('a', 2)
  const responses = [
    { ...failure(429), retryAfterMs: 1_000 },
    { status: 200, body: object },
    page([object], 9),
    failure(0),
  ]
  const sent = []
  const send = (cluster, { verb, name }, answer) => {
    if (name === 'kube-system') return clock.after(1, () => answer(identity(cluster)))
    sent.push(`${verb} ${cluster}`)
    clock.after(1, () => answer(responses.shift()))
  }
  function* program() {
    yield* follow(CONFIG_MAP)
    const objects = [...(yield* all([get(object), get(object)])), yield* get(object, { live: true })]
    objects.push(...(yield* list(CONFIG_MAP)), ...(yield* list(CONFIG_MAP)))
    const failed = yield* all([attempt(get(object, { cluster: 'eu' })), attempt(call('dns'))])
    return [objects, failed.map(({ left }) => left.status)]
  }
  let outcome
  const fleet = { hub: 'hub', members: [{ name: 'eu', labels: {} }], transport: { send }, clock }
  readOnce(program(), fleet, (result) => (outcome = result))
  while (!outcome && clock.fireNext(Infinity));
  expect(outcome.right).toEqual([Array(5).fill(object), [0, 500]])
  expect(sent).toEqual(['get hub', 'get hub', 'list hub', 'get eu'])
  expect(clock.nextDueMs()).toBe(Infinity)
})
