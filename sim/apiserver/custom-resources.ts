import { DEFINITION } from '../../core/objects/definition.js'
import { jsonEqual } from '../../core/objects/json/fields.js'
import type { ResourceRequest } from '../../core/programs/wire.js'
import type { KindDefinition } from './contract/kind-rules.js'
import { Refusal } from './contract/refusal.js'
import { customKindsOf } from './crd/custom-kinds.js'
import { statusOf } from './crd/definitions/spec.js'
import { CLEANUP_FINALIZER } from './kinds/custom-resource-definition.js'
import { type Backend, callOf } from './requests/calls/call.js'
import { perform } from './requests/verbs.js'
import type { Change } from './storage/table.js'
import { unconverting } from './webhooks/conversion.js'

const DEFINITIONS = 'customresourcedefinitions.apiextensions.k8s.io'

/** The server's own request. A refusal leaves things as they are, and is not the client's to hear. */
function attempt(backend: Backend, request: ResourceRequest): void {
  const definition = backend.catalog.find(request)
  try {
    if (definition) perform(callOf(backend, unconverting(definition), request))
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown
  }
}

function patchDefinition(backend: Backend, name: string, body: object, subresource?: string): void {
  const patch = { verb: 'patch', patchType: 'merge', fieldManager: 'kube-apiserver' } as const
  attempt(backend, { ...DEFINITION, ...patch, name, subresource, body })
}

/** Lets a deleted CRD go once its last resource has gone. */
function releaseIfEmpty(backend: Backend, name: string): void {
  const { finalizers, deletionTimestamp } = backend.store.table(DEFINITIONS).get('', name)?.metadata ?? {}
  const isEmpty = backend.catalog.isBuiltIn(name) || backend.store.table(name).isEmpty
  if (!deletionTimestamp || !finalizers?.includes(CLEANUP_FINALIZER) || !isEmpty) return
  const body = { metadata: { finalizers: finalizers.filter((finalizer) => finalizer !== CLEANUP_FINALIZER) } }
  patchDefinition(backend, name, body)
}

function deleteResources(backend: Backend, storage: string): void {
  const table = backend.store.table(storage)
  const served = backend.catalog.versionsOf(storage)[0]?.served
  for (const { object } of table.rows('')) {
    const { namespace = '', name } = object.metadata
    if (served)
      attempt(backend, { apiVersion: served.apiVersion, kind: served.kind, verb: 'delete', namespace, name })
    // With no version served, nobody could ever remove a finalizer.
    else backend.store.write(table, namespace, name, undefined)
  }
  releaseIfEmpty(backend, storage)
}

/** Names that one definition gave up may be those that another is waiting for. */
function judgeNamesAgain(backend: Backend): void {
  for (const { object } of backend.store.table(DEFINITIONS).rows('')) {
    const conditions = statusOf(object).conditions ?? []
    if (conditions.some(({ type, status }) => type === 'NamesAccepted' && status === 'False'))
      patchDefinition(backend, object.metadata.name, {}, 'status')
  }
}

function serveDefinition(backend: Backend, { before, after }: Change): void {
  const { catalog, store } = backend
  const storage = (after ?? before)?.metadata.name ?? ''
  // A CRD that names a built-in resource is never served, and must not touch that resource's objects.
  if (catalog.isBuiltIn(storage)) return store.later(() => releaseIfEmpty(backend, storage))
  const isTerminating = after?.metadata.deletionTimestamp !== undefined
  catalog.serve(storage, after ? customKindsOf(after) : [], isTerminating)
  if (before && !jsonEqual(statusOf(before).acceptedNames, statusOf(after).acceptedNames))
    store.later(() => judgeNamesAgain(backend))
  // A real server, too, ends the watches that were opened under another spec.
  if (before?.spec !== after?.spec) for (const watcher of store.table(storage).allWatchers()) watcher.close()
  if (isTerminating && !before?.metadata.deletionTimestamp)
    store.later(() => deleteResources(backend, storage))
}

/** Keeps the served kinds in step with the stored CRDs, and finishes the deletion of one. */
export function followDefinitions(
  backend: Backend,
  { storage, custom }: KindDefinition,
  change: Change,
): void {
  if (storage === DEFINITIONS) serveDefinition(backend, change)
  else if (custom && !change.after && backend.catalog.isTerminating(storage)) {
    backend.store.later(() => releaseIfEmpty(backend, storage))
  }
}
