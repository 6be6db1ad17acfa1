export type { Kind, KubeObject, Labels, ObjectMeta, ObjectRef, Reference } from './objects/object.js'
export type { DecodeError } from './objects/codecs.js'
export { renderError } from './objects/errors/render.js'
export {
  compileLabelSelector,
  formatSelector,
  type LabelSelector,
  matchesSelector,
  parseLabelSelector,
  type Selector,
  type SelectorError,
} from './objects/selectors.js'
export { truncateUtf8 } from './objects/text/utf8.js'

export type { RoutingConfig } from './routing/config.js'
export type { RoutingError } from './objects/errors/routing.js'
export { routeForGVK } from './routing/route.js'
export { routed, type RoutedObject } from './programs/routed/routed.js'
export type { RoutedList } from './programs/routed/read-everywhere.js'
export { type RoutingTable, routingTable } from './routing/table.js'

export type { Condition } from './conditions/condition.js'
export { type ConditionChange, diffConditions } from './conditions/diff.js'
export { type ConditionEventOptions, conditionEvents } from './conditions/events.js'
export { type ReportOptions, reportStatus, type StatusReport } from './programs/report-status.js'

export type { RevisionError, SelectionError, SnapshotError } from './objects/errors/snapshots.js'
export { hashResources } from './snapshots/hash.js'
export {
  type Snapshot,
  snapshotIfMissing,
  snapshotIfOutdated,
  type SnapshotOptions,
} from './programs/snapshot-store/write.js'
export { readRevision } from './programs/snapshot-store/read.js'
export { pruneRevisions } from './programs/snapshot-store/prune.js'
export { snapshotName } from './snapshots/name.js'
export { selectResources } from './programs/snapshot-store/select.js'
export { type ResourceSelector } from './snapshots/resource-selector.js'
export {
  type ClusterOperation,
  type ClusterOperations,
  type ClusterState,
  computeClusterOperations,
} from './sync/operations.js'
export type { PlanInput, ReplicaPreference } from './scheduling/plan/input.js'
export { planReplicas, type ReplicaPlan } from './scheduling/plan/plan-replicas.js'

export {
  apply,
  type ApplyOptions,
  create,
  get,
  list,
  type ListOptions,
  patch,
  type PatchOptions,
  type ReadOptions,
  remove,
  type RemoveOptions,
  update,
  type WriteOptions,
} from './programs/client.js'
export type { Controller, Source, Target } from './programs/controller.js'
export {
  all,
  attempt,
  call,
  fleet,
  follow,
  log,
  memory,
  now,
  type Program,
  recordEvent,
  requeue,
} from './programs/program.js'
export type { RequestError } from './objects/errors/request.js'

export type { SchedulingAdapter, SchedulingCluster, SchedulingInput } from './scheduling/adapter.js'
export {
  createPlacementController,
  placementController,
  type PlacementOptions,
} from './controllers/placement/controller.js'
export { placementCrds } from './controllers/placement/crds.js'
export {
  nodeLifecycleController,
  type NodeLifecycleOptions,
} from './controllers/node-lifecycle/controller.js'
export { podCidrController, type PodCidrOptions } from './controllers/pod-cidrs/controller.js'
