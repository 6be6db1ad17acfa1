import { setCondition } from '../../../../core/conditions/condition.js'
import type { ContainerStatus } from '../../../../core/kinds/index.js'
import { isReady, NODE } from '../../../../core/nodes/node.js'
import { duration, durationMs } from '../../../../core/objects/duration.js'
import { own } from '../../../../core/objects/json/fields.js'
import { describeRef, refOf } from '../../../../core/objects/object.js'
import { formatTime } from '../../../../core/objects/text/time.js'
import { get } from '../../../../core/programs/client.js'
import { type Controller, type Target, watch } from '../../../../core/programs/controller.js'
import { controllerOf } from '../../../../core/programs/lifecycle/ownership.js'
import { follow, log, now, type Program, requeue } from '../../../../core/programs/program.js'
import { type BadImages, crashingContainers, showsCrashes } from '../../pods/crashing.js'
import { isRunning } from '../../pods/kubelet.js'
import { containerStatusesOf, isFinished, isTerminating, POD, type Pod } from '../../pods/pod.js'
import { retryingRaces, writeStatus } from '../../pods/writes.js'
import { JOB } from './job.js'

const RUN_TIME_ANNOTATION = 'sim.fleetwright.dev/run-time'
const DEFAULT_RUN_TIME = '5s'
const FIRST_RESTART_MS = 10_000
const MAX_RESTART_MS = 300_000
/** That of a process that was ended by SIGTERM. */
const TERMINATED_EXIT_CODE = 143

/** A Job's pods keep their label when they are orphaned. */
const runsToAnEnd = (pod: Pod): boolean =>
  !isFinished(pod) &&
  pod.spec.restartPolicy !== 'Always' &&
  (controllerOf(pod)?.kind === JOB.kind ||
    own(pod.metadata.labels, 'batch.kubernetes.io/job-name') !== undefined ||
    own(pod.metadata.annotations, RUN_TIME_ANNOTATION) !== undefined)

/**
 * The status of a pod once the containers that still ran have exited with that code.
 * @internal Exported because live tests stand in for a kubelet.
 */
export function endedStatus({ status }: Pod, exitCode: number, nowMs: number): Pod['status'] {
  const exit = { exitCode, reason: exitCode ? 'Error' : 'Completed', finishedAt: formatTime(nowMs) }
  const stop = (container: ContainerStatus): ContainerStatus => {
    const { running, terminated = { ...exit, ...running } } = container.state ?? {}
    return { ...container, ready: false, started: false, state: { terminated } }
  }
  const containerStatuses = status?.containerStatuses?.map(stop)
  const hasFailed = exitCode !== 0 || containerStatuses?.some(({ state }) => state?.terminated?.exitCode)
  const reason = hasFailed ? 'PodFailed' : 'PodCompleted'
  let conditions = setCondition(
    status?.conditions,
    { type: 'PodReadyToStartContainers', status: 'False' },
    nowMs,
  )
  for (const type of ['ContainersReady', 'Ready'])
    conditions = setCondition(conditions, { type, status: 'False', reason }, nowMs)
  return { ...status, phase: hasFailed ? 'Failed' : 'Succeeded', conditions, containerStatuses }
}

const isLooping = ({ state }: ContainerStatus): boolean => state?.waiting?.reason === 'CrashLoopBackOff'

function restartAtMs({ lastState, restartCount }: ContainerStatus): number {
  const delayMs = Math.min(FIRST_RESTART_MS * 2 ** (restartCount - 1), MAX_RESTART_MS)
  return Date.parse(lastState?.terminated?.finishedAt ?? '') + delayMs
}

function restartedStatus({ status }: Pod, nowMs: number): Pod['status'] {
  const time = formatTime(nowMs)
  const lastState = { terminated: { exitCode: 1, reason: 'Error', startedAt: time, finishedAt: time } }
  const restart = (each: ContainerStatus): ContainerStatus =>
    isLooping(each) ? { ...each, restartCount: each.restartCount + 1, lastState } : each
  return {
    ...status,
    initContainerStatuses: status?.initContainerStatuses?.map(restart),
    containerStatuses: status?.containerStatuses?.map(restart),
  }
}

function* exitAtMs(pod: Pod): Program<number> {
  const written = own(pod.metadata.annotations, RUN_TIME_ANNOTATION) ?? DEFAULT_RUN_TIME
  if (pod.status?.phase !== 'Running' || written === 'forever') return Infinity
  if (duration.is(written)) return Date.parse(pod.status.startTime ?? '') + durationMs(written)
  const fault = `${RUN_TIME_ANNOTATION} must be forever or a duration such as 90s, not ${JSON.stringify(written)}`
  yield* log('error', `${describeRef(pod)} never ends: ${fault}`)
  return Infinity
}

function* reconcile(target: Target, badImages: BadImages): Program<void> {
  const [pod, nowMs] = [yield* get({ ...target, ...POD }), yield* now()]
  if (!pod || !runsToAnEnd(pod)) return
  // With no grace left the containers have stopped, and only a finalizer holds the pod.
  if (pod.metadata.deletionGracePeriodSeconds === 0)
    return yield* writeStatus(pod, endedStatus(pod, TERMINATED_EXIT_CODE, nowMs))
  if (isTerminating(pod) || !pod.spec.nodeName) return
  const nodeRef = { ...NODE, name: pod.spec.nodeName }
  yield* follow(nodeRef)
  const node = yield* get(nodeRef)
  if (!node || !isRunning(node) || !isReady(node)) return

  const looping = containerStatusesOf(pod).find(isLooping)
  const dueMs = looping ? restartAtMs(looping) : yield* exitAtMs(pod)
  if (!Number.isFinite(dueMs)) return
  if (nowMs < dueMs) return yield* requeue(dueMs - nowMs)
  if (looping) return yield* writeStatus(pod, restartedStatus(pod, nowMs))
  // An image that has just turned bad crashes first.
  const crashing = crashingContainers(pod, badImages)
  if (crashing.length === 0 || showsCrashes(pod, crashing))
    yield* writeStatus(pod, endedStatus(pod, 0, nowMs))
}

/** The kubelets' work on pods that are meant to end: they exit, or are restarted while they crash. */
export const podEnder = (badImages: BadImages): Controller => ({
  name: 'kubelet-exits',
  watches: [watch(POD, { targets: (pod) => (runsToAnEnd(pod) ? [refOf(pod)] : []) })],
  reconcile: (target) => retryingRaces(reconcile(target, badImages)),
})
