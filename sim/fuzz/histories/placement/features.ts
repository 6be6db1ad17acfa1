import { itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { isLargeInteger } from '../../../../core/objects/json/large-integer.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { Feature } from '../generator.js'
import { API_VERSION } from './objects.js'

const markOf = (object: unknown, name: string): unknown =>
  valueAt(object, 'metadata', 'annotations', `fleetwright.dev/${name}`)

const copy =
  (fits: (object: KubeObject) => unknown): Feature =>
  (object, actor) =>
    actor === 'controllers' && markOf(object, 'placed-by') !== undefined && !!fits(object)

const copyOf = (kind: string): Feature => copy((object) => object.kind === kind)

const reported =
  (fits: (spec: unknown, status: unknown) => unknown): Feature =>
  ({ apiVersion, spec, status }, actor) =>
    actor === 'controllers' && apiVersion === API_VERSION && status !== undefined && !!fits(spec, status)

const hasMember = (status: unknown, key: string, word: string): boolean =>
  itemsAt(status, 'clusters').some((entry) => valueAt(entry, key) === word)

/** A spec counts once a member is synced under it. */
const synced = (fits: (spec: unknown) => unknown): Feature =>
  reported((spec, status) => fits(spec) && hasMember(status, 'state', 'Synced'))

const scheduled = (pattern: RegExp): Feature =>
  reported((_, status) =>
    itemsAt(valueAt(status, 'scheduling'), 'objects').some((entry) =>
      pattern.test(String(valueAt(entry, 'capacities'))),
    ),
  )

const event =
  (reason: string): Feature =>
  (object) =>
    object.kind === 'Event' && object['reason'] === reason

const isDivided = (spec: unknown): boolean => valueAt(spec, 'replicas', 'mode') === 'Divide'

/** What a campaign should reach, told by what the servers stored and not by what the steps asked for. */
export const placementFeatures: Readonly<Record<string, Feature>> = {
  'a ClusterPlacement': copy((object) => String(markOf(object, 'placed-by')).startsWith('Cluster')),
  'a copy outside default': copy(({ metadata }) => metadata.namespace && metadata.namespace !== 'default'),
  'a Namespace': copy(({ apiVersion, kind }) => apiVersion === 'v1' && kind === 'Namespace'),
  'a CRD': copyOf('CustomResourceDefinition'),
  'a custom resource': copyOf('Widget'),
  'a large integer': copy(({ spec }) => isLargeInteger(valueAt(spec, 'size'))),
  'a Secret': copyOf('Secret'),
  'a Service': copyOf('Service'),
  'a Job': copyOf('Job'),
  'a claim': copyOf('PersistentVolumeClaim'),
  'a RoleBinding': copyOf('RoleBinding'),
  'an aggregated role': copy((object) => object['aggregationRule']),
  'an autoscaler': copyOf('HorizontalPodAutoscaler'),
  'a copy that waits for a finalizer': copy(
    ({ metadata }) => metadata.deletionTimestamp && metadata.finalizers,
  ),
  'an object with an owner': ({ kind, metadata }) => kind === 'ReplicaSet' && !!metadata.ownerReferences,
  'match expressions': synced((spec) => valueAt(spec, 'clusterSelector', 'matchExpressions')),
  'a pin': synced((spec) => valueAt(spec, 'revision') !== undefined),
  'an override': synced((spec) => valueAt(spec, 'overrides')),
  'an override for some members': synced((spec) =>
    itemsAt(spec, 'overrides').some((each) => valueAt(each, 'clusterSelector')),
  ),
  'ignored fields': synced((spec) => valueAt(spec, 'ignoreFields')),
  'a conflict': reported((_, status) => hasMember(status, 'state', 'Conflict')),
  'a refused write': reported((_, status) => hasMember(status, 'reason', 'WriteRefused')),
  'a contested field': reported((_, status) => hasMember(status, 'reason', 'Contested')),
  'an adoption': copy((object) => markOf(object, 'placed-adopting')),
  'a hand-over': event('HandedOver'),
  'a replacement': event('Replaced'),
  'a kept copy': event('Kept'),
  'a repair': event('DriftRepaired'),
  'an uninstall': (object) => markOf(object, 'orphaned-by') !== undefined,
  'weights and limits': synced((spec) => isDivided(spec) && valueAt(spec, 'replicas', 'preferences')),
  'a partition under Divide': reported(
    (spec, status) => isDivided(spec) && valueAt(status, 'scheduling', 'outages'),
  ),
  'a refused share': scheduled(/\[\d+,\d+,\d+\]/),
  'a full member': scheduled(/\[\d+,[1-9]/),
  'a taint': ({ kind, spec }, actor) =>
    actor === 'user' && kind === 'Node' && itemsAt(spec, 'taints').length > 0,
}
