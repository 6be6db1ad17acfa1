import { type Kind, type KubeObject, type ObjectRef, type Reference, refOf } from '../../objects/object.js'
import { type Owner, ownerNamed } from '../../sync/marks.js'

export const PLACEMENT: Kind = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'Placement' }
export const CLUSTER_PLACEMENT: Kind = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'ClusterPlacement' }

/** Holds a deleted placement until its copies are gone. */
export const FINALIZER = 'fleetwright.dev/copies'

/** Whether a deleted placement has been let go, and only others' finalizers hold it. */
export const isFinished = ({ metadata }: KubeObject): boolean =>
  metadata.deletionTimestamp !== undefined && !metadata.finalizers?.includes(FINALIZER)

/** The owner's name in a placement's marks. It has no uid, so a hub restored from a backup keeps its copies. */
export function ownerNameOf(placement: Reference): string {
  const { kind, namespace, name } = refOf(placement)
  return namespace ? `${kind}/${namespace}/${name}` : `${kind}/${name}`
}

export const asOwner = (placement: KubeObject): Owner =>
  ownerNamed(ownerNameOf(placement), placement.metadata.uid)

/** The placement behind an owner's name, unless the owner is some other controller. */
export function placementNamed(owner: string): ObjectRef | undefined {
  const [, namespace, name, clusterWide] =
    /^(?:Placement\/([a-z0-9-]+)\/([a-z0-9][a-z0-9.-]*)|ClusterPlacement\/([a-z0-9][a-z0-9.-]*))$/.exec(
      owner,
    ) ?? []
  if (name !== undefined) return { namespace, name, ...PLACEMENT }
  return clusterWide === undefined ? undefined : { name: clusterWide, ...CLUSTER_PLACEMENT }
}
