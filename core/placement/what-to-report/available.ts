import { own } from '../../objects/json/fields.js'
import { describeRef, type KubeObject } from '../../objects/object.js'
import { sha256 } from '../../objects/text/sha256.js'
import { expiryMsOf, isRecent } from '../../scheduling/capacity.js'
import { replicaAdapter } from '../../scheduling/replicas.js'
import {
  isRolledOut,
  isShortOfReplicas,
  isStatusCurrent,
  isWorkload,
  readyReplicasOf,
  replicasOf,
} from '../../scheduling/workload.js'
import { isDifferent } from '../../sync/difference.js'
import { DIGEST_ANNOTATION } from '../../sync/marks.js'
import type { Verdict } from '../api/problems.js'
import type { PlacementStatus } from '../api/status.js'
import type { Assignment } from '../how-many-replicas/assignment.js'
import type { Schedule } from '../how-many-replicas/divide-replicas.js'
import type { Site } from '../how-many-replicas/sites.js'
import type { MemberDecision } from '../what-to-write/decide.js'
import { isFailedJob } from '../which-revision/health.js'

/** One object on one member that should have it. */
interface Instance {
  readonly site: Site
  readonly copy: KubeObject | undefined
  /** The copy is the wanted one, and its status is about it. */
  readonly current: boolean
}

/** A member that is lost, or refuses and runs nothing, is left out once the others have taken its share. */
export function instancesOf({ identity }: Assignment, sites: readonly Site[]): Instance[] {
  return sites.flatMap((site) => {
    const { copies, failures } = site.goal.wanted
    const wanted = copies.get(identity)
    const idle =
      wanted && !wanted.looseReplicas && isWorkload(wanted.content) && replicasOf(wanted.content) === 0
    if (!(wanted ?? failures.has(identity)) || (idle && site.state === 'lost')) return []
    const copy = site.copies?.get(identity)
    if (site.forfeited?.has(identity) && (!copy || replicasOf(copy) === 0)) return []
    const current =
      !!wanted &&
      !!copy &&
      own(copy.metadata.annotations, DIGEST_ANNOTATION) === wanted.digest &&
      !(site.goal.hold && isDifferent(wanted, copy)) &&
      isStatusCurrent(copy)
    return { site, copy, current }
  })
}

interface Workload {
  readonly assignment: Assignment
  readonly instances: readonly Instance[]
}

const isUpToDate = ({ copy, current }: Instance): boolean => current && !!copy && isRolledOut(copy)
const isShort = ({ copy, current }: Instance): boolean => current && !!copy && isShortOfReplicas(copy)

/** Overflow is surplus, as are the replicas that replace a drained member's: the hub's count is enough. */
function hasEnough({ assignment: { adapter, shares, object }, instances }: Workload): boolean {
  // Pods above a member's count are on their way out.
  const ready = instances.reduce(
    (sum, { copy }) => sum + (copy ? Math.min(readyReplicasOf(copy), replicasOf(copy)) : 0),
    0,
  )
  return !instances.some(isShort) || (adapter === replicaAdapter && !!shares && ready >= replicasOf(object))
}

const isReady = (workload: Workload): boolean => workload.instances.every(isUpToDate) && hasEnough(workload)

export const lacksCapacity = ({ leftOut, estimates }: Assignment, nowMs: number): boolean =>
  leftOut > 0 && [...estimates.values()].some((estimate) => nowMs < expiryMsOf(estimate))

export const describeLeftOut = ({ object, leftOut }: Assignment): string =>
  `${describeRef(object)}: ${leftOut} of ${replicasOf(object)} replicas fit on no member`

/** Pods that are stuck again when an estimate has just expired were an experiment, and are not reported. */
function describeStuck({ assignment, instances }: Workload, nowMs: number): string[] {
  const { identity, object, before, shares } = assignment
  return instances.flatMap(({ site: { name, crowding } }) => {
    const stuck = crowding?.get(identity)?.stuck ?? 0
    if (stuck === 0 || (shares && isRecent(before.estimates.get(name), nowMs))) return []
    return `${name}: ${describeRef(object)} has ${stuck} unschedulable pod${stuck === 1 ? '' : 's'}`
  })
}

function describeInstance({ object }: Assignment, { site, copy, current }: Instance): string {
  const where = `${site.name}: ${describeRef(object)}`
  if (site.copies === undefined) return `${where} cannot be read`
  if (!copy || !current) return `${where} has not reported on this revision`
  if (!isShortOfReplicas(copy)) return `${where} is being updated`
  return `${where} has ${readyReplicasOf(copy)} of ${replicasOf(copy)} replicas ready`
}

/** Where members are asked for a surplus, the hub's count may rise and no copy change. */
function countBelowSurplus({ assignment: { adapter, shares, object }, instances }: Workload): number[] {
  const asked = instances.reduce((sum, { copy }) => sum + (copy ? replicasOf(copy) : 0), 0)
  return adapter === replicaAdapter && shares && asked > replicasOf(object) ? [replicasOf(object)] : []
}

/** The copies on whose word a workload lacks replicas. One is enough, unless a surplus may make up for it. */
function witnessesOf(workload: Workload): { workload: Workload; cluster: string; copy: KubeObject }[] {
  const { instances } = workload
  const asked = countBelowSurplus(workload).length > 0 ? instances : instances.filter(isShort).slice(0, 1)
  return asked.flatMap(({ site, copy }) =>
    copy && readyReplicasOf(copy) < replicasOf(copy) ? { workload, cluster: site.name, copy } : [],
  )
}

