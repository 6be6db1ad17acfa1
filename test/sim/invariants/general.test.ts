import { apply, attempt, create, get, now, patch, requeue } from 'fleetwright'
import { runScenario } from 'fleetwright/sim'
import { describe, expect, test } from 'vitest'
import { checkerOfStage } from '../../../sim/invariants/checker.js'
import { playScenario } from '../../../sim/scenario/player.js'
import { stageOptionsOf } from '../../../sim/scenario/run.js'
import { createSimulation } from '../../../sim/world/simulation.js'

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const object = { ...CONFIG_MAP, metadata: { name: 'a', labels: { mine: 'yes' } }, data: { n: '0' } }
const controllerOf = (reconcile) => ({
  name: 'mine',
  watches: [{ ...CONFIG_MAP, labelSelector: 'mine' }],
  reconcile,
})
const story = (invariants?: string[]) => ({
  version: 1,
  name: 'story',
  clusters: [{ name: 'hub' }],
  controllers: ['mine'],
  ...(invariants && { invariants }),
  steps: [{ apply: object }, { wait: '5s' }],
})
const play = (reconcile, named?: string[], invariants = []) =>
  runScenario(story(named), { controllers: [controllerOf(reconcile)], invariants })

function* sound(target) {
  yield* get(target)
}

const breakers = {
  *converges(target) {
    yield* patch(target, { data: { n: String(Number((yield* get(target)).data.n) + 1) } })
  },
  *'stays-quiet'(target) {
    const n = String(Math.floor((yield* now()) / 60_000))
    if ((yield* get(target)).data.n !== n) yield* patch(target, { data: { n } })
    yield* requeue(60_000)
  },
  *'does-not-throw'(target) {
    yield* get(target)
    throw new Error('slip')
  },
  *'valid-events'() {
    yield* create({
      apiVersion: 'events.k8s.io/v1',
      kind: 'Event',
      metadata: { name: 'e', namespace: 'default' },
    })
  },
}

describe.each(Object.entries(breakers))('%s', (name, reconcile) => {
  test('can fail', () => expect(play(reconcile).failure?.invariant).toBe(name))
  test('fails when it is named alone', () => expect(play(reconcile, [name]).failure?.invariant).toBe(name))
  test('is off with invariants: []', () => expect(play(reconcile, []).failure).toBeUndefined())
})

test('a sound controller keeps them all', () => expect(play(sound).passed).toBe(true))

test.each([
  [{ afterWrite: ({ after }) => (after?.metadata.name === 'a' ? 'seen' : undefined) }, 'seen'],
  [{ atRest: (fleet) => `n is ${fleet.get(object).data.n}` }, 'n is 0'],
  [{ atRest: () => false }, 'its check returned false'],
  [{ start: () => ({ atRest: () => expect(1).toBe(2) }) }, 'expected 1 to be 2'],
])("a user's invariant fails: %#", (checks, message) => {
  expect(play(sound, undefined, [{ name: 'own', ...checks }]).failure).toMatchObject({
    invariant: 'own',
    message: expect.stringContaining(message),
  })
})

test.each([
  [undefined, 'does-not-throw'],
  [['converges'], undefined],
])('a stage alone, with invariants %j, breaks %s', (named, broken) => {
  const scenario = story(named)
  const { stage, run } = createSimulation(
    stageOptionsOf(scenario, { controllers: [controllerOf(breakers['does-not-throw'])] }),
  )
  const result = run(playScenario(stage, { scenario }, { seed: 1, checker: checkerOfStage(stage, named) }))
  expect(result.failure?.invariant).toBe(broken)
})

describe('correct operators raise no alarm', () => {
  const copy = { ...CONFIG_MAP, metadata: { namespace: 'default', name: 'copy' } }
  const run = (reconcile, steps) =>
    runScenario(
      { ...story(), clusters: [{ name: 'hub' }, { name: 'eu' }], steps },
      { controllers: [controllerOf(reconcile)] },
    ).failure

  test('with a resync that changes nothing, even of one object for 150 targets', () => {
    const many = Array.from({ length: 150 }, (_, i) => ({
      ...object,
      metadata: { ...object.metadata, name: `a${i}` },
    }))
    function* resync() {
      yield* apply(copy, { cluster: 'eu' })
      yield* requeue(60_000)
    }
    expect(run(resync, [{ apply: many }])).toBeUndefined()
  })

  const retrying = (alwaysAgain: boolean) =>
    function* () {
      const { _tag } = yield* attempt(apply(copy, { cluster: 'eu' }))
      yield* apply({ ...copy, data: { triedAt: String(yield* now()) } })
      if (_tag === 'Left' || alwaysAgain) yield* requeue('backoff')
    }
  const cutOff = [{ partition: 'eu' }, { apply: object }]

  test('while they back off from a member and note each try', () =>
    expect(run(retrying(false), cutOff)).toBeUndefined())

  test('but a partition does not hide writes that go on after it', () =>
    expect(run(retrying(true), cutOff)?.invariant).toBe('stays-quiet'))
})
