import { describe, expect, it } from 'vitest'
import { all, apply, attempt, fleet as fleetView, get, requeue } from '../../../core/index.js'
import { gatewayFailure, noAnswer } from '../../../core/programs/wire.js'
import { Timers } from '../../../core/runtime/io/timers.js'
import { Host } from '../../../core/runtime/host.js'
import { CONFIG_MAP, failure, identity, item, page } from './rig.js'

const OK = { status: 200, body: {} }
const SILENT = [noAnswer('no answer within 10 s', 'timeout'), 10_000]
const secret = (name, namespace = 'default') => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, namespace },
})

/**
 * A host on scripted clusters. `script` gives an answer, or one with its delay; without one, a cluster
 * has its name as its uid and one ConfigMap. `reconcile` runs for that of the hub.
 */
function scripted({ members = [], script = () => undefined, reconcile = function* () {}, ...options }) {
  const clock = new Timers(0)
  const [sent, watches, logs] = [[], [], []]
  const usual = ({ cluster, verb, name }) =>
    name === 'kube-system' ? identity(cluster) : verb === 'list' ? page([item('a', 2)], 9) : OK
  const send = (cluster, request, answer) => {
    const call = { ...request, cluster, atMs: clock.now() }
    sent.push(call)
    const [response, delayMs = 5] = [script(call) ?? usual(call)].flat()
    clock.after(delayMs, () => answer(response))
  }
  const watch = (cluster, request, deliver) => {
    const end = (response, cut = false) => deliver({ type: 'END', response, cut })
    const call = { ...request, verb: 'watch', cluster, atMs: clock.now(), deliver, end }
    watches.push(call)
    const [response, delayMs = 5] = [script(call)].flat()
    return response ? clock.after(delayMs, () => end(response)) : () => undefined
  }
  const controllers = [
    { name: 'mine', watches: [CONFIG_MAP], reconcile },
    { name: 'onlooker', watches: [{ ...CONFIG_MAP, clusters: 'members' }], *reconcile() {} },
  ]
  const host = new Host(
    { hub: 'hub', instance: 'test', controllers, ...options },
    { clock, transport: { send, watch }, log: ({ message }) => logs.push(message) },
  )
  const join = (cluster) => host.feed({ type: 'join', cluster, labels: {} })
  for (const cluster of ['hub', ...members]) join(cluster)
  const pass = (durationMs) => {
    const endMs = clock.now() + durationMs
    while (clock.fireNext(endMs));
    clock.advanceTo(endMs)
  }
  const outages = () => Object.fromEntries(host.statistics().outages)
  const written = () =>
    [...new Set(sent.splice(0).flatMap((x) => (x.verb === 'patch' ? x.cluster : [])))].sort()
  const lists = () => sent.filter(({ verb }) => verb === 'list')
  return { host, clock, sent, watches, logs, join, pass, outages, written, lists }
}

function* writeEverywhere() {
  const { members } = yield* fleetView()
  yield* all(members.map(({ name }) => attempt(apply(secret('s'), { cluster: name }))))
  yield* requeue(1_000)
}

