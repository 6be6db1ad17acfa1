import { type Condition, setCondition } from '../../../../core/conditions/condition.js'
import { own } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { quote } from '../../contract/field-error.js'
import type { Write } from '../../contract/kind-rules.js'
import {
  type DefinitionSpec,
  type DefinitionStatus,
  type Names,
  isEstablished,
  specOf,
  statusOf,
} from './spec.js'

export const APPROVAL_ANNOTATION = 'api-approved.kubernetes.io'
export const APPROVAL_POLICY = 'https://github.com/kubernetes/enhancements/pull/1111'

export const isProtectedGroup = (group = ''): boolean => /(^|\.)(k8s|kubernetes)\.io$/.test(group)

export function approvalOf({ metadata }: KubeObject): 'Missing' | 'Unapproved' | 'Approved' | 'Invalid' {
  const annotation = own(metadata.annotations, APPROVAL_ANNOTATION)
  if (!annotation) return 'Missing'
  if (annotation.startsWith('unapproved')) return 'Unapproved'
  return /^[a-z][-a-z\d+.]*:\/\/[^/\s]+/i.test(annotation) ? 'Approved' : 'Invalid'
}

function conditionOf(type: string, holds: boolean, reason: string, message: string): Condition {
  return { type, status: holds ? 'True' : 'False', reason, message }
}

function approvalCondition(definition: KubeObject): Condition {
  const annotation = own(definition.metadata.annotations, APPROVAL_ANNOTATION)
  const approval = approvalOf(definition)
  const isApproved = approval === 'Approved'
  const message = isApproved ? `approved in ${annotation}` : `not approved: ${quote(annotation ?? '')}`
  return conditionOf('KubernetesAPIApprovalPolicyConformant', isApproved, `${approval}Annotation`, message)
}

const NAME_CONFLICTS = [
  ['plural', 'PluralConflict'],
  ['singular', 'SingularConflict'],
  ['shortNames', 'ShortNamesConflict'],
  ['kind', 'KindConflict'],
  ['listKind', 'ListKindConflict'],
] as const

/** Grants each name that no other definition of the group holds. The last conflict is the one reported. */
function acceptNames(
  wanted: Names,
  held: Names,
  others: readonly Names[],
): { names: Names; condition: Condition } {
  const resources = new Set(
    others.flatMap(({ plural, singular, shortNames = [] }) => [plural, singular, ...shortNames]),
  )
  const kinds = new Set(others.flatMap(({ kind, listKind }) => [kind, listKind]))
  const names: Record<string, unknown> = { ...wanted }
  let condition = conditionOf('NamesAccepted', true, 'NoConflicts', 'no conflicts found')
  for (const [key, reason] of NAME_CONFLICTS) {
    const inUse = key === 'kind' || key === 'listKind' ? kinds : resources
    const taken = [wanted[key] ?? []].flat().filter((name) => inUse.has(name))
    if (taken.length === 0) continue
    names[key] = held[key] ?? (key === 'plural' || key === 'kind' ? '' : undefined)
    const message = taken.map((name) => `${quote(name)} is already in use`).join(', ')
    condition = conditionOf('NamesAccepted', false, reason, taken.length > 1 ? `[${message}]` : message)
  }
  return {
    names: Object.fromEntries(Object.entries(names).filter(([, name]) => name !== undefined)),
    condition,
  }
}

const established = (isAccepted: boolean): Condition =>
  isAccepted
    ? conditionOf('Established', true, 'InitialNamesAccepted', 'the initial names have been accepted')
    : conditionOf('Established', false, 'NotAccepted', 'not all names are accepted')

export function withStorageVersion(
  { versions }: DefinitionSpec,
  stored: readonly string[],
): readonly string[] {
  const name = versions?.find(({ storage }) => storage)?.name
  return name === undefined || stored.includes(name) ? stored : [...stored, name]
}

/** The status that a real server's controllers reach moments after the write. */
export function settledStatus(
  definition: KubeObject,
  { old, subresource, context }: Write,
): DefinitionStatus {
  const spec = specOf(definition)
  const current = statusOf(subresource ? definition : old)
  const others = context
    .findAll(definition)
    .filter((other) => other.metadata.name !== definition.metadata.name && specOf(other).group === spec.group)
    .map((other) => statusOf(other).acceptedNames ?? {})
  const { names, condition } = acceptNames(spec.names ?? {}, statusOf(old).acceptedNames ?? {}, others)
  const updates = [condition, established(isEstablished(statusOf(old)) || condition.status === 'True')]
  if (isProtectedGroup(spec.group)) updates.push(approvalCondition(definition))
  const stored = current.storedVersions ?? []
  return {
    acceptedNames: names,
    conditions: updates.reduce(
      (list, update) => setCondition(list, update, context.now()),
      current.conditions ?? [],
    ),
    storedVersions: subresource ? stored : withStorageVersion(spec, stored),
  }
}
