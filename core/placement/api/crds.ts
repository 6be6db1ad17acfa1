import { definitionOf } from '../../objects/definition.js'
import { deepFreeze, type Fields, isFields } from '../../objects/json/fields.js'
import type { Kind, KubeObject } from '../../objects/object.js'
import { snapshotCrds } from '../../snapshots/crds.js'
import { FLEET_MEMBER, FleetMemberSpec, FleetMemberStatus } from './fleet-member.js'
import { CLUSTER_PLACEMENT, PLACEMENT } from './names.js'
import { PlacementSpec } from './spec.js'
import { PlacementStatus } from './status.js'

/** Kubernetes takes only structural schemas: it refuses unknown keys itself, and needs a type or a waiver. */
function structural({ properties, items, additionalProperties, ...rest }: Fields): Fields {
  const each = (schemas: Fields): Fields =>
    Object.fromEntries(Object.entries(schemas).map(([key, schema]) => [key, structural(schema as Fields)]))
  return {
    ...rest,
    ...(rest.type === undefined &&
      !rest['x-kubernetes-int-or-string'] && {
        'x-kubernetes-preserve-unknown-fields': true,
        nullable: true,
      }),
    ...(isFields(properties) && { properties: each(properties) }),
    ...(isFields(items) && { items: structural(items) }),
    ...(isFields(additionalProperties) && { additionalProperties: structural(additionalProperties) }),
  }
}

const condition = (type: string, field: string): string => `.status.conditions[?(@.type=="${type}")].${field}`

const COLUMNS = [
  { name: 'Revision', type: 'integer', jsonPath: '.status.revision' },
  { name: 'Pinned', type: 'integer', jsonPath: '.spec.revision' },
  { name: 'Matched', type: 'string', jsonPath: condition('Matched', 'status') },
  { name: 'Members', type: 'string', jsonPath: '.status.syncedClusters' },
  { name: 'Synced', type: 'string', jsonPath: condition('Synced', 'status') },
  { name: 'Reason', type: 'string', jsonPath: condition('Synced', 'reason') },
  { name: 'Available', type: 'string', jsonPath: condition('Available', 'status') },
  { name: 'Stage', type: 'string', jsonPath: '.status.rollout.stage' },
  { name: 'Rollout', type: 'string', jsonPath: '.status.rollout.state' },
  { name: 'Message', type: 'string', jsonPath: condition('Synced', 'message'), priority: 1 },
  { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
]

function definition(kind: Kind, scope: 'Namespaced' | 'Cluster', description: string): KubeObject {
  const properties = { spec: PlacementSpec.jsonSchema, status: PlacementStatus.jsonSchema }
  const schema = {
    openAPIV3Schema: structural({ type: 'object', description, required: ['spec'], properties }),
  }
  const version = { subresources: { status: {} }, additionalPrinterColumns: COLUMNS, schema }
  return definitionOf(kind, scope, version, { categories: ['fleetwright'] })
}

const MEMBER_COLUMNS = [
  { name: 'Reachable', type: 'boolean', jsonPath: '.status.reachable' },
  { name: 'Version', type: 'string', jsonPath: '.status.version' },
  { name: 'Cordon', type: 'boolean', jsonPath: '.spec.cordon' },
  { name: 'Drain', type: 'boolean', jsonPath: '.spec.drain' },
  { name: 'Message', type: 'string', jsonPath: '.status.message' },
  { name: 'Labels', type: 'string', jsonPath: '.status.labels', priority: 1 },
  { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
]

function memberDefinition(): KubeObject {
  const description = "One member of the fleet. Its spec is the user's, and its status the controller's."
  const properties = { spec: FleetMemberSpec.jsonSchema, status: FleetMemberStatus.jsonSchema }
  const schema = { openAPIV3Schema: structural({ type: 'object', description, properties }) }
  const version = { subresources: { status: {} }, additionalPrinterColumns: MEMBER_COLUMNS, schema }
  return definitionOf(FLEET_MEMBER, 'Cluster', version, { categories: ['fleetwright'] })
}

/** The CRDs that the hub needs: both kinds of placement, their snapshots, and FleetMember. */
export const placementCrds: readonly KubeObject[] = deepFreeze([
  definition(PLACEMENT, 'Namespaced', 'Copies objects from its own namespace to member clusters.'),
  definition(CLUSTER_PLACEMENT, 'Cluster', 'Copies objects from anywhere on the hub to member clusters.'),
  ...snapshotCrds,
  memberDefinition(),
])
