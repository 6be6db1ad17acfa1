import { attempt, create, get, requeue } from 'fleetwright'
import { fuzz } from 'fleetwright/fuzz'
import { runScenario } from 'fleetwright/sim'
import { expect, test } from 'vitest'
import { Choices } from '../../../sim/fuzz/exhaustive.js'

test.each([1, 2, 3, 5])('each choice of up to %i has one number, the smaller ones first', (most) => {
  const points = [['a', 'A'], ['b'], ['c', 'C'], ['d']]
  const expected = points
    .reduce((sofar, point) => sofar.flatMap((choice) => ['', ...point].map((each) => choice + each)), [''])
    .filter((choice) => choice.length > 0 && choice.length <= most)
  const choices = new Choices(points, most)
  const all = Array.from({ length: choices.count }, (_, index) => choices.at(index).join(''))
  expect(all.toSorted()).toEqual(expected.toSorted())
  expect(all).toEqual(all.toSorted((left, right) => left.length - right.length))
})

const secret = (name) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { namespace: 'default', name } })
const scenario = {
  version: 1,
  name: 'two Secrets',
  controllers: ['mine'],
  clusters: [{ name: 'hub' }],
  steps: [
    { apply: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } } },
    { expect: secret('second') },
  ],
}
// It takes two failures in one pass for success.
const controllers = [
  {
    name: 'mine',
    watches: [{ apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default' }],
    *reconcile() {
      let failures = 0
      for (const each of [secret('first'), secret('second')])
        if (!(yield* get(each)) && (yield* attempt(create(each))).left) failures++
      if (failures === 1) yield* requeue('backoff')
    },
  },
]

test('one fault: two reads fail, and two writes fail, lose their answer or end in a crash', () =>
  expect(fuzz({ scenario, controllers, exhaustive: 1 })).toMatchObject({
    findings: [],
    histories: 8,
    faults: { crash: 2, failRequests: 6 },
    exhaustive: { faults: 1, requests: 4, histories: 8 },
  }))

test('a bug that takes two faults is found with two', () => {
  const [finding] = fuzz({ scenario, controllers, exhaustive: 2 }).findings
  expect(finding.scenario.steps.filter((step) => 'failRequests' in step)).toHaveLength(2)
  expect(runScenario(finding.yaml, { controllers }).failure?.invariant).toBe('ends-the-same')
})

test.each([[{ exhaustive: 1 }], [{ exhaustive: 1, scenario, runs: 3 }]])(
  'it needs a scenario and no runs: %#',
  (options) => expect(() => fuzz(options)).toThrow('exhaustive needs a scenario'),
)
