import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { type FieldError, Verbatim, invalid, notSupported, required } from '../../contract/field-error.js'
import { dnsSubdomainObjections, pathSegmentName } from '../../validation/names.js'
import type { KindRules } from '../../contract/kind-rules.js'

const GROUP = 'rbac.authorization.k8s.io'

type PolicyRule = Partial<
  Record<'verbs' | 'apiGroups' | 'resources' | 'resourceNames' | 'nonResourceURLs', readonly string[] | null>
>
interface RoleRef {
  apiGroup: string
  kind: string
  name: string
}
interface Subject {
  kind: string
  apiGroup?: string
  name: string
  namespace?: string
}

function* validateRule(rule: PolicyRule, path: string, isNamespaced: boolean): Generator<FieldError> {
  if (!rule.verbs?.length) yield required(`${path}.verbs`, 'verbs must contain at least one value')
  if (rule.nonResourceURLs) {
    const refuse = (why: string): FieldError => invalid(`${path}.nonResourceURLs`, rule.nonResourceURLs, why)
    if (isNamespaced) yield refuse('namespaced rules cannot apply to non-resource URLs')
    if (rule.apiGroups ?? rule.resources ?? rule.resourceNames)
      yield refuse('rules cannot apply to both regular resources and non-resource URLs')
    return
  }
  if (!rule.apiGroups)
    yield required(`${path}.apiGroups`, 'resource rules must supply at least one api group')
  if (!rule.resources) yield required(`${path}.resources`, 'resource rules must supply at least one resource')
}

export const roleRules: KindRules = {
  validate: (role) =>
    ((role.rules ?? []) as readonly PolicyRule[]).flatMap((rule, index) => [
      ...validateRule(rule, `rules[${index}]`, role.kind === 'Role'),
    ]),
}

function* validateRoleRef({ apiGroup, kind, name }: RoleRef, isNamespaced: boolean): Generator<FieldError> {
  const kinds = isNamespaced ? ['Role', 'ClusterRole'] : ['ClusterRole']
  if (apiGroup !== GROUP) yield notSupported('roleRef.apiGroup', apiGroup, [GROUP])
  if (!kinds.includes(kind)) yield notSupported('roleRef.kind', kind, kinds)
  if (!name) yield required('roleRef.name')
  for (const why of pathSegmentName(name, false)) yield invalid('roleRef.name', name, why)
}

const isPerson = ({ kind }: Subject): boolean => kind === 'User' || kind === 'Group'

function* validateSubject(subject: Subject, path: string, isNamespaced: boolean): Generator<FieldError> {
  const { apiGroup = '', kind, name } = subject
  if (!name) yield required(`${path}.name`)
  if (isPerson(subject)) {
    if (apiGroup !== GROUP) yield notSupported(`${path}.apiGroup`, apiGroup, [GROUP])
  } else if (kind === 'ServiceAccount') {
    if (name) for (const why of dnsSubdomainObjections(name)) yield invalid(`${path}.name`, name, why)
    if (apiGroup) yield notSupported(`${path}.apiGroup`, apiGroup, [''])
    if (!isNamespaced && !subject.namespace) yield required(`${path}.namespace`)
  } else {
    yield notSupported(`${path}.kind`, kind, ['ServiceAccount', 'User', 'Group'])
  }
}

function* validateBinding(binding: KubeObject, old: KubeObject | undefined): Generator<FieldError> {
  const isNamespaced = binding.kind === 'RoleBinding'
  const roleRef = binding.roleRef as RoleRef
  yield* validateRoleRef(roleRef, isNamespaced)
  for (const [index, subject] of ((binding.subjects ?? []) as readonly Subject[]).entries())
    yield* validateSubject(subject, `subjects[${index}]`, isNamespaced)
  if (!old || jsonEqual(roleRef, old.roleRef)) return
  const shown = new Verbatim({ APIGroup: roleRef.apiGroup, Kind: roleRef.kind, Name: roleRef.name })
  yield invalid('roleRef', shown, 'cannot change roleRef')
}

export const bindingRules: KindRules = {
  defaults(draft) {
    const roleRef = draft.roleRef as RoleRef
    roleRef.apiGroup ||= GROUP
    for (const subject of (draft.subjects ?? []) as Subject[])
      if (isPerson(subject)) subject.apiGroup ||= GROUP
  },
  validate: (binding, { old }) => [...validateBinding(binding, old)],
}
