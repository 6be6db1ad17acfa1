import type { KubeObject } from '../../objects/object.js'

/** Discovery follows a CRD within moments, and its answers are kept for a second. */
const DISCOVERY_LAG_MS = 3000

/** What the hub shows of the things whose deletion takes a placement with it. */
export interface Installation {
  /** The placement's CRD, or, without the right to read that, the verbs that its kind is served with. */
  readonly definition: KubeObject | undefined | { readonly verbs: readonly string[] }
  /** Fleetwright's own namespace, if the placement is in it. */
  readonly namespace?: KubeObject
}

/** How long after its deletion a placement must wait before discovery can be believed. */
export const discoveryWaitMs = ({ metadata }: KubeObject, nowMs: number): number =>
  Date.parse(metadata.deletionTimestamp ?? '') + DISCOVERY_LAG_MS - nowMs

/** Whether a deleted placement goes because Fleetwright is being removed, and so must delete nothing. */
export function goesWithInstallation(
  placement: KubeObject,
  { definition, namespace }: Installation,
): boolean {
  if (definition === undefined || namespace?.metadata.deletionTimestamp) return true
  if (!('metadata' in definition)) return !definition.verbs.includes('create')
  const { deletionTimestamp, creationTimestamp = '' } = definition.metadata
  // A CRD that was forced out and installed again brings back the placements that were going with it.
  return deletionTimestamp !== undefined || creationTimestamp > (placement.metadata.deletionTimestamp ?? '')
}
