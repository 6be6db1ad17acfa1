import type { Pod } from '../kinds/index.js'
import type { KubeObject } from '../objects/object.js'
import { readyReplicasOf, replicasOf } from './workload.js'

const UNSCHEDULABLE_MS = 60_000
const ESTIMATE_LIFETIME_MS = 600_000
const MAX_NAME_LENGTH = 253

/** How many replicas fitted on a member, and when. A pair, since a status may hold thousands. */
export type Estimate = readonly [capacity: number, atSeconds: number]

/** What a workload's pods say about the room on its member. */
export interface Crowding {
  /** Pods that have been unschedulable for 60 s. */
  readonly stuck: number
  readonly capacity: number
  /** When the next pod will count as stuck; Infinity if none is waiting. */
  readonly recheckAtMs: number
}

/** Selectors can overlap. A pod without a controller is about to be adopted. */
function belongsTo({ kind, metadata }: KubeObject, pod: KubeObject): boolean {
  const owner = pod.metadata.ownerReferences?.find(({ controller }) => controller)
  if (owner === undefined || owner.uid === metadata.uid) return true
  const suffix = `-${pod.metadata.labels?.['pod-template-hash']}`
  const stem = metadata.name.slice(0, MAX_NAME_LENGTH - suffix.length).replace(/\.$/, '')
  return kind === 'Deployment' && owner.kind === 'ReplicaSet' && owner.name === stem + suffix
}

const isActive = ({ metadata, status }: Pod): boolean =>
  !metadata.deletionTimestamp && status?.phase !== 'Failed' && status?.phase !== 'Succeeded'

function stuckAtMs({ metadata, status }: Pod): number {
  const scheduled = status?.conditions?.find(({ type }) => type === 'PodScheduled')
  if (scheduled?.status !== 'False' || scheduled.reason !== 'Unschedulable') return Infinity
  const since = scheduled.lastTransitionTime ?? metadata.creationTimestamp
  return since === undefined ? Infinity : Date.parse(since) + UNSCHEDULABLE_MS
}

export function crowdingOf(workload: KubeObject, pods: readonly KubeObject[], nowMs: number): Crowding {
  const times = (pods as readonly Pod[])
    .filter((pod) => isActive(pod) && belongsTo(workload, pod))
    .map(stuckAtMs)
  const stuck = times.filter((atMs) => atMs <= nowMs).length
  const replicas = replicasOf(workload)
  // In a surge, or just after a scale-down, there are more pods than replicas. Those that fit still count.
  const fitting = Math.max(times.length - stuck, readyReplicasOf(workload))
  return {
    stuck,
    capacity: Math.max(replicas - stuck, Math.min(replicas, fitting)),
    recheckAtMs: times.reduce((next, atMs) => (atMs > nowMs ? Math.min(next, atMs) : next), Infinity),
  }
}

export const expiryMsOf = ([, atSeconds]: Estimate): number => atSeconds * 1000 + ESTIMATE_LIFETIME_MS

/** Whether an estimate is in force, or so lately expired that pods which do not fit are no news. */
export const isRecent = (estimate: Estimate | undefined, nowMs: number): boolean =>
  estimate !== undefined && nowMs < expiryMsOf(estimate) + ESTIMATE_LIFETIME_MS

/** An estimate in force only falls. An expired one stays on record, unused, until it is disproved. */
export function nextEstimate(
  previous: Estimate | undefined,
  workload: KubeObject,
  crowding: Crowding | undefined,
  nowMs: number,
): Estimate | undefined {
  const inForce = previous !== undefined && nowMs < expiryMsOf(previous)
  if (crowding !== undefined && crowding.capacity < replicasOf(workload))
    return inForce && previous[0] <= crowding.capacity
      ? previous
      : [crowding.capacity, Math.floor(nowMs / 1000)]
  return previous !== undefined && !inForce && readyReplicasOf(workload) > previous[0] ? undefined : previous
}
