import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import { unknownKind } from '../../../core/programs/wire.js'
import { comparable, resolveRequest } from './recorded-answers.js'
import { startServer } from './server-under-test.js'

const recorded = JSON.parse(readFileSync(new URL('fixtures/recorded-answers.json', import.meta.url), 'utf8'))
const isFrozen = (value) =>
  typeof value !== 'object' ||
  value === null ||
  (Object.isFrozen(value) && Object.values(value).every(isFrozen))

describe('answers recorded from kube-apiserver 1.34', () => {
  it.each(recorded)('$name', ({ namespace, steps }) => {
    const { server, send } = startServer()
    send('create', { kind: 'Namespace', body: { metadata: { name: namespace } } })
    const answers = []
    for (const { request, answer } of steps) {
      answers.push(server.handle(deepFreeze(resolveRequest(request, answers))))
      const actual = answer.body ? comparable(answers.at(-1)) : { status: answers.at(-1).status }
      expect(actual, JSON.stringify(request)).toEqual(answer)
    }
    expect(server.objects().every(isFrozen)).toBe(true)
  })
})

describe('a server', () => {
  it('starts with four namespaces, its own Service and two priority classes, none at version 1', () => {
    const objects = startServer({ serviceCIDR: '10.0.8.0/24' }).server.objects()
    expect(objects.map(({ metadata }) => metadata.name)).toEqual([
      'default',
      'kube-node-lease',
      'kube-public',
      'kube-system',
      'kubernetes',
      'system-cluster-critical',
      'system-node-critical',
    ])
    expect(objects.every(({ metadata }) => Number(metadata.resourceVersion) > 1)).toBe(true)
    expect(objects.find(({ kind }) => kind === 'Service').spec.clusterIP).toBe('10.0.8.1')
    expect(() => startServer({ serviceCIDR: 'ten' })).toThrow(/createApiServer: serviceCIDR/)
  })

  it('tells an unknown kind and what it does not model from a missing object', () => {
    const { send, watch } = startServer()
    expect(send('get', { kind: 'Gadget', name: 'a' })).toEqual(
      unknownKind({ apiVersion: 'v1', kind: 'Gadget' }),
    )
    expect(watch({ kind: 'Gadget' }).seen()).toEqual(['END 404'])
    expect(send('get', { kind: 'Pod', name: 'a', subresource: 'log' }).body.message).toMatch(
      /pods\/log is not modelled/,
    )
    expect(send('list', { kind: 'ComponentStatus' }).body.message).toMatch(/ComponentStatus.*not modelled/)
    expect(send('discover').body).toMatchObject({ plural: 'configmaps', namespaced: true })
  })

  it('neither keeps nor freezes a body, and reads undefined as absent', () => {
    const { send, merge } = startServer()
    const body = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'a', labels: undefined },
      data: { k: '1' },
    }
    send('patch', { name: 'a', body, patchType: 'apply', fieldManager: 'test' })
    body.data.k = '2'
    expect(merge('a', { data: { k: undefined, ['__proto__']: '3' } }).body.data).toEqual({
      k: '1',
      ['__proto__']: '3',
    })
  })

  it('stores as large an object at a long version as at a short one', () => {
    const longestArgument = (versions) => {
      const fits = (length) => {
        const { server, send } = startServer()
        server.skipVersions(versions)
        const containers = [{ name: 'c', image: 'web:1', args: ['x'.repeat(length)] }]
        return (
          send('create', { kind: 'Pod', body: { metadata: { name: 'p' }, spec: { containers } } }).status ===
          201
        )
      }
      let longest = 1.5 * 2 ** 20 - 1024
      for (let step = 512; step >= 1; step /= 2) if (fits(longest + step)) longest += step
      expect([fits(longest), fits(longest + 1)]).toEqual([true, false])
      return longest
    }
    expect(longestArgument(1e9)).toBe(longestArgument(0))
  })

  it('generates a name of at most 63 characters for an empty one', () => {
    const { body } = startServer().create('', { generateName: 'g'.repeat(70) })
    expect(body.metadata.name).toMatch(/^g{58}[a-z\d]{5}$/)
  })

  it('keeps the version when a later apply changes nothing', () => {
    const { send, clock } = startServer()
    const body = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, stringData: { k: '1' } }
    const apply = () =>
      send('patch', { kind: 'Secret', name: 'a', body, patchType: 'apply', fieldManager: 'test' })
    const first = apply()
    clock.nowMs += 60_000
    expect(apply().body).toBe(first.body)
  })

  it('counts the size of a built-in object without escapes, and that of a body with them', () => {
    const { create } = startServer()
    expect(create('a', {}, { data: { k: '\n'.repeat(2 ** 20) } }).status).toBe(201)
    expect(create('b', {}, { data: { k: 'x'.repeat(2 ** 20 + 1) } }).status).toBe(422)
    expect(create('c', {}, { data: { k: '\0'.repeat(2 ** 20) } }).status).toBe(413)
    expect(
      create('d', {}, { data: Array.from({ length: 9_000 }).reduce((inner) => [inner], []) }).status,
    ).toBe(400)
  })

  it('shows one event through both APIs', () => {
    const { send } = startServer()
    const events = { apiVersion: 'events.k8s.io/v1', kind: 'Event' }
    const regarding = { kind: 'Pod', namespace: 'default', name: 'web' }
    const details = { reason: 'Synced', action: 'Sync', type: 'Normal', reportingInstance: 'one' }
    const body = {
      metadata: { name: 'e' },
      regarding,
      note: 'done',
      eventTime: '2025-01-01T00:00:00.000000Z',
      reportingController: 'example.com/test',
      ...details,
    }
    expect(send('create', { ...events, body }).body).toMatchObject({ ...events, ...body })
    expect(send('get', { kind: 'Event', name: 'e' }).body).toMatchObject({
      apiVersion: 'v1',
      involvedObject: regarding,
      message: 'done',
    })
  })

  it('scales a workload, which raises its generation', () => {
    const { send, merge } = startServer()
    const kind = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }
    const labels = { app: 'web' }
    const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web' }] } }
    send('create', {
      ...kind,
      body: { metadata: { name: 'web' }, spec: { replicas: 1, selector: { matchLabels: labels }, template } },
    })
    const scaled = merge('web', { spec: { replicas: 3 } }, { ...kind, subresource: 'scale' })
    expect(scaled.body).toMatchObject({
      kind: 'Scale',
      spec: { replicas: 3 },
      status: { selector: 'app=web' },
    })
    expect(send('get', kind).body).toMatchObject({ metadata: { generation: 2 }, spec: { replicas: 3 } })
  })
})
