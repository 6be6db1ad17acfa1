import { definitionOf } from '../objects/definition.js'
import { deepFreeze } from '../objects/json/fields.js'
import type { Kind, KubeObject } from '../objects/object.js'
import { CLUSTER_PART, NAMESPACED_PART, PartSpec } from './format.js'

const additionalPrinterColumns = [
  { name: 'Owner', type: 'string', jsonPath: '.spec.owner' },
  { name: 'Revision', type: 'integer', jsonPath: '.spec.index' },
  { name: 'Part', type: 'integer', jsonPath: '.spec.subIndex' },
  { name: 'Parts', type: 'integer', jsonPath: '.spec.partCount' },
  { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
  { name: 'Hash', type: 'string', jsonPath: '.spec.hash', priority: 1 },
]

const spec = {
  ...PartSpec.jsonSchema,
  description: 'The content of the part. It cannot be changed.',
  'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'a snapshot cannot be changed' }],
}

function definition(kind: Kind, scope: 'Namespaced' | 'Cluster', owner: string): KubeObject {
  const description = `One part of a revision of the resources selected by ${owner}.`
  const openAPIV3Schema = { type: 'object', description, required: ['spec'], properties: { spec } }
  return definitionOf(kind, scope, { schema: { openAPIV3Schema }, additionalPrinterColumns })
}

/** The CRDs that a hub needs in order to store revisions. */
export const snapshotCrds: readonly KubeObject[] = deepFreeze([
  definition(NAMESPACED_PART, 'Namespaced', 'a Placement or another namespaced owner'),
  definition(CLUSTER_PART, 'Cluster', 'a ClusterPlacement or another cluster-wide owner'),
])
