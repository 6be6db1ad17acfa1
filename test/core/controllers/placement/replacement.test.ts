import { expect, test } from 'vitest'
import { config, named, placement, world } from './world.js'

const eu = { cluster: 'eu' }
const KEEP = { annotations: { 'fleetwright.dev/keep': 'true' } }
const fixed = (k, metadata = {}) => ({ ...config('a', { k }, metadata), immutable: true })
const claim = (mode) => ({
  ...named({ apiVersion: 'v1', kind: 'PersistentVolumeClaim' }, 'a'),
  spec: { accessModes: [mode], resources: { requests: { storage: '1Gi' } } },
})

function placed(object = fixed('one')) {
  const started = world()
  const { fleet } = started
  const spec = { resourceSelectors: [{ apiVersion: object.apiVersion, kind: object.kind }] }
  fleet.apply([object, placement(spec)])
  started.synced()
  const { uid } = fleet.get(object, eu).metadata
  const remake = (next) => {
    fleet.patch({
      apiVersion: object.apiVersion,
      kind: object.kind,
      metadata: { name: 'a', finalizers: null },
    })
    fleet.delete(object)
    fleet.apply(next)
  }
  const expectSameCopy = () => {
    fleet.wait('3m')
    const { metadata } = fleet.get(object, eu)
    expect([metadata.uid, metadata.deletionTimestamp]).toEqual([uid, undefined])
  }
  return { ...started, remake, expectSameCopy }
}

test.each([1, 2, 3, 4, 5, 6, 7])(
  'a re-created object replaces its copy, with a crash after write %i',
  (afterWrites) => {
    const { fleet, synced, remake } = placed()
    fleet.crash({ afterWrites })
    remake(fixed('two'))
    fleet.expect(fixed('two'), eu)
    synced()
  },
)

test('a replacement is logged, is an event on the copy, and is no Warning', () => {
  const { fleet, remake } = placed()
  remake(fixed('two'))
  fleet.expectEvents(
    { regarding: { kind: 'ConfigMap', name: 'a' }, type: 'Normal', reason: 'Replaced', count: 1 },
    eu,
  )
  expect(fleet.logs().filter(({ level }) => level === 'info')).toMatchObject([
    { message: 'eu: Placement default/p replaced ConfigMap default/a' },
  ])
  fleet.expectEvents({ regarding: { kind: 'Placement', name: 'p' }, type: 'Warning', count: 0 })
})

test('a pin to the revision before a re-creation replaces the copy again', () => {
  const { fleet, remake } = placed()
  remake(fixed('two'))
  fleet.expect(fixed('two'), eu)
  fleet.apply(placement({ revision: 0 }))
  fleet.expect(fixed('one'), eu)
})

test('a re-created object that the member can update keeps its copy', () => {
  const { fleet, remake, expectSameCopy } = placed(config('a', { k: 'one' }))
  remake(config('a', { k: 'two' }))
  expectSameCopy()
  fleet.expect(config('a', { k: 'two' }), eu)
})

test('an override that the member refuses replaces nothing', () => {
  const { fleet, condition, expectSameCopy } = placed()
  const patch = [{ op: 'replace', path: '/data/k', value: 'two' }]
  fleet.apply(placement({ overrides: [{ target: { kind: 'ConfigMap' }, patch }] }))
  expectSameCopy()
  expect(condition('Synced')).toMatchObject({ status: 'False', reason: 'WriteRefused' })
})

test.each(['create', 'patch'])('nothing is replaced where the member refuses every %s', (verb) => {
  const { faults, remake, expectSameCopy } = placed()
  faults.refuse = (request, cluster) => cluster === 'eu' && request.verb === verb && 422
  remake(fixed('two'))
  expectSameCopy()
})

test.each([
  ['a claim', claim('ReadWriteOnce'), claim('ReadWriteMany')],
  ['a kept copy', fixed('one', KEEP), fixed('two')],
])('%s is never replaced, and the status says what to do', (_, before, after) => {
  const { condition, remake, expectSameCopy } = placed(before)
  remake(after)
  expectSameCopy()
  expect(condition('Synced')).toMatchObject({
    status: 'False',
    message: expect.stringContaining('delete it by hand'),
  })
})

test.each([
  ['its object is deleted', (fleet) => fleet.delete(config('a'))],
  ['its placement is deleted', (fleet) => fleet.delete(placement())],
  [
    'its member is deselected',
    (fleet) => fleet.apply(placement({ clusterSelector: { matchLabels: { a: 'b' } } })),
  ],
])('a copy that the member keeps loses only its marks when %s', (_, giveUp) => {
  const { fleet, expectSameCopy } = placed(config('a'))
  fleet.lagWatch('10s', eu)
  fleet.patch(config('a', {}, KEEP), eu)
  giveUp(fleet)
  expectSameCopy()
  const { metadata, data } = fleet.get(config('a'), eu)
  expect([metadata.labels ?? {}, metadata.annotations, data]).toEqual([{}, KEEP.annotations, { k: 'v' }])
  fleet.expectEvents({ regarding: { kind: 'ConfigMap', name: 'a' }, reason: 'Kept', count: 1 }, eu)
})
