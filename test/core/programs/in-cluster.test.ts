import {
  apply,
  attempt,
  create,
  fail,
  get,
  inCluster,
  list,
  patch,
  remove,
  reportStatus,
  update,
} from 'fleetwright'
import { simulate } from 'fleetwright/sim'
import { describe, expect, it } from 'vitest'
import { Origins } from '../../../core/runtime/passes/origins.js'

const SERVICE = { apiVersion: 'v1', kind: 'Service' }
const web = { ...SERVICE, metadata: { namespace: 'default', name: 'web' }, spec: { ports: [{ port: 80 }] } }
const labelled = (object, labels) => ({ ...object, metadata: { ...object.metadata, labels } })
const eu = inCluster('eu')

/** Runs the program for a target of the hub. Both clusters hold a `web`. */
function run(program) {
  const watches = [{ apiVersion: 'v1', kind: 'Namespace', labelSelector: 'go' }]
  const fleet = simulate({
    clusters: ['hub', 'eu'],
    controllers: [{ name: 'mine', watches, reconcile: program }],
  })
  for (const cluster of ['hub', 'eu']) fleet.apply(web, { cluster })
  for (const name of ['a', 'b']) {
    fleet.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels: { go: 'yes' } } })
    fleet.wait('2s')
  }
  const warnings = fleet.logs().filter(({ message }) => message.includes('inCluster'))
  return { fleet, warnings }
}

describe('inCluster', () => {
  it('binds every request, also for a target of another cluster', () => {
    const found = []
    const { fleet } = run(function* (target) {
      if (target.name !== 'a') return
      found.push(yield* eu.get(target))
      const [read] = yield* eu.list(SERVICE, { namespace: 'default', fieldSelector: 'metadata.name=web' })
      yield* eu.update(labelled(read, { updated: 'yes' }))
      yield* eu.apply(labelled(web, { applied: 'yes' }))
      const patched = yield* eu.patch(web, { metadata: { labels: { patched: 'yes' } } })
      yield* eu.reportStatus(patched, { conditions: [{ type: 'Up', status: 'True' }] })
      yield* eu.recordEvent(patched, { type: 'Normal', reason: 'Seen', note: 'seen' })
      found.push(
        yield* eu.remove(yield* eu.create({ ...web, metadata: { namespace: 'default', name: 'b' } })),
      )
    })
    expect([found, fleet.logs()]).toEqual([[undefined, true], []])
    const labels = { updated: 'yes', applied: 'yes', patched: 'yes' }
    fleet.expect({ ...labelled(web, labels), status: { conditions: [{ type: 'Up' }] } }, { cluster: 'eu' })
    fleet.expectEvents({ regarding: { kind: 'Service', name: 'web' }, reason: 'Seen' }, { cluster: 'eu' })
    expect(fleet.get(web).metadata.labels).toBeUndefined()
  })

  it('follows objects of its cluster', () => {
    let passes = 0
    const { fleet } = run(function* () {
      passes++
      yield* eu.follow({ ...SERVICE, name: 'web' })
    })
    passes = 0
    fleet.delete(web, { cluster: 'eu' })
    fleet.settle()
    expect(passes).toBe(2)
  })

  it('refuses a missing name, which would mean the hub, and a second cluster', () => {
    expect(() => inCluster(undefined)).toThrow("inCluster: name must be a cluster's name, not undefined")
    expect(() => eu.get(web, { cluster: 'us' })).toThrow('bound to eu, but options.cluster is us')
  })
})

describe("a write of a member's object to the hub", () => {
  it.each([
    ['update', (read) => update(labelled(read, { a: 'b' }))],
    ['apply', (read) => apply(read)],
    ['create', (read) => create(read)],
    ['patch', (read) => patch(read, {})],
    ['remove', (read) => remove(read)],
    ['reportStatus', (read) => reportStatus(read, { conditions: [{ type: 'Up', status: 'True' }] })],
  ])('warns once for %s', (_, write) => {
    const { warnings } = run(function* () {
      const services = yield* list(SERVICE, { cluster: 'eu' })
      yield* attempt(write(services.find(({ metadata }) => metadata.name === 'web')))
    })
    expect(warnings).toMatchObject([{ level: 'warn', controller: 'mine' }])
    expect(warnings[0].message).toMatch(/Service default\/web.* was read from eu; .* inCluster\("eu"\)/)
  })

  it('still goes to the hub', () => {
    const { fleet } = run(function* () {
      yield* patch(yield* eu.get(web), { metadata: { labels: { a: 'b' } } })
    })
    fleet.expect(labelled(web, { a: 'b' }))
  })

  it("does not warn of a copy without the uid, a named hub, or the hub's own object", () => {
    const { fleet, warnings } = run(function* () {
      const read = yield* eu.get(web)
      yield* apply({ ...web, spec: { ports: read.spec.ports } })
      yield* patch(read, {}, { cluster: 'hub' })
      yield* update(yield* get(web))
    })
    expect([warnings, fleet.logs()]).toEqual([[], []])
  })

  it('remembers only the latest reads', () => {
    const origins = new Origins()
    origins.note(
      'ConfigMap',
      Array.from({ length: 20_000 }, (_, uid) => ({ metadata: { uid: String(uid) } })),
      'eu',
    )
    expect(['0', '19999'].map((uid) => origins.memberOf(uid))).toEqual([undefined, 'eu'])
  })
})

describe('fail', () => {
  it('passes a failure on as a failed request, which is no throw', () => {
    const caught = []
    const { fleet } = run(function* () {
      const { left } = yield* attempt(create(web))
      caught.push((yield* attempt(fail(left))).left === left)
      yield* fail(left)
    })
    expect(new Set(caught)).toEqual(new Set([true]))
    expect(fleet.logs()[0]).toMatchObject({
      level: 'warn',
      message: expect.stringContaining('could not create'),
    })
  })

  it.each([undefined, 'broken', { _tag: 'Left', left: {} }])('refuses %j', (error) => {
    expect(() => fail(error).next()).toThrow("fail: error must be one of the library's tagged errors")
  })
})
