import { apply, call, type Controller, get, patch, requeue } from 'fleetwright'
import { simulate } from 'fleetwright/sim'
import { describe, expect, test } from 'vitest'

const kind = { apiVersion: 'v1', kind: 'ConfigMap' }
const settings = { ...kind, metadata: { name: 'settings', namespace: 'default' } }
const bare = () => simulate({ clusters: ['hub', 'eu'], controllers: [] })
const onSettings = (reconcile: Controller['reconcile']): Controller => ({
  name: 'mine',
  watches: [{ ...kind, namespace: 'default' }],
  reconcile,
})

describe("a user's controller", () => {
  test('runs when time passes, with its outside services', () => {
    const mirror = onSettings(function* (target) {
      const source = yield* get(target)
      if (source)
        yield* apply({ ...settings, data: yield* call('translate', source.data) }, { cluster: 'eu' })
    })
    const services = { translate: (data) => ({ word: data.word.toUpperCase() }) }
    const fleet = simulate({ clusters: ['hub', { name: 'eu' }], controllers: [mirror], services })
    fleet.apply({ ...settings, data: { word: 'hello' } })
    expect(fleet.get(settings, { cluster: 'eu' })).toBeUndefined()
    fleet.settle()
    expect(fleet.get(settings, { cluster: 'eu' })?.data).toEqual({ word: 'HELLO' })
    fleet.expectQuiet('1h')
    expect(() => fleet.expect({ ...settings, data: { word: 'hello' } }, { cluster: 'eu' })).toThrow(
      /data.word\n.*expected +"hello"\n.*actual +"HELLO"[^]*controllers +eu +apply ConfigMap default\/settings/,
    )
  })

  test('that throws has its error shown with the failure', () => {
    const broken = onSettings(function* () {
      throw new Error('no such plan')
    })
    const fleet = simulate({ controllers: [broken] })
    fleet.apply(settings)
    expect(() => fleet.expectAbsent(settings)).toThrow(/still exists[^]*mine: .*no such plan.*\(\d+ times\)/)
    expect(fleet.logs()[0]).toMatchObject({ level: 'error', controller: 'mine' })
  })

  test('that keeps writing is not quiet, even if it changes nothing', () => {
    const restless = onSettings(function* (target) {
      yield* patch(target, {})
      yield* requeue(10_000)
    })
    const fleet = simulate({ controllers: [restless] })
    fleet.apply(settings)
    expect(() => fleet.expectQuiet('35s')).toThrow('sent 3 writes in 35s')
  })
})

describe('verbs', () => {
  test('apply sends namespaces first, takes an export, and leaves its input alone', () => {
    const fleet = bare()
    const object = { ...kind, metadata: { name: 'a' }, data: { k: 'v' } }
    const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }
    fleet.apply([object, namespace], { namespace: 'shop', manager: 'me' })
    expect([object.metadata, Object.isFrozen(object.data)]).toEqual([{ name: 'a' }, false])
    const stored = fleet.get(object, { namespace: 'shop' })!
    expect(stored.metadata.managedFields).toMatchObject([{ manager: 'me', operation: 'Apply' }])
    fleet.apply([stored, namespace], { cluster: 'eu' })
    expect(fleet.list(kind, { cluster: 'eu', namespace: 'shop' })).toMatchObject([object])
  })

  test('a refused write fails its step', () => {
    expect(() => bare().apply(settings, { cluster: 'ue' })).toThrow('did you mean "eu"?')
    expect(() => bare().patch(settings)).toThrow('could not patch ConfigMap default/settings in hub')
  })

  test('patch reaches a subresource', () => {
    const fleet = bare()
    const service = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' } }
    const status = { loadBalancer: { ingress: [{ hostname: 'web.example.com' }] } }
    fleet.apply({ ...service, spec: { type: 'LoadBalancer', ports: [{ port: 80 }] } })
    fleet.patch({ ...service, status }, { subresource: 'status' })
    expect(fleet.get(service)?.status).toEqual(status)
  })

  test('a kind that no cluster has is a typo; one that only this cluster lacks is absent', () => {
    const fleet = bare()
    const placement = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'Placement', metadata: { name: 'a' } }
    fleet.expectAbsent(placement, { cluster: 'eu' })
    expect(() => fleet.expectAbsent({ ...settings, kind: 'Configmap' })).toThrow(
      'no cluster has a kind Configmap',
    )
    expect(() => fleet.expectCount({ ...kind, apiVersion: 'v2', count: 0 })).toThrow('no cluster has a kind')
    expect(() => fleet.list({ ...kind, kind: 'Configmap' })).toThrow('no cluster has a kind')
  })

  test('expectCount takes a selector in either form', () => {
    const fleet = bare()
    fleet.apply(['a', 'b'].map((name) => ({ ...kind, metadata: { name, labels: { name } } })))
    fleet.expectCount({ ...kind, labelSelector: 'name=a', count: 1 })
    fleet.expectCount({ ...kind, labelSelector: { matchLabels: { name: 'c' } }, count: 0 })
    expect(() => fleet.expectCount({ ...kind, labelSelector: 'name', count: 1 })).toThrow('not 1: a, b')
  })

  test('expectEvents counts a series in full', () => {
    const fleet = bare()
    const regarding = { kind: 'ConfigMap', name: 'settings' }
    const eventTime = '2025-01-01T00:00:00.000000Z'
    const event = {
      ...{
        apiVersion: 'events.k8s.io/v1',
        kind: 'Event',
        eventTime,
        type: 'Warning',
        reason: 'Stale',
        action: 'Check',
      },
      ...{ reportingController: 'example.com/me', reportingInstance: 'me' },
      regarding: { ...regarding, namespace: 'default' },
    }
    fleet.apply({ ...event, metadata: { name: 'once' } })
    fleet.apply({ ...event, metadata: { name: 'often' }, series: { count: 3, lastObservedTime: eventTime } })
    fleet.expectEvents({ regarding, reason: 'Stale', count: 4 })
    expect(() => fleet.expectEvents({ regarding, type: 'Normal' })).toThrow('3 x Warning Stale')
  })

  test('a member that leaves keeps its objects, and may return', () => {
    const fleet = bare()
    fleet.apply(settings, { cluster: 'eu' })
    fleet.leave('eu')
    fleet.expect(settings, { cluster: 'eu' })
    expect(() => fleet.relabel({}, { cluster: 'eu' })).toThrow('has left the fleet')
    fleet.join({ name: 'eu' })
    fleet.expect(settings, { cluster: 'eu' })
  })
})

test("a caller's mistake names the function and the argument", () => {
  expect(() => simulate({ clusters: ['a', 'a'] })).toThrow('simulate: clusters[1].name')
  expect(() => simulate({ controllers: ['placemen'] })).toThrow('did you mean "placement"?')
  expect(() => simulate({ controllers: [onSettings((async () => {}) as never)] })).toThrow(
    'a generator function',
  )
  expect(() => bare().wait('soon')).toThrow('fleet.wait: wait: expected a duration')
})
