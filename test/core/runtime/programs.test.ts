import { describe, expect, it } from 'vitest'
import { checkControllers } from '../../../core/runtime/check-controllers.js'
import { get, remove } from '../../../core/programs/client.js'
import { all, attempt, call, fleet, follow, memory, requeue } from '../../../core/programs/program.js'
import { CONFIG_MAP, configMap, failure, item, rig } from './rig.js'

const SECRET = { apiVersion: 'v1', kind: 'Secret', namespace: 'default', name: 's' }

function started(reconcile, names = ['a']) {
  const world = rig({ name: 'c', watches: [CONFIG_MAP], reconcile })
  return {
    ...world,
    watch: world.sync(
      names.map((name) => item(name, 2)),
      9,
    ),
  }
}

describe('a program', () => {
  it('fans out at once and gets its results in order', () => {
    let results
    const { feed, next } = started(function* () {
      results = yield* all(['eu', 'us'].map((cluster) => attempt(get(SECRET, { cluster }))))
    })
    for (const cluster of ['eu', 'us']) feed({ type: 'join', cluster, labels: {} })
    const [eu, us] = [next(), next()]
    us.reply(failure(404, 'NotFound'))
    eu.reply(failure(503))
    expect(results).toMatchObject([
      { left: { _tag: 'ServerError', cluster: 'eu' } },
      { _tag: 'Right', right: undefined },
    ])
  })

  it.each([failure(500), failure(403, 'Forbidden'), failure(404, 'UnknownKind'), failure(404), failure(0)])(
    'never reads $status $body.reason as absence',
    (response) => {
      const seen = []
      const { next, logs } = started(function* () {
        seen.push(yield* get(SECRET))
      })
      next().reply(response)
      expect(seen).toEqual([])
      expect(logs.at(-1)).toMatchObject({
        level: 'warn',
        message: expect.stringContaining('could not get Secret'),
      })
    },
  )

  const failing = () => get(SECRET, { cluster: 'absent' })
  function* buggy() {
    yield* fleet()
    throw new TypeError('a bug')
  }
  it.each([
    ['after it', () => all([failing(), buggy()])],
    ['before it', () => all([buggy(), failing()])],
    ['further in', () => all([failing(), attempt(all([failing(), all([failing(), buggy()])]))])],
    ['further out', () => all([all([failing(), failing()]), buggy()])],
  ])('never hides a bug behind a failed request: %s', (_, program) => {
    const { pass, logs } = started(() => attempt(program()))
    pass(1)
    expect(logs[0]).toMatchObject({ level: 'error', message: expect.stringContaining('TypeError: a bug') })
  })

  it('deletes an object that it has read by its uid', () => {
    const { next } = started(function* (target) {
      yield* remove(yield* get(target))
    })
    expect(next().request.body.preconditions).toEqual({ uid: 'uid-a' })
  })

  it('calls an outside service as a request', () => {
    let address
    const { next } = started(function* () {
      address = yield* call('dns', 'web')
    })
    const request = next()
    expect(request).toMatchObject({ type: 'call', service: 'dns', input: 'web' })
    request.reply({ _tag: 'Right', right: '192.0.2.1' })
    expect(address).toBe('192.0.2.1')
  })

  it('shares memory between targets and asks to run again', () => {
    const counter = () => ({ passes: 0 })
    let passes
    const { pass } = started(
      function* () {
        passes = ++(yield* memory(counter)).passes
        yield* requeue(60_000)
        yield* requeue(1_000)
      },
      ['a', 'b'],
    )
    pass(2_500)
    expect(passes).toBe(6)
  })

  it('runs again when what it follows changes, until it stops following', () => {
    let passes = 0
    const { sync, pass } = started(function* () {
      if (++passes < 3) yield* follow(SECRET)
    })
    const secrets = sync([], 9)
    const passesAfter = (name, version) => {
      secrets.reply({ type: 'MODIFIED', object: { ...SECRET, ...item(name, version) } })
      pass(10)
      return passes
    }
    expect([
      passesAfter('other', 10),
      passesAfter('s', 11),
      passesAfter('s', 12),
      passesAfter('s', 13),
    ]).toEqual([1, 2, 3, 3])
  })
})

