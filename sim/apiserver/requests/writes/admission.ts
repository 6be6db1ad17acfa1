import { jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import type { OwnerReference } from '../../../../core/objects/object.js'
import type { Draft, Write } from '../../contract/kind-rules.js'
import { forbiddenRequest, notFound } from '../../contract/refusal.js'
import type { Call } from '../calls/call.js'
import { widen } from './metadata-shape.js'
import { mutate } from './mutation.js'
import type { Webhooks } from './webhooks.js'

const NAMESPACES = { apiVersion: 'v1', plural: 'namespaces' }

export function checkNamespace(
  { backend, definition, namespace }: Call,
  draft: Draft,
  isCreate: boolean,
): void {
  const home = backend.store.table('namespaces').get('', namespace)
  if (!home) throw notFound(NAMESPACES, namespace)
  if (!isCreate || valueAt(home, 'status', 'phase') !== 'Terminating') return
  const message = `namespace ${namespace} is being terminated`
  throw forbiddenRequest(
    definition.served,
    draft.metadata.name || draft.metadata.generateName || 'Unknown',
    `unable to create new content in namespace ${namespace} because it is being terminated`,
    [{ reason: 'NamespaceTerminating', message, field: 'metadata.namespace' }],
  )
}

function checkDefinitionStays({ backend, definition }: Call, { metadata }: Draft): void {
  if (!backend.catalog.isTerminating(definition.storage)) return
  const cause = 'create not allowed while custom resource definition is terminating'
  throw forbiddenRequest(definition.served, metadata.name ?? '', cause)
}

function dropRepeatedOwners({ warnings }: Call, { metadata }: Draft, when = ''): void {
  if (!metadata.ownerReferences || metadata.ownerReferences.length < 2) return
  const byUid = new Map<string, OwnerReference[]>()
  const repeated: string[] = []
  metadata.ownerReferences = metadata.ownerReferences.filter((owner) => {
    const seen = byUid.get(owner.uid) ?? []
    const isRepeat = seen.some((other) => jsonEqual(other, owner))
    if (isRepeat) repeated.push(owner.uid)
    else byUid.set(owner.uid, [...seen, owner])
    return !isRepeat
  })
  if (repeated.length === 0) return
  warnings.push(
    `.metadata.ownerReferences contains duplicate entries${when}; API server dedups owner references in 1.20+, and may reject such requests as early as 1.24; please fix your requests; duplicate UID(s) observed: ${repeated.join(', ')}`,
  )
}

/** What happens between field ownership and the kind's own rules. */
export function admit(call: Call, draft: Draft, write: Write, webhooks: Webhooks): Draft {
  if (call.definition.custom && !write.old) checkDefinitionStays(call, draft)
  if (call.namespace && write.context.runs('NamespaceLifecycle')) checkNamespace(call, draft, !write.old)
  dropRepeatedOwners(call, draft)
  mutate(call, draft)
  const runPlugins = (object: Draft): void => call.definition.rules.admit?.(object, write)
  runPlugins(draft)
  const mutated = webhooks.mutate(draft, runPlugins)
  if (mutated === draft) return draft
  dropRepeatedOwners(call, mutated, ' after mutating admission happens')
  return widen(mutated)
}
