import { compareText } from '../objects/json/fields.js'
import type { KubeObject } from '../objects/object.js'
import { cleanResource } from '../snapshots/clean.js'
import { changesIn, copiesByIdentity } from './changes.js'
import { type Copy, copyOf, createBody, updateBody } from './copy.js'
import { ownerNamed } from './marks.js'

export interface ClusterState {
  readonly name: string
  readonly desired: readonly KubeObject[]
  /** `unknown` if the cluster could not be read, which is not the same as empty. */
  readonly observed: readonly KubeObject[] | 'unknown'
}

export interface ClusterOperation {
  readonly type: 'create' | 'update' | 'delete'
  readonly cluster: string
  /** The body of a forced server-side apply, or the observed object to delete. */
  readonly object: KubeObject
}

export interface ClusterOperations {
  readonly operations: readonly ClusterOperation[]
  /** Observed objects that are in the way of desired ones, and are not the owner's. */
  readonly conflicts: readonly { readonly cluster: string; readonly object: KubeObject }[]
}

/**
 * The writes that bring each cluster to its desired objects, ordered by cluster name and then as they
 * should be sent. Only objects that carry the owner's marks are updated or deleted, and Namespaces and
 * CRDs are never deleted.
 *
 * Desired objects are cleaned of what a server set. Each body has the marks, and a guard that makes a
 * server refuse it if the object is no longer as observed. Apply it under any one field manager.
 */
export function computeClusterOperations(input: {
  readonly owner: string
  readonly clusters: readonly ClusterState[]
}): ClusterOperations {
  if (typeof input.owner !== 'string' || input.owner === '') {
    throw new TypeError('computeClusterOperations: owner must be a string that is not empty')
  }
  const owner = ownerNamed(input.owner)
  const copies = new Map<KubeObject, Copy>()
  const copyFor = (object: KubeObject): Copy => {
    const copy = copies.get(object) ?? copyOf(cleanResource(object), owner)
    copies.set(object, copy)
    return copy
  }
  const operations: ClusterOperation[] = []
  const conflicts: { cluster: string; object: KubeObject }[] = []
  const clusters = input.clusters.toSorted((left, right) => compareText(left.name, right.name))
  for (const [index, { name: cluster, desired, observed }] of clusters.entries()) {
    if (clusters[index - 1]?.name === cluster) {
      throw new RangeError(`computeClusterOperations: clusters names ${JSON.stringify(cluster)} twice`)
    }
    if (observed === 'unknown') continue
    for (const change of changesIn(owner, copiesByIdentity(desired.map(copyFor)), observed)) {
      const { type } = change
      if (type === 'create') operations.push({ type, cluster, object: createBody(change.copy) })
      if (type === 'update')
        operations.push({ type, cluster, object: updateBody(change.copy, change.observed) })
      if (type === 'delete') operations.push({ type, cluster, object: change.observed })
      if (type === 'conflict') conflicts.push({ cluster, object: change.observed })
    }
  }
  return { operations, conflicts }
}
