import { deepFreeze } from '../objects/json/fields.js'
import { type KubeObject, versionOf } from '../objects/object.js'
import { CLUSTER_PART, NAMESPACED_PART, PartSpec } from './format.js'
import { API_GROUP, API_VERSION } from './keys.js'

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

function definition(kind: string, scope: 'Namespaced' | 'Cluster', owner: string): KubeObject {
  const singular = kind.toLowerCase()
  const description = `One part of a revision of the resources selected by ${owner}.`
  const openAPIV3Schema = { type: 'object', description, required: ['spec'], properties: { spec } }
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${singular}s.${API_GROUP}` },
    spec: {
      group: API_GROUP,
      scope,
      names: { kind, listKind: `${kind}List`, singular, plural: `${singular}s` },
      versions: [
        {
          name: versionOf(API_VERSION),
          served: true,
          storage: true,
          schema: { openAPIV3Schema },
          additionalPrinterColumns,
        },
      ],
    },
  }
}

/** The CRDs that a hub needs in order to store revisions. */
export const snapshotCrds: readonly KubeObject[] = deepFreeze([
  definition(NAMESPACED_PART.kind, 'Namespaced', 'a Placement or another namespaced owner'),
  definition(CLUSTER_PART.kind, 'Cluster', 'a ClusterPlacement or another cluster-wide owner'),
])
