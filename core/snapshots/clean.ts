import type { Fields } from '../objects/json/fields.js'
import type { KubeObject } from '../objects/object.js'
import { withoutAllocations } from './cleaning/allocations.js'
import { admittedPlaces, isChosen } from './cleaning/admission.js'
import { injectedPlaces } from './cleaning/injections.js'
import { pointerTo, without } from './cleaning/places.js'
import { isPod, withoutPodAdditions } from './cleaning/pods.js'
import { omit, omitFromMap } from '../objects/json/omit.js'

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration'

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

const BOOKKEEPING_ANNOTATIONS = [LAST_APPLIED, 'deployment.kubernetes.io/revision']

/** The object without what its cluster's admission and controllers wrote, which each member's write again. */
function withoutMachinery(object: KubeObject): KubeObject {
  const injected = injectedPlaces(object)
  const admitted = admittedPlaces(object)
  if (injected.length + admitted.length === 0) return object
  let rest = isPod(object) ? withoutPodAdditions(object) : object
  for (const place of injected) rest = without(rest, place)
  for (const place of admitted) if (!isChosen(object, place)) rest = without(rest, place)
  return rest
}

/**
 * The object without what belongs to the cluster that it was read from: status, server metadata, and
 * allocated or injected values. Cleaning twice equals cleaning once. Unchanged parts are shared with the input,
 * and an object that is already clean is returned as it is.
 */
export function cleanResource(object: KubeObject): KubeObject {
  const portable = omit(withoutAllocations(withoutMachinery(object)), ['status'])
  const metadata = omitFromMap(
    omit(portable.metadata as Fields, SERVER_METADATA),
    'annotations',
    BOOKKEEPING_ANNOTATIONS,
  )
  return (metadata === portable.metadata ? portable : { ...portable, metadata }) as KubeObject
}

/** JSON Pointers to where cleaning may have taken out what the hub's machinery wrote. */
export const machineryPointers = (object: KubeObject): string[] =>
  [...admittedPlaces(object), ...injectedPlaces(object)].map((place) => pointerTo(object, place))
