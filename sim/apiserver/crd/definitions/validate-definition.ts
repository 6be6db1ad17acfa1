import { own } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import {
  type FieldError,
  forbidden,
  immutable,
  invalid,
  notSupported,
  required,
} from '../../contract/field-error.js'
import type { JudgedWrite } from '../../contract/kind-rules.js'
import { dnsSubdomainObjections } from '../../validation/names.js'
import { APPROVAL_ANNOTATION, APPROVAL_POLICY, approvalOf, isProtectedGroup } from './definition-status.js'
import { memoisedByJson } from '../../schema/memo.js'
import { type Conversion, type DefinitionSpec, type Names, isEstablished, specOf, statusOf } from './spec.js'
import { kindNameObjection, resourceNameObjection } from '../values/metadata.js'
import { validateVersions } from './validate-versions.js'

function* checkGroup(group: string | undefined): Iterable<FieldError> {
  const objection = dnsSubdomainObjections(group ?? '').join(',')
  if (!group) yield required('spec.group')
  else if (objection) yield invalid('spec.group', group, objection)
  else if (!group.includes('.'))
    yield invalid('spec.group', group, 'should be a domain with at least one dot')
}

function* checkNames(names: Names): Iterable<FieldError> {
  const keys = ['plural', 'singular', 'kind', 'listKind'] as const
  for (const key of keys) if (!names[key]) yield required(`spec.names.${key}`)
  for (const key of keys) {
    const name = names[key]
    const objection =
      name && (key === 'kind' || key === 'listKind' ? kindNameObjection : resourceNameObjection)(name)
    if (objection) yield invalid(`spec.names.${key}`, name, objection)
  }
  for (const key of ['shortNames', 'categories'] as const) {
    for (const [index, name] of (names[key] ?? []).entries()) {
      const objection = resourceNameObjection(name)
      if (objection) yield invalid(`spec.names.${key}[${index}]`, name, objection)
    }
  }
  if (names.kind && names.kind === names.listKind) {
    yield invalid('spec.names.listKind', names.listKind, 'kind and listKind may not be the same')
  }
}

function* checkChoice(
  path: string,
  value: string | undefined,
  choices: readonly string[],
): Iterable<FieldError> {
  if (!value) yield required(path)
  else if (!choices.includes(value)) yield notSupported(path, value, choices)
}

/** Errors name the fields as the server holds them inside, not as the request wrote them. */
function* checkConversion({ strategy, webhook }: Conversion): Iterable<FieldError> {
  const configPath = 'spec.conversion.webhookClientConfig'
  const versionsPath = 'spec.conversion.conversionReviewVersions'
  const { clientConfig, conversionReviewVersions: versions = [] } = webhook ?? {}
  yield* checkChoice('spec.conversion.strategy', strategy, ['None', 'Webhook'])
  if (strategy !== 'Webhook') {
    const detail = 'should not be set when strategy is not set to Webhook'
    if (clientConfig) yield forbidden(configPath, detail)
    if (versions.length > 0) yield forbidden(versionsPath, detail)
    return
  }
  if (!clientConfig) yield required(configPath, 'required when strategy is set to Webhook')
  else if (!clientConfig.url === !clientConfig.service)
    yield required(configPath, 'exactly one of url or service is required')
  if (versions.length === 0) yield required(versionsPath)
  else if (!versions.includes('v1') && !versions.includes('v1beta1')) {
    yield invalid(versionsPath, versions, 'must include at least one of v1, v1beta1')
  }
}

function* specErrors(spec: DefinitionSpec): Iterable<FieldError> {
  yield* checkGroup(spec.group)
  yield* checkChoice('spec.scope', spec.scope, ['Cluster', 'Namespaced'])
  yield* validateVersions(spec.versions ?? [])
  yield* checkNames(spec.names ?? {})
  yield* checkConversion(spec.conversion ?? { strategy: 'None' })
  const instead = 'set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead'
  if (spec.preserveUnknownFields)
    yield invalid('spec.preserveUnknownFields', true, `cannot set to true, ${instead}`)
}

const checkSpec = memoisedByJson((spec: DefinitionSpec) => [...specErrors(spec)])

function* checkImmutable(spec: DefinitionSpec, old: KubeObject): Iterable<FieldError> {
  const before = specOf(old)
  if (isEstablished(statusOf(old))) {
    if (spec.scope !== before.scope) yield immutable('spec.scope', spec.scope)
    if (spec.names?.kind !== before.names?.kind) yield immutable('spec.names.kind', spec.names?.kind)
  }
  if (spec.group !== before.group) yield immutable('spec.group', spec.group)
  if (spec.names?.plural !== before.names?.plural) yield immutable('spec.names.plural', spec.names?.plural)
}

function* checkStoredVersions(definition: KubeObject): Iterable<FieldError> {
  const path = 'status.storedVersions'
  const stored = statusOf(definition).storedVersions ?? []
  const versions = specOf(definition).versions ?? []
  if (stored.length === 0) return yield invalid(path, null, 'must have at least one stored version')
  for (const { name = '', storage } of versions) {
    if (storage && !stored.includes(name))
      yield invalid(path, stored, `must have the storage version ${name}`)
  }
  for (const [index, name] of stored.entries()) {
    if (versions.some((version) => version.name === name)) continue
    yield invalid(
      `${path}[${index}]`,
      name,
      `missing from spec.versions; ${name} was previously a storage version`,
    )
  }
}

function* checkApproval(definition: KubeObject, old: KubeObject | undefined): Iterable<FieldError> {
  const approval = approvalOf(definition)
  if (!isProtectedGroup(specOf(definition).group) || (old && approvalOf(old) === approval)) return
  const path = `metadata.annotations[${APPROVAL_ANNOTATION}]`
  const rule = `protected groups must have approval annotation "${APPROVAL_ANNOTATION}"`
  if (approval === 'Missing') yield required(path, `${rule}, see ${APPROVAL_POLICY}`)
  if (approval === 'Invalid') {
    const detail = `${rule} with either a URL or a reason starting with "unapproved", see ${APPROVAL_POLICY}`
    yield invalid(path, own(definition.metadata.annotations, APPROVAL_ANNOTATION), detail)
  }
}

export function validateDefinition(
  definition: KubeObject,
  { old, subresource }: JudgedWrite,
): readonly FieldError[] {
  if (subresource) return []
  const spec = specOf(definition)
  const { name } = definition.metadata
  const isMisnamed = !old && name && name !== `${spec.names?.plural ?? ''}.${spec.group ?? ''}`
  return [
    ...(isMisnamed ? [invalid('metadata.name', name, 'must be spec.names.plural+"."+spec.group')] : []),
    ...checkSpec(spec),
    ...(old ? checkImmutable(spec, old) : []),
    ...checkStoredVersions(definition),
    ...checkApproval(definition, old),
  ]
}
