import { formatTime } from '../../../../core/objects/text/time.js'
import { unlessZero } from '../../pods/writes.js'
import {
  availableOf,
  type Deployment,
  type DeploymentCondition,
  type DeploymentStatus,
  type Generations,
  leewayOf,
  setsOf,
  sizeOf,
  sum,
  UNLIMITED,
} from './deployment.js'

type Conditions = readonly DeploymentCondition[]
type Verdict = Pick<DeploymentCondition, 'status' | 'reason' | 'message'>

const PROGRESSING = 'Progressing'
const COMPLETE = 'NewReplicaSetAvailable'
const TIMED_OUT = 'ProgressDeadlineExceeded'
const PAUSED = 'DeploymentPaused'
const ADVANCED = 'ReplicaSetUpdated'

const AVAILABLE: Verdict = {
  status: 'True',
  reason: 'MinimumReplicasAvailable',
  message: 'Deployment has minimum availability.',
}
const UNAVAILABLE: Verdict = {
  status: 'False',
  reason: 'MinimumReplicasUnavailable',
  message: 'Deployment does not have minimum availability.',
}

const find = (conditions: Conditions | undefined, wanted: string): DeploymentCondition | undefined =>
  conditions?.find(({ type }) => type === wanted)

/** Without a verdict the condition goes. Progress is stamped each time, as the deadline counts from it. */
function withVerdict(
  conditions: Conditions,
  type: string,
  verdict: Verdict | undefined,
  nowMs: number,
): Conditions {
  const held = find(conditions, type)
  const isSame = held?.status === verdict?.status && held?.reason === verdict?.reason
  if (
    verdict === held ||
    (isSame && verdict?.reason !== ADVANCED && (type !== PROGRESSING || held?.message === verdict?.message))
  )
    return conditions
  const others = conditions.filter((each) => each !== held)
  if (!verdict) return others
  const { status, reason, message } = verdict
  const lastUpdateTime = formatTime(nowMs)
  const lastTransitionTime = held?.status === status ? held.lastTransitionTime : lastUpdateTime
  return [...others, { type, status, reason, message, lastUpdateTime, lastTransitionTime }]
}

export const isComplete = ({ spec }: Deployment, status: DeploymentStatus): boolean =>
  [status.replicas, status.updatedReplicas, status.availableReplicas].every(
    (count = 0) => count === spec.replicas,
  )

function hasAdvanced(before: DeploymentStatus, after: DeploymentStatus): boolean {
  const outdated = ({ replicas = 0, updatedReplicas = 0 }: DeploymentStatus): number =>
    replicas - updatedReplicas
  const counts = ['updatedReplicas', 'readyReplicas', 'availableReplicas'] as const
  return outdated(after) < outdated(before) || counts.some((key) => (after[key] ?? 0) > (before[key] ?? 0))
}

/** When a rollout that makes no more progress will have failed; Infinity if none is under way. */
export function deadlineMs({ spec }: Deployment, status: DeploymentStatus | undefined): number {
  const { progressDeadlineSeconds = UNLIMITED } = spec
  const held = find(status?.conditions, PROGRESSING)
  if (!held?.lastUpdateTime || progressDeadlineSeconds === UNLIMITED) return Infinity
  if ([COMPLETE, TIMED_OUT, PAUSED].includes(held.reason ?? '')) return Infinity
  // The stamp has lost its fraction of a second.
  return Date.parse(held.lastUpdateTime) + (progressDeadlineSeconds + 1) * 1000
}

interface Moment {
  readonly generations: Generations
  /** The latest ReplicaSet was made in this pass. */
  readonly created: boolean
  readonly nowMs: number
}

function progressOf(deployment: Deployment, counts: DeploymentStatus, moment: Moment): Verdict | undefined {
  const { spec, status: before = {} } = deployment
  if ((spec.progressDeadlineSeconds ?? UNLIMITED) === UNLIMITED) return undefined
  const held = find(before.conditions, PROGRESSING)
  if (spec.paused)
    return held?.reason === TIMED_OUT
      ? held
      : { status: 'Unknown', reason: PAUSED, message: 'Deployment is paused' }
  const name = moment.generations.latest?.metadata.name
  const subject = name ? `ReplicaSet "${name}"` : `Deployment "${deployment.metadata.name}"`
  if (isComplete(deployment, counts))
    return { status: 'True', reason: COMPLETE, message: `${subject} has successfully progressed.` }
  if (moment.created)
    return { status: 'True', reason: 'NewReplicaSetCreated', message: `Created new replica set "${name}"` }
  // Scaling, or losing pods, after a finished rollout is no new rollout.
  if (held?.reason === COMPLETE && counts.replicas === counts.updatedReplicas) return held
  if (hasAdvanced(before, counts) || held?.reason === COMPLETE)
    return { status: 'True', reason: ADVANCED, message: `${subject} is progressing.` }
  if (held?.reason === PAUSED)
    return { status: 'Unknown', reason: 'DeploymentResumed', message: 'Deployment is resumed' }
  if (!held && name)
    return { status: 'True', reason: 'FoundNewReplicaSet', message: `Found new replica set "${name}"` }
  if (deadlineMs(deployment, before) > moment.nowMs) return held
  return { status: 'False', reason: TIMED_OUT, message: `${subject} has timed out progressing.` }
}

export function statusOf(deployment: Deployment, moment: Moment): DeploymentStatus {
  const { generations, nowMs } = moment
  const sets = setsOf(generations)
  const available = sum(sets, availableOf)
  const counts = {
    observedGeneration: deployment.metadata.generation,
    replicas: unlessZero(sum(sets, ({ status }) => status?.replicas)),
    updatedReplicas: unlessZero(generations.latest?.status?.replicas ?? 0),
    readyReplicas: unlessZero(sum(sets, ({ status }) => status?.readyReplicas)),
    availableReplicas: unlessZero(available),
    unavailableReplicas: unlessZero(Math.max(0, sum(sets, sizeOf) - available)),
    collisionCount: deployment.status?.collisionCount,
  }
  const isAvailable = available >= deployment.spec.replicas - leewayOf(deployment).unavailable
  const failure = sets.map(({ status }) => find(status?.conditions, 'ReplicaFailure')).findLast(Boolean)
  let conditions = deployment.status?.conditions ?? []
  conditions = withVerdict(conditions, 'Available', isAvailable ? AVAILABLE : UNAVAILABLE, nowMs)
  conditions = withVerdict(conditions, PROGRESSING, progressOf(deployment, counts, moment), nowMs)
  return { ...counts, conditions: withVerdict(conditions, 'ReplicaFailure', failure, nowMs) }
}
