import { expect, test } from 'vitest'
import { durationMs } from '../../../core/objects/duration.js'
import { ShrinkRounds } from '../../../sim/fuzz/shrink-rounds.js'
import { forRealTime } from '../../../sim/outside/real-time-steps.js'
import { sharesDifference, strayKeys } from '../../../sim/scenario/end-state/differences.js'
import { endStateOf } from '../../../sim/scenario/end-state/end-state.js'
import { Noise } from '../../../sim/scenario/end-state/noise.js'
import { createSimulation } from '../../../sim/world/simulation.js'

const scenario = (steps, setting = {}) => ({
  version: 1 as const,
  name: 's',
  clusters: [{ name: 'hub' }],
  ...setting,
  steps,
})

test("generated pauses are shortened, and the user's are not", () => {
  const steps = [
    { wait: '45s' },
    { wait: '6m' },
    { pause: '40s', instance: 'leader' },
    { delayRequests: { by: '3s', times: 1 } },
    { crash: 'now' },
    { wait: '1s' },
  ]
  const played = forRealTime(scenario(steps, { instances: 2 }), scenario([{ wait: '45s' }]), {
    lateMs: 300,
    reactionMs: 0,
  })
  expect(played).toEqual(
    scenario(
      [
        { wait: '45s' },
        { wait: expect.any(String) },
        { pause: expect.any(String) },
        { crash: 'now' },
        { wait: '300ms', afterRequests: 1000 },
      ],
      { controllers: [] },
    ),
  )
  expect(durationMs(played.steps[1].wait)).toBeLessThanOrEqual(2000)
  expect(durationMs(played.steps[2].pause)).toBeLessThanOrEqual(2000)
})

test('an edit that is to follow a rest waits for an operator that reacts late', () => {
  const edit = {
    apply: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } },
    afterRequests: 1000,
  }
  const rest = { wait: '700ms', afterRequests: 1000 }
  expect(forRealTime(scenario([edit]), undefined, { lateMs: 0, reactionMs: 700 }).steps).toEqual([
    rest,
    edit,
    rest,
  ])
})

function runThatLeaves(suffix: string, size = '1', count = 1) {
  const simulation = createSimulation({ clusters: [{ name: 'hub' }], controllers: [], seed: 1 })
  const create = (name: string, data) => {
    const kind = { apiVersion: 'v1', kind: 'ConfigMap' }
    const request = {
      verb: 'create',
      ...kind,
      namespace: 'default',
      body: { ...kind, metadata: { name }, data },
    }
    expect(simulation.clusters.server('hub').handle(request).status).toBe(201)
  }
  create('web', { token: `${suffix}!`, size, backup: `web-backup-${suffix}0` })
  for (let index = 0; index < count; index++) create(`web-backup-${suffix}${index}`, { of: 'web' })
  return simulation
}

test('fields and names that differ anyway are not compared, and all else is', () => {
  const runs = ['abc', 'def', 'ghi'].map((suffix) => runThatLeaves(suffix))
  const noise = new Noise()
  const straysOf = (run) => {
    const [end, baseline] = [run, runs[0]].map((each) => endStateOf(each, [], noise.widened({})))
    return strayKeys(end, [baseline]).map((key) => key.split(' ')[1])
  }
  expect(straysOf(runThatLeaves('xyz'))).toHaveLength(3)
  noise.learn(runs, {})
  expect(noise.lines()).toEqual(['ConfigMap: parts of names', 'ConfigMap web: /data/token'])
  expect(straysOf(runThatLeaves('xyz'))).toEqual([])
  expect(straysOf(runThatLeaves('xyz', '2'))).toEqual(['default/web'])
  expect(straysOf(runThatLeaves('xyz', '1', 2))).toEqual(['default/web-backup-*'])
})

test('a cut shows the same bug only if it keeps one of its differences', () => {
  const missing = { object: 'a', expected: 1, actual: 0 }
  const changed = { object: 'b', expected: 1, actual: 1 }
  const end = (strays, ...paths) => ({
    message: '',
    strays,
    differences: paths.map((path) => ({ object: 'b', path })),
  })
  const [token, size] = [
    ['data', 'token'],
    ['data', 'size'],
  ]
  expect(sharesDifference(end([missing, changed], token), end([missing]))).toBe(true)
  expect(sharesDifference(end([changed], token), end([missing]))).toBe(false)
  expect(sharesDifference(end([changed], token), end([changed], size))).toBe(false)
  expect(sharesDifference(end([changed], token, size), end([changed], size))).toBe(true)
})

test('rounds drop faults first, play nothing twice, and end at the steps that matter', () => {
  const [edit, needless, crash] = [{ addNode: 'a' }, { addNode: 'b' }, { crash: 'now' }]
  const failing = scenario([
    { lagWatch: '1s' },
    edit,
    { pause: '1s' },
    needless,
    crash,
    { expireWatches: 'hub' },
    { wait: '0s' },
  ])
  const has = ({ steps }, wanted) => steps.some((step) => JSON.stringify(step) === JSON.stringify(wanted))
  const rounds = new ShrinkRounds(failing, failing.steps.length)
  const played: string[] = []
  expect(rounds.round(2).next.map((each) => has(each, edit) && has(each, needless))).toEqual([true, true])
  for (let round = rounds.round(3); round.next.length > 0; round = rounds.round(3)) {
    for (const each of round.next) {
      played.push(JSON.stringify(each))
      rounds.note(each, has(each, edit) && has(each, crash) ? each.steps.length : undefined)
    }
  }
  expect(rounds.round(3).best.steps).toEqual([edit, crash])
  expect(new Set(played).size).toBe(played.length)
})
