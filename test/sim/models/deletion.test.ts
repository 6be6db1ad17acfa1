import { describe, expect, it } from 'vitest'
import { createSimulation } from '../../../sim/world/simulation.js'

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const HOLD = ['example.com/hold']

function cluster(seed) {
  const { stage, run, clusters } = createSimulation({ clusters: [{ name: 'hub' }], controllers: [], seed })
  const send = (request) => clusters.server('hub').handle({ ...CONFIG_MAP, namespace: 'default', ...request })
  const ownedBy = (owners) =>
    owners.map(({ apiVersion, kind, metadata: { name, uid } }) => ({
      apiVersion,
      kind,
      name,
      uid,
      blockOwnerDeletion: true,
    }))
  return {
    send,
    make(name, owners = [], { kind = CONFIG_MAP, namespace = 'default', finalizers = undefined } = {}) {
      const body = { ...kind, metadata: { name, finalizers, ownerReferences: ownedBy(owners) } }
      const response = send({ verb: 'create', ...kind, namespace, body })
      expect(response.status).toBe(201)
      return response.body
    },
    edit: (name, metadata, namespace = 'default') =>
      send({ verb: 'patch', patchType: 'merge', namespace, name, body: { metadata } }),
    ownedBy,
    drop: (name, propagationPolicy) => send({ verb: 'delete', name, body: { propagationPolicy } }),
    left(namespace = 'default') {
      run(stage.wait(60_000))
      const { items } = send({ verb: 'list', namespace }).body
      return Object.fromEntries(
        items.map(({ metadata }) => [
          metadata.name,
          (metadata.ownerReferences ?? []).map(({ name }) => name),
        ]),
      )
    },
  }
}

describe.each([1, 2, 3])('with seed %i', (seed) => {
  it('background deletion follows a chain, and spares what has another owner', () => {
    const { make, drop, left } = cluster(seed)
    const [top, other] = [make('top'), make('other')]
    make('grandchild', [make('child', [top])])
    make('shared', [top, other])
    drop('top', 'Background')
    expect(left()).toEqual({ other: [], shared: ['other'] })
  })

  it('a new owner of the same name does not save the dependents of the old', () => {
    const { make, drop, left } = cluster(seed)
    make('child', [make('top')])
    left()
    drop('top', 'Background')
    make('top')
    expect(left()).toEqual({ top: [] })
  })

  it('foreground deletion keeps each owner until its blocking dependents have gone', () => {
    const { make, drop, edit, left } = cluster(seed)
    make('grandchild', [make('child', [make('top')])], { finalizers: HOLD })
    drop('top', 'Foreground')
    expect(Object.keys(left())).toEqual(['child', 'grandchild', 'top'])
    edit('grandchild', { finalizers: null })
    expect(left()).toEqual({})
  })

  it('foreground deletion ends in a cycle of owners', () => {
    const { make, drop, edit, ownedBy, left } = cluster(seed)
    edit('a', { ownerReferences: ownedBy([make('b', [make('a')])]) })
    drop('a', 'Foreground')
    expect(left()).toEqual({})
  })

  it('orphaning keeps the dependents, without their reference', () => {
    const { make, drop, left } = cluster(seed)
    make('child', [make('top')])
    drop('top', 'Orphan')
    expect(left()).toEqual({ child: [] })
  })

  it('a cluster-scoped owner takes its namespaced dependents along', () => {
    const { make, send, left } = cluster(seed)
    const kind = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' }
    make('child', [make('top', [], { kind })])
    expect(left()).toEqual({ child: ['top'] })
    send({ verb: 'delete', ...kind, name: 'top' })
    expect(left()).toEqual({})
  })

  it('an owner of an unknown kind is not taken for gone', () => {
    const { make, left } = cluster(seed)
    make('child', [{ apiVersion: 'example.com/v1', kind: 'Ghost', metadata: { name: 'g', uid: 'u' } }])
    expect(left()).toEqual({ child: ['g'] })
  })

  it('a namespace goes once its contents have, finalizers respected', () => {
    const { make, send, edit, left } = cluster(seed)
    const kind = { apiVersion: 'v1', kind: 'Namespace' }
    make('shop', [], { kind })
    make('plain', [], { namespace: 'shop' })
    make('held', [], { namespace: 'shop', finalizers: HOLD })
    make('elsewhere')
    send({ verb: 'delete', ...kind, name: 'shop' })
    expect(left('shop')).toEqual({ held: [] })
    expect(send({ verb: 'get', ...kind, name: 'shop' }).body.status.phase).toBe('Terminating')
    edit('held', { finalizers: null }, 'shop')
    expect(left()).toEqual({ elsewhere: [] })
    expect(send({ verb: 'get', ...kind, name: 'shop' }).status).toBe(404)
  })
})
