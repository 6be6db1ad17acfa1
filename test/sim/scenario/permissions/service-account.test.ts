import { apply } from 'fleetwright'
import { runScenario, simulate } from 'fleetwright/sim'
import { describe, expect, test } from 'vitest'
import { copier } from '../../../../docs/examples/copier.js'
import { scenarioCampaign } from '../../../../sim/fuzz/scenario-campaign.js'
import { explainFailure } from '../../../../sim/scenario/results/explain.js'

const RBAC = 'rbac.authorization.k8s.io'
const serviceAccount = 'shop/operator'
const READ = ['get', 'list', 'watch']
const rule = (verbs, resource = 'configmaps', group = '') => ({
  apiGroups: [group],
  resources: [resource],
  verbs,
})
const rights = (rules, name = 'operator') => [
  { apiVersion: `${RBAC}/v1`, kind: 'ClusterRole', metadata: { name }, rules },
  {
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRoleBinding',
    metadata: { name },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
    subjects: [{ kind: 'ServiceAccount', namespace: 'shop', name }],
  },
]
const map = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } }
const shared = { ...map, metadata: { name: 'a', labels: { share: 'yes' } } }
const onHub = { apply: rights([rule(READ)]) }
const onMember = (verbs, name?) => ({ apply: rights([rule(verbs)], name), cluster: 'eu' })
const copying = [{ apply: shared }, { expect: map, cluster: 'eu', within: '1m' }]

const scenarioOf = (steps, rest = {}) => ({
  version: 1,
  name: 'limited',
  serviceAccount,
  controllers: ['copier'],
  clusters: [{ name: 'hub' }, { name: 'eu' }],
  steps,
  ...rest,
})
const play = (steps, rest?, controller = copier) =>
  runScenario(scenarioOf(steps, rest), { controllers: [controller] })
const CANNOT_CREATE =
  'in cluster eu: configmaps "a" is forbidden: User "system:serviceaccount:shop:operator" cannot create resource "configmaps" in API group "" in the namespace "default"'

