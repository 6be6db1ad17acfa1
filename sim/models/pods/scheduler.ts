import { setCondition } from '../../../core/conditions/condition.js'
import { isReady, NODE, type Node } from '../../../core/nodes/node.js'
import { compareText } from '../../../core/objects/json/fields.js'
import { list } from '../../../core/programs/client.js'
import { type Controller, watch } from '../../../core/programs/controller.js'
import { controllerOf } from '../../../core/programs/lifecycle/ownership.js'
import { all, follow, memory, now, type Program } from '../../../core/programs/program.js'
import { byNamespaceAndName } from '../../../core/runtime/caches/query.js'
import { Census } from './census.js'
import { isSelected, meetsNodeSelector, requiredNodesOf } from './node-affinity.js'
import { oldestFirst } from './ownership.js'
import { isFinished, isTerminating, POD, type Pod, podLimitOf, tolerationsOf } from './pod.js'
import { retryingRaces, writeStatus, expecting } from './writes.js'

const NAME = 'default-scheduler'

/** One target stands for all waiting pods, so that no two decisions count on the same room. */
const QUEUE = [{ ...POD, name: 'unscheduled' }]

/** What a pod's claims ask of the scheduler. */
export interface Needs {
  /** Why no node will do. */
  readonly obstacle?: string
  objection?(node: Node): string | undefined
  /** Present while claims wait for the pod to be given a node: it sets them on their way to being bound there. */
  prepare?(node: Node): Program<void>
  /** The node that they were prepared for. */
  readonly nodeName?: string
}

type NeedsOf = (pod: Pod) => Program<Needs>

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
function objection(pod: Pod, needs: Needs, { node, limit, used }: Berth): string | undefined {
  const isDaemon = controllerOf(pod)?.kind === 'DaemonSet'
  if (isDaemon && !isSelected(node, requiredNodesOf(pod.spec)))
    return "node(s) didn't satisfy plugin(s) [NodeAffinity]"
  if (node.spec?.unschedulable && !isDaemon) return 'node(s) were unschedulable'
  const taint = node.spec?.taints?.find(
    (each) => each.effect !== 'PreferNoSchedule' && tolerationsOf(pod, each).length === 0,
  )
  if (taint) return `node(s) had untolerated taint {${taint.key}: ${taint.value ?? ''}}`
  if (!isReady(node)) return 'node(s) were not ready'
  if (!meetsNodeSelector(node, pod.spec)) return "node(s) didn't match Pod's node affinity/selector"
  return used < limit ? needs.objection?.(node) : 'Too many pods'
}

function bestFor(pod: Pod, needs: Needs, berths: readonly Berth[]): Berth | undefined {
  if (needs.obstacle) return undefined
  const prepared = needs.nodeName && berths.find(({ node }) => node.metadata.name === needs.nodeName)
  if (prepared && !objection(pod, needs, prepared)) return prepared
  let best: Berth | undefined
  for (const berth of berths)
    if ((!best || berth.used < best.used) && !objection(pod, needs, berth)) best = berth
  return best
}

function explain(pod: Pod, needs: Needs, berths: readonly Berth[]): string {
  if (berths.length === 0) return 'no nodes available to schedule pods'
  const counts = new Map<string | undefined, number>()
  for (const reason of berths.map((berth) => objection(pod, needs, berth)))
    counts.set(reason, (counts.get(reason) ?? 0) + 1)
  const reasons = [...counts].map(([reason, count]) => `${count} ${reason}`).sort(compareText)
  return `0/${berths.length} nodes are available: ${needs.obstacle ?? reasons.join(', ')}.`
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

function* berthsFor(census: Census, unseen: ReadonlyMap<unknown, Binding>): Program<readonly Berth[]> {
  const berths = new Map<string, Berth>()
  for (const node of yield* list(NODE))
    berths.set(node.metadata.name, {
      node,
      limit: podLimitOf(node),
      used: census.runningOn(node.metadata.name),
    })
  for (const { nodeName } of unseen.values()) {
    const berth = berths.get(nodeName)
    if (berth) berth.used++
  }
  return [...berths.values()]
}

const inTurn = (a: Pod, b: Pod): number =>
  (b.spec.priority ?? 0) - (a.spec.priority ?? 0) || oldestFirst(a, b) || byNamespaceAndName(a, b)

function* schedule(census: Census, needsOf: NeedsOf | undefined): Program<void> {
  const unseen = yield* memory(unseenBindings)
  yield* census.catchUp()
  const waiting = census.waiting()
  const uids = new Set(waiting.map(({ metadata }) => metadata.uid))
  for (const uid of unseen.keys()) if (!uids.has(uid)) unseen.delete(uid)
  if (waiting.length === 0) return
  const berths = yield* berthsFor(census, unseen)
  const writes: Program<void>[] = []
  for (const pod of waiting.sort(inTurn)) {
    const needs = needsOf ? yield* needsOf(pod) : {}
    const berth = unseen.has(pod.metadata.uid) ? undefined : bestFor(pod, needs, berths)
    if (berth) berth.used++
    if (berth && needs.prepare) {
      writes.push(needs.prepare(berth.node))
      continue
    }
    if (berth) unseen.set(pod.metadata.uid, { nodeName: berth.node.metadata.name, confirmed: false })
    const binding = unseen.get(pod.metadata.uid)
    if (!binding) writes.push(markUnschedulable(pod, explain(pod, needs, berths)))
    else if (!binding.confirmed) writes.push(bind(pod, binding))
  }
  // Only while a pod waits can a change to a bound pod matter.
  yield* follow(POD, NODE)
  yield* all(writes)
}

/** Binds each waiting pod to the emptiest node that can take it, or says why none can. */
export function scheduler(needsOf?: NeedsOf): Controller {
  const census = new Census(isWaiting)
  const targets = (pod: Pod): typeof QUEUE => {
    census.hear(pod)
    return isWaiting(pod) ? QUEUE : []
  }
  return {
    name: NAME,
    watches: [watch(POD, { targets }), { ...NODE, targets: () => QUEUE }],
    reconcile: () => retryingRaces(schedule(census, needsOf)),
  }
}
