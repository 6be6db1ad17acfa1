import * as E from 'fp-ts/lib/Either.js'
import { own } from '../../objects/json/fields.js'
import { describeRef, type KubeObject } from '../../objects/object.js'
import { sha256 } from '../../objects/text/sha256.js'
import { get } from '../../programs/client.js'
import { attempt, type Program } from '../../programs/program.js'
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
import { DIGEST_ANNOTATION } from '../../sync/marks.js'
import type { Assignment } from './assignment.js'
import type { Scheduled } from './schedule.js'
import type { Verdict } from './summary.js'
import type { Site } from './survey.js'

/** One object on one member that should have it. */
export interface Instance {
  readonly site: Site
  readonly copy: KubeObject | undefined
  /** The copy is the wanted one, and its status is about it. */
  readonly current: boolean
}

/** A lost member is left out once the others have taken its share. */
export function instancesOf({ identity }: Assignment, sites: readonly Site[]): Instance[] {
  return sites.flatMap((site) => {
    const { copies, withdrawn } = site.goal.wanted
    const wanted = copies.get(identity)
    const idle =
      wanted && !wanted.looseReplicas && isWorkload(wanted.content) && replicasOf(wanted.content) === 0
    if (withdrawn?.has(identity) || (idle && site.state === 'lost')) return []
    const copy = site.copies?.get(identity)
    const current =
      !!wanted &&
      !!copy &&
      own(copy.metadata.annotations, DIGEST_ANNOTATION) === wanted.digest &&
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

/** Overflow is surplus, so a divided workload that has the hub's count is ready without it. */
function isReady({ assignment: { adapter, shares, object }, instances }: Workload): boolean {
  if (!instances.every(isUpToDate)) return false
  // Pods above a member's count are on their way out.
  const ready = instances.reduce(
    (sum, { copy }) => sum + (copy ? Math.min(readyReplicasOf(copy), replicasOf(copy)) : 0),
    0,
  )
  return !instances.some(isShort) || (adapter === replicaAdapter && !!shares && ready >= replicasOf(object))
}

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

/** Any change to a spec changes it, so pods that go unready under the same digest are no rollout's doing. */
const digestOf = (workloads: readonly Workload[]): string =>
  sha256(
    workloads
      .flatMap(({ instances }) =>
        instances.map(({ copy }) => `${copy?.metadata.uid}/${copy?.metadata.generation}`),
      )
      .join(),
  ).slice(0, 32)

/** A cache may show a moment from before the copy was ready, so the member itself is asked. */
function* describeLoss(unready: readonly Workload[]): Program<string | undefined> {
  for (const { assignment, instances } of unready) {
    const short = instances.find(isShort)
    if (!short?.copy) continue
    const live = yield* attempt(get(short.copy, { cluster: short.site.name, live: true }))
    if (E.isRight(live) && live.right && isShortOfReplicas(live.right))
      return describeInstance(assignment, short)
  }
  return undefined
}

export const available = (status: Verdict['status'], reason: string, message: string): Verdict => ({
  type: 'Available',
  status,
  reason,
  message,
})

/** The `Available` condition of a placement that has workloads; none if a failed read leaves it open. */
export function* availability(
  { assignments, sites, nowMs }: Scheduled,
  readyDigest: string | undefined,
): Program<{ readonly verdict?: Verdict; readonly readyDigest?: string }> {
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
  if (!first || !laggard)
    return {
      verdict: available('True', 'Available', 'all replicas are ready'),
      readyDigest: digestOf(workloads),
    }
  const loss = readyDigest && readyDigest === digestOf(workloads) ? yield* describeLoss(unready) : undefined
  if (loss) return { verdict: available('False', 'ReadinessLost', loss), readyDigest }
  if (!laggard.site.copies && laggard.site.state === 'reachable') return { readyDigest }
  return {
    verdict: available('Unknown', 'Progressing', describeInstance(first.assignment, laggard)),
    readyDigest,
  }
}
