import { type Condition, setCondition } from '../../../core/conditions/condition.js'
import type { Container, ContainerState, ContainerStatus } from '../../../core/kinds/index.js'
import { formatTime } from '../../../core/objects/text/time.js'
import type { Fuse } from '../../faults/fault.js'
import { containerStatusesOf, type Pod, podCondition } from './pod.js'

/** The images whose containers crash, each with the fuse that tells whether one ever did. */
export type BadImages = ReadonlyMap<string, Fuse>

const isSidecar = ({ restartPolicy }: Container): boolean => restartPolicy === 'Always'

const isInitialized = (pod: Pod): boolean => podCondition(pod, 'Initialized')?.status === 'True'

/** An init container that has finished is not run again, and one that crashes holds back all that follow. */
export function crashingContainers(pod: Pod, images: BadImages): readonly Container[] {
  if (images.size === 0) return []
  const crashes = ({ image = '' }: Container): boolean => images.has(image)
  const { initContainers = [], containers } = pod.spec
  const blocker = isInitialized(pod) ? undefined : initContainers.find(crashes)
  return blocker ? [blocker] : [...initContainers.filter(isSidecar), ...containers].filter(crashes)
}

/** Whether the status already shows each of them as crashed. The count of restarts then rests. */
export function showsCrashes(pod: Pod, crashing: readonly Container[]): boolean {
  const crashed = containerStatusesOf(pod).filter(
    ({ state }) => state?.waiting?.reason === 'CrashLoopBackOff' || state?.terminated?.exitCode,
  )
  return (
    crashed.length === crashing.length &&
    crashing.every(({ name, image }) => crashed.some((each) => each.name === name && each.image === image))
  )
}

/** The status that a kubelet reports once those containers have exited with an error. */
export function crashedStatus(pod: Pod, crashing: readonly Container[], nowMs: number): Pod['status'] {
  const { initContainers = [], containers, restartPolicy } = pod.spec
  const { name: podName, namespace, uid } = pod.metadata
  const time = formatTime(nowMs)
  const startTime = pod.status?.startTime ?? time
  const all = [...initContainers, ...containers]
  const blocker = isInitialized(pod) ? undefined : initContainers.find((each) => crashing.includes(each))
  const notStarted = blocker ? all.slice(all.indexOf(blocker) + 1) : []
  const staysDown = (container: Container): boolean =>
    crashing.includes(container) && restartPolicy === 'Never' && !isSidecar(container)
  const exited = (exitCode: number, reason: string): ContainerState => ({
    terminated: { exitCode, reason, startedAt: startTime, finishedAt: exitCode ? time : startTime },
  })
  const stateOf = (container: Container): Partial<ContainerStatus> => {
    if (staysDown(container)) return { state: exited(1, 'Error') }
    if (crashing.includes(container)) {
      const message = `back-off 10s restarting failed container=${container.name} pod=${podName}_${namespace}(${uid})`
      const state = { waiting: { reason: 'CrashLoopBackOff', message } }
      return { restartCount: 1, state, lastState: exited(1, 'Error') }
    }
    if (notStarted.includes(container)) return { state: { waiting: { reason: 'PodInitializing' } } }
    if (initContainers.includes(container) && !isSidecar(container))
      return { ready: true, state: exited(0, 'Completed') }
    return { ready: true, started: true, state: { running: { startedAt: startTime } } }
  }
  const statusOf = (container: Container): ContainerStatus => {
    const { name, image = '' } = container
    return { name, image, imageID: '', ready: false, started: false, restartCount: 0, ...stateOf(container) }
  }

  const failed = blocker ? staysDown(blocker) : containers.every(staysDown)
  const down = all.filter((each) => crashing.includes(each) || notStarted.includes(each))
  const naming = (state: string, some: readonly Container[]): string =>
    `containers with ${state} status: [${some.map(({ name }) => name).join(' ')}]`
  const unready = down.filter((each) => containers.includes(each) || isSidecar(each))
  const notReady = failed
    ? { reason: 'PodFailed' }
    : { reason: 'ContainersNotReady', message: naming('unready', unready) }
  const incomplete = down.filter((each) => initContainers.includes(each))
  const wanted: readonly Condition[] = [
    { type: 'PodScheduled', status: 'True' },
    { type: 'PodReadyToStartContainers', status: failed ? 'False' : 'True' },
    blocker
      ? {
          type: 'Initialized',
          status: 'False',
          reason: 'ContainersNotInitialized',
          message: naming('incomplete', incomplete),
        }
      : { type: 'Initialized', status: 'True' },
    { type: 'ContainersReady', status: 'False', ...notReady },
    { type: 'Ready', status: 'False', ...notReady },
  ]
  return {
    ...pod.status,
    phase: failed ? 'Failed' : blocker ? 'Pending' : 'Running',
    startTime,
    conditions: wanted.reduce((so, each) => setCondition(so, each, nowMs), pod.status?.conditions),
    ...(initContainers.length > 0 && { initContainerStatuses: initContainers.map(statusOf) }),
    containerStatuses: containers.map(statusOf),
  }
}
