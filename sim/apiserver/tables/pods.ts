import type { KubeObject } from '../../../core/objects/object.js'
import {
  AGE,
  at,
  type Column,
  column,
  holds,
  listAt,
  NAME,
  NONE,
  numberAt,
  since,
  text,
  textAt,
  wide,
} from './column.js'

const isSidecar = (container: unknown): boolean => at(container, 'restartPolicy') === 'Always'
const sidecarsOf = (pod: KubeObject): readonly unknown[] =>
  listAt(pod, 'spec.initContainers').filter(isSidecar)

const runsAsSidecar = (pod: KubeObject, status: unknown): boolean =>
  at(status, 'started') === true &&
  sidecarsOf(pod).some((sidecar) => at(sidecar, 'name') === at(status, 'name'))

/** Why a container waits or has ended; empty if it runs. */
function troubleOf(status: unknown): string {
  const ended = at(status, 'state.terminated')
  if (!ended) return textAt(status, 'state.waiting.reason')
  const signal = numberAt(ended, 'signal')
  return textAt(ended, 'reason') || (signal ? `Signal:${signal}` : `ExitCode:${numberAt(ended, 'exitCode')}`)
}

function initialisation(pod: KubeObject): string | undefined {
  const statuses = listAt(pod, 'status.initContainerStatuses')
  const index = statuses.findIndex(
    (status) => at(status, 'state.terminated.exitCode') !== 0 && !runsAsSidecar(pod, status),
  )
  if (index < 0) return undefined
  const trouble = troubleOf(statuses[index])
  const progress = `${index}/${listAt(pod, 'spec.initContainers').length}`
  return `Init:${trouble && trouble !== 'PodInitializing' ? trouble : progress}`
}

const readyContainers = (pod: KubeObject): number =>
  listAt(pod, 'status.containerStatuses').filter(
    (status) => at(status, 'ready') && at(status, 'state.running'),
  ).length

function statusOf(pod: KubeObject): string {
  const [phase, reason] = [textAt(pod, 'status.phase'), textAt(pod, 'status.reason')]
  if (pod.metadata.deletionTimestamp && reason === 'NodeLost') return 'Unknown'
  if (pod.metadata.deletionTimestamp && phase !== 'Succeeded' && phase !== 'Failed') return 'Terminating'
  const initialising = initialisation(pod)
  if (initialising && !holds(pod, 'Initialized')) return initialising
  const trouble = listAt(pod, 'status.containerStatuses').map(troubleOf).find(Boolean)
  if (trouble === 'Completed' && readyContainers(pod) > 0) return holds(pod, 'Ready') ? 'Running' : 'NotReady'
  const isGated = listAt(pod, 'status.conditions').some((item) => at(item, 'reason') === 'SchedulingGated')
  return trouble ?? initialising ?? (isGated ? 'SchedulingGated' : reason || phase)
}

function readiness(pod: KubeObject): string {
  const sidecars = listAt(pod, 'status.initContainerStatuses').filter(
    (status) => runsAsSidecar(pod, status) && at(status, 'ready'),
  )
  return `${readyContainers(pod) + sidecars.length}/${listAt(pod, 'spec.containers').length + sidecarsOf(pod).length}`
}

function restarts(pod: KubeObject, nowMs: number): string {
  const initial = listAt(pod, 'status.initContainerStatuses')
  const statuses = initialisation(pod)
    ? initial
    : [...initial.filter((status) => runsAsSidecar(pod, status)), ...listAt(pod, 'status.containerStatuses')]
  const total = statuses.reduce<number>((sum, status) => sum + numberAt(status, 'restartCount'), 0)
  const latest = statuses
    .map((status) => textAt(status, 'lastState.terminated.finishedAt'))
    .sort()
    .at(-1)
  return total > 0 && latest ? `${total} (${since(latest, nowMs)} ago)` : String(total)
}

function readinessGates(pod: KubeObject): string {
  const gates = listAt(pod, 'spec.readinessGates')
  const open = gates.filter((gate) => holds(pod, textAt(gate, 'conditionType')))
  return gates.length > 0 ? `${open.length}/${gates.length}` : NONE
}

export const POD_COLUMNS: readonly Column[] = [
  NAME,
  column('Ready', readiness),
  column('Status', statusOf),
  column('Restarts', restarts),
  AGE,
  wide('IP', text('status.podIP', NONE)),
  wide('Node', text('spec.nodeName', NONE)),
  wide('Nominated Node', text('status.nominatedNodeName', NONE)),
  wide('Readiness Gates', readinessGates),
]
