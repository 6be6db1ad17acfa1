import type { KubeObject } from '../objects/object.js'
import { formatTime } from '../objects/text/time.js'
import { type Lease, type Node, type NodeCondition, readyCondition, type Taint } from './node.js'

/** The newest that an observer has seen of a node. */
export interface Sighting {
  readonly node: Node
  readonly lease: Lease | undefined
  /** When a heartbeat last changed, by the observer's clock. The node's own clock is never read. */
  readonly heardAtMs: number
}

const isOlder = (object: KubeObject, than: KubeObject): boolean =>
  Number(object.metadata.resourceVersion) < Number(than.metadata.resourceVersion)

/** Takes in a view of a node and its Lease. What is older than the last sighting, as a cache can be, is no news. */
export function sight(
  last: Sighting | undefined,
  seen: Node,
  seenLease: Lease | undefined,
  nowMs: number,
): Sighting {
  const node = last && isOlder(seen, last.node) ? last.node : seen
  if (!last || last.node.metadata.uid !== node.metadata.uid)
    return { node, lease: seenLease, heardAtMs: nowMs }
  const lease = !seenLease || (last.lease && isOlder(seenLease, last.lease)) ? last.lease : seenLease
  const heard =
    lease?.spec?.renewTime !== last.lease?.spec?.renewTime ||
    readyCondition(node)?.lastHeartbeatTime !== readyCondition(last.node)?.lastHeartbeatTime
  return { node, lease, heardAtMs: heard ? nowMs : last.heardAtMs }
}

/** When the node must turn Unknown unless it is heard again; Infinity if it already has. */
export const silentAtMs = ({ node, heardAtMs }: Sighting, gracePeriodMs: number): number =>
  readyCondition(node)?.status === 'Unknown' ? Infinity : heardAtMs + gracePeriodMs

/** Whether an outage begins between two states. A successor of the same name has its own outages. */
export const leftReady = (before: Node, after: Node): boolean =>
  before.metadata.uid === after.metadata.uid &&
  readyCondition(before)?.status === 'True' &&
  readyCondition(after)?.status !== 'True'

const KUBELET_CONDITIONS = ['Ready', 'MemoryPressure', 'DiskPressure', 'PIDPressure']
const STOPPED = {
  status: 'Unknown',
  reason: 'NodeStatusUnknown',
  message: 'Kubelet stopped posting node status.',
} as const
const NEVER_POSTED = {
  status: 'Unknown',
  reason: 'NodeStatusNeverUpdated',
  message: 'Kubelet never posted node status.',
} as const

/** The conditions of a silent node: all that its kubelet reports is Unknown. Others' conditions stay. */
export function silentConditions(node: Node, nowMs: number): readonly NodeCondition[] {
  const lastTransitionTime = formatTime(nowMs)
  const posted = node.status?.conditions ?? []
  const missing = KUBELET_CONDITIONS.filter((type) => !posted.some((each) => each.type === type))
  const lastHeartbeatTime = node.metadata.creationTimestamp
  return [
    ...posted.map((each) =>
      KUBELET_CONDITIONS.includes(each.type) && each.status !== 'Unknown'
        ? { ...each, ...STOPPED, lastTransitionTime }
        : each,
    ),
    ...missing.map((type) => ({ type, ...NEVER_POSTED, lastHeartbeatTime, lastTransitionTime })),
  ]
}

const NOT_READY = 'node.kubernetes.io/not-ready'
const UNREACHABLE = 'node.kubernetes.io/unreachable'

/** The taints that keep new pods off a node exactly while it is not ready; undefined if it has them. */
export function correctedTaints(node: Node): readonly Taint[] | undefined {
  const status = readyCondition(node)?.status
  // The server taints each new node, which stays so until its kubelet reports.
  if (status === undefined) return undefined
  const wanted = status === 'True' ? undefined : status === 'False' ? NOT_READY : UNREACHABLE
  const taints = node.spec?.taints ?? []
  const isOurs = ({ key, effect }: Taint): boolean =>
    effect === 'NoSchedule' && (key === NOT_READY || key === UNREACHABLE)
  const ours = taints.filter(isOurs)
  if (ours.length <= 1 && ours[0]?.key === wanted) return undefined
  return [
    ...taints.filter((taint) => !isOurs(taint)),
    ...(wanted ? [{ key: wanted, effect: 'NoSchedule' as const }] : []),
  ]
}
