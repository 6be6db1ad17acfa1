import { conditionsOf } from '../../core/conditions/transitions.js'
import type { Kind, KubeObject } from '../../core/objects/object.js'
import { CLUSTER_PLACEMENT, PLACEMENT } from '../../core/placement/api/names.js'

/** Anybody may add a condition to a status, so only these become labels. */
const CONDITIONS = ['Snapshotted', 'Matched', 'Scheduled', 'Synced', 'Available', 'StatusMirrored']
const STATUSES = ['True', 'False', 'Unknown']

interface PlacementCount {
  readonly labels: { readonly condition: string; readonly status: string }
  readonly count: number
}

/** Placements of both kinds by condition and status, zeros included. None unless both are cached in full. */
export function countPlacements(cached: (kind: Kind) => readonly KubeObject[] | undefined): PlacementCount[] {
  const [namespaced, clusterWide] = [cached(PLACEMENT), cached(CLUSTER_PLACEMENT)]
  if (!namespaced || !clusterWide) return []
  const conditions = [...namespaced, ...clusterWide].flatMap(conditionsOf)
  return CONDITIONS.flatMap((condition) => {
    const ofType = conditions.filter(({ type }) => type === condition)
    return STATUSES.map((status) => ({
      labels: { condition, status },
      count: ofType.filter((each) => each.status === status).length,
    }))
  })
}
