import * as N from 'fp-ts/lib/number.js'
import * as Ord from 'fp-ts/lib/Ord.js'
import * as S from 'fp-ts/lib/string.js'
import { valueAt } from '../objects/json/fields.js'
import type { KubeObject, ObjectLike } from '../objects/object.js'
import { type Copy, firstBody, updateBody, withSource } from './copy.js'
import { isDifferent } from './difference.js'
import { isKept, isPlacedBy, type Owner, ownerOf, withoutMarks } from './marks.js'
import { isNamespaceOrCrd, stepOf } from './order.js'
import { type ClusterState, type PreparedCluster, type PreparedFleet, prepareFleet } from './prepare.js'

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
 * CRDs are never deleted. Nor is a copy with the annotation `fleetwright.dev/keep: "true"`: it gets an
 * update that takes the marks off.
 *
 * Desired objects are cleaned of what a server set. Each body has the marks, and a guard that makes a
 * server refuse it if the object is no longer as observed. Apply it under any one field manager.
 */
export function computeClusterOperations(input: {
  readonly owner: string
  readonly clusters: readonly ClusterState<ObjectLike>[]
}): ClusterOperations
/** @internal The placement controller shapes and hashes each copy once for many passes. */
// eslint-disable-next-line @typescript-eslint/unified-signatures -- only the first is published
export function computeClusterOperations(input: { readonly prepared: PreparedFleet }): ClusterOperations
export function computeClusterOperations(
  input: Parameters<typeof prepareFleet>[0] | { readonly prepared: PreparedFleet },
): ClusterOperations {
  const fleet = isPrepared(input) ? input.prepared : prepareFleet(input)
  const operations: ClusterOperation[] = []
  const conflicts: { cluster: string; object: KubeObject }[] = []
  for (const cluster of fleet.clusters) {
    for (const { type, object } of changesIn(fleet, cluster).sort(sendingOrder.compare)) {
      if (type === 'conflict') conflicts.push({ cluster: cluster.name, object })
      else operations.push({ type, cluster: cluster.name, object })
    }
  }
  return { operations, conflicts }
}

const isPrepared = (input: unknown): input is { readonly prepared: PreparedFleet } =>
  valueAt(input, 'owner') === undefined && valueAt(input, 'prepared') !== undefined

interface Change {
  readonly type: ClusterOperation['type'] | 'conflict'
  readonly identity: string
  readonly object: KubeObject
}

const sendingOrder: Ord.Ord<Change> = Ord.fromCompare(
  (left, right) =>
    N.Ord.compare(stepOf(left.type, left.object), stepOf(right.type, right.object)) ||
    S.Ord.compare(left.identity, right.identity),
)

function changesIn(fleet: PreparedFleet, cluster: PreparedCluster): Change[] {
  const changes: (Change | undefined)[] = []
  for (const copy of cluster.copies.values()) changes.push(changeOfWanted(fleet, cluster, copy))
  for (const [identity, object] of cluster.observed)
    if (!cluster.copies.has(identity)) changes.push(changeOfUnwanted(fleet, identity, object))
  return changes.filter((change) => change !== undefined)
}

/** A copy that is being deleted is left to go, and is created once it has. */
function changeOfWanted(
  { owner, drifted, firstBodyOf = firstBody }: PreparedFleet,
  cluster: PreparedCluster,
  copy: Copy,
): Change | undefined {
  const { identity } = copy
  const observed = cluster.observed.get(identity)
  if (observed === undefined)
    return { type: 'create', identity, object: firstBodyOf(copy, sourceUidOf(cluster, copy)) }
  const isOurs = ownerOf(observed) === owner.name
  if (!isOurs && !cluster.mayTake?.(observed)) return { type: 'conflict', identity, object: observed }
  if (observed.metadata.deletionTimestamp || (isOurs && !isDifferent(copy, observed, drifted)))
    return undefined
  if (cluster.mustReplace?.(copy, observed)) return { type: 'delete', identity, object: observed }
  return {
    type: 'update',
    identity,
    object: withSource(updateBody(copy, observed), sourceUidOf(cluster, copy)),
  }
}

const sourceUidOf = ({ sources }: PreparedCluster, { identity }: Copy): string | undefined =>
  sources?.get(identity)?.uid

function changeOfUnwanted(fleet: PreparedFleet, identity: string, object: KubeObject): Change | undefined {
  const { owner, leaves } = fleet
  const isDue = leaves
    ? ownerOf(object) === owner.name
    : isRemovable(owner, object) && !object.metadata.deletionTimestamp
  if (!isDue) return undefined
  if (!leaves && !isKept(object)) return { type: 'delete', identity, object }
  return {
    type: 'update',
    identity,
    object: withoutMarks(object, leaves === 'forItsReturn' ? owner.name : undefined),
  }
}

/** Whether the owner must remove this object once it is unwanted. */
export const isRemovable = (owner: Owner, object: KubeObject): boolean =>
  isPlacedBy(owner, object) && !isNamespaceOrCrd(object)
