import { setCondition } from '../../../core/conditions/condition.js'
import { NODE, type Node, readyCondition } from '../../../core/nodes/node.js'
import type { ObjectRef } from '../../../core/objects/object.js'
import { get, list, remove } from '../../../core/programs/client.js'
import { type Controller, type Target, watch } from '../../../core/programs/controller.js'
import { controllerOf } from '../../../core/programs/lifecycle/ownership.js'
import { all, memory, now, type Program, requeue } from '../../../core/programs/program.js'
import { isFinished, isPodReady, isTerminating, POD, type Pod, tolerationsOf } from './pod.js'
import { retryingRaces, writeStatus } from './writes.js'

/** A pod may name a node that is about to register. Kubernetes waits as long. */
const MISSING_NODE_GRACE_MS = 40_000

/** By node: what is wrong with it, and since when. */
const troubles = (): Map<string, { readonly uid: string | undefined; readonly sinceMs: number }> => new Map()

/** The server gives each pod a toleration of 300 s, unless it brings its own. */
function patienceMs(pod: Pod, node: Node): number {
  const key = `node.kubernetes.io/${readyCondition(node)?.status === 'False' ? 'not-ready' : 'unreachable'}`
  const tolerations = tolerationsOf(pod, { key, effect: 'NoExecute' })
  if (tolerations.length === 0) return 0
  return Math.min(...tolerations.map(({ tolerationSeconds = Infinity }) => tolerationSeconds * 1000))
}

function* evict(pod: Pod, nowMs: number): Program<void> {
  // Only a Job reads the condition, in its `podFailurePolicy`.
  if (controllerOf(pod)?.kind === 'Job' && !isFinished(pod)) {
    const condition = { type: 'DisruptionTarget', status: 'True', reason: 'DeletionByTaintManager' } as const
    yield* writeStatus(pod, {
      ...pod.status,
      conditions: setCondition(pod.status?.conditions, condition, nowMs),
    })
  }
  yield* remove(pod)
}

function* abandon(pod: Pod, node: Node, sinceMs: number): Program<void> {
  const nowMs = yield* now()
  if (isPodReady(pod)) {
    const conditions = setCondition(pod.status?.conditions, { type: 'Ready', status: 'False' }, nowMs)
    yield* writeStatus(pod, { ...pod.status, conditions })
  }
  if (isTerminating(pod)) return
  const evictAtMs =
    Math.max(sinceMs, Date.parse(pod.metadata.creationTimestamp ?? '')) + patienceMs(pod, node)
  if (evictAtMs <= nowMs) yield* evict(pod, nowMs)
  else if (evictAtMs < Infinity) yield* requeue(evictAtMs - nowMs)
}

function* removeStranded(target: Target, pods: readonly Pod[], sinceMs: number): Program<void> {
  const leftMs = sinceMs + MISSING_NODE_GRACE_MS - (yield* now())
  if (leftMs > 0) return yield* requeue(leftMs)
  if (yield* get(target, { live: true })) return
  const stranded = pods.filter(({ metadata }) => metadata.deletionGracePeriodSeconds !== 0)
  yield* all(stranded.map((pod) => remove(pod, { gracePeriodSeconds: 0 })))
}

function* reconcile(target: Target): Program<void> {
  const [known, node] = [yield* memory(troubles), yield* get({ ...target, ...NODE })]
  const ready = node && readyCondition(node)
  const isSound = node && (ready?.status ?? 'True') === 'True'
  const pods = isSound ? [] : (yield* list(POD)).filter(({ spec }) => spec.nodeName === target.name)
  if (pods.length === 0) return void known.delete(target.name)

  const [uid, before] = [node?.metadata.uid, known.get(target.name)]
  const reportedMs = Date.parse(ready?.lastTransitionTime ?? '')
  const sinceMs = before && before.uid === uid ? before.sinceMs : reportedMs || (yield* now())
  known.set(target.name, { uid, sinceMs })
  if (node) yield* all(pods.map((pod) => abandon(pod, node, sinceMs)))
  else yield* removeStranded(target, pods, sinceMs)
}

function nodeOf(pod: Pod): readonly ObjectRef[] {
  const name = pod.spec.nodeName
  return name ? [{ ...NODE, name }] : []
}

/** Pods of a node that is not ready turn unready and are later evicted; those of a deleted node are removed. */
export const lostNodeController: Controller = {
  name: 'taint-eviction-controller',
  watches: [NODE, watch(POD, { targets: nodeOf })],
  reconcile: (target) => retryingRaces(reconcile(target)),
}
