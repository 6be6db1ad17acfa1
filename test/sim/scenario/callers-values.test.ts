import { expect, test } from 'vitest'
import { all, create, get, reportStatus } from '../../../core/index.js'
import { runScenario, simulate } from '../../../sim/index.js'

const EPOCH = '1970-01-01T00:00:00.000Z'
const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const configMap = (name, data) => ({ ...CONFIG_MAP, metadata: { name, namespace: 'default' }, data })
const service = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'kubernetes', namespace: 'default' } }

/** A fleet in which the program has run once. */
function after(program) {
  let done = false
  function* reconcile() {
    if (!done) yield* program()
    done = true
  }
  return simulate({
    controllers: [{ name: 'once', watches: [{ apiVersion: 'v1', kind: 'Service' }], reconcile }],
  })
}

test('the test API neither keeps nor freezes what it is given', () => {
  const [labels, object] = [{ env: 'prod' }, Object.freeze(configMap('a', { value: '1' }))]
  const fleet = simulate({ clusters: ['hub', { name: 'eu', labels }] })
  fleet.apply(object)
  object.data.value = '2'
  expect(fleet.get(object).data).toEqual({ value: '1' })
  expect(Object.isFrozen(labels)).toBe(false)
})

test('a step stores and expects a Date as its text', () => {
  const [object, other] = [0, 1].map((ms) => configMap('a', { at: new Date(ms) }))
  const fleet = simulate()
  fleet.apply(object)
  expect(fleet.get(object).data).toEqual({ at: EPOCH })
  fleet.expect(object)
  expect(() => fleet.expect(other)).toThrow('00.001Z')
  const run = (expected) =>
    runScenario({
      version: 1,
      name: 'dates',
      clusters: [{ name: 'hub' }],
      steps: [{ apply: object }, { expect: expected }],
    })
  expect([run(object).passed, run(other).passed]).toEqual([true, false])
})

test('a write sends its body as it was at the call', () => {
  const data = {}
  const write = (name, value) => {
    data.value = value
    return create(Object.freeze(configMap(name, data)))
  }
  const fleet = after(() =>
    all([write('a', '1'), write('b', new Date(0)), write('c', { toJSON: () => '3' })]),
  )
  expect(['a', 'b', 'c'].map((name) => fleet.get(configMap(name)).data.value)).toEqual(['1', EPOCH, '3'])
})

test('a reported field that is the same on the wire is not written', () => {
  const same = []
  after(function* () {
    const object = yield* get(service)
    const fields = { loadBalancer: { toJSON: () => object.status.loadBalancer } }
    same.push((yield* reportStatus(object, { fields })) === object)
  })
  expect(same).toEqual([true])
})
