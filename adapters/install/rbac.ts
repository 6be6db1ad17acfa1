import { definitionNameOf } from '../../core/objects/definition.js'
import type { KubeObject } from '../../core/objects/object.js'
import { CLUSTER_PLACEMENT, PLACEMENT } from '../../core/placement/api/names.js'
import { API_GROUP } from '../../core/snapshots/keys.js'

const RBAC_GROUP = 'rbac.authorization.k8s.io'
const READ = ['get', 'list', 'watch']

/** A resource that may be placed, by its plural. The group of the core API is empty. */
export interface Placeable {
  readonly group: string
  readonly plural: string
}

export const EVERYTHING: readonly Placeable[] = [{ group: '*', plural: '*' }]

interface Rule {
  readonly apiGroups: readonly string[]
  readonly resources: readonly string[]
  readonly resourceNames?: readonly string[]
  readonly verbs: readonly string[]
}

const rule = (group: string, resources: readonly string[], verbs: readonly string[]): Rule => ({
  apiGroups: [group],
  resources,
  verbs,
})

const rulesOver = (placeable: readonly Placeable[], verbs: readonly string[]): Rule[] =>
  [...new Set(placeable.map(({ group }) => group))].map((group) =>
    rule(group, [...new Set(placeable.filter((x) => x.group === group).map(({ plural }) => plural))], verbs),
  )

const among = (placeable: readonly Placeable[], group: string, plurals: readonly string[]): string[] =>
  plurals.filter(
    (plural) => placeable === EVERYTHING || placeable.some((x) => x.group === group && x.plural === plural),
  )

const statusRule = (placeable: readonly Placeable[], group: string, plurals: readonly string[]): Rule =>
  rule(
    group,
    among(placeable, group, plurals).map((plural) => `${plural}/status`),
    ['update'],
  )

const hubRules = (placeable: readonly Placeable[]): Rule[] => [
  ...rulesOver(placeable, READ),
  rule(API_GROUP, ['placements', 'clusterplacements'], [...READ, 'patch']),
  rule(API_GROUP, ['placements/status', 'clusterplacements/status'], ['update']),
  rule(API_GROUP, ['placementsnapshots', 'clusterplacementsnapshots'], [...READ, 'create', 'delete']),
  rule(API_GROUP, ['fleetmembers'], [...READ, 'create', 'delete']),
  rule(API_GROUP, ['fleetmembers/status'], ['update']),
  // Snapshots keep Secrets in Secrets, beside their placement.
  rule('', ['secrets'], ['list', 'watch', 'create', 'delete']),
  // Here and on members, this also reads the cluster's identity: the uid of kube-system.
  rule('', ['namespaces'], ['get']),
  // A placement that goes because its CRD does must delete nothing.
  {
    ...rule('apiextensions.k8s.io', ['customresourcedefinitions'], ['get']),
    resourceNames: [PLACEMENT, CLUSTER_PLACEMENT].map(definitionNameOf),
  },
  rule('events.k8s.io', ['events'], ['create', 'patch']),
  statusRule(placeable, 'apps', ['deployments', 'replicasets', 'statefulsets']),
  statusRule(placeable, 'autoscaling', ['horizontalpodautoscalers']),
]

/** A server lets nobody hand out a permission that they lack, unless they may escalate or bind. */
function delegationRules(placeable: readonly Placeable[]): Rule[] {
  const binds = among(placeable, RBAC_GROUP, ['rolebindings', 'clusterrolebindings']).length > 0
  return [
    rule(RBAC_GROUP, among(placeable, RBAC_GROUP, ['roles', 'clusterroles']), ['escalate']),
    rule(RBAC_GROUP, binds ? ['roles', 'clusterroles'] : [], ['bind']),
  ]
}

const memberRules = (placeable: readonly Placeable[]): Rule[] => [
  // An apply that makes an object needs both patch and create.
  ...rulesOver(placeable, [...READ, 'create', 'patch', 'delete']),
  ...(placeable === EVERYTHING
    ? []
    : [rule('', ['namespaces'], ['get', 'create', 'patch']), rule('', ['pods'], ['list', 'watch'])]),
  rule('events.k8s.io', ['events'], ['create', 'patch']),
  ...delegationRules(placeable),
]

function grant(kind: 'Role' | 'ClusterRole', account: KubeObject, rules: readonly Rule[]): KubeObject[] {
  const { name, namespace, labels } = account.metadata
  const apiVersion = `${RBAC_GROUP}/v1`
  const metadata = { name, ...(kind === 'Role' && { namespace }), labels }
  return [
    { apiVersion, kind, metadata, rules: rules.filter(({ resources }) => resources.length > 0) },
    {
      apiVersion,
      kind: `${kind}Binding`,
      metadata,
      roleRef: { apiGroup: RBAC_GROUP, kind, name },
      subjects: [{ kind: 'ServiceAccount', name, namespace }],
    },
  ]
}

/** For the Lease that is named like the account. */
export const electionGrants = (account: KubeObject): KubeObject[] =>
  grant('Role', account, [
    // A create cannot be limited by name.
    rule('coordination.k8s.io', ['leases'], ['create']),
    { ...rule('coordination.k8s.io', ['leases'], ['get', 'update']), resourceNames: [account.metadata.name] },
  ])

/** What the placement controller and its election need on the hub. */
export const hubGrants = (account: KubeObject, placeable: readonly Placeable[]): KubeObject[] => [
  ...grant('ClusterRole', account, hubRules(placeable)),
  ...electionGrants(account),
]

/** What a user's controllers need in any cluster to do as they like with these resources. */
export function controllerGrants(account: KubeObject, resources: readonly Placeable[]): KubeObject[] {
  // Some servers let only those who may update an owner's finalizers hold its deletion up.
  const parts = resources.flatMap(({ group, plural }) =>
    ['status', 'finalizers'].map((part) => ({ group, plural: `${plural}/${part}` })),
  )
  return grant('ClusterRole', account, [
    ...rulesOver(resources, [...READ, 'create', 'update', 'patch', 'delete']),
    ...rulesOver(parts, ['update', 'patch']),
    { ...rule('', ['namespaces'], ['get']), resourceNames: ['kube-system'] },
    rule('events.k8s.io', ['events'], ['create', 'patch']),
  ])
}

/** What the placement controller needs on a member. */
export const memberGrants = (account: KubeObject, placeable: readonly Placeable[]): KubeObject[] =>
  grant('ClusterRole', account, memberRules(placeable))
