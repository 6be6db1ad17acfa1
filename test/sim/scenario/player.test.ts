import { expect, test } from 'vitest'
import { failureResponse, noAnswer } from '../../../core/programs/wire.js'
import { runScenario } from '../../../sim/index.js'
import { playScenario } from '../../../sim/scenario/player.js'
import { createSimulation } from '../../../sim/world/simulation.js'

const kind = { apiVersion: 'v1', kind: 'ConfigMap' }
const object = { ...kind, metadata: { name: 'a' } }
const story = (...steps) => ({
  version: 1 as const,
  name: 'story',
  controllers: [],
  clusters: [{ name: 'hub' }],
  steps,
})

const absences = [
  { expectAbsent: object },
  { expectCount: { ...kind, count: 0 } },
  { expectEvents: { regarding: { kind: 'ConfigMap', name: 'a' }, count: 0 } },
]

test.each(
  absences.flatMap((step) =>
    [noAnswer('down'), failureResponse(403, 'Forbidden', 'down')].map((answer) => [step, answer]),
  ),
)('%j does not take a failed read for absence', (step, answer) => {
  const { stage, run } = createSimulation({ clusters: [{ name: 'hub' }], controllers: [], seed: 1 })
  const request = stage.request.bind(stage)
  stage.request = function* (cluster, sent) {
    return sent.verb === 'get' || sent.verb === 'list' ? answer : yield* request(cluster, sent)
  }
  expect(run(playScenario(stage, { scenario: story(step) }, { seed: 1 })).failure?.message).toContain('down')
  expect(runScenario(story(step)).passed).toBe(true)
})

test('the result has virtual times, skipped steps and holdings, and ends at the failure', () => {
  const result = runScenario(
    story(
      { apply: [object, { ...kind, metadata: { name: 'b' } }] },
      { wait: '90s' },
      { delete: object },
      { delete: object, optional: true },
      { cluster: 'gone', apply: object, optional: true },
      { expect: object, within: '10s' },
      { wait: '1h' },
    ),
  )
  expect(result.steps.map(({ outcome }) => outcome)).toEqual([
    'passed',
    'passed',
    'passed',
    'skipped',
    'skipped',
    'failed',
  ])
  expect(result.steps.map(({ startMs, endMs }) => endMs - startMs)).toEqual([0, 90_000, 0, 0, 0, 10_000])
  expect(result.failure?.message).toBe('after 10s, ConfigMap default/a does not exist in hub')
  expect(result.holdings).toEqual([{ cluster: 'hub', counts: { ConfigMap: 1 } }])
  expect(JSON.parse(JSON.stringify(result))).toEqual(result)
})

test('a scenario can be text, and one that is not valid throws', () => {
  expect(runScenario(JSON.stringify({ ...story({ wait: '1s' }), seed: 4 }))).toMatchObject({
    passed: true,
    seed: 4,
  })
  expect(() => runScenario(story({ wiat: '1s' }))).toThrow(
    /^runScenario: steps\[0\].wiat: .*did you mean "wait"/,
  )
})
