import { expect, test } from 'vitest'
import { startServer } from '../../server-under-test.js'

// A default class affects the whole cluster, so recorded cases, which share one, cannot cover it.
function serverWithClasses() {
  const { send, clock } = startServer()
  const addClass = (name, isDefault) => {
    const annotations = { 'storageclass.kubernetes.io/is-default-class': String(isDefault) }
    const body = { metadata: { name, annotations }, provisioner: 'example.com/disks' }
    send('create', { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', namespace: undefined, body })
  }
  const classOfNewClaim = (fields = {}) => {
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, ...fields }
    const body = { metadata: { generateName: 'data-' }, spec }
    return send('create', { kind: 'PersistentVolumeClaim', body }).body.spec.storageClassName
  }
  return { clock, addClass, classOfNewClaim }
}

test('a claim gets the newest default class, and of equals the first by name', () => {
  const { clock, addClass, classOfNewClaim } = serverWithClasses()
  addClass('plain', false)
  expect(classOfNewClaim()).toBeUndefined()
  addClass('b', true)
  addClass('a', true)
  expect(classOfNewClaim()).toBe('a')
  clock.nowMs += 1000
  addClass('c', true)
  expect(classOfNewClaim()).toBe('c')
})

test('a claim that asks for no class keeps none', () => {
  const { addClass, classOfNewClaim } = serverWithClasses()
  addClass('a', true)
  expect(classOfNewClaim({ storageClassName: '' })).toBe('')
})
