import type { ObjectMeta } from '../../../../core/objects/object.js'
import type { Draft } from '../../contract/kind-rules.js'

// The keys are spelt out because every write passes here, and loops over keys and spreads are slow.

/** Gives a draft metadata of its own, with a place for every key. */
export function widen(draft: Draft): Draft {
  const from = draft.metadata
  draft.metadata = {
    name: from.name,
    generateName: from.generateName,
    namespace: from.namespace,
    uid: from.uid,
    resourceVersion: from.resourceVersion,
    generation: from.generation,
    creationTimestamp: from.creationTimestamp,
    deletionTimestamp: from.deletionTimestamp,
    deletionGracePeriodSeconds: from.deletionGracePeriodSeconds,
    labels: from.labels,
    annotations: from.annotations,
    ownerReferences: from.ownerReferences,
    finalizers: from.finalizers,
    managedFields: from.managedFields,
  }
  return draft
}

/** Puts a draft's metadata in the server's order, without what is absent or empty. */
export function tidy(draft: Draft): Draft {
  const from = draft.metadata
  const to: Partial<Draft['metadata']> = {}
  if (from.name) to.name = from.name
  if (from.generateName) to.generateName = from.generateName
  if (from.namespace) to.namespace = from.namespace
  if (from.uid) to.uid = from.uid
  if (from.resourceVersion) to.resourceVersion = from.resourceVersion
  if (from.generation) to.generation = from.generation
  if (from.creationTimestamp) to.creationTimestamp = from.creationTimestamp
  if (from.deletionTimestamp) to.deletionTimestamp = from.deletionTimestamp
  if (from.deletionGracePeriodSeconds != null) to.deletionGracePeriodSeconds = from.deletionGracePeriodSeconds
  if (from.labels) to.labels = from.labels
  if (from.annotations) to.annotations = from.annotations
  if (from.ownerReferences?.length) to.ownerReferences = from.ownerReferences
  if (from.finalizers?.length) to.finalizers = from.finalizers
  if (from.managedFields?.length) to.managedFields = from.managedFields
  draft.metadata = to as ObjectMeta
  return draft
}
