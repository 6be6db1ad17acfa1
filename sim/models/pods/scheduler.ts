import { setCondition } from '../../../core/conditions/condition.js'
import { isReady, NODE, type Node } from '../../../core/nodes/node.js'
import { compareText, own } from '../../../core/objects/json/fields.js'
import { list } from '../../../core/programs/client.js'
import { type Controller, watch } from '../../../core/programs/controller.js'
import { all, follow, memory, now, type Program } from '../../../core/programs/program.js'
import { oldestFirst } from './ownership.js'
import { isFinished, isTerminating, POD, type Pod, podLimitOf, tolerationsOf } from './pod.js'
import { retryingRaces, writeStatus, expecting } from './writes.js'

const NAME = 'default-scheduler'

/** One target stands for all waiting pods, so that no two decisions count on the same room. */
const QUEUE = [{ ...POD, name: 'unscheduled' }]

interface Berth {
  readonly node: Node
  readonly limit: number
  used: number
}

interface Binding {
  readonly nodeName: string
  confirmed: boolean
}

/** By uid, bindings that the cache does not show yet. They take up room all the same. */
const unseenBindings = (): Map<string | undefined, Binding> => new Map()

const isWaiting = (pod: Pod): boolean =>
  !pod.spec.nodeName &&
  !isTerminating(pod) &&
  !isFinished(pod) &&
  !pod.spec.schedulingGates?.length &&
  (pod.spec.schedulerName ?? NAME) === NAME

/** Why the node cannot take the pod, in the real scheduler's words. */
function objection(pod: Pod, { node, limit, used }: Berth): string | undefined {
  if (node.spec?.unschedulable) return 'node(s) were unschedulable'
  const taint = node.spec?.taints?.find(
    (each) => each.effect !== 'PreferNoSchedule' && tolerationsOf(pod, each).length === 0,
  )
  if (taint) return `node(s) had untolerated taint {${taint.key}: ${taint.value ?? ''}}`
  if (!isReady(node)) return 'node(s) were not ready'
  const wanted = pod.spec.nodeSelector
  if (wanted && Object.entries(wanted).some(([key, value]) => own(node.metadata.labels, key) !== value)) {
    return "node(s) didn't match Pod's node affinity/selector"
  }
  return used < limit ? undefined : 'Too many pods'
}

function emptiestFor(pod: Pod, berths: readonly Berth[]): Berth | undefined {
  let best: Berth | undefined
  for (const berth of berths) if ((!best || berth.used < best.used) && !objection(pod, berth)) best = berth
  return best
}

function explain(pod: Pod, berths: readonly Berth[]): string {
  if (berths.length === 0) return 'no nodes available to schedule pods'
  const counts = new Map<string | undefined, number>()
  for (const reason of berths.map((berth) => objection(pod, berth)))
    counts.set(reason, (counts.get(reason) ?? 0) + 1)
  const reasons = [...counts].map(([reason, count]) => `${count} ${reason}`).sort(compareText)
  return `0/${berths.length} nodes are available: ${reasons.join(', ')}.`
}

function* markUnschedulable(pod: Pod, message: string): Program<void> {
  const condition = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message } as const
  const before = pod.status?.conditions
  const held = before?.find(({ type }) => type === condition.type)
  if (held?.reason === condition.reason && held.message === message) return
  yield* writeStatus(pod, { ...pod.status, conditions: setCondition(before, condition, yield* now()) })
}

function* sendBinding({ metadata: { namespace, name, uid } }: Pod, nodeName: string): Program<void> {
  const body = { apiVersion: 'v1', kind: 'Binding', metadata: { name, uid }, target: { name: nodeName } }
  yield {
    type: 'request',
    request: { verb: 'create', ...POD, namespace, name, subresource: 'binding', body },
  }
}

/** A binding without an answer may have landed, so it keeps its room and is sent again. */
function* bind(pod: Pod, binding: Binding): Program<void> {
  // A conflict says that the pod is bound, replaced or being deleted, which the cache will show.
  yield* expecting(['Conflict'], sendBinding(pod, binding.nodeName))
  binding.confirmed = true
}

function* berthsFor(pods: readonly Pod[], unseen: ReadonlyMap<unknown, Binding>): Program<readonly Berth[]> {
  const nodes = yield* list(NODE)
  const berths = new Map(
    nodes.map((node) => [node.metadata.name, { node, limit: podLimitOf(node), used: 0 }]),
  )
  for (const pod of pods) {
    const berth = berths.get(pod.spec.nodeName ?? unseen.get(pod.metadata.uid)?.nodeName ?? '')
    if (berth && !isFinished(pod)) berth.used++
  }
  return [...berths.values()]
}

function* schedule(): Program<void> {
  const unseen = yield* memory(unseenBindings)
  const pods = yield* list(POD)
  const waiting = pods.filter(isWaiting)
  const uids = new Set(waiting.map(({ metadata }) => metadata.uid))
  for (const uid of unseen.keys()) if (!uids.has(uid)) unseen.delete(uid)
  if (waiting.length === 0) return
  const berths = yield* berthsFor(pods, unseen)
  const writes: Program<void>[] = []
  for (const pod of waiting.sort(
    (a, b) => (b.spec.priority ?? 0) - (a.spec.priority ?? 0) || oldestFirst(a, b),
  )) {
    const berth = unseen.has(pod.metadata.uid) ? undefined : emptiestFor(pod, berths)
    if (berth) {
      berth.used++
      unseen.set(pod.metadata.uid, { nodeName: berth.node.metadata.name, confirmed: false })
    }
    const binding = unseen.get(pod.metadata.uid)
    if (!binding) writes.push(markUnschedulable(pod, explain(pod, berths)))
    else if (!binding.confirmed) writes.push(bind(pod, binding))
  }
  // Only while a pod waits can a change to a bound pod matter.
  yield* follow(POD, NODE)
  yield* all(writes)
}

/** Binds each waiting pod to the emptiest node that can take it, or says why none can. */
export const scheduler: Controller = {
  name: NAME,
  watches: [
    watch(POD, { targets: (pod) => (isWaiting(pod) ? QUEUE : []) }),
    { ...NODE, targets: () => QUEUE },
  ],
  reconcile: () => retryingRaces(schedule()),
}