describe('a scenario with a serviceAccount', () => {
  test('passes with enough rights, and its controllers are refused nothing on the way', () => {
    const fleet = simulate({ serviceAccount, clusters: ['hub', 'eu'], controllers: [copier] })
    const identity = rule(['get'], 'namespaces')
    fleet.apply(rights([rule(READ), identity]))
    fleet.apply(rights([rule(['patch', 'create']), identity]), { cluster: 'eu' })
    fleet.apply(shared)
    fleet.expect(map, { cluster: 'eu' })
    expect(fleet.logs()).toEqual([])
  })

  test('names the verb, resource, namespace and cluster beside the expectation that fails', () => {
    const { failure } = play([onHub, onMember(['patch']), ...copying])
    expect(failure).toMatchObject({ step: { number: 4 }, missingPermissions: [CANNOT_CREATE] })
    expect(explainFailure(failure).join('\n')).toContain(`Missing permissions:\n  ${CANNOT_CREATE}`)
  })

  test('fails although no expectation notices, unless its invariants leave that out', () => {
    const steps = [onHub, onMember(['patch']), { apply: shared }, { wait: '1s' }]
    expect(play(steps).failure).toMatchObject({
      invariant: 'has-permissions',
      missingPermissions: [CANNOT_CREATE],
    })
    expect(play(steps, { invariants: [] }).failure).toBeUndefined()
    expect(play(steps, { invariants: ['has-permissions'] }).passed).toBe(false)
  })

  test('notices a watch that is refused, although lists make up for it', () => {
    const { failure } = play([{ apply: rights([rule(['get', 'list'])]) }, onMember(['*']), ...copying])
    expect(failure.missingPermissions).toEqual([
      expect.stringMatching(/hub.*cannot watch.*at the cluster scope/),
    ])
  })

  test('forgives what was granted later', () => {
    const early = [{ apply: shared }, { wait: '10s' }, { expectAbsent: map, cluster: 'eu' }]
    expect(play([...early, onHub, onMember(['*']), ...copying]).failure).toBeUndefined()
  })

  test('does not take an injected 403 for a missing right', () => {
    const fault = { failRequests: { verb: 'patch', status: 403, times: 1 }, cluster: 'eu' }
    expect(play([onHub, onMember(['*']), fault, ...copying])).toMatchObject({
      passed: true,
      unfiredFaults: [],
    })
  })

  test('lets a cluster name an account of its own', () => {
    const clusters = [{ name: 'hub' }, { name: 'eu', serviceAccount: 'shop/agent' }]
    expect(play([onHub, onMember(['*']), ...copying], { clusters }).passed).toBe(false)
    expect(play([onHub, onMember(['*'], 'agent'), ...copying], { clusters }).failure).toBeUndefined()
    const alone = { clusters, serviceAccount: undefined }
    expect(play([onMember(['*'], 'agent'), ...copying], alone).failure).toBeUndefined()
  })

  test('has the default roles, aggregated, where other scenarios have none', () => {
    const [, binding] = rights([])
    const bound = (name) => ({ ...binding, roleRef: { ...binding.roleRef, name } })
    const steps = (name) => [{ apply: bound('view') }, { apply: bound(name), cluster: 'eu' }, ...copying]
    expect(play(steps('edit')).failure).toBeUndefined()
    expect(play(steps('view')).passed).toBe(false)
    expect(simulate().list({ apiVersion: `${RBAC}/v1`, kind: 'ClusterRole' })).toEqual([])
  })

  test('elects by a Lease that is named like the account', () => {
    const leases = rule(['get', 'create', 'update'], 'leases', 'coordination.k8s.io')
    const lease = {
      apiVersion: 'coordination.k8s.io/v1',
      kind: 'Lease',
      metadata: { namespace: 'shop', name: 'operator' },
    }
    const steps = (rules) => [{ apply: rights(rules) }, onMember(['*']), ...copying, { expect: lease }]
    expect(play(steps([rule(READ), leases]), { instances: 2 }).failure).toBeUndefined()
    expect(play(steps([rule(READ)]), { instances: 2 }).failure.missingPermissions[0]).toContain('"leases"')
  })

  test('names a role that the controllers may not hand out', () => {
    const role = { apiVersion: `${RBAC}/v1`, kind: 'Role', metadata: { name: 'a', namespace: 'default' } }
    const granter = {
      ...copier,
      *reconcile() {
        yield* apply({ ...role, rules: [rule(['get'], 'secrets')] })
      },
    }
    const steps = [
      { apply: rights([rule(READ), rule(['patch', 'create'], 'roles', RBAC)]) },
      { apply: shared },
    ]
    expect(play(steps, {}, granter).failure.message).toMatch(/not currently held: .*"secrets"/)
  })

  test.each(['operator', 'a/b/c', 'Shop/operator', '/a', 7])('refuses the account %j', (serviceAccount) => {
    expect(() => play([], { serviceAccount })).toThrow(/serviceAccount.*namespace\/name/)
  })
})

test('simulate throws for a missing right, in an expectation and in settle', () => {
  const fleet = simulate({ serviceAccount, clusters: ['hub', 'eu'], controllers: [copier] })
  fleet.apply(onHub.apply)
  fleet.apply(onMember(['patch']).apply, { cluster: 'eu' })
  fleet.apply(shared)
  expect(() => fleet.expect(map, { cluster: 'eu', within: '5s' })).toThrow(CANNOT_CREATE)
  expect(() => fleet.settle()).toThrow(CANNOT_CREATE)
})

test('fuzzing puts no fault before the rights, and asks for no Lease that the account lacks', () => {
  const scenario = scenarioOf([onHub, onMember(['patch', 'create']), ...copying])
  const { history } = scenarioCampaign({ scenario }, { controllers: [copier] })
  for (let index = 0; index < 40; index++) {
    const { steps, instances, serviceAccount, invariants } = history(index)
    expect(steps.slice(0, 2)).toMatchObject(scenario.steps.slice(0, 2))
    expect(serviceAccount === undefined).toBe(instances > 1)
    expect(invariants).toContain('has-permissions')
  }
})
