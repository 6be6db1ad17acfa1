import { expect, test } from 'vitest'
import { get, reportStatus, requeue } from '../../../../core/index.js'
import { simulate } from '../../../../sim/index.js'

const KIND = { apiVersion: 'example.com/v1', kind: 'Machine' }
const MACHINE = { ...KIND, metadata: { name: 'm' } }
const regarding = { kind: 'Machine', name: 'm' }
const ANYTHING = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }
const crd = (openAPIV3Schema) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'machines.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Machine', plural: 'machines' },
    versions: [
      { name: 'v1', served: true, storage: true, subresources: { status: {} }, schema: { openAPIV3Schema } },
    ],
  },
})
const healthy = (status, message = 'disk') => ({
  conditions: [{ type: 'Healthy', status, reason: `Is${status}`, message }],
})

/** A controller that reports whatever the spec says, every 10 s. */
function machines({ options = {}, schema = ANYTHING as object, read = get } = {}) {
  const controller = {
    name: 'machines',
    watches: [KIND],
    *reconcile(target) {
      const machine = yield* read(target)
      if (machine) yield* reportStatus(machine, machine.spec.report, options)
      yield* requeue(10_000)
    },
  }
  const fleet = simulate({ controllers: [controller] })
  fleet.apply(crd(schema))
  const report = (report) => {
    fleet.apply({ ...MACHINE, spec: { report } })
    fleet.wait('2m')
  }
  const events = (count, fields = {}) => fleet.expectEvents({ regarding, count, ...fields }, { within: '1s' })
  return { fleet, report, events, status: () => fleet.get(MACHINE).status }
}

test('warns once while the phase stays, and reports the recovery', () => {
  const { fleet, report, events, status } = machines()
  report({ ...healthy('True'), phase: 'Running' })
  events(1, { reason: 'PhaseChange' })
  report({ ...healthy('False'), phase: 'Running' })
  expect(status().conditions).toMatchObject([{ status: 'False', observedGeneration: 2 }])
  fleet.crash('now')
  fleet.expectQuiet('10m')
  events(1, { type: 'Warning', reason: 'IsFalse', note: 'disk' })
  report(healthy('True'))
  events(1, { type: 'Normal', note: 'Healthy condition recovered' })
  events(3)
  expect(status().phase).toBe('Running')
})

test("keeps others' fields and conditions, and cuts a long message", () => {
  const { fleet, report, status } = machines()
  report({ fields: { ip: '10.0.0.1' } })
  const theirs = { type: 'Theirs', status: 'False', extra: 1 }
  fleet.patch({ ...MACHINE, status: { rack: 7, conditions: [theirs] } }, { subresource: 'status' })
  report(healthy('True', 'é'.repeat(20_000)))
  expect(status()).toMatchObject({ ip: '10.0.0.1', rack: 7, conditions: [theirs, { type: 'Healthy' }] })
  expect(status().conditions[1].message).toBe(`${'é'.repeat(16_382)}...`)
})

test.each([
  [{}, 1, 0],
  [{ unknownIsBad: true, summary: 'unwell' }, 2, 1],
])('False, Unknown, True with %j', (options, warnings, recoveries) => {
  const { report, events } = machines({ options })
  for (const status of ['False', 'Unknown', 'True']) report(healthy(status))
  events(warnings, { type: 'Warning' })
  events(recoveries, { type: 'Normal' })
})

test('a write that fails gives no event', () => {
  const { fleet, report, events } = machines()
  fleet.failRequests({ verb: 'update', status: 500, times: 1000 })
  report(healthy('False'))
  events(0)
})

test.each([true, false])('a failed write gives one event in the end (landed: %s)', (applied) => {
  const { fleet, report, events } = machines()
  fleet.failRequests({ verb: 'update', status: 504, times: 1, applied })
  report({ ...healthy('False'), phase: 'Broken' })
  events(1, { type: 'Warning' })
  events(2)
  expect(fleet.unfiredFaults()).toEqual([])
})

test('a lost answer is traced later if the server cannot be asked at once', () => {
  const { fleet, report, events } = machines()
  report(healthy('True'))
  fleet.failRequests({ verb: 'update', status: 504, times: 1, applied: true })
  fleet.apply({ ...MACHINE, spec: { report: healthy('False') } })
  fleet.failRequests({ verb: 'get', kind: 'Machine', status: 500, times: 3 }, { afterRequests: 2 })
  fleet.wait('2m')
  events(1)
  expect(fleet.unfiredFaults()).toEqual([])
})

