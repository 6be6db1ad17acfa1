import { itemsAt, valueAt } from '../../objects/json/fields.js'
import type { KubeObject, ManagedFieldsEntry } from '../../objects/object.js'
import { isOwnedBy, type Place, valueIn } from './places.js'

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

const LIMIT_RANGER: Place = ['metadata', 'annotations', 'kubernetes.io/limit-ranger']

/** The amounts of a Pod to which a LimitRange has added some, and the note that says so. */
function limitedPlaces({ spec }: KubeObject): Place[] {
  const places = [LIMIT_RANGER]
  for (const list of ['initContainers', 'containers']) {
    for (const container of itemsAt(spec, list)) {
      const name = ['name', String(valueAt(container, 'name'))] as const
      for (const side of ['requests', 'limits'])
        for (const resource of Object.keys(valueAt(container, 'resources', side) ?? {}))
          places.push(['spec', list, name, 'resources', side, resource])
    }
  }
  return places
}

/** The places that admission, the scheduler or the server fill where the user has not. */
export function admittedPlaces(object: KubeObject): readonly Place[] {
  const places = object.apiVersion === 'v1' ? ADMITTED.get(object.kind) : undefined
  if (!places || valueAt(object.spec, 'type') === 'ExternalName') return NOWHERE
  return object.kind === 'Pod' && valueIn(object, LIMIT_RANGER)
    ? [...places, ...limitedPlaces(object)]
    : places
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
