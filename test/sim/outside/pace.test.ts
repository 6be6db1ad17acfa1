import { expect, test } from 'vitest'
import { OutsideOperator } from '../../../sim/outside/outside-operator.js'
import { timingOf } from '../../../sim/outside/program.js'
import { playScenario } from '../../../sim/scenario/player.js'
import { createSimulation } from '../../../sim/world/simulation.js'

const maps = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default' }
const map = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } })

/** Plays in virtual time, with a program that takes a turn every 50 ms. */
function play(steps, turn: (reporter, count: number) => void) {
  const clusters = [{ name: 'hub' }]
  const simulation = createSimulation({ clusters, controllers: [], seed: 1 })
  const { clock } = simulation.clusters
  new OutsideOperator(simulation, timingOf({}), (reporter) => {
    let cancel
    const next = (count: number) => (cancel = clock.after(50, () => (next(count + 1), turn(reporter, count))))
    next(0)
    return { kill: () => cancel(), probe: (answer) => answer(false) }
  })
  const scenario = { version: 1 as const, name: 'paced', clusters, steps }
  return simulation.run(playScenario(simulation.stage, { scenario }, { seed: 1 }))
}
const get = (reporter, name: string) => reporter.send('hub', { verb: 'get', ...maps, name }, () => {})

test.each([
  ['never connected', () => {}],
  ['never rests', (reporter, count) => get(reporter, `new-${count}`)],
  ['keeps ending', (reporter) => reporter.ended('exited with status 1')],
])('a start that fails says that the operator %s', (words, turn) => {
  expect(play([], turn).failure?.message).toContain(`did not become idle within 30s: the operator ${words}`)
})

test('an expectation gives up after the patience, but not twice, and not before its own limit', () => {
  const absent = { expect: map('absent'), optional: true }
  const { steps } = play([absent, absent, { ...absent, within: '1m' }], (reporter) => get(reporter, 'same'))
  expect(steps.map(({ startMs, endMs }) => endMs - startMs)).toEqual([10_000, 2_000, 60_000])
})

test('an operator that backs off is given twice as long as it has failed', () => {
  // It fails for 8 s, and then waits for 20 s.
  const turn = (reporter, count: number) => {
    if (count < 2) get(reporter, 'same')
    if ([20, 180, 580].includes(count))
      reporter.send('hub', { verb: 'create', ...maps, body: map('late') }, () => {})
  }
  const failing = { failRequests: { verb: 'create', status: 500, times: 2 } }
  expect(play([failing, { expect: map('late') }], turn).failure).toBeUndefined()
})