describe('a reconciler that throws', () => {
  it('is logged and retried with backoff, and stops no other target', () => {
    const passes = { bad: 0, good: 0 }
    const { pass, logs } = started(
      function* ({ name }) {
        passes[name]++
        if (name === 'bad') throw new Error('boom')
      },
      ['bad', 'good'],
    )
    pass(60_000)
    expect(passes.good).toBe(1)
    expect(passes.bad).toBeGreaterThan(3)
    expect(passes.bad).toBeLessThan(20)
    expect(logs[0]).toMatchObject({ level: 'error', message: 'ConfigMap default/bad: threw Error: boom' })
  })

  it.each([
    ['is async', async function* () {}, 'write a generator'],
    [
      'forgets the star',
      function* () {
        yield get(SECRET)
      },
      'yield*',
    ],
    [
      'throws no Error',
      function* () {
        throw Object.create(null)
      },
      'no text',
    ],
    [
      'changes a cached object',
      function* (target) {
        ;(yield* get(target)).metadata.name = 'x'
      },
      'read only',
    ],
    ['follows a bad selector', () => follow({ ...CONFIG_MAP, labelSelector: 'a b' }), 'not a label selector'],
    [
      'never ends',
      function* () {
        for (;;) yield* fleet()
      },
      'loops',
    ],
  ])('says so when it %s', (_, reconcile, hint) => {
    const { pass, logs } = started(reconcile)
    pass(1)
    expect(logs[0].message).toContain(hint)
  })

  it('in `targets` does not stop the informer', () => {
    const seen = []
    const targets = (object) => {
      if (object.metadata.name === 'bad') throw new Error('boom')
      return [object]
    }
    const { sync, pass } = rig({
      name: 'c',
      watches: [{ ...CONFIG_MAP, targets }],
      *reconcile({ name }) {
        seen.push(name)
      },
    })
    sync([item('bad', 2)], 9).reply({ type: 'ADDED', object: configMap('good', 10) })
    pass(10)
    expect(seen).toEqual(['good'])
  })
})

describe('clusters', () => {
  it('are watched from when they join until they leave', () => {
    const seen = []
    const { feed, sync, pass } = rig({
      name: 'c',
      watches: [{ ...CONFIG_MAP, clusters: 'members' }],
      *reconcile({ cluster, name }) {
        seen.push(`${cluster}/${name}`)
      },
    })
    feed({ type: 'join', cluster: 'eu', labels: {} })
    const watch = sync([item('a', 2)], 9)
    pass(10)
    feed({ type: 'leave', cluster: 'eu' })
    watch.reply({ type: 'ADDED', object: configMap('b', 10) })
    pass(10)
    expect(seen).toEqual(['eu/a'])
  })

  it('that are lost get a probe at least every 30 s, and their work as soon as they return', () => {
    const { feed, next, now } = started(() => attempt(get(SECRET, { cluster: 'eu' })))
    feed({ type: 'join', cluster: 'eu', labels: {} })
    next().reply(failure(0))
    for (let i = 0; i < 12; i++) {
      const beforeMs = now()
      const probe = next()
      expect(probe.request.kind).toBe('Namespace')
      expect(probe.atMs - beforeMs).toBeLessThanOrEqual(30_000)
      probe.reply(failure(0))
    }
    const probe = next()
    probe.reply(failure(403))
    expect(next()).toMatchObject({ request: { kind: 'Secret' }, atMs: probe.atMs + 1 })
  })
})

it('refuses a malformed or repeated controller by name', () => {
  const good = { name: 'c', watches: [CONFIG_MAP], *reconcile() {} }
  expect(() => checkControllers([good, good])).toThrow('two are named c')
  expect(() => checkControllers([{ ...good, watches: [{ ...CONFIG_MAP, cluster: 'eu' }] }])).toThrow(
    /controller c: watches\[0\].cluster: unknown key/,
  )
})
