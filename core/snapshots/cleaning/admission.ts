import { itemsAt, valueAt } from '../../objects/json/fields.js'
import type { KubeObject, ManagedFieldsEntry } from '../../objects/object.js'
import { isOwnedBy, type Place } from './places.js'

const inSpec = (...keys: readonly string[]): Place[] => keys.map((key) => ['spec', key])

const ADMITTED = new Map<string, readonly Place[]>([
  ['Service', inSpec('ipFamilies', 'ipFamilyPolicy')],
  ['PersistentVolumeClaim', inSpec('storageClassName')],
  [
    'Pod',
    [
      ...inSpec('nodeName', 'serviceAccountName', 'serviceAccount', 'imagePullSecrets', 'tolerations'),
      ...inSpec('priority', 'priorityClassName', 'preemptionPolicy', 'overhead', 'nodeSelector'),
      ...['zone', 'region'].map((key) => ['metadata', 'labels', `topology.kubernetes.io/${key}`]),
    ],
  ],
])

const NOWHERE: readonly Place[] = []

/** The places that admission, the scheduler or the server fill where the user has not. */
export function admittedPlaces({ apiVersion, kind, spec }: KubeObject): readonly Place[] {
  const places = apiVersion === 'v1' ? ADMITTED.get(kind) : undefined
  return places && valueAt(spec, 'type') !== 'ExternalName' ? places : NOWHERE
}

/** The volume controller gives an older claim the default class. A StatefulSet's claims it writes whole. */
const assignsClass = (entry: ManagedFieldsEntry): boolean =>
  (entry.manager === 'kube-controller-manager' || entry.manager === 'k3s') &&
  isOwnedBy(entry, ['spec', 'storageClassName']) &&
  !isOwnedBy(entry, ['spec', 'accessModes'])

/** The other field whose choice settles this one. */
function partnerOf({ spec }: KubeObject, key: unknown): string | undefined {
  if (key === 'serviceAccount') return 'serviceAccountName'
  if (key === 'serviceAccountName') return 'serviceAccount'
  // Two families are refused without their policy.
  return key === 'ipFamilyPolicy' && itemsAt(spec, 'ipFamilies').length > 1 ? 'ipFamilies' : undefined
}

/**
 * Whether a user may have written what is there. Admission runs after ownership is recorded, so what it
 * writes has no owner. Without `managedFields` nothing tells, and everything counts as chosen.
 */
export function isChosen(object: KubeObject, place: Place): boolean {
  const entries = object.metadata.managedFields
  if (!Array.isArray(entries) || entries.length === 0) return true
  const partner = partnerOf(object, place[1])
  return entries.some(
    (entry: ManagedFieldsEntry) =>
      (isOwnedBy(entry, place) && !assignsClass(entry)) ||
      (partner !== undefined && isOwnedBy(entry, ['spec', partner])),
  )
}
