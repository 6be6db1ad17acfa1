import type { KubeObject } from '../../../core/objects/object.js'
import { quote } from '../contract/field-error.js'
import { type Access, type Identity, accountIdentity, isMaster } from '../contract/identity.js'
import type { RuleContext } from '../contract/kind-rules.js'
import { type Refusal, aggregated, forbiddenRequest, refusal } from '../contract/refusal.js'
import {
  type PolicyRule,
  RBAC_GROUP,
  RBAC_VERSION,
  type RoleRef,
  type Subject,
  allows,
  resourcePath,
} from './policy-rules.js'

/** A binding that names someone, with the rules of its role. They are absent if the role is. */
interface Grant {
  readonly binding: KubeObject
  readonly roleRef: RoleRef
  readonly subject: Subject
  readonly rules?: readonly PolicyRule[]
}

interface Decision {
  readonly allowed: boolean
  readonly reason?: string
}

const CLUSTER_BINDING = { apiVersion: RBAC_VERSION, kind: 'ClusterRoleBinding' }
const BINDING = { apiVersion: RBAC_VERSION, kind: 'RoleBinding' }
const ALLOWED: Decision = { allowed: true }

function isNamed({ username, groups }: Identity, subject: Subject, home: string | undefined): boolean {
  const { kind, name, namespace = home } = subject
  if (kind === 'Group') return groups.includes(name)
  if (kind === 'User') return name === username
  return namespace !== undefined && accountIdentity({ namespace, name }).username === username
}

/** Undefined if there is no such role. */
export function rulesOfRole(
  context: RuleContext,
  { kind, name }: RoleRef,
  namespace: string,
): readonly PolicyRule[] | undefined {
  const role = context.find({ apiVersion: RBAC_VERSION, kind }, kind === 'Role' ? namespace : '', name)
  return role && ((role.rules ?? []) as readonly PolicyRule[])
}

/** What someone is granted in the whole cluster, and then in the namespace unless it is empty. */
export function grantsTo(context: RuleContext, identity: Identity, namespace: string): readonly Grant[] {
  const local = namespace ? context.findAll(BINDING, namespace) : []
  return [...context.findAll(CLUSTER_BINDING), ...local].flatMap((binding) => {
    const subjects = binding.subjects as readonly Subject[] | undefined
    const subject = subjects?.find((each) => isNamed(identity, each, binding.metadata.namespace))
    const roleRef = binding.roleRef as RoleRef
    return subject ? { binding, roleRef, subject, rules: rulesOfRole(context, roleRef, namespace) } : []
  })
}

/** Says which of the bound roles do not exist. Empty if all do. */
export const missingRoles = (
  grants: readonly Grant[],
  resourceOf: (roleRef: RoleRef) => string = ({ kind }) => kind.toLowerCase(),
): string =>
  aggregated(
    grants.flatMap(({ roleRef, rules }) =>
      rules ? [] : `${resourceOf(roleRef)}.${RBAC_GROUP} ${quote(roleRef.name)} not found`,
    ),
  )

function describeGrant({ binding: { kind, metadata }, roleRef, subject }: Grant): string {
  const placed = (name: string, namespace?: string): string =>
    quote(namespace ? `${name}/${namespace}` : name)
  const home = subject.kind === 'ServiceAccount' ? (subject.namespace ?? metadata.namespace) : undefined
  const role = `${roleRef.kind} ${quote(roleRef.name)}`
  return `${kind} ${placed(metadata.name, metadata.namespace)} of ${role} to ${subject.kind} ${placed(subject.name, home)}`
}

export function decide(context: RuleContext, identity: Identity, access: Access): Decision {
  if (isMaster(identity) || context.access.waives?.(identity, access)) return ALLOWED
  const asked = 'path' in access ? access : { ...access, name: access.name ?? '' }
  const grants = grantsTo(context, identity, 'path' in access ? '' : (access.namespace ?? ''))
  const grant = grants.find(({ rules }) => rules?.some((rule) => allows(rule, asked)))
  if (grant) return { allowed: true, reason: `RBAC: allowed by ${describeGrant(grant)}` }
  if (context.access.alwaysAllow) return ALLOWED
  const missing = missingRoles(grants)
  return { allowed: false, ...(missing && { reason: `RBAC: ${missing}` }) }
}

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' }

function denial({ username }: Identity, access: Access, reason: string | undefined): Refusal {
  const cannot = (what: string): string => {
    const text = `User ${quote(username)} cannot ${access.verb} ${what}`
    return text.replace(/[&<>]/g, (char) => ENTITIES[char] ?? char) + (reason ? `: ${reason}` : '')
  }
  if ('path' in access)
    return refusal(403, 'Forbidden', `forbidden: ${cannot(`path ${quote(access.path)}`)}`, {})
  const { group = '', resource = '', subresource, namespace, name = '' } = access
  const scope = namespace ? `in the namespace ${quote(namespace)}` : 'at the cluster scope'
  const what = `resource ${quote(resourcePath(resource, subresource))} in API group ${quote(group)} ${scope}`
  return forbiddenRequest({ apiVersion: `${group}/`, plural: resource }, name, cannot(what))
}

/** Throws a 403 unless the access is allowed. */
export function authorize(context: RuleContext, identity: Identity, access: Access): void {
  const { allowed, reason } = decide(context, identity, access)
  if (!allowed) throw denial(identity, access, reason)
}
