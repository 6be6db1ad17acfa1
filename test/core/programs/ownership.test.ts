import { apply, type Controller, get, ownedBy, owns } from 'fleetwright'
import { simulate } from 'fleetwright/sim'
import { describe, expect, it } from 'vitest'

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const SECRET = { apiVersion: 'v1', kind: 'Secret' }
const ROLE = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' }
const web = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { namespace: 'shop', name: 'web', uid: 'u1' },
}
const toWeb = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  name: 'web',
  uid: 'u1',
  controller: true,
  blockOwnerDeletion: true,
}
const child = (metadata = {}) => ({ ...SECRET, metadata: { namespace: 'shop', name: 'key', ...metadata } })
const ownersAfter = (ownerReferences) => ownedBy(web, child({ ownerReferences })).metadata.ownerReferences

describe('ownedBy', () => {
  it('marks a copy of the child', () => {
    const given = child()
    expect(ownedBy(web, given)).toEqual(child({ ownerReferences: [toWeb] }))
    expect(given).toEqual(child())
  })

  it('keeps other owners, and replaces an earlier reference to the owner in its place', () => {
    const other = { ...CONFIG_MAP, name: 'web', uid: 'u2' }
    expect(ownersAfter([other])).toEqual([other, toWeb])
    expect(ownersAfter([{ ...toWeb, apiVersion: 'apps/v1beta1', uid: 'old' }, other])).toEqual([toWeb, other])
  })

  it.each([{ name: 'api' }, { kind: 'StatefulSet' }, { apiVersion: 'example.com/v1' }])(
    'refuses a child whose controller differs in %o',
    (difference) => {
      expect(() => ownersAfter([{ ...toWeb, ...difference }])).toThrow(
        'Secret shop/key is already controlled by',
      )
    },
  )

  it('lets only a cluster-scoped owner reach beyond one namespace', () => {
    expect(() => ownedBy(web, child({ namespace: 'lab' }))).toThrow('Secret lab/key is in another')
    expect(() => ownedBy(web, { ...ROLE, metadata: { name: 'a' } })).toThrow('ClusterRole a names none')
    const role = { ...ROLE, metadata: { name: 'a', uid: 'u3' } }
    expect(ownedBy(role, child()).metadata.ownerReferences).toMatchObject([{ uid: 'u3' }])
  })

  it('refuses an owner that was never stored, or is missing', () => {
    expect(() => ownedBy(child(), child())).toThrow('ownedBy: owner must have been read from a cluster')
    expect(() => ownedBy(undefined, child())).toThrow('ownedBy: owner must be an object, not undefined')
  })
})

function recording(watches) {
  const seen = []
  const controller: Controller = {
    name: 'parent',
    watches,
    *reconcile({ cluster, namespace, name }) {
      seen.push([cluster, namespace, name].filter(Boolean).join('/'))
    },
  }
  const fleet = simulate({ clusters: ['hub', 'eu'], controllers: [controller] })
  const after = (action) => {
    fleet.settle()
    seen.length = 0
    action()
    fleet.settle()
    return seen.toSorted()
  }
  const stored = (kind, name, cluster = 'hub') => {
    fleet.apply({ ...kind, metadata: { name } }, { cluster })
    return fleet.get({ ...kind, name }, { cluster })
  }
  return { fleet, after, stored }
}

const key = (metadata = {}) => child({ namespace: 'default', ...metadata })

