import { StorageClass } from '../../../core/kinds/index.js'
import { get, list, update } from '../../../core/programs/client.js'
import type { Controller, Target } from '../../../core/programs/controller.js'
import { follow, type Program } from '../../../core/programs/program.js'
import { classOf, defaultClassAmong, requestOf } from '../../apiserver/kinds/storage/claim-admission.js'
import { isTerminating } from '../pods/pod.js'
import { retryingRaces, writeStatus } from '../pods/writes.js'
import { freeVolumes, isLargeEnough, reservedVolume, suits } from './matching.js'
import { provision } from './provisioning.js'
import {
  annotated,
  annotationOf,
  BIND_COMPLETED,
  BOUND_BY_CONTROLLER,
  CLAIM,
  type Claim,
  isReservedFor,
  reserve,
  SELECTED_NODE,
  VOLUME,
  type Volume,
  waitsForConsumer,
} from './storage.js'

const hasBeenBound = (claim: Claim): boolean => annotationOf(claim, BIND_COMPLETED) !== undefined

/** Completes a binding from wherever it stands. A server lets a bound claim grow only if its class allows. */
function* bind(claim: Claim, found: Volume): Program<void> {
  let [volume, bound] = [yield* reserve(found, claim), claim]
  if (!hasBeenBound(claim)) {
    const marks = { [BIND_COMPLETED]: 'yes', ...(!claim.spec.volumeName && { [BOUND_BY_CONTROLLER]: 'yes' }) }
    bound = yield* update({
      ...annotated(claim, marks),
      spec: { ...claim.spec, volumeName: volume.metadata.name },
    })
  } else if (claim.status?.phase === 'Bound' && !isLargeEnough(volume, claim) && classOf(claim)) {
    volume = yield* update({ ...volume, spec: { ...volume.spec, capacity: { storage: requestOf(claim) } } })
  }
  const { accessModes, capacity, volumeAttributesClassName: currentVolumeAttributesClassName } = volume.spec
  yield* writeStatus(bound, {
    ...bound.status,
    phase: 'Bound',
    accessModes,
    capacity,
    currentVolumeAttributesClassName,
  })
}

function* bindNamed(claim: Claim, name: string): Program<void> {
  const ref = { ...VOLUME, name }
  const isOurs = (volume: Volume): boolean =>
    volume.spec.claimRef ? isReservedFor(volume, claim) : hasBeenBound(claim) || suits(volume, claim)
  yield* follow(ref)
  let volume = yield* get(ref)
  if (!volume || !isOurs(volume)) volume = yield* get(ref, { live: true })
  if (volume && isOurs(volume)) return yield* bind(claim, volume)
  if (hasBeenBound(claim))
    yield* writeStatus(claim, { ...claim.status, phase: 'Lost', accessModes: undefined, capacity: undefined })
}

function* reconcile(target: Target): Program<void> {
  const claim = yield* get({ ...target, ...CLAIM })
  if (!claim || (isTerminating(claim) && !hasBeenBound(claim))) return
  if (claim.spec.volumeName) return yield* bindNamed(claim, claim.spec.volumeName)
  yield* follow(VOLUME, StorageClass)
  const [volumes, className] = [yield* list(VOLUME), classOf(claim)]
  // A class that was applied together with the claim may not have reached the cache.
  const classes = yield* list(StorageClass, { live: true })
  const storageClass = classes.find(({ metadata }) => metadata.name === className)
  const waits = waitsForConsumer(storageClass)
  const match = reservedVolume(volumes, claim) ?? (waits ? undefined : freeVolumes(volumes, claim)[0])
  if (match) return yield* bind(claim, match)
  const storageClassName = className === undefined ? defaultClassAmong(classes) : undefined
  if (storageClassName) yield* update({ ...claim, spec: { ...claim.spec, storageClassName } })
  else if (!waits || annotationOf(claim, SELECTED_NODE)) yield* provision(claim, storageClass)
}

/** Binds each claim to a volume that exists, or to one that it provisions. */
export const claimBinder: Controller = {
  name: 'persistent-volume-binder',
  watches: [CLAIM],
  // No two claims may count on the same free volume.
  concurrency: 1,
  reconcile: (target) => retryingRaces(reconcile(target)),
}
