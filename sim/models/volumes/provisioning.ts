import type { StorageClass } from '../../../core/kinds/index.js'
import { create, list, update } from '../../../core/programs/client.js'
import { type Program, recordEvent } from '../../../core/programs/program.js'
import { classOf, requestOf } from '../../apiserver/kinds/storage/claim-admission.js'
import { referenceTo } from '../pods/writes.js'
import { freeVolumes } from './matching.js'
import {
  annotated,
  annotationOf,
  canProvision,
  type Claim,
  PROVISIONED_BY,
  VOLUME,
  type Volume,
  waitsForConsumer,
} from './storage.js'

const DRIVER = 'sim.fleetwright.dev'
const PROVISIONER_KEYS = [
  'volume.kubernetes.io/storage-provisioner',
  'volume.beta.kubernetes.io/storage-provisioner',
]

function volumeFor(claim: Claim, storageClass: StorageClass | undefined): Volume {
  const { accessModes, volumeMode, volumeAttributesClassName } = claim.spec
  const name = `pvc-${claim.metadata.uid}`
  return {
    ...VOLUME,
    metadata: { name, annotations: { [PROVISIONED_BY]: storageClass?.provisioner ?? DRIVER } },
    spec: {
      accessModes,
      volumeMode,
      volumeAttributesClassName,
      capacity: { storage: requestOf(claim) },
      claimRef: referenceTo(claim),
      csi: { driver: DRIVER, volumeHandle: name },
      storageClassName: storageClass?.metadata.name,
      mountOptions: storageClass?.mountOptions,
      persistentVolumeReclaimPolicy: storageClass?.reclaimPolicy ?? 'Delete',
    },
  }
}

function obstacleTo(claim: Claim, storageClass: StorageClass | undefined): string | undefined {
  const className = classOf(claim)
  if (className && !storageClass) return `storageclass.storage.k8s.io "${className}" not found`
  if (storageClass && !canProvision(storageClass))
    return `no volume plugin matched name: ${storageClass.provisioner}`
  return claim.spec.selector && 'claim Selector is not supported'
}

/**
 * Stands in for every provisioner, or says why the claim stays Pending. A claim that names no class is served
 * too, as the default class of nearly every cluster would serve it; one whose class is "" asks not to be.
 */
export function* provision(claim: Claim, storageClass: StorageClass | undefined): Program<void> {
  if (classOf(claim) === '') {
    const note = 'no persistent volumes available for this claim and no storage class is set'
    return yield* recordEvent(claim, { type: 'Normal', reason: 'FailedBinding', note })
  }
  const note = obstacleTo(claim, storageClass)
  if (note) return yield* recordEvent(claim, { type: 'Warning', reason: 'ProvisioningFailed', note })
  // A volume that was applied together with the claim may not have reached the cache.
  if (!waitsForConsumer(storageClass) && freeVolumes(yield* list(VOLUME, { live: true }), claim).length > 0)
    return
  if (storageClass && PROVISIONER_KEYS.some((key) => annotationOf(claim, key) === undefined))
    yield* update(
      annotated(claim, Object.fromEntries(PROVISIONER_KEYS.map((key) => [key, storageClass.provisioner]))),
    )
  yield* create(volumeFor(claim, storageClass))
}