describe("a cluster's identity", () => {
  const withIdentities = (members, answers) =>
    scripted({
      members,
      reconcile: writeEverywhere,
      script: ({ cluster, name }) => (name === 'kube-system' ? answers[cluster] : undefined),
    })

  it.each([
    ['at once', { hub: identity('hub') }],
    ['long after its twin', { hub: [identity('hub'), 8_000] }],
  ])('stays with a hub that answers %s', (_, hub) => {
    const { pass, written, outages } = withIdentities(['twin', 'eu'], { ...hub, twin: identity('hub') })
    pass(60_000)
    expect([written(), outages()]).toEqual([['eu'], { twin: 'duplicate' }])
  })

  it('of the hub is awaited while its server fails to tell it', () => {
    const answers = { hub: failure(500), twin: identity('hub') }
    const { pass, written } = withIdentities(['twin', 'eu'], answers)
    pass(20_000)
    expect(written()).toEqual([])
    delete answers.hub
    pass(20_000)
    expect(written()).toEqual(['eu'])
  })

  it('goes to the member that joined first, though the other answers sooner', () => {
    const { pass, written } = withIdentities(['z', 'a'], { z: [identity('x'), 500], a: identity('x') })
    pass(60_000)
    expect(written()).toEqual(['z'])
  })

  it('stays with a member that worked while its twin was down, until it leaves', () => {
    const answers = { z: noAnswer('down'), a: identity('x') }
    const { host, pass, written } = withIdentities(['z', 'a'], answers)
    pass(5_000)
    answers.z = identity('x')
    pass(60_000)
    expect(written()).toEqual(['a'])
    host.feed({ type: 'leave', cluster: 'a' })
    pass(32_000)
    expect(written()).toEqual(['z'])
  })

  it('of a silent member holds the others up for a second', () => {
    const { pass, lists } = withIdentities(['silent', 'eu'], { silent: SILENT })
    pass(1_100)
    expect(lists().map(({ cluster }) => cluster)).toEqual(['hub', 'eu'])
  })

  it('is followed when two members swap their addresses', () => {
    const answers = {}
    const { pass, written, lists } = withIdentities(['eu', 'us'], answers)
    pass(5_000)
    Object.assign(answers, { eu: identity('us'), us: identity('eu') })
    written()
    pass(40_000)
    expect(
      lists()
        .map(({ cluster, resourceVersion }) => [cluster, resourceVersion])
        .sort(),
    ).toEqual([
      ['eu', undefined],
      ['us', undefined],
    ])
    expect(written()).toEqual(['eu', 'us'])
  })

  it('is asked again, so that an address which comes to lead to the hub gets no more writes', () => {
    const answers = {}
    const { pass, written } = withIdentities(['eu'], answers)
    pass(5_000)
    answers.eu = identity('hub')
    pass(2_000)
    expect(written()).toEqual(['eu'])
    pass(60_000)
    expect(written()).toEqual([])
  })

  it('that is forbidden costs one warning and no write', () => {
    const { pass, written, logs } = withIdentities(['eu', 'us'], { eu: failure(403), us: failure(403) })
    pass(700_000)
    expect(written()).toEqual(['eu', 'us'])
    expect(logs).toEqual(
      ['eu', 'us'].map((name) => expect.stringContaining(`whether cluster ${name} is listed twice`)),
    )
  })
})

describe('a request without an answer', () => {
  function writing(script, objects = [secret('s')]) {
    const results = {}
    const world = scripted({
      script,
      reconcile: () =>
        all(
          objects.map(function* (object) {
            const { left } = yield* attempt(apply(object))
            results[object.metadata.name] ??= {
              tag: left?._tag,
              message: left?.message,
              atMs: world.clock.now(),
            }
          }),
        ),
    })
    return { ...world, results }
  }

  it.each([gatewayFailure(503), noAnswer('reset', 'connection'), noAnswer('late', 'timeout')])(
    'fails alone while the server answers others: $cause',
    (response) => {
      const { pass, results, logs } = writing(({ kind }) => (kind === 'Secret' ? response : undefined))
      pass(1_000)
      expect([results.s, logs]).toMatchObject([{ tag: 'ServerError', message: response.body.message }, []])
    },
  )

  it('waits for a webhook that takes 30 s, and loses no cluster', () => {
    const { pass, results, logs } = writing(({ kind }) =>
      kind === 'Secret' ? [failure(500), 30_000] : undefined,
    )
    pass(31_000)
    expect([results.s, logs]).toMatchObject([{ tag: 'ServerError', message: 'status 500' }, []])
  })

  it('is given up after 12 s if the server is silent', () => {
    const silent = ({ verb }) =>
      verb === 'patch' ? [SILENT[0], 36_000] : verb === 'get' ? SILENT : undefined
    const { pass, results, outages } = writing(silent)
    pass(12_100)
    expect([results.s.tag, outages()]).toEqual(['Unreachable', { hub: 'timeout' }])
  })

  it('holds up no other behind 200 like it, of which a bounded number hang at once', () => {
    const stuck = Array.from({ length: 200 }, (_, index) => secret(`s${index}`, 'guarded'))
    const hangs = ({ namespace }) => (namespace === 'guarded' ? [failure(500), 30_000] : undefined)
    const { pass, results, sent } = writing(hangs, [...stuck, secret('free')])
    pass(29_000)
    expect(results.free.atMs).toBeLessThan(5_000)
    expect(sent.filter(hangs).length).toBeLessThanOrEqual(48)
    pass(300_000)
    expect(Object.keys(results)).toHaveLength(201)
  })

  it('keeps its cause while failures alternate, and takes one that lasts', () => {
    let failures = [noAnswer('refused', 'refused'), gatewayFailure(502)]
    const { pass, logs, outages } = scripted({ script: () => failures.reverse()[0] })
    pass(300_000)
    expect(logs).toHaveLength(1)
    failures = [failure(401)]
    pass(61_000)
    expect([logs.length, outages()]).toEqual([2, { hub: 'credentials' }])
  })
})

