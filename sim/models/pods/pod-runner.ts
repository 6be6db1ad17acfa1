import { setCondition } from '../../../core/conditions/condition.js'
import { isReady, NODE } from '../../../core/nodes/node.js'
import { identityOf, refOf } from '../../../core/objects/object.js'
import { formatTime } from '../../../core/objects/text/time.js'
import { get, remove } from '../../../core/programs/client.js'
import { type Controller, type Target, watch } from '../../../core/programs/controller.js'
import { follow, memory, now, type Program, requeue } from '../../../core/programs/program.js'
import { type BadImages, crashedStatus, crashingContainers, showsCrashes } from './crashing.js'
import { isRunning } from './kubelet.js'
import { isFinished, isPodReady, isTerminating, POD, type Pod, podCondition } from './pod.js'
import { retryingRaces, writeStatus } from './writes.js'

/** How long containers take to start or to stop. */
const TRANSITION_MS = 1000

const gatesAreOpen = (pod: Pod): boolean =>
  pod.spec.readinessGates?.every(
    ({ conditionType }) => podCondition(pod, conditionType)?.status === 'True',
  ) ?? true

type Chore = 'start' | 'stop' | 'crash'

function choreOf(pod: Pod, badImages: BadImages): Chore | undefined {
  if (!pod.spec.nodeName) return undefined
  // With no grace left, only a finalizer holds the pod.
  if (isTerminating(pod)) return pod.metadata.deletionGracePeriodSeconds ? 'stop' : undefined
  if (isFinished(pod)) return undefined
  const crashing = crashingContainers(pod, badImages)
  if (crashing.length > 0) return showsCrashes(pod, crashing) ? undefined : 'crash'
  return pod.status?.phase === 'Running' && isPodReady(pod) === gatesAreOpen(pod) ? undefined : 'start'
}

/**
 * The status of a pod whose containers all run.
 * @internal Exported because live tests stand in for a kubelet.
 */
export function runningStatus(pod: Pod, nowMs: number): Pod['status'] {
  const startTime = pod.status?.startTime ?? formatTime(nowMs)
  let conditions = pod.status?.conditions
  for (const type of ['PodScheduled', 'PodReadyToStartContainers', 'Initialized', 'ContainersReady']) {
    conditions = setCondition(conditions, { type, status: 'True' }, nowMs)
  }
  const ready = gatesAreOpen(pod)
    ? ({ status: 'True' } as const)
    : ({ status: 'False', reason: 'ReadinessGatesNotReady' } as const)
  conditions = setCondition(conditions, { type: 'Ready', ...ready }, nowMs)
  const running = {
    imageID: '',
    ready: true,
    started: true,
    restartCount: 0,
    state: { running: { startedAt: startTime } },
  }
  const containerStatuses = pod.spec.containers.map(({ name, image = '' }) => ({ name, image, ...running }))
  // Only a crash reports on init containers, and that report no longer holds.
  const initContainerStatuses = undefined
  return { ...pod.status, phase: 'Running', startTime, conditions, containerStatuses, initContainerStatuses }
}

const choresUnderWay = (): Map<string, { readonly id: string; readonly dueMs: number }> => new Map()

function* reconcile(
  target: Target,
  badImages: BadImages,
  dueOf: (pod: Pod) => Chore | undefined,
): Program<void> {
  const [underWay, key, pod] = [
    yield* memory(choresUnderWay),
    identityOf(target),
    yield* get({ ...target, ...POD }),
  ]
  const chore = pod && dueOf(pod)
  if (!pod || !chore) return void underWay.delete(key)
  const nodeRef = { ...NODE, name: pod.spec.nodeName ?? '' }
  yield* follow(nodeRef)
  const node = yield* get(nodeRef)
  // Readiness waits for the node's, or the two would be set and unset in turns.
  if (!node || !isRunning(node) || (chore !== 'stop' && !isReady(node))) return void underWay.delete(key)

  const [id, nowMs, begun] = [`${chore} ${pod.metadata.uid}`, yield* now(), underWay.get(key)]
  const dueMs = begun?.id === id ? begun.dueMs : nowMs + TRANSITION_MS
  underWay.set(key, { id, dueMs })
  if (nowMs < dueMs) return yield* requeue(dueMs - nowMs)
  if (chore === 'stop') return void (yield* remove(pod, { gracePeriodSeconds: 0 }))
  if (chore === 'start') return yield* writeStatus(pod, runningStatus(pod, nowMs))
  const crashing = crashingContainers(pod, badImages)
  yield* writeStatus(pod, crashedStatus(pod, crashing, nowMs))
  for (const [image, fuse] of badImages) fuse.fired ||= crashing.some((each) => each.image === image)
}

const doing =
  (name: string, chores: readonly Chore[]) =>
  (badImages: BadImages): Controller => {
    const dueOf = (pod: Pod): Chore | undefined => {
      const chore = choreOf(pod, badImages)
      return chore && chores.includes(chore) ? chore : undefined
    }
    return {
      name,
      watches: [watch(POD, { targets: (pod) => (dueOf(pod) ? [refOf(pod)] : []) })],
      reconcile: (target) => retryingRaces(reconcile(target, badImages, dueOf)),
    }
  }

/** The kubelets' work on pods: a running node starts those bound to it, and ends those that are deleted. */
export const podRunner: (badImages: BadImages) => Controller = doing('kubelet-pods', ['start', 'stop'])

/** Apart from the runner, so that it can start afresh and look at every pod when another image turns bad. */
export const podCrasher: (badImages: BadImages) => Controller = doing('kubelet-crashes', ['crash'])
