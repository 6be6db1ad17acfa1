import type { Fields } from '../objects/json/fields.js'
import type { KubeObject } from '../objects/object.js'
import { withoutAllocations } from './allocations.js'
import { omit, omitFromMap } from '../objects/json/omit.js'

const SERVER_METADATA = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'selfLink',
  'managedFields',
  'ownerReferences',
  'finalizers',
]

const BOOKKEEPING_ANNOTATIONS = [
  'kubectl.kubernetes.io/last-applied-configuration',
  'deployment.kubernetes.io/revision',
]

/**
 * The object without what belongs to the cluster that it was read from: status, server metadata and
 * allocated values. Cleaning twice equals cleaning once. Unchanged parts are shared with the input,
 * and an object that is already clean is returned as it is.
 */
export function cleanResource(object: KubeObject): KubeObject {
  const portable = omit(withoutAllocations(object), ['status'])
  const metadata = omitFromMap(
    omit(portable.metadata as Fields, SERVER_METADATA),
    'annotations',
    BOOKKEEPING_ANNOTATIONS,
  )
  return (metadata === portable.metadata ? portable : { ...portable, metadata }) as KubeObject
}
