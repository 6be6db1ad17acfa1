import { get, remove, update } from '../../../core/programs/client.js'
import type { Controller, Target } from '../../../core/programs/controller.js'
import { follow, type Program } from '../../../core/programs/program.js'
import { isTerminating } from '../pods/pod.js'
import { dropFinalizer, retryingRaces, writeStatus } from '../pods/writes.js'
import {
  annotationOf,
  BOUND_BY_CONTROLLER,
  CLAIM,
  type Claim,
  PROVISIONED_BY,
  VOLUME,
  type Volume,
} from './storage.js'

const PROTECTION = 'kubernetes.io/pv-protection'

/** A reservation that a user made stays, for the next claim of that name. */
function* unbind(volume: Volume): Program<void> {
  const { [BOUND_BY_CONTROLLER]: byController, ...annotations } = volume.metadata.annotations ?? {}
  const claimRef = byController ? undefined : { ...volume.spec.claimRef, uid: undefined }
  yield* update({
    ...volume,
    metadata: { ...volume.metadata, annotations },
    spec: { ...volume.spec, claimRef },
  })
}

function* holderOf({
  spec: { claimRef: { namespace, name = '', uid } = {} },
}: Volume): Program<Claim | undefined> {
  const ref = { ...CLAIM, namespace, name }
  if (!namespace || !name) return undefined
  yield* follow(ref)
  let claim = yield* get(ref)
  if (claim?.metadata.uid !== uid) claim = yield* get(ref, { live: true })
  return claim?.metadata.uid === uid ? claim : undefined
}

function* reconcile(target: Target): Program<void> {
  const volume = yield* get({ ...target, ...VOLUME })
  if (!volume) return
  const { claimRef, persistentVolumeReclaimPolicy: policy } = volume.spec
  const claim = claimRef?.uid ? yield* holderOf(volume) : undefined
  // A claim that names no volume yet is about to name this one.
  if (claim && !claim.spec.volumeName) return
  const isBound = claim?.spec.volumeName === target.name
  const isDisposable = policy === 'Delete' && annotationOf(volume, PROVISIONED_BY) !== undefined
  if (claim && !isBound && !isDisposable) return yield* unbind(volume)

  const phase = isBound ? 'Bound' : claimRef?.uid ? 'Released' : 'Available'
  if (volume.status?.phase !== phase) return yield* writeStatus(volume, { phase })
  if (isTerminating(volume)) {
    if (!isBound && volume.metadata.finalizers?.includes(PROTECTION)) yield* dropFinalizer(volume, PROTECTION)
  } else if (phase === 'Released' && policy === 'Recycle') yield* unbind(volume)
  else if (phase === 'Released' && policy === 'Delete')
    yield* remove(volume, { resourceVersion: volume.metadata.resourceVersion })
}

/** Keeps each volume's phase, reclaims it when its claim has gone, and lets a deleted one go unless it is bound. */
export const volumeReclaimer: Controller = {
  name: 'persistent-volume-reclaimer',
  watches: [VOLUME],
  reconcile: (target) => retryingRaces(reconcile(target)),
}
