import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { LabelSelector } from '../../../../core/objects/selectors.js'
import { checkBindingGrant, checkRoleGrant } from '../../access/escalation.js'
import { type PolicyRule, RBAC_GROUP, type RoleRef, type Subject } from '../../access/policy-rules.js'
import { Verbatim } from '../../contract/field-error.js'
import { dnsSubdomainObjections, pathSegmentName } from '../../validation/names.js'
import type { JudgedWrite, KindRules } from '../../contract/kind-rules.js'
import { type Findings, checkedBy } from '../generic/findings.js'
import { checkSelector, selects } from '../generic/label-selector.js'

function checkRule(found: Findings, rule: PolicyRule, path: string, isNamespaced: boolean): void {
  if (!rule.verbs?.length) found.required(`${path}.verbs`, 'verbs must contain at least one value')
  if (rule.nonResourceURLs) {
    const refuse = (why: string): void => found.invalid(`${path}.nonResourceURLs`, rule.nonResourceURLs, why)
    if (isNamespaced) refuse('namespaced rules cannot apply to non-resource URLs')
    if (rule.apiGroups ?? rule.resources ?? rule.resourceNames)
      refuse('rules cannot apply to both regular resources and non-resource URLs')
    return
  }
  if (!rule.apiGroups)
    found.required(`${path}.apiGroups`, 'resource rules must supply at least one api group')
  if (!rule.resources) found.required(`${path}.resources`, 'resource rules must supply at least one resource')
}

function checkAggregation(found: Findings, rule: { clusterRoleSelectors?: readonly LabelSelector[] }): void {
  const path = 'aggregationRule.clusterRoleSelectors'
  if (!rule.clusterRoleSelectors)
    found.required(path, 'at least one clusterRoleSelector required if aggregationRule is non-nil')
  rule.clusterRoleSelectors?.forEach((selector, index) => {
    checkSelector(found, `${path}[${index}]`, selector)
    if (selects(selector, {}) === undefined)
      found.invalid(`${path}[${index}]`, null, 'invalid label selector.')
  })
}

export const roleRules: KindRules = {
  admit: checkRoleGrant,
  validate: checkedBy((found, role) => {
    for (const [index, rule] of ((role.rules ?? []) as readonly PolicyRule[]).entries())
      checkRule(found, rule, `rules[${index}]`, role.kind === 'Role')
    if (role.aggregationRule) checkAggregation(found, role.aggregationRule)
  }),
}

function checkRoleRef(found: Findings, { apiGroup, kind, name }: RoleRef, isNamespaced: boolean): void {
  const kinds = isNamespaced ? ['Role', 'ClusterRole'] : ['ClusterRole']
  found.oneOf('roleRef.apiGroup', apiGroup, [RBAC_GROUP])
  found.oneOf('roleRef.kind', kind, kinds)
  found.requiredFormat('roleRef.name', name, (text) => pathSegmentName(text, false))
}

const isPerson = ({ kind }: Subject): boolean => kind === 'User' || kind === 'Group'

function checkSubject(found: Findings, subject: Subject, path: string, isNamespaced: boolean): void {
  const { apiGroup = '', kind, name } = subject
  if (!name) found.required(`${path}.name`)
  if (isPerson(subject)) {
    found.oneOf(`${path}.apiGroup`, apiGroup, [RBAC_GROUP])
  } else if (kind === 'ServiceAccount') {
    if (name) found.format(`${path}.name`, name, dnsSubdomainObjections)
    found.oneOf(`${path}.apiGroup`, apiGroup, [''])
    if (!isNamespaced && !subject.namespace) found.required(`${path}.namespace`)
  } else {
    found.notSupported(`${path}.kind`, kind, ['ServiceAccount', 'User', 'Group'])
  }
}

function checkBinding(found: Findings, binding: KubeObject, { old }: JudgedWrite): void {
  const isNamespaced = binding.kind === 'RoleBinding'
  const roleRef = binding.roleRef as RoleRef
  checkRoleRef(found, roleRef, isNamespaced)
  for (const [index, subject] of ((binding.subjects ?? []) as readonly Subject[]).entries())
    checkSubject(found, subject, `subjects[${index}]`, isNamespaced)
  if (!old || jsonEqual(roleRef, old.roleRef)) return
  const shown = new Verbatim({ APIGroup: roleRef.apiGroup, Kind: roleRef.kind, Name: roleRef.name })
  found.invalid('roleRef', shown, 'cannot change roleRef')
}

export const bindingRules: KindRules = {
  defaults(draft) {
    const roleRef = draft.roleRef as RoleRef
    roleRef.apiGroup ||= RBAC_GROUP
    for (const subject of (draft.subjects ?? []) as Subject[])
      if (isPerson(subject)) subject.apiGroup ||= RBAC_GROUP
  },
  admit: checkBindingGrant,
  validate: checkedBy(checkBinding),
}
