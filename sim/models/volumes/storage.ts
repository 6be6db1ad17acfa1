import type {
  PersistentVolumeClaimSpec,
  PersistentVolumeClaimStatus,
  PersistentVolumeSpec,
  PersistentVolumeStatus,
  StorageClass,
} from '../../../core/kinds/index.js'
import { own } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { TypedKind, TypedObject } from '../../../core/objects/typed/typed-kind.js'
import { update } from '../../../core/programs/client.js'
import type { Program } from '../../../core/programs/program.js'
import type { Pod } from '../pods/pod.js'
import { referenceTo } from '../pods/writes.js'

export type Claim = TypedObject<
  'v1',
  'PersistentVolumeClaim',
  { readonly spec: PersistentVolumeClaimSpec; readonly status?: PersistentVolumeClaimStatus }
>
export const CLAIM: TypedKind<Claim> = { apiVersion: 'v1', kind: 'PersistentVolumeClaim' }

export type Volume = TypedObject<
  'v1',
  'PersistentVolume',
  { readonly spec: PersistentVolumeSpec; readonly status?: PersistentVolumeStatus }
>
export const VOLUME: TypedKind<Volume> = { apiVersion: 'v1', kind: 'PersistentVolume' }

export const BIND_COMPLETED = 'pv.kubernetes.io/bind-completed'
export const BOUND_BY_CONTROLLER = 'pv.kubernetes.io/bound-by-controller'
export const PROVISIONED_BY = 'pv.kubernetes.io/provisioned-by'
export const SELECTED_NODE = 'volume.kubernetes.io/selected-node'

export const annotationOf = ({ metadata }: KubeObject, key: string): string | undefined =>
  own(metadata.annotations, key)

export const annotated = <A extends KubeObject>(object: A, added: Readonly<Record<string, string>>): A => ({
  ...object,
  metadata: { ...object.metadata, annotations: { ...object.metadata.annotations, ...added } },
})

export const capacityOf = ({ spec }: Volume): string => own(spec.capacity, 'storage') ?? '0'

export const waitsForConsumer = (storageClass: StorageClass | undefined): boolean =>
  storageClass?.volumeBindingMode === 'WaitForFirstConsumer'

export const canProvision = ({ provisioner }: StorageClass): boolean =>
  provisioner !== 'kubernetes.io/no-provisioner'

/** A user reserves a volume by name alone; a binding adds the uid. */
export const isReservedFor = ({ spec: { claimRef } }: Volume, { metadata }: Claim): boolean =>
  claimRef?.name === metadata.name &&
  claimRef.namespace === metadata.namespace &&
  (claimRef.uid ?? metadata.uid) === metadata.uid

export function* reserve(volume: Volume, claim: Claim): Program<Volume> {
  if (volume.spec.claimRef?.uid === claim.metadata.uid) return volume
  const marked = volume.spec.claimRef ? volume : annotated(volume, { [BOUND_BY_CONTROLLER]: 'yes' })
  return yield* update({ ...marked, spec: { ...volume.spec, claimRef: referenceTo(claim) } })
}

/** An ephemeral volume's claim is named after its pod. */
export const claimNamesOf = ({ metadata, spec: { volumes = [] } }: Pod): readonly string[] =>
  volumes.flatMap(({ name, ephemeral, persistentVolumeClaim }) =>
    ephemeral ? `${metadata.name}-${name}` : (persistentVolumeClaim?.claimName ?? []),
  )
