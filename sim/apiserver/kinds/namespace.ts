import { valueAt } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { forbiddenRequest } from '../contract/refusal.js'
import { NEEDS_DOMAIN, lacksDomain } from '../validation/metadata.js'
import { dnsLabelName, qualifiedNameObjections } from '../validation/names.js'
import { fieldsAt } from './generic/hooks.js'
import type { Draft, KindRules } from '../contract/kind-rules.js'
import { type Findings, checkedBy } from './generic/findings.js'

export const NAME_LABEL = 'kubernetes.io/metadata.name'
const NAMESPACES = { apiVersion: 'v1', plural: 'namespaces' }
const IMMORTAL = ['default', 'kube-system', 'kube-public']

const finalizersOf = (namespace: KubeObject): readonly string[] =>
  (valueAt(namespace, 'spec', 'finalizers') as readonly string[] | undefined) ?? []

function labelWithName({ metadata }: Draft): void {
  if (metadata.name) metadata.labels = { ...metadata.labels, [NAME_LABEL]: metadata.name }
}

function checkPhase(found: Findings, namespace: KubeObject): void {
  const phase = valueAt(namespace, 'status', 'phase')
  const [wanted, state] = namespace.metadata.deletionTimestamp
    ? ['Terminating', 'not empty']
    : ['Active', 'empty']
  if (phase !== wanted)
    found.invalid('status.Phase', phase, `may only be '${wanted}' if \`deletionTimestamp\` is ${state}`)
}

export const namespaceRules: KindRules = {
  nameRule: dnsLabelName,
  deleteReturnsObject: true,
  selectableFields: fieldsAt('status.phase'),
  defaults(draft) {
    labelWithName(draft)
    draft.status = { phase: 'Active', ...(draft.status as object) }
  },
  prepare(draft, { old, subresource }) {
    labelWithName(draft)
    if (old) {
      if (subresource !== 'finalize') draft.spec = old.spec
      return
    }
    const finalizers = finalizersOf(draft)
    draft.spec = {
      finalizers: finalizers.includes('kubernetes') ? finalizers : [...finalizers, 'kubernetes'],
    }
    draft.status = { phase: 'Active' }
  },
  validate: checkedBy((found, namespace, { subresource }) => {
    if (subresource === 'status') return checkPhase(found, namespace)
    finalizersOf(namespace).forEach((name, index) => {
      const field = subresource ? `spec.finalizers[${index}]` : 'spec.finalizers'
      found.format(field, name, qualifiedNameObjections)
      if (lacksDomain(name)) found.invalid(field, name, NEEDS_DOMAIN)
    })
  }),
  beginDeletion(draft, context) {
    const { name } = draft.metadata
    if (IMMORTAL.includes(name) && context.runs('NamespaceLifecycle'))
      throw forbiddenRequest(NAMESPACES, name, 'this namespace may not be deleted')
    draft.status = { ...(draft.status as object), phase: 'Terminating' }
  },
  holdsDeletion: (namespace) => finalizersOf(namespace).length > 0,
}
