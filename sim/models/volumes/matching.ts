import * as E from 'fp-ts/lib/Either.js'
import { compareQuantities } from '../../../core/objects/quantity.js'
import { compileLabelSelector, meetsRequirements } from '../../../core/objects/selectors.js'
import { classOf, requestOf } from '../../apiserver/kinds/storage/claim-admission.js'
import { isTerminating } from '../pods/pod.js'
import { capacityOf, type Claim, isReservedFor, type Volume } from './storage.js'

export const isLargeEnough = (volume: Volume, claim: Claim): boolean =>
  (compareQuantities(capacityOf(volume), requestOf(claim)) ?? 0) >= 0

const canHold = (volume: Volume, claim: Claim): boolean =>
  !isTerminating(volume) &&
  isLargeEnough(volume, claim) &&
  volume.spec.volumeMode === claim.spec.volumeMode &&
  (volume.spec.volumeAttributesClassName ?? '') === (claim.spec.volumeAttributesClassName ?? '') &&
  (claim.spec.accessModes ?? []).every((mode) => volume.spec.accessModes?.includes(mode))

/** Whether a claim may have a free volume that it names. */
export const suits = (volume: Volume, claim: Claim): boolean =>
  canHold(volume, claim) && (classOf(volume) ?? '') === (classOf(claim) ?? '')

/** A reservation overrules the class and the selector. */
export const reservedVolume = (volumes: readonly Volume[], claim: Claim): Volume | undefined =>
  volumes.find((volume) => isReservedFor(volume, claim) && canHold(volume, claim))

/** The free volumes that a claim may have, best first: those with the fewest access modes, then the smallest. */
export function freeVolumes(volumes: readonly Volume[], claim: Claim): readonly Volume[] {
  const selector = compileLabelSelector(claim.spec.selector ?? {})
  if (E.isLeft(selector)) return []
  const modesOf = ({ spec }: Volume): number => spec.accessModes?.length ?? 0
  return volumes
    .filter((volume) => !volume.spec.claimRef && suits(volume, claim))
    .filter(({ metadata }) => meetsRequirements(selector.right, metadata.labels))
    .sort((a, b) => modesOf(a) - modesOf(b) || (compareQuantities(capacityOf(a), capacityOf(b)) ?? 0))
}
