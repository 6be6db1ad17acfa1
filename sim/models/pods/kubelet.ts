import { isReady, NODE, NODE_LEASES, type NodeCondition } from '../../../core/nodes/node.js'
import { own } from '../../../core/objects/json/fields.js'
import { isLabelValue } from '../../../core/objects/text/names.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { formatMicroTime, formatTime } from '../../../core/objects/text/time.js'
import { create, get, patch, remove, update } from '../../../core/programs/client.js'
import type { Controller } from '../../../core/programs/controller.js'
import { memory, now, type Program, requeue } from '../../../core/programs/program.js'
import type { ApiRequest } from '../../../core/programs/wire.js'

/** `running` or `stopped`. It is on the Node, so that any API server can hold it and any model can see it. */
export const KUBELET_ANNOTATION = 'sim.fleetwright.dev/kubelet'

const NAME = 'kubelet'
const HEARTBEAT_INTERVAL_MS = 10_000
const LEASE_DURATION_SECONDS = 40

const HEALTHY: readonly NodeCondition[] = [
  {
    type: 'MemoryPressure',
    status: 'False',
    reason: 'KubeletHasSufficientMemory',
    message: 'kubelet has sufficient memory available',
  },
  {
    type: 'DiskPressure',
    status: 'False',
    reason: 'KubeletHasNoDiskPressure',
    message: 'kubelet has no disk pressure',
  },
  {
    type: 'PIDPressure',
    status: 'False',
    reason: 'KubeletHasSufficientPID',
    message: 'kubelet has sufficient PID available',
  },
  { type: 'Ready', status: 'True', reason: 'KubeletReady', message: 'kubelet is posting ready status' },
]

/** Whether the node's machine is up. A Node that a user wrote has none until it is started. */
export const isRunning = ({ metadata }: KubeObject): boolean =>
  own(metadata.annotations, KUBELET_ANNOTATION) === 'running'

function healthyConditions(before: readonly NodeCondition[], nowMs: number): readonly NodeCondition[] {
  const time = formatTime(nowMs)
  const reported = HEALTHY.map((condition) => {
    const same = before.find(({ type, status }) => type === condition.type && status === condition.status)
    return { ...condition, lastHeartbeatTime: time, lastTransitionTime: same?.lastTransitionTime ?? time }
  })
  return [...before.filter(({ type }) => !HEALTHY.some((ours) => ours.type === type)), ...reported]
}

/** The request with which a kubelet registers its node. */
export function registration(name: string, pods: number, nowMs: number): ApiRequest {
  const labels = {
    'kubernetes.io/os': 'linux',
    ...(isLabelValue(name) && { 'kubernetes.io/hostname': name }),
  }
  const capacity = { pods: String(pods) }
  const body = {
    ...NODE,
    metadata: { name, labels, annotations: { [KUBELET_ANNOTATION]: 'running' } },
    status: { capacity, allocatable: capacity, conditions: healthyConditions([], nowMs) },
  }
  return { verb: 'create', ...NODE, name, fieldManager: NAME, body }
}

/** The Lease has no owner: with one, each heartbeat would cost a pass of the garbage collector. */
function* renewLease(name: string, nowMs: number): Program<void> {
  const { namespace, ...kind } = NODE_LEASES
  const spec = {
    holderIdentity: name,
    leaseDurationSeconds: LEASE_DURATION_SECONDS,
    renewTime: formatMicroTime(nowMs),
  }
  const lease = yield* get({ ...NODE_LEASES, name })
  if (lease) yield* update({ ...lease, spec })
  else yield* create({ ...kind, metadata: { name, namespace }, spec })
}

/** When each running node's next heartbeat is due. */
const dueTimes = (): Map<string, number> => new Map()

/** The kubelets of a cluster: each running node renews its Lease, and reports Ready if it is not. */
export const kubelet: Controller = {
  name: NAME,
  watches: [NODE],
  *reconcile(target) {
    const { name } = target
    const [due, node, nowMs] = [yield* memory(dueTimes), yield* get({ ...target, ...NODE }), yield* now()]
    if (!node) yield* remove({ ...NODE_LEASES, name })
    if (!node || !isRunning(node)) return void due.delete(name)
    // All nodes beat together, which leaves the fleet idle in between however many there are.
    const nextMs = nowMs - (nowMs % HEARTBEAT_INTERVAL_MS) + HEARTBEAT_INTERVAL_MS
    if (due.get(name) !== nextMs) {
      yield* renewLease(name, nowMs)
      if (!isReady(node)) {
        const status = { conditions: healthyConditions(node.status?.conditions ?? [], nowMs) }
        const metadata = { resourceVersion: node.metadata.resourceVersion }
        yield* patch(node, { metadata, status }, { subresource: 'status' })
      }
      due.set(name, nextMs)
    }
    yield* requeue(nextMs - (yield* now()))
  },
}
