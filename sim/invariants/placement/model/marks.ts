// The files of this folder work out from the rules alone what placements should do. They share no decision
// with the controller, so even the stored names are spelt again here.

import { valueAt } from '../../../../core/objects/json/fields.js'
import {
  groupKind,
  groupOf,
  identityOf,
  type Kind,
  type KubeObject,
} from '../../../../core/objects/object.js'

export const OUR_GROUP = 'fleetwright.dev'
export const SYSTEM_NAMESPACE = 'fleetwright-system'
export const OUR_MANAGER = 'fleetwright'
const KEEP = `${OUR_GROUP}/keep`
export const DEFINITION: Kind = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }

const keys = new Map<string, string>()

/** A text that was joined just now is slow as a key. */
const keyOf = (name: string): string =>
  keys.get(name) ?? (keys.set(name, `${OUR_GROUP}/${name}`).get(name) as string)

export const annotationOf = (object: unknown, name: string): string | undefined =>
  (object as Partial<KubeObject> | undefined)?.metadata?.annotations?.[keyOf(name)]

export const labelOf = ({ metadata }: KubeObject, name: string): string | undefined =>
  metadata.labels?.[keyOf(name)]

/** Whether a key of the labels or annotations is the controller's own, and not content. */
export const isMark = (key: string): boolean => key.startsWith(`${OUR_GROUP}/`) && key !== KEEP

/** Whose copy it is. Marks that name another object were only inherited, and other controllers mark copies too. */
export function markedOwner(object: KubeObject): string | undefined {
  const owner = annotationOf(object, 'placed-by')
  const isPlacements = owner?.startsWith('Placement/') || owner?.startsWith('ClusterPlacement/')
  return isPlacements && annotationOf(object, 'placed-object') === identityOf(object) ? owner : undefined
}

export const ownerNameOf = ({ kind, metadata: { namespace, name } }: KubeObject): string =>
  [kind, namespace, name].filter(Boolean).join('/')

/** Whether this very placement wrote the copy, and not an earlier one of its name. */
export const isCopyOf = (placement: KubeObject, object: KubeObject): boolean =>
  markedOwner(object) === ownerNameOf(placement) &&
  (annotationOf(object, 'placed-by-uid') ?? placement.metadata.uid) === placement.metadata.uid

export const isKept = (object: KubeObject): boolean => annotationOf(object, 'keep') === 'true'

export const isContainer = (kind: Kind): boolean =>
  ['/Namespace', groupKind(DEFINITION)].includes(groupKind(kind))

export const isReplaceable = (copy: KubeObject): boolean =>
  !isContainer(copy) &&
  !isKept(copy) &&
  !['/PersistentVolumeClaim', '/PersistentVolume'].includes(groupKind(copy))

export const isUnclaimedNamespace = (object: KubeObject): boolean =>
  groupKind(object) === '/Namespace' &&
  annotationOf(object, 'unclaimed-namespace') === object.metadata.name &&
  markedOwner(object) === undefined

export const isOurKind = ({ apiVersion }: Kind): boolean => groupOf(apiVersion) === OUR_GROUP

/** The kind that a CRD defines, as `groupKind` writes it. */
export const kindDefinedBy = ({ spec }: KubeObject): string =>
  `${String(valueAt(spec, 'group'))}/${String(valueAt(spec, 'names', 'kind'))}`
