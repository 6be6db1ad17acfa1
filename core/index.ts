export type { Kind, KubeObject, Labels, ObjectMeta, ObjectRef, Reference } from './objects/object.js'
export type { DecodeError } from './objects/codecs.js'
export { renderError } from './errors/render.js'
export {
  compileLabelSelector,
  formatSelector,
  type LabelSelector,
  matchesSelector,
  parseLabelSelector,
  type Selector,
  type SelectorError,
} from './objects/selectors.js'
export { truncateUtf8 } from './objects/utf8.js'

export type { RoutingConfig } from './routing/config.js'
export type { RoutingError } from './routing/errors.js'
export { routeForGVK } from './routing/route.js'
export { routed, type RoutedObject } from './routing/routed.js'
export type { RoutedList } from './routing/survey.js'
export { type RoutingTable, routingTable } from './routing/table.js'

export type { Condition } from './conditions/condition.js'
export { type ConditionChange, diffConditions } from './conditions/diff.js'
export { type ConditionEventOptions, conditionEvents } from './conditions/events.js'
export { type ReportOptions, reportStatus, type StatusReport } from './conditions/report.js'

export type { RevisionError, SelectionError, SnapshotError } from './snapshots/errors.js'
export { hashResources } from './snapshots/hash.js'
export {
  pruneRevisions,
  readRevision,
  type Snapshot,
  snapshotIfMissing,
  snapshotIfOutdated,
  type SnapshotOptions,
} from './snapshots/manager.js'
export { snapshotName } from './snapshots/name.js'
export { type ResourceSelector, selectResources } from './snapshots/select.js'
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
} from './runtime/client.js'
export type { Controller, Source, Target } from './runtime/controller.js'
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
} from './runtime/program.js'
export type { RequestError } from './runtime/request-error.js'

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
