import { describe, expect, it } from 'vitest'
import { startServer } from '../../server-under-test.js'

function services(serviceCIDR?: string) {
  const { send } = startServer({ serviceCIDR })
  const request = (verb, fields) => send(verb, { kind: 'Service', ...fields })
  return {
    create: (name, spec = {}, options = {}) =>
      request('create', {
        body: { metadata: { name }, spec: { ports: [{ port: 80 }], ...spec } },
        ...options,
      }),
    remove: (name) => request('delete', { name }),
  }
}

const specOf = (answer) => answer.body.spec

describe('allocation for Services', () => {
  it.each([
    ['10.0.0.0/29', ['10.0.0.2', '10.0.0.3', '10.0.0.4', '10.0.0.5', '10.0.0.6'], 'IPv4'],
    ['fd00::/126', ['fd00::2', 'fd00::3'], 'IPv6'],
  ])('gives out every address of %s once, and a released one again', (range, addresses, family) => {
    const { create, remove } = services(range)
    const specs = addresses.map((_, index) => specOf(create(`s${index}`)))
    expect(specs.map(({ clusterIP }) => clusterIP).sort()).toEqual(addresses)
    expect(specs[0].ipFamilies).toEqual([family])
    expect(create('late').status).toBe(500)
    remove('s1')
    expect(specOf(create('late')).clusterIP).toBe(specs[1].clusterIP)
  })

  it('gives out all 2,768 node ports once, the low ones last', () => {
    const { create } = services()
    const specs = Array.from({ length: 2768 }, (_, index) =>
      specOf(create(`s${index}`, { type: 'NodePort' })),
    )
    const ports = specs.map((spec) => spec.ports[0].nodePort)
    expect(ports.toSorted()).toEqual(specs.map((_, index) => 30_000 + index))
    expect(Math.max(...ports.slice(-86))).toBe(30_085)
    expect(new Set(specs.map(({ clusterIP }) => clusterIP)).size).toBe(2768)
    expect(create('late', { type: 'NodePort' }).status).toBe(500)
  })

  it('reserves nothing for a dry run or a refused write', () => {
    const { create } = services()
    const spec = { type: 'NodePort', clusterIP: '10.96.0.20', ports: [{ port: 80, nodePort: 30_020 }] }
    expect(create('a', spec, { dryRun: true }).status).toBe(201)
    expect(create('b', { ...spec, sessionAffinity: 'Sometimes' }).status).toBe(422)
    expect(create('c', spec).status).toBe(201)
    expect(create('d', spec).status).toBe(422)
  })

  it('names a range that cannot be used', () => {
    expect(() => services('10.0.0.0')).toThrow(/serviceCIDR.*"10.0.0.0"/)
  })
})