describe('a watch', () => {
  it.each([noAnswer('reset', 'connection'), gatewayFailure(502), failure(429), failure(500)])(
    'resumes from its bookmark after status $status',
    (response) => {
      const { pass, watches, lists } = scripted({})
      pass(5_000)
      watches[0].deliver({ type: 'BOOKMARK', object: { metadata: { resourceVersion: '70' } } })
      watches[0].end(response)
      pass(5_000)
      expect([watches[1].resourceVersion, lists().length]).toEqual(['70', 1])
    },
  )

  it.each([
    failure(410),
    failure(404, 'UnknownKind'),
    { status: 504, body: { details: { causes: [{ reason: 'ResourceVersionTooLarge' }] } } },
  ])('gives way to a list after status $status', (response) => {
    const { pass, watches, host } = scripted({})
    pass(5_000)
    watches[0].end(response)
    pass(5_000)
    expect([...host.statistics().relists]).toEqual([['hub', 1]])
  })

  it('that is cut whenever it idles costs no list, and asks to be ended in time', () => {
    const { pass, watches, lists } = scripted({})
    for (let round = 0; round < 10; round++) {
      pass(35_000)
      watches.at(-1).end(noAnswer('reset', 'connection'), true)
    }
    expect([lists().length, watches[1].timeoutSeconds]).toEqual([1, 11])
  })

  it('that falls silent whenever it idles costs no list, as long as the shorter ones work', () => {
    const script = ({ verb, timeoutSeconds }) =>
      verb !== 'watch' ? undefined : timeoutSeconds ? [OK, timeoutSeconds * 1000] : [SILENT[0], 70_000]
    const { pass, watches, lists } = scripted({ script })
    pass(600_000)
    expect([lists().length, watches.length]).toEqual([1, 13])
  })

  it('resumes after an outage of an hour', () => {
    let down
    const { pass, watches, lists } = scripted({ script: () => down })
    pass(5_000)
    watches[0].end((down = noAnswer('refused', 'refused')))
    pass(3_600_000)
    down = undefined
    pass(31_000)
    expect([watches.map(({ resourceVersion }) => resourceVersion), lists().length]).toEqual([['9', '9'], 1])
  })

  it.each([[failure(500)], [failure(429)], SILENT])(
    'that keeps failing with %j leaves no stale cache',
    (...answer) => {
      let [version, seen] = [2, undefined]
      const { pass } = scripted({
        script: ({ verb }) =>
          verb === 'watch' ? answer : verb === 'list' ? page([item('a', version)], 99) : undefined,
        *reconcile(target) {
          seen = (yield* get(target)).metadata.resourceVersion
        },
      })
      pass(1_000)
      version = 50
      pass(70_000)
      expect(seen).toBe('50')
    },
  )
})

it('spreads backoff by what the driver draws, within its limit', () => {
  const gapsWith = (drawn) => {
    const { pass, lists } = scripted({ script: () => failure(500), chance: () => drawn })
    pass(300_000)
    const [before, last] = lists().slice(-2)
    return last.atMs - before.atMs - 5
  }
  expect([0, 0.5, 0.999999].map(gapsWith)).toEqual([30_000, 26_250, 22_501])
})

describe('a lone leader', () => {
  /** A Lease that refuses a stale version. `fate` gives each request's delay, or loses it or its answer. */
  function leading(fate) {
    let stored
    let [version, count] = [0, 0]
    const answerTo = ({ verb, body }) => {
      if (verb === 'get') return stored ? { status: 200, body: stored } : failure(404, 'NotFound')
      if (body.metadata.resourceVersion !== stored?.metadata.resourceVersion) return failure(409)
      stored = { ...body, metadata: { resourceVersion: `${++version}` } }
      return { status: 200, body: stored }
    }
    const script = (call) => {
      if (call.kind !== 'Lease') return undefined
      const outcome = fate(++count)
      const response = outcome === 'request lost' ? undefined : answerTo(call)
      return typeof outcome === 'number' ? [response, outcome] : SILENT
    }
    return scripted({ script, lease: { namespace: 'default', name: 'lead' } })
  }

  it.each([3_200, 4_900])('keeps a Lease whose requests take %i ms, and renews one at a time', (delayMs) => {
    const { pass, logs, sent } = leading(() => delayMs)
    pass(300_000)
    const times = sent.filter(({ kind }) => kind === 'Lease').map(({ atMs }) => atMs)
    expect(logs).toEqual(['test is the leader'])
    expect(Math.min(...times.slice(1).map((atMs, i) => atMs - times[i]))).toBe(delayMs)
  })

  it.each(['request lost', 'answer lost'])('outlasts a renewal with its %s', (loss) => {
    const { pass, logs } = leading((count) => (count === 5 ? loss : 50))
    pass(60_000)
    expect(logs).toEqual(['test is the leader', expect.stringContaining('no answer within 5 s')])
  })
})