const isAsShort = (live: KubeObject | undefined, cached: KubeObject): boolean =>
  !!live &&
  live.metadata.generation === cached.metadata.generation &&
  readyReplicasOf(live) <= readyReplicasOf(cached)

/** Any change to a spec changes it, so pods that go unready under the same digest are no rollout's doing. */
const digestOf = (workloads: readonly Workload[]): string =>
  sha256(
    workloads
      .flatMap((workload) => [
        ...workload.instances.map(({ copy }) => `${copy?.metadata.uid}/${copy?.metadata.generation}`),
        ...countBelowSurplus(workload),
      ])
      .join(),
  ).slice(0, 32)

/** A read that fails in passing says nothing new, unless there is a new revision to tell of. */
const isBrieflyUnread = ({ copies, state, goal: { previous, wanted } }: Site): boolean =>
  !copies &&
  state === 'reachable' &&
  previous?.state !== 'Failed' &&
  previous?.revision === wanted.revision?.index

const available = (status: Verdict['status'], reason: string, message: string): Verdict => ({
  type: 'Available',
  status,
  reason,
  message,
})

export interface Availability {
  /** None if a failed read leaves it open. */
  readonly verdict?: Verdict
  readonly readyDigest?: string
  /** A cache may show a moment from before a copy was ready, so these must be read from their members. */
  readonly toReread?: readonly { readonly cluster: string; readonly copy: KubeObject }[]
}

export const hasWorkloads = ({ assignments }: Schedule): boolean =>
  assignments.some(({ object }) => isWorkload(object))

/** The `Available` condition of the workloads. `reread` answers the `toReread` of an earlier call. */
export function availabilityOf(
  schedule: Schedule,
  readyDigest: string | undefined,
  reread?: readonly (KubeObject | undefined)[],
): Availability {
  const { assignments, sites, nowMs } = schedule
  if (!hasWorkloads(schedule)) return {}
  if (sites.length === 0)
    return { verdict: available('Unknown', 'NoMemberSelected', 'no member is selected') }
  const workloads = assignments
    .filter(({ object }) => isWorkload(object))
    .map((assignment) => ({ assignment, instances: instancesOf(assignment, sites) }))
  const unready = workloads.filter((workload) => !isReady(workload))
  const crowded = assignments.find((assignment) => lacksCapacity(assignment, nowMs))
  const stuck = crowded ? describeLeftOut(crowded) : unready.flatMap((x) => describeStuck(x, nowMs))[0]
  if (stuck) return { verdict: available('False', 'Unschedulable', stuck) }
  const [first] = unready
  const laggard = first?.instances.find((instance) => !isUpToDate(instance) || isShort(instance))
  if (!first || !laggard) {
    const empty = sites.find(({ goal }) => goal.wanted.revision === undefined)
    if (empty) return { verdict: available('Unknown', 'Progressing', `${empty.name} has no revision yet`) }
    const verdict = available('True', 'Available', 'all replicas are ready')
    return { verdict, readyDigest: digestOf(workloads) }
  }
  const wasReady = readyDigest !== undefined && readyDigest === digestOf(workloads)
  const lacking = wasReady ? unready.filter((workload) => !hasEnough(workload)) : []
  const witnesses = lacking.flatMap(witnessesOf)
  if (witnesses.length > 0 && !reread) return { readyDigest, toReread: witnesses }
  const refuted = witnesses.filter(({ copy }, index) => !isAsShort(reread?.[index], copy))
  const loss = lacking.find((workload) => refuted.every((witness) => witness.workload !== workload))
  const short = loss?.instances.find(isShort)
  if (loss && short)
    return {
      verdict: available('False', 'ReadinessLost', describeInstance(loss.assignment, short)),
      readyDigest,
    }
  if (isBrieflyUnread(laggard.site)) return { readyDigest }
  const progress = describeInstance(first.assignment, laggard)
  return { verdict: available('Unknown', 'Progressing', progress), readyDigest }
}

const JOB_FAILED = 'JobFailed'

/** A Job is not waited for, but one that has failed makes `Available` False, also while its member cannot be read. */
export function failedJobVerdict(
  decisions: readonly MemberDecision[],
  { conditions }: PlacementStatus,
): Verdict | undefined {
  for (const { goal, objects } of decisions) {
    if (!goal.wanted.kinds.some(({ kind }) => kind === 'Job')) continue
    for (const [identity, { digest }] of goal.wanted.copies) {
      const copy = objects?.get(identity)
      if (copy && isFailedJob(copy) && own(copy.metadata.annotations, DIGEST_ANNOTATION) === digest)
        return available('False', JOB_FAILED, `${goal.member.name}: ${describeRef(copy)} has failed`)
    }
  }
  const stored = conditions?.find(({ type, reason }) => type === 'Available' && reason === JOB_FAILED)
  const isInDoubt = stored && decisions.some(({ goal, unread }) => goal.selected && unread)
  return isInDoubt ? available('False', JOB_FAILED, stored.message ?? '') : undefined
}

/** Objects that run no replicas are available once each member has those of the revision that it is to run. */
export function plainAvailability({ conditions, clusters = [], rollout }: PlacementStatus): Verdict {
  const isSynced = conditions?.some(({ type, status }) => type === 'Synced' && status === 'True')
  return isSynced || (rollout && clusters.every(({ state }) => state === 'Synced'))
    ? available('True', 'NoWorkloads', 'there are no replicas to wait for')
    : available('Unknown', 'Progressing', 'not every member is synced')
}
