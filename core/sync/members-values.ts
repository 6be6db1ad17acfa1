import { itemsAt, jsonEqual, valueAt } from '../objects/json/fields.js'
import type { KubeObject, ManagedFieldsEntry } from '../objects/object.js'
import { admittedPlaces, isChosen } from '../snapshots/cleaning/admission.js'
import { injectedPlaces } from '../snapshots/cleaning/injections.js'
import { isDefaultToleration, isPod, possibleTokenPlaces } from '../snapshots/cleaning/pods.js'
import { isOwnedBy, type Place, valueIn, without, withValueOf } from '../snapshots/cleaning/places.js'
import { DIGEST_ANNOTATION, FIELD_MANAGER } from './marks.js'
import { withoutNewerDefaults } from './shaping/newer-defaults.js'

/** Callers of `computeClusterOperations` choose their own manager, which the digest gives away. */
const isOurApply = (entry: ManagedFieldsEntry): boolean =>
  entry.operation === 'Apply' &&
  (entry.manager === FIELD_MANAGER || isOwnedBy(entry, ['metadata', 'annotations', DIGEST_ANNOTATION]))

/**
 * The places of a copy at which we may have sent what the hub's admission wrote. What a Pod's user chose must
 * not outlive the choice, or a Pod that was made again on the hub would keep its old account or nodes.
 */
function placesOfHubDefaults(observed: KubeObject, isOurs: (place: Place) => boolean): readonly Place[] {
  const places = admittedPlaces(observed)
  if (!isPod(observed)) return places
  const couldBeAdmitted = ([, key]: Place): boolean => {
    if (key === 'nodeSelector') return valueAt(observed.spec, 'runtimeClassName') !== undefined
    return (
      !String(key).startsWith('serviceAccount') || valueAt(observed.spec, 'serviceAccountName') === 'default'
    )
  }
  // Admission gives every Pod a priority, so that one came along whenever the others did.
  return [
    ...(isOurs(['spec', 'priority']) ? places.filter(couldBeAdmitted) : []),
    ...possibleTokenPlaces(observed),
  ]
}

/**
 * An apply removes what we sent before and now leave out. Where cleaning has left a value to the member,
 * that would be refused, or would empty it until a controller refills it. So the copy's own is sent back.
 */
function withValuesOnceSent(object: KubeObject, observed: KubeObject): KubeObject {
  const isOurs = (place: Place): boolean =>
    observed.metadata.managedFields?.some((entry) => isOurApply(entry) && isOwnedBy(entry, place)) ?? false
  const admitted = admittedPlaces(object).length > 0 ? placesOfHubDefaults(observed, isOurs) : []
  return [...admitted, ...injectedPlaces(object)]
    .filter((place) => valueIn(object, place) === undefined && valueIn(observed, place) !== undefined)
    .filter(isOurs)
    .reduce((result, place) => withValueOf(result, observed, place), object)
}

/** A Pod may not lose a toleration, and the list is written whole. */
function withAppendedTolerations(pod: KubeObject, observed: KubeObject): KubeObject {
  const wanted = itemsAt(pod.spec, 'tolerations')
  const appended = itemsAt(observed.spec, 'tolerations').filter(
    (toleration) => isDefaultToleration(toleration) && !wanted.some((each) => jsonEqual(each, toleration)),
  )
  if (wanted.length === 0 || appended.length === 0) return pod
  return { ...pod, spec: { ...(pod.spec as object), tolerations: [...wanted, ...appended] } }
}

/**
 * What to send to one member, given its copy if it has one. `hasHubDefaults` says that the object may hold
 * what the hub's admission wrote, which then gives way wherever the member has made its own choice.
 */
export function fittedTo(
  object: KubeObject,
  observed: KubeObject | undefined,
  hasHubDefaults = false,
): KubeObject {
  let result = withoutNewerDefaults(object, observed)
  if (observed === undefined) return result
  if (hasHubDefaults)
    result = admittedPlaces(object)
      .filter((place) => !isChosen(observed, place))
      .reduce(without, result)
  result = withValuesOnceSent(result, observed)
  return isPod(result) ? withAppendedTolerations(result, observed) : result
}
