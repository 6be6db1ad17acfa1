import { describe, expect, it } from 'vitest'
import { attempt, get, routed } from '../../../core/index.js'
import { runScenario, simulate } from '../../../sim/index.js'

const kind = 'v1/Service'
const SERVICE = { apiVersion: 'v1', kind: 'Service' }
const TRIGGER = { apiVersion: 'v1', kind: 'Secret' }
const ref = { ...SERVICE, namespace: 'default', name: 'web' }
const partial = { ...SERVICE, metadata: { namespace: 'default', name: 'web' } }
const web = (zone) => ({
  ...SERVICE,
  metadata: { ...partial.metadata, labels: zone ? { zone } : {} },
  spec: { ports: [{ port: 80 }] },
})
const note = { metadata: { annotations: { seen: 'yes' } } }
const table = {
  home: { name: 'hub' },
  remotes: ['a', 'b', 'late'].map((zone) => ({ name: zone, labels: { zone }, kinds: [kind] })),
  routers: [{ kind, label: 'zone', clusterLabel: 'zone' }],
}
const clusters = ['hub', 'a', 'b']

/** A fleet in which `run` plays one program inside a reconcile. */
function start(options = { routing: table }, watches = []) {
  let pending, result
  const runner = {
    name: 'runner',
    watches: [TRIGGER, ...watches],
    *reconcile() {
      const program = pending
      pending = undefined
      if (program) result = yield* attempt(program)
    },
  }
  const fleet = simulate({ clusters, controllers: [runner], ...options })
  let runs = 0
  const run = (program) => {
    fleet.wait('1s')
    ;[pending, result] = [program, undefined]
    fleet.apply({ ...TRIGGER, metadata: { name: `run-${runs++}` } })
    fleet.wait('1s')
    return result._tag === 'Right' ? result.right : result.left
  }
  const holders = () => clusters.filter((cluster) => fleet.get(ref, { cluster }))
  return { fleet, run, holders }
}

describe.each([
  ['servers', []],
  ['caches', [{ ...SERVICE, clusters: 'routed' }]],
])('reading from %s', (_, watches) => {
  const fresh = () => start(undefined, watches)

  it.each(['create', 'apply'])('%s goes to the zone, and is refused for a name in another', (verb) => {
    const { run, holders } = fresh()
    expect(run(routed[verb](web('b')))).toMatchObject({ kind: 'Service' })
    expect(run(routed[verb](web('a')))).toMatchObject({ _tag: 'Unroutable', reason: 'NameTaken' })
    expect(run(routed[verb](web('b'), { cluster: 'a' })).reason).toBe('NameTaken')
    expect(holders()).toEqual(['b'])
  })

  it.each(['create', 'apply'])('%s says why it has no route', (verb) => {
    const { fleet, run, holders } = fresh()
    expect(run(routed[verb](web('x')))).toMatchObject({
      reason: 'NoMatchingCluster',
      message: 'no cluster serves v1/Service for "x"',
    })
    expect(run(routed[verb](web())).reason).toBe('MissingRoutedValue')
    expect(run(routed[verb]({ ...partial, kind: 'ConfigMap' })).reason).toBe('UnconfiguredKind')
    expect(run(routed[verb](web('late')))._tag).toBe('Unreachable')
    fleet.partition('b')
    expect(run(routed[verb](web('a'))).reason).toBe('NameUnverified')
    expect(holders()).toEqual([])
  })

  it('writes partial bodies where the object is, though its value was edited', () => {
    const { fleet, run, holders } = fresh()
    fleet.apply(web('b'), { cluster: 'a' })
    const status = { conditions: [{ type: 'Up', status: 'True', reason: 'Up', message: '' }] }
    run(routed.apply({ ...partial, status }, { subresource: 'status' }))
    run(routed.patch(ref, note))
    run(routed.apply({ ...partial, spec: { sessionAffinity: 'ClientIP' } }, { fieldManager: 'other' }))
    const stored = fleet.get(ref, { cluster: 'a' })
    expect(stored).toMatchObject({ ...note, status, spec: { sessionAffinity: 'ClientIP' } })
    run(routed.update({ ...stored, spec: { ...stored.spec, selector: { app: 'web' } } }))
    expect(run(routed.apply(web('b'))).spec.selector).toEqual({ app: 'web' })
    expect(holders()).toEqual(['a'])
    expect([run(routed.remove(ref)), run(routed.remove(ref))]).toEqual([true, false])
    expect(run(routed.patch(ref, note))._tag).toBe('NotFound')
  })

  it('reports duplicates, and writes to one only when told which', () => {
    const { fleet, run, holders } = fresh()
    for (const cluster of ['a', 'b']) fleet.apply(web('a'), { cluster })
    expect(run(routed.list(SERVICE, { labelSelector: 'zone' }))).toMatchObject({
      duplicates: [{ ref, clusters: ['a', 'b'] }],
      unanswered: ['late'],
    })
    expect(run(routed.get({ ...ref, cluster: 'b' })).cluster).toBe('b')
    expect(run(routed.remove(ref)).reason).toBe('NameAmbiguous')
    run(routed.remove(fleet.get(ref, { cluster: 'b' })))
    expect(holders()).toEqual(['a'])
  })

  it('never takes silence for absence, and goes on in the zones that answer', () => {
    const { fleet, run } = fresh()
    expect(run(routed.get(ref))).toMatchObject({ object: undefined, unanswered: ['late'] })
    fleet.partition('b')
    for (const program of [routed.get(ref), routed.remove(ref), routed.patch(ref, note)])
      expect(run(program).reason).toBe('NameUnverified')
    fleet.apply(web('a'), { cluster: 'a' })
    expect(run(routed.get(ref))).toMatchObject({ cluster: 'a', unanswered: ['b', 'late'] })
    expect(run(routed.list(SERVICE)).failures.map(({ cluster }) => cluster)).toEqual(['b', 'late'])
    expect(run(routed.patch(ref, note))).toMatchObject(note)
    expect(run(routed.apply(web('a')))).toMatchObject(note)
  })
})

