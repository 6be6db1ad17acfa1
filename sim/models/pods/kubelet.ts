import { isReady, NODE, NODE_LEASES, type NodeCondition } from '../../../core/nodes/node.js'
import { own } from '../../../core/objects/json/fields.js'
import { isLabelValue } from '../../../core/objects/text/names.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { formatMicroTime, formatTime } from '../../../core/objects/text/time.js'
import { create, get, patch, remove, update } from '../../../core/programs/client.js'
import { type Controller, type Target, watch } from '../../../core/programs/controller.js'
import { memory, now, type Program, requeue } from '../../../core/programs/program.js'
import type { ApiRequest } from '../../../core/programs/wire.js'

/** `running` or `stopped`. It is on the Node, so that any API server can hold it and any model can see it. */
export const KUBELET_ANNOTATION = 'sim.fleetwright.dev/kubelet'

const NAME = 'kubelet'
export const HEARTBEAT_INTERVAL_MS: number = 10_000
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
function* renewLease(name: string, lease: KubeObject | undefined, nowMs: number): Program<void> {
  const { namespace, ...kind } = NODE_LEASES
  const spec = {
    holderIdentity: name,
    leaseDurationSeconds: LEASE_DURATION_SECONDS,
    renewTime: formatMicroTime(nowMs),
  }
  if (lease) yield* update({ ...lease, spec })
  else yield* create({ ...kind, metadata: { name, namespace }, spec })
}

/** When each running node's next heartbeat is due. */
const dueTimes = (): Map<string, number> => new Map()

/** Stands in for the kubelets of ready nodes while nobody looks at their Leases. */
export interface Rest {
  /** Whether it sees to the heartbeat that is due, and to those that follow. */
  takesOver(node: string, lease: KubeObject): boolean
  has(node: string): boolean
  /** Whether it has stored its last heartbeat of the node, and the kubelet has yet to take over again. */
  hasWoken(node: string): boolean
  /** The time of that heartbeat, once. */
  handBack(node: string): number | undefined
}

/** All nodes beat together, which leaves the fleet idle in between however many there are. */
const beatAfter = (timeMs: number): number =>
  timeMs - (timeMs % HEARTBEAT_INTERVAL_MS) + HEARTBEAT_INTERVAL_MS

function* beat(target: Target, rest: Rest | undefined): Program<void> {
  const { name } = target
  const [due, node, nowMs] = [yield* memory(dueTimes), yield* get({ ...target, ...NODE }), yield* now()]
  const restedUntilMs = rest?.handBack(name)
  if (restedUntilMs !== undefined) due.set(name, beatAfter(restedUntilMs))
  if (!node) yield* remove({ ...NODE_LEASES, name })
  if (!node || !isRunning(node)) return void due.delete(name)
  const nextMs = beatAfter(nowMs)
  if (due.get(name) !== nextMs) {
    const lease = yield* get({ ...NODE_LEASES, name })
    const isRoutine = lease && isReady(node) && due.get(name) === nextMs - HEARTBEAT_INTERVAL_MS
    if (isRoutine && rest?.takesOver(name, lease)) return
    yield* renewLease(name, lease, nowMs)
    if (!isReady(node)) {
      const status = { conditions: healthyConditions(node.status?.conditions ?? [], nowMs) }
      const metadata = { resourceVersion: node.metadata.resourceVersion }
      yield* patch(node, { metadata, status }, { subresource: 'status' })
    }
    due.set(name, nextMs)
  }
  yield* requeue(nextMs - (yield* now()))
}

/** The kubelets of a cluster: each running node renews its Lease, and reports Ready if it is not. */
export const kubelet = (rest: Rest | undefined): Controller => ({
  name: NAME,
  watches: [
    NODE,
    watch(NODE_LEASES, {
      targets: ({ metadata: { name } }) => (rest?.hasWoken(name) ? [{ ...NODE, name }] : []),
    }),
  ],
  reconcile: (target) => beat(target, rest),
})

/** The controller, but for resting nodes. It hears of one again when its Lease changes. */
export const sparingTheResting = (controller: Controller, rest: Rest | undefined): Controller => ({
  ...controller,
  *reconcile(target) {
    if (!rest?.has(target.name)) yield* controller.reconcile(target)
  },
})