test.each([
  ['another message', healthy('False', 'fan')],
  ['another transition', { ...healthy('Unknown'), phase: 'Lost' }],
])('a write that lands late is the one announced, though a retry had %s', (_, retry) => {
  const reports = [healthy('False', 'disk'), retry]
  function* read(target) {
    const machine = yield* get(target)
    const report = machine.status ? {} : (reports.shift() ?? retry)
    return { ...machine, spec: { report } }
  }
  const { fleet, report, events, status } = machines({ read })
  fleet.delayRequests({ verb: 'update', kind: 'Machine', by: '50s', times: 2 })
  report({})
  expect(status().conditions).toMatchObject([{ status: 'False', message: 'disk' }])
  expect(fleet.unfiredFaults()).toEqual([])
  events(1, { type: 'Warning', reason: 'IsFalse', note: 'disk' })
  events(1)
})

test('a stale object repeats no transition, even when its write goes unanswered', () => {
  let first
  function* read(target) {
    return (first ??= yield* get(target))
  }
  const { fleet, report, events } = machines({ read })
  report({ ...healthy('False'), phase: 'Broken' })
  fleet.crash('now')
  fleet.failRequests({ verb: 'update', status: 504, times: 3 })
  fleet.wait('5m')
  events(2)
})

test('what the schema drops is not announced', () => {
  const status = { type: 'object', properties: { ip: { type: 'string' } } }
  const { report, events } = machines({ schema: { type: 'object', properties: { spec: ANYTHING, status } } })
  report({ ...healthy('False'), phase: 'Broken' })
  events(0)
})

test('names a mistake in its arguments', () => {
  expect(() => reportStatus(MACHINE, {}).next()).toThrow(/reportStatus: object .*resourceVersion/)
  const { fleet, report } = machines()
  report(healthy('false'))
  expect(fleet.logs().at(-1).message).toMatch(/reportStatus: report.conditions/)
})

test('the write and its event go where the object is routed', () => {
  const routing = {
    home: { name: 'hub' },
    remotes: [{ name: 'a', labels: { zone: 'a' }, kinds: ['example.com/v1/Machine'] }],
    routers: [{ kind: 'example.com/v1/Machine', field: 'spec.zone', clusterLabel: 'zone' }],
  }
  const controller = {
    name: 'machines',
    watches: [{ ...KIND, clusters: ['a'] }],
    *reconcile(target) {
      yield* reportStatus(yield* get(target), healthy('False'))
    },
  }
  const fleet = simulate({ clusters: ['hub', 'a'], controllers: [controller], routing })
  fleet.apply([crd(ANYTHING), { ...MACHINE, spec: { zone: 'a' } }], { cluster: 'a' })
  fleet.expectEvents({ regarding, type: 'Warning', count: 1 }, { cluster: 'a' })
  fleet.expectEvents({ regarding, count: 0 })
})

test('records nothing for a reason that is progress, nor for its end', () => {
  const { report, events } = machines({ options: { progressReasons: ['Booting'] } })
  const booting = { conditions: [{ type: 'Healthy', status: 'False', reason: 'Booting' }] }
  report(booting)
  report(healthy('True'))
  report(booting)
  events(0)
  report(healthy('False'))
  events(1, { type: 'Warning', reason: 'IsFalse' })
})

test('gives a condition the reason and the message that metav1.Condition requires', () => {
  const { report, status } = machines()
  report({ conditions: [{ type: 'example.com/disk-ready', status: 'True' }] })
  expect(status().conditions).toMatchObject([{ reason: 'diskready', message: '' }])
})

test('does not write a stored condition again only to give it those', () => {
  const { fleet, report, status } = machines()
  report({ conditions: [{ type: 'Healthy', status: 'False' }] })
  const { reason, message, ...bare } = status().conditions[0]
  fleet.patch({ ...MACHINE, status: { conditions: [bare] } }, { subresource: 'status' })
  fleet.wait('1m')
  expect(status().conditions).toEqual([bare])
})
