import { all, attempt, call, type Controller, get, patch, requeue, withFinalizer } from 'fleetwright'
import { fuzz } from 'fleetwright/fuzz'
import { simulate } from 'fleetwright/sim'
import { expect, it } from 'vitest'

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const [OURS, THEIRS] = ['example.com/disk', 'example.com/other']
const map = (metadata = {}) => ({
  ...CONFIG_MAP,
  metadata: { name: 'a', labels: { disk: 'yes' }, ...metadata },
})

function services() {
  const disks = new Set()
  return { disks, make: (id) => void disks.add(id), drop: (id) => void disks.delete(id) }
}

const disks = (handlers = {}, source = {}): Controller => ({
  name: 'disks',
  watches: [{ ...CONFIG_MAP, labelSelector: 'disk', clusters: 'all', ...source }],
  *reconcile(target) {
    const object = yield* get(target)
    if (!object) return
    yield* withFinalizer(object, OURS, {
      apply: ({ metadata }) => call('make', metadata.name),
      cleanUp: ({ metadata }) => call('drop', metadata.name),
      ...handlers,
    })
  },
})

const fleetOf = (controller = disks()) =>
  simulate({ clusters: ['hub', 'eu'], controllers: [controller], services, invariants: ['does-not-throw'] })

it.each(['hub', 'eu'])(
  'holds an object in %s until it is cleaned up, beside another finalizer',
  (cluster) => {
    const fleet = fleetOf(disks({}, { when: () => false }))
    fleet.apply(map({ finalizers: [THEIRS] }), { cluster })
    fleet.settle()
    expect(fleet.get(map(), { cluster }).metadata.finalizers).toEqual([THEIRS, OURS])
    expect(fleet.services.disks).toEqual(new Set(['a']))
    fleet.delete(map(), { cluster })
    fleet.expectQuiet('5m')
    expect(fleet.get(map(), { cluster }).metadata.finalizers).toEqual([THEIRS])
    expect(fleet.services.disks).toEqual(new Set())
    expect(fleet.logs()).toEqual([])
  },
)

it('applies nothing until the finalizer is stored', () => {
  const fleet = fleetOf()
  fleet.failRequests({ verb: 'patch', status: 500, times: 1000 })
  fleet.apply(map())
  fleet.wait('1m')
  expect(fleet.services.disks).toEqual(new Set())
})

it('keeps a finalizer that its cache has not seen', () => {
  const fleet = fleetOf()
  fleet.lagWatch('10s')
  fleet.apply(map())
  fleet.wait('5s')
  fleet.patch(map({ finalizers: [THEIRS] }))
  fleet.settle()
  expect(fleet.get(map()).metadata.finalizers).toEqual([THEIRS, OURS])
})

it('keeps the finalizer while the clean-up fails', () => {
  const fleet = fleetOf()
  fleet.apply(map())
  fleet.settle()
  fleet.failCalls({ service: 'drop', times: 10 })
  fleet.delete(map())
  fleet.wait('2s')
  expect(fleet.get(map()).metadata.finalizers).toEqual([OURS])
  fleet.expectAbsent(map())
  expect(fleet.services.disks).toEqual(new Set())
})

it('keeps it while the clean-up asks to run again, but not for a failure that it has caught', () => {
  let isDone = false
  function* cleanUp() {
    yield* attempt(call('unknown'))
    if (!isDone) yield* all([requeue(10_000)])
  }
  const fleet = fleetOf(disks({ cleanUp }))
  fleet.apply(map())
  fleet.settle()
  fleet.delete(map())
  fleet.wait('1m')
  expect(fleet.get(map()).metadata.finalizers).toEqual([OURS])
  isDone = true
  fleet.expectAbsent(map(), { within: '15s' })
})

it('runs a clean-up that writes to the object only once', () => {
  let runs = 0
  const fleet = fleetOf(disks({ cleanUp: (object) => patch(object, { data: { runs: String(++runs) } }) }))
  fleet.apply(map())
  fleet.settle()
  fleet.delete(map())
  fleet.expectAbsent(map())
  expect(runs).toBe(1)
})

it('does not act on what a cache still shows after a restart', () => {
  const calls = []
  const noting = (what) =>
    function* () {
      calls.push(what)
    }
  const fleet = fleetOf(disks({ apply: noting('apply'), cleanUp: noting('cleanUp') }))
  fleet.apply(map())
  fleet.wait('1m')
  fleet.delete(map())
  fleet.expectAbsent(map())
  expect(calls.splice(0)).toContain('cleanUp')
  fleet.staleReads('30s')
  fleet.crash('now')
  fleet.wait('2m')
  expect(fleet.unfiredFaults()).toEqual([])
  expect(calls).toEqual([])
})

it('refuses a clean-up that is no program, and keeps the finalizer', () => {
  const fleet = simulate({ controllers: [disks({ cleanUp: async () => undefined })], services })
  fleet.apply(map())
  fleet.settle()
  fleet.delete(map())
  fleet.wait('1s')
  expect(fleet.logs()[0].message).toContain('withFinalizer: cleanUp must give a program')
  expect(fleet.get(map()).metadata.finalizers).toEqual([OURS])
})

it('names a wrong argument', () => {
  const stored = map({ uid: 'u', resourceVersion: '1' })
  expect(() => withFinalizer(map(), OURS, {}).next()).toThrow('object must have been read from a cluster')
  expect(() => withFinalizer(stored, '', {}).next()).toThrow('name must be a finalizer')
  expect(() => withFinalizer(stored, OURS, { apply: call, cleanup: call }).next()).toThrow(
    'cleanUp must be a function',
  )
})

it('leaks and loses nothing under generated faults', () => {
  const oneDiskEach = {
    name: 'one-disk-each',
    atRest: (fleet) => fleet.services.disks.size === fleet.list(CONFIG_MAP, { labelSelector: 'disk' }).length,
  }
  const life = [{ apply: map() }, { wait: '5s' }, { delete: map() }, { expectAbsent: map() }]
  const steps = [...life, ...life, { wait: '5s' }]
  const scenario = { version: 1, name: 'disks', controllers: ['disks'], clusters: [{ name: 'hub' }], steps }
  const { findings } = fuzz({
    scenario,
    controllers: [disks()],
    services,
    invariants: [oneDiskEach],
    runs: 80,
  })
  expect(findings.map(({ message, yaml }) => `${message}\n${yaml}`)).toEqual([])
})