it('uses the hub without a table', () => {
  const { run, holders } = start({})
  run(routed.create(web('a')))
  expect(holders()).toEqual(['hub'])
  expect(run(routed.get(ref))).toMatchObject({ cluster: 'hub', unanswered: [] })
})

it('routes by a function', () => {
  const { run, holders } = start({
    routing: { ...table, routers: [{ kind, match: (_, to) => to.name === 'b' }] },
  })
  run(routed.apply(web('a')))
  expect(holders()).toEqual(['b'])
})

it('reconciles the copies of one name in turn', () => {
  const seen = []
  const slow = {
    name: 'slow',
    watches: [{ ...SERVICE, clusters: 'routed', labelSelector: 'zone' }],
    *reconcile(target) {
      seen.push(target.cluster)
      for (let i = 0; i < 50; i++) yield* get(target, { live: true })
      seen.push(target.cluster)
    },
  }
  const fleet = simulate({ clusters, controllers: [slow], routing: table })
  for (const cluster of ['a', 'b']) fleet.apply(web('a'), { cluster })
  fleet.settle()
  expect(['aabb', 'bbaa']).toContain(seen.join(''))
})

describe('routing in a scenario', () => {
  const story = (routing) =>
    `version: 1\nname: x\nclusters: [{ name: hub }]\nsteps: []\nrouting:\n  ${routing}\n`

  it.each([
    ['home: { name: hbu }', /scenario:6:\d+: routing.home.name: unknown cluster "hbu"/],
    ['home: { name: hub, kinds: [Pod] }', /scenario:6:\d+: routing.home.kinds\[0\]/],
    [
      'home: { name: hub }\n  remotes: [{ name: hub, kinds: [] }]',
      /scenario:7:\d+: routing.remotes\[0\].name/,
    ],
    ['remotes: []', /routing.*home/],
  ])('refuses %s', (routing, message) => {
    expect(() => runScenario(story(routing))).toThrow(message)
  })

  it.each(['{}', 'home: { name: hub }\n  remotes: [{ name: late, labels: { zone: 1 }, kinds: [v1/Pod] }]'])(
    'accepts %s',
    (routing) => expect(runScenario(story(routing)).passed).toBe(true),
  )

  it('is checked by simulate too', () => {
    expect(() => simulate({ routing: { home: { name: 'x' } } })).toThrow(/simulate: routing.home.name/)
  })
})