describe('owns', () => {
  it('repairs a child, which then goes with its owner', () => {
    const parent: Controller = {
      name: 'parent',
      watches: [{ ...CONFIG_MAP, labelSelector: 'parent' }, owns(SECRET, CONFIG_MAP)],
      *reconcile(target) {
        const owner = yield* get(target)
        if (owner) yield* apply(ownedBy(owner, key()))
      },
    }
    const fleet = simulate({ controllers: [parent], invariants: ['does-not-throw'] })
    const owner = { ...CONFIG_MAP, metadata: { name: 'a', labels: { parent: 'yes' } } }
    fleet.apply(owner)
    fleet.expect(key())
    fleet.delete(key())
    fleet.expect(key())
    fleet.delete(owner)
    fleet.expectAbsent(key())
  })

  it('tells the old and the new controller, in the cluster of the child', () => {
    const { fleet, after, stored } = recording([owns(SECRET, CONFIG_MAP, { clusters: 'members' })])
    const [a, b] = [stored(CONFIG_MAP, 'a', 'eu'), stored(CONFIG_MAP, 'b', 'eu')]
    expect(after(() => fleet.apply(ownedBy(a, key()), { cluster: 'eu' }))).toEqual(['eu/default/a'])
    expect(after(() => fleet.apply(ownedBy(b, key()), { cluster: 'eu' }))).toEqual([
      'eu/default/a',
      'eu/default/b',
    ])
  })

  it('compares group and kind but not version, and heeds only a controller', () => {
    const named = (reference) =>
      owns(SECRET, web).targets(child({ ownerReferences: [{ ...toWeb, ...reference }] }), 'hub')
    expect(named({ apiVersion: 'apps/v1beta2' })).toEqual([
      { apiVersion: 'apps/v1', kind: 'Deployment', cluster: 'hub', namespace: 'shop', name: 'web' },
    ])
    for (const other of [{ apiVersion: 'example.com/v1' }, { kind: 'StatefulSet' }, { controller: false }])
      expect(named(other)).toEqual([])
  })

  it.each([[[]], [[ROLE]]])('makes one target of a cluster-scoped owner, also watching %j', (others) => {
    const { fleet, after, stored } = recording([...others, owns(SECRET, ROLE)])
    const role = stored(ROLE, 'a')
    const children = ['default', 'kube-public'].map((namespace) => ownedBy(role, key({ namespace })))
    expect(new Set(after(() => fleet.apply(children)))).toEqual(new Set(['hub/a']))
  })

  it('passes over a cluster-scoped child that names a namespaced owner', () => {
    const { fleet, after } = recording([owns(ROLE, web)])
    expect(after(() => fleet.apply({ ...ROLE, metadata: { name: 'a', ownerReferences: [toWeb] } }))).toEqual(
      [],
    )
  })
})

describe("a watch's when", () => {
  const map = (data, metadata = {}) => ({
    ...CONFIG_MAP,
    metadata: { name: 'a', labels: { on: 'yes' }, ...metadata },
    data,
  })
  const source = { ...CONFIG_MAP, labelSelector: 'on' }

  it('is asked once for each edit, and skips those that do not matter', () => {
    const asked = []
    const when = (before, after) => (asked.push([before.data, after.data]), before.data.x !== after.data.x)
    const { fleet, after } = recording([{ ...source, when }])
    expect(after(() => fleet.apply(map({ x: '1' })))).toHaveLength(1)
    expect(after(() => fleet.apply(map({ x: '1', y: '1' })))).toHaveLength(0)
    expect(after(() => fleet.apply(map({ x: '2' })))).toHaveLength(1)
    expect(asked).toEqual([
      [{ x: '1' }, { x: '1', y: '1' }],
      [{ x: '1', y: '1' }, { x: '2' }],
    ])
  })

  it('cannot hide that an object leaves, enters, begins to be deleted, or goes', () => {
    const { fleet, after } = recording([
      { ...source, when: () => false },
      { ...CONFIG_MAP, targets: () => [] },
    ])
    const held = { finalizers: ['example.com/hold'] }
    fleet.apply(map({}, held))
    expect(after(() => fleet.apply(map({}, { ...held, labels: {} })))).not.toEqual([])
    expect(after(() => fleet.apply(map({}, held)))).not.toEqual([])
    expect(after(() => fleet.delete(map({})))).not.toEqual([])
    expect(after(() => fleet.patch(map({}, { finalizers: null })))).not.toEqual([])
  })

  it("skips the controller's own writes, whose events come after their answers", () => {
    let passes = 0
    const writer: Controller = {
      name: 'writer',
      watches: [{ ...source, when: (before, after) => before.data.x !== after.data.x }],
      *reconcile() {
        passes++
        for (const y of ['1', '2', '3']) yield* apply(map({ y }, { namespace: 'default' }))
      },
    }
    const fleet = simulate({ controllers: [writer] })
    fleet.lagWatch('1s')
    fleet.apply(map({ x: '1' }))
    fleet.settle()
    expect(passes).toBe(1)
  })

  it('skips nothing when it throws, and is reported', () => {
    const { fleet, after } = recording([{ ...source, when: (before) => before.spec.x }])
    fleet.apply(map({ x: '1' }))
    expect(after(() => fleet.apply(map({ x: '2' })))).toHaveLength(1)
    expect(fleet.logs()).toMatchObject([
      { level: 'error', message: expect.stringContaining('threw TypeError') },
    ])
  })
})
