import { groupBy } from '../../../core/objects/group-by.js'
import { compareText, itemsAt, jsonEqual } from '../../../core/objects/json/fields.js'
import { omit } from '../../../core/objects/json/omit.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { quote, quoteEach } from '../contract/field-error.js'
import { type Access, isMaster } from '../contract/identity.js'
import type { Write } from '../contract/kind-rules.js'
import { badRequest, forbiddenRequest, notFound, unclassified } from '../contract/refusal.js'
import { pathSegmentName } from '../validation/names.js'
import { decide, grantsTo, missingRoles, rulesOfRole } from './authorizer.js'
import {
  EVERYTHING,
  type PolicyRule,
  RBAC_GROUP,
  RBAC_VERSION,
  type RoleRef,
  accessesOf,
  allows,
  resourcePath,
} from './policy-rules.js'

/** A rule is the product of its lists, so a small body could otherwise take minutes. */
const MAX_ACCESSES = 100_000
const COLLECTOR_FIELDS = ['ownerReferences', 'finalizers', 'selfLink', 'managedFields']

const resourceOf = ({ kind }: { readonly kind: string }) => ({
  apiVersion: RBAC_VERSION,
  plural: `${kind.toLowerCase()}s`,
})

function targetOf(access: Access): string {
  if ('path' in access) return `NonResourceURLs:${quoteEach([access.path])}`
  const { group = '', resource, subresource, name } = access
  const names = name === undefined ? '' : `, ResourceNames:${quoteEach([name])}`
  return `APIGroups:${quoteEach([group])}, Resources:${quoteEach([resourcePath(resource, subresource)])}${names}`
}

/** The verbs of one resource share a line, and each verb of a path has its own. */
function linesOf(accesses: readonly Access[]): readonly string[] {
  const lines = [...groupBy(accesses, targetOf)].flatMap(([target, same]) => {
    const verbs = same.map(({ verb }) => verb)
    const lists = same.some((access) => 'path' in access) ? verbs.map((verb) => [verb]) : [verbs]
    return lists.map((each) => `{${target}, Verbs:${quoteEach(each)}}`)
  })
  return [...new Set(lines)].sort(compareText)
}

/** Why the sender may not hand these rules out, if there is a reason. */
function objectionTo(
  rules: readonly PolicyRule[],
  object: KubeObject,
  { context, identity }: Write,
): string | undefined {
  const grants = grantsTo(context, identity, object.metadata.namespace ?? '')
  const held = grants.flatMap((grant) => grant.rules ?? [])
  const lacking: Access[] = []
  let count = 0
  for (const rule of rules) {
    for (const access of accessesOf(rule)) {
      if (++count > MAX_ACCESSES) return `the simulator checks at most ${MAX_ACCESSES} permissions at once`
      if (!held.some((each) => allows(each, access))) lacking.push(access)
    }
  }
  if (lacking.length === 0) return undefined
  // The real server reads roles as part of this request, and so calls them by its resource.
  const missing = missingRoles(grants, () => resourceOf(object).plural)
  const who = `user ${quote(identity.username)} (groups=${quoteEach(identity.groups)})`
  const lines = [`${who} is attempting to grant RBAC permissions not currently held:`, ...linesOf(lacking)]
  return lines.join('\n') + (missing && `; resolution errors: [${missing}]`)
}

function refuseIf(objection: string | undefined, object: KubeObject): void {
  if (objection) throw forbiddenRequest(resourceOf(object), object.metadata.name ?? '', objection)
}

/** The garbage collector holds few rights, and must still be able to let go of any role. */
function changesOnlyOwnership(object: KubeObject, { old }: Write): boolean {
  const rest = (each: KubeObject): unknown => ({
    ...each,
    metadata: omit({ ...each.metadata }, COLLECTOR_FIELDS),
  })
  return !!old && jsonEqual(rest(object), rest(old))
}

const aggregates = (role: KubeObject | undefined): boolean =>
  itemsAt(role?.aggregationRule, 'clusterRoleSelectors').length > 0

/** Nobody may write a role with rights that they lack, unless they may `escalate` it. */
export function checkRoleGrant(role: KubeObject, write: Write): void {
  const { context, identity, old, addressedName: name } = write
  const { namespace } = role.metadata
  const access = { verb: 'escalate', group: RBAC_GROUP, resource: resourceOf(role).plural, namespace, name }
  if (decide(context, identity, access).allowed || changesOnlyOwnership(role, write)) return
  refuseIf(objectionTo((role.rules ?? []) as readonly PolicyRule[], role, write), role)
  if ((aggregates(role) || aggregates(old)) && objectionTo(EVERYTHING, role, write))
    refuseIf('must have cluster-admin privileges to use the aggregationRule', role)
}

function boundRules(binding: KubeObject, { context }: Write): readonly PolicyRule[] {
  const roleRef = binding.roleRef as RoleRef
  const { kind, name } = roleRef
  const { namespace = '' } = binding.metadata
  if (kind !== 'Role' && kind !== 'ClusterRole')
    throw unclassified(`unsupported role reference kind: ${quote(kind)}`)
  if (kind === 'Role' && !namespace) throw badRequest('Namespace parameter required.')
  if (!name) throw badRequest('Name parameter required.')
  const objections = pathSegmentName(name, false)
  if (objections.length > 0)
    throw badRequest(`Name parameter invalid: ${quote(name)}: ${objections.join(';')}`)
  const rules = rulesOfRole(context, roleRef, namespace)
  if (!rules) throw notFound(resourceOf(binding), name)
  return rules
}

/** Nobody may bind a role with rights that they lack, unless they may `bind` it. */
export function checkBindingGrant(binding: KubeObject, write: Write): void {
  const { context, identity } = write
  const roleRef = binding.roleRef as RoleRef
  const { apiGroup: group, kind, name } = roleRef
  const { namespace } = binding.metadata
  const access = { verb: 'bind', group, resource: resourceOf(roleRef).plural, namespace, name }
  const isBindable = kind === 'Role' || kind === 'ClusterRole'
  if (isMaster(identity) || (isBindable && decide(context, identity, access).allowed)) return
  if (!changesOnlyOwnership(binding, write))
    refuseIf(objectionTo(boundRules(binding, write), binding, write), binding)
}
