import { groupBy } from '../../core/objects/group-by.js'
import { compareText } from '../../core/objects/json/fields.js'
import { type KubeObject, NAMESPACE } from '../../core/objects/object.js'
import { type PolicyRule, RBAC_GROUP, RBAC_VERSION, resourcePath } from '../apiserver/access/policy-rules.js'
import type { Access } from '../apiserver/contract/identity.js'
import { DEFAULT_LEASE, accountOf } from '../world/accounts.js'
import type { ScenarioResult } from './results/result.js'
import { simulateScenario } from './run.js'
import type { Scenario } from './scenario.js'

/** One verb on one resource, used by one account. */
interface Need {
  readonly account: string
  readonly site: 'hub' | 'member'
  readonly verb: string
  readonly group: string
  readonly resource: string
  /** Empty for the whole cluster. */
  readonly namespace: string
  /** Empty unless the right is only ever needed for this object. */
  readonly name: string
}

/** For a scenario that names none. Under this name, its Lease stays where its steps look for it. */
export const DEFAULT_ACCOUNT: string = DEFAULT_LEASE
const SITE_LABEL = 'fleetwright.dev/site'
const VERB_ORDER = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection']
/** They would hand out far more for every name than for one. */
const NAMED_VERBS = ['bind', 'approve', 'sign']
const BUILT_IN_NAMESPACES = ['default', 'kube-system', 'kube-public', 'kube-node-lease']

function needOf(scenario: Scenario, cluster: string, access: Access): Need | undefined {
  // Every account may ask about itself.
  if ('path' in access || access.resource?.startsWith('selfsubject')) return undefined
  const joined = scenario.steps.flatMap((step) => ('join' in step ? [step.join] : []))
  const own = [...scenario.clusters, ...joined].find(({ name }) => name === cluster)?.serviceAccount
  const account = own ?? scenario.serviceAccount ?? DEFAULT_ACCOUNT
  const { verb, group = '', namespace = '', name = '' } = access
  const resource = resourcePath(access.resource, access.subresource)
  // Controllers watch every namespace, so those of a scenario are only examples. That of the election is not.
  const lease = accountOf(account)
  const isElection = resource === 'leases' && namespace === lease.namespace && [lease.name, ''].includes(name)
  const isIdentity = resource === 'namespaces' && verb === 'get' && name === 'kube-system'
  return {
    account,
    site: cluster === scenario.clusters[0]?.name ? 'hub' : 'member',
    verb,
    group,
    resource,
    namespace: isElection ? namespace : '',
    name: isElection || isIdentity || NAMED_VERBS.includes(verb) ? name : '',
  }
}

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)].sort(compareText)

function verbsOf(needs: readonly Need[]): string[] {
  const verbs = distinct(needs.map(({ verb }) => verb))
  return [...new Set([...VERB_ORDER.filter((verb) => verbs.includes(verb)), ...verbs])]
}

/** Groups in the order of their keys. */
function groupsOf<A>(items: readonly A[], keyOf: (item: A) => string): [A, ...A[]][] {
  const groups = [...groupBy(items, keyOf)].sort(([left], [right]) => compareText(left, right))
  return groups.map(([, group]) => group as [A, ...A[]])
}

/** Resources of one group that need the same verbs share a rule. */
function rulesFor(needs: readonly Need[]): PolicyRule[] {
  const lines = groupsOf(needs, ({ group, resource, name }) => `${group} ${resource} ${name}`).map(
    (same) => ({
      ...same[0],
      verbs: verbsOf(same),
    }),
  )
  return groupsOf(lines, ({ group, name, verbs }) => `${group} ${name} ${verbs.join()}`).map((same) => ({
    apiGroups: [same[0].group],
    resources: same.map(({ resource }) => resource),
    ...(same[0].name && { resourceNames: [same[0].name] }),
    verbs: same[0].verbs,
  }))
}

/** A role for needs of one account, site and namespace, and its binding. */
function grantOf(needs: readonly [Need, ...Need[]]): KubeObject[] {
  const [{ account, site, namespace }] = needs
  const kind = namespace ? 'Role' : 'ClusterRole'
  const name = account.replace('/', ':') + (site === 'hub' ? '' : ':member')
  const metadata = { name, ...(namespace && { namespace }), labels: { [SITE_LABEL]: site } }
  return [
    { apiVersion: RBAC_VERSION, kind, metadata, rules: rulesFor(needs) },
    {
      apiVersion: RBAC_VERSION,
      kind: `${kind}Binding`,
      metadata,
      roleRef: { apiGroup: RBAC_GROUP, kind, name },
      subjects: [{ kind: 'ServiceAccount', ...accountOf(account) }],
    },
  ]
}

const covers = (wide: Need, need: Need): boolean =>
  (['account', 'site', 'verb', 'group', 'resource'] as const).every((key) => wide[key] === need[key]) &&
  (['namespace', 'name'] as const).every((key) => wide[key] === '' || wide[key] === need[key])

/** Gathers the rights that controllers use in scenarios, in which they are refused nothing. */
export class NeededRights {
  private readonly needs = new Map<string, Need>()

  play(...[loaded, options, observe, hooks]: Parameters<typeof simulateScenario>): ScenarioResult {
    const scenario = { ...loaded.scenario, serviceAccount: loaded.scenario.serviceAccount ?? DEFAULT_ACCOUNT }
    return simulateScenario({ ...loaded, scenario }, options, observe, {
      ...hooks,
      grantAndNote: (cluster, access) => {
        const need = needOf(scenario, cluster, access)
        if (need) this.needs.set(Object.values(need).join(' '), need)
      },
    })
  }

  /** The roles and bindings that grant all of them, after any namespace that those are in. */
  manifests(): KubeObject[] {
    const used = [...this.needs.values()]
    const needs = used.filter((need) => !used.some((other) => other !== need && covers(other, need)))
    const homes = distinct(needs.map(({ namespace }) => namespace))
    return [
      ...homes
        .filter((name) => name && !BUILT_IN_NAMESPACES.includes(name))
        .map((name) => ({ ...NAMESPACE, metadata: { name } })),
      ...groupsOf(needs, ({ site, account, namespace }) => `${site} ${account} ${namespace}`).flatMap(
        grantOf,
      ),
    ]
  }
}
