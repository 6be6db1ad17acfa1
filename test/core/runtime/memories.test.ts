import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, it } from 'vitest'
import { memory, requeue } from '../../../core/index.js'
import { CONFIG_MAP, item, rig } from './rig.js'

function running(targets, reconcile) {
  const world = rig({ name: 'c', watches: [CONFIG_MAP], reconcile })
  world.sync(
    Array.from({ length: targets }, (_, index) => item(`${index}`, 2)),
    9,
  )
  world.pass(1_000)
  return world
}

it.each([
  [1, 3],
  [5, 1],
  [20, 20],
])('warns once of an inline create, with %i targets and %i passes each', (targets, passes) => {
  let left = targets * (passes - 1)
  const { logs } = running(targets, function* () {
    const create = () => new Map()
    yield* memory(create)
    yield* memory(create)
    if (left-- > 0) yield* requeue(10)
  })
  expect(logs).toEqual([
    { level: 'warn', controller: 'c', message: expect.stringMatching(/^memory: create/) },
  ])
})

it('keeps nothing of an inline create', async () => {
  const states = []
  const world = running(1, function* () {
    states.push(new WeakRef(yield* memory(() => ({}))))
    yield* requeue(100)
  })
  await new Promise(setImmediate)
  setFlagsFromString('--expose-gc')
  runInNewContext('gc')()
  expect(states.map((state) => state.deref())).toEqual(Array(10).fill(undefined))
  expect(world.logs).toHaveLength(1)
})

it.each([
  ['two, taking turns', 2, (creates, pass) => [creates[pass % 2]]],
  ['ten in each pass', 10, (creates) => creates],
  ['ten, one after the other', 10, (creates, pass) => [creates[Math.floor(pass / 2) % 10]]],
])('keeps the constants of a factory apart, without a warning: %s', (_, count, choose) => {
  const creates = Array.from({ length: count }, () => () => ({ uses: 0 }))
  const states = new Set()
  let pass = 0
  const { logs } = running(1, function* () {
    for (const create of choose(creates, pass++)) states.add(yield* memory(create))
    yield* requeue(10)
  })
  expect([states.size, logs]).toEqual([count, []])
})
