export type {
  Kind,
  KubeObject,
  Labels,
  ManagedFieldsEntry,
  ObjectLike,
  ObjectMeta,
  ObjectRef,
  OwnerReference,
  Reference,
} from './objects/object.js'
export type { ObjectOf, Quantity, TypedKind, TypedObject } from './objects/typed/typed-kind.js'
export { crdOf, defineResource, type PrinterColumn, type ResourceDefinition } from './resources/define.js'
export { schema, type StandardCondition } from './resources/schema.js'
export type { CelRule, Schema } from './resources/field.js'
export type { DecodeError, Position, Problem } from './objects/codecs.js'
export { type Failure, renderError } from './objects/errors/render.js'
export {
  compileLabelSelector,
  formatSelector,
  type LabelSelector,
  matchesSelector,
  parseLabelSelector,
  type Requirement,
  type Selector,
  type SelectorError,
} from './objects/selectors.js'
export { parseJson, stringifyJson } from './objects/json/json-text.js'
export { exactInteger } from './objects/json/large-integer.js'
export { truncateUtf8 } from './objects/text/utf8.js'

export type { Remote, Router, RoutingConfig } from './routing/config.js'
export type { CreateRefusal, RoutingError } from './objects/errors/routing.js'
export { type GroupVersionKind, routeForGVK } from './routing/route.js'
export { routed, type RoutedClient, type RoutedObject } from './programs/routed/routed.js'
export type { RoutedList } from './programs/routed/read-everywhere.js'
export { type RoutingTable, routingTable } from './routing/table.js'

export type { Condition, ConditionLike } from './conditions/condition.js'
export { type ConditionChange, diffConditions } from './conditions/diff.js'
export { type ConditionEventOptions, conditionEvents, type TransitionEvent } from './conditions/events.js'
export { type ReportOptions, reportStatus, type StatusReport } from './programs/status/report-status.js'

export type * from './objects/errors/snapshots.js'
export { hashResources } from './snapshots/hash.js'
export {
  type Snapshot,
  snapshotIfMissing,
  snapshotIfOutdated,
  type SnapshotOptions,
  type SnapshotResult,
} from './programs/snapshot-store/write.js'
export { readRevision } from './programs/snapshot-store/read.js'
export { type PruneOptions, pruneRevisions } from './programs/snapshot-store/prune.js'
export { snapshotName } from './snapshots/name.js'
export { type SelectOptions, selectResources } from './programs/snapshot-store/select.js'
export type { ResourceSelector } from './snapshots/resource-selector.js'
export type { Revision } from './snapshots/revision.js'
export { type ClusterOperation, type ClusterOperations, computeClusterOperations } from './sync/operations.js'
export type { ClusterState } from './sync/prepare.js'
export type { PlanInput, ReplicaPreference } from './scheduling/plan/input.js'
export { planReplicas, type ReplicaPlan } from './scheduling/plan/plan-replicas.js'

export {
  apply,
  type ApplyOptions,
  type ClusterOption,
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
export { type Controller, type Source, type Target, watch } from './programs/controller.js'
export {
  all,
  attempt,
  call,
  fail,
  fleet,
  follow,
  log,
  memory,
  now,
  type Program,
  randomText,
  recordEvent,
  requeue,
} from './programs/program.js'
export { type ClusterClient, inCluster } from './programs/bound/in-cluster.js'
export { type FinalizerHandlers, withFinalizer } from './programs/lifecycle/finalizer.js'
export { ownedBy, owns } from './programs/lifecycle/ownership.js'
export {
  type Counter,
  counter,
  type Gauge,
  gauge,
  type MetricLabels,
  type MetricOptions,
} from './programs/metrics.js'
export type { Interest, LogLevel } from './programs/effects.js'
export type { EventContent } from './events/build.js'
export type { FleetView, Member, Outage, OutageCause } from './objects/fleet.js'
export type { RequestError } from './objects/errors/request.js'

export type { SchedulingAdapter, SchedulingCluster, SchedulingInput } from './scheduling/adapter.js'
export {
  createPlacementController,
  placementController,
  type PlacementOptions,
} from './controllers/placement/controller.js'
export type { PlacementSpec } from './placement/api/spec.js'
export type { ClusterPlacement, MemberStatus, Placement, PlacementStatus } from './placement/api/status.js'
export { placementCrds } from './placement/api/crds.js'
export {
  nodeLifecycleController,
  type NodeLifecycleOptions,
} from './controllers/node-lifecycle/controller.js'
export { podCidrController, type PodCidrOptions } from './controllers/pod-cidrs/controller.js'
