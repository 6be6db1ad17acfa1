import { extended, own } from '../../objects/json/fields.js'
import { identityOf, type KubeObject } from '../../objects/object.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import { expiryMsOf } from '../../scheduling/capacity.js'
import type { ReplicaPolicy } from '../../scheduling/policy.js'
import { patienceEndMsOf } from '../../scheduling/refusals.js'
import { replicaAdapter } from '../../scheduling/replicas.js'
import { autoscalersByTarget, isOneOf, replicasOf, withReplicas } from '../../scheduling/workload.js'
import type { Revision } from '../../snapshots/revision.js'
import type { Copy } from '../../sync/copy.js'
import type { Owner } from '../../sync/marks.js'
import type { Ledger } from '../api/status.js'
import type { Intent } from '../what-to-hold/intent.js'
import { sharedCopyOf, type Wanted } from '../what-to-hold/wanted.js'
import { assign, type Assignment, failedAssignment, type Subject } from './assignment.js'
import { ledgerOf, memoriesIn, NO_MEMORY, parseStored } from './ledger.js'
import { type LooseCopies, looseCopiesOf, looseCopyOn, startingShares } from './loose-copies.js'
import { graceEndMsOf, type Site, sitesOf, type WorkloadReadings } from './sites.js'
import { nextMomentMs } from '../../objects/text/time.js'

/** One view of the fleet, and what was decided from it. */
export interface Schedule {
  /** With each member's share. */
  readonly intent: Intent
  readonly sites: readonly Site[]
  readonly assignments: readonly Assignment[]
  /** To be stored before the intent is acted on. */
  readonly ledger: Ledger
  readonly looseCopies: ReadonlyMap<Copy, LooseCopies>
  readonly nowMs: number
}

export interface DivisionInput {
  readonly intent: Intent
  readonly policy: ReplicaPolicy
  readonly subjects: readonly Subject[]
  readonly readings: WorkloadReadings
  readonly ledger?: Ledger
  /** An earlier result for this generation, which saves shaping the same copies again. */
  readonly earlier?: Pick<Schedule, 'assignments' | 'looseCopies'>
  readonly nowMs: number
}

const revisionsIn = ({ shapes }: Intent): Revision[] => [
  ...new Set(shapes.flatMap(({ revision }) => revision ?? [])),
]

/** The objects to schedule, each by the first adapter that names its kind. */
export function subjectsOf(intent: Intent, adapters: readonly SchedulingAdapter[]): Subject[] {
  const subjects = new Map<string, Subject & { later: Map<Revision, KubeObject> }>()
  for (const revision of revisionsIn(intent).sort((left, right) => left.index - right.index)) {
    for (const object of revision.resources) {
      const adapter = adapters.find(({ kinds }) => isOneOf(kinds, object))
      if (adapter === undefined) continue
      const identity = identityOf(object)
      const subject = subjects.get(identity)
      if (subject) subject.later.set(revision, object)
      else subjects.set(identity, { identity, object, later: new Map(), adapter })
    }
  }
  return [...subjects.values()]
}

/** Who sets a workload's count on a member instead of the schedule: its autoscaler's identity, or the member. */
type ScalerOf = (subject: Subject, wanted: Wanted) => string | undefined

const MEMBER = 'member'

function scalersIn({ intent, policy }: DivisionInput): ScalerOf {
  const autoscalers = new Map(revisionsIn(intent).map((x) => [x, autoscalersByTarget(x.resources)]))
  return ({ adapter, identity }, { revision }) => {
    if (adapter !== replicaAdapter || revision === undefined) return undefined
    return autoscalers.get(revision)?.get(identity) ?? (policy.mode === 'Member' ? MEMBER : undefined)
  }
}

export const ledgerOfAssignments = (
  sites: readonly Site[],
  assignments: readonly Assignment[],
): ReturnType<typeof ledgerOf> =>
  ledgerOf(
    sites.map(({ name }) => name),
    assignments.map(({ object, before, json, estimates, refusals, failure }) => ({
      object,
      before,
      memory: failure ? before : { json, estimates, refusals },
    })),
  )

/** The assignments, with those failed that the status has no room to store. */
function assignAll(
  input: DivisionInput,
  sites: readonly Site[],
  scalerOf: ScalerOf,
): Pick<Schedule, 'assignments' | 'ledger'> {
  const { intent, policy, nowMs } = input
  const memories = memoriesIn(input.ledger)
  const earlier = new Map(input.earlier?.assignments.map(({ identity, shares }) => [identity, shares]))
  const scheduleOf = (identity: string): unknown => parseStored(memories.get(identity)?.json)
  const assignments = input.subjects.map((subject) => {
    const { identity } = subject
    const getsShare = ({ goal: { wanted } }: Site): boolean =>
      (wanted.copies.has(identity) || wanted.failures.has(identity)) && !scalerOf(subject, wanted)
    const before = memories.get(identity) ?? NO_MEMORY
    const round = { owner: intent.owner, policy, sites, getsShare, before, scheduleOf, nowMs }
    return assign(subject, { earlier: earlier.get(identity), ...round })
  })
  const { ledger, overflowing } = ledgerOfAssignments(sites, assignments)
  const fitted = assignments.map((assignment) =>
    overflowing.has(assignment.object) && !assignment.failure
      ? failedAssignment(assignment, 'the status has no room for its schedule; split the placement')
      : assignment,
  )
  return { assignments: fitted, ledger }
}

/** A workload's copy on a member where this scaler sets its count, or where it is withdrawn. */
type Loosen = (site: Site, workload: Subject, base: Copy, scaler: string | undefined) => Copy

function loosenerOf(
  { intent, policy, earlier }: DivisionInput,
  assignments: readonly Assignment[],
  looseCopies: Map<Copy, LooseCopies>,
): Loosen {
  const starts = new Map<KubeObject, ReturnType<typeof startingShares>>()
  return (site, workload, base, scaler) => {
    const object = workload.later.get(site.goal.wanted.revision) ?? workload.object
    const copies =
      looseCopies.get(base) ?? earlier?.looseCopies.get(base) ?? looseCopiesOf(base, intent.owner)
    looseCopies.set(base, copies)
    if (scaler === undefined) return copies.stopped
    if (policy.mode === 'Divide' && !starts.has(object)) {
      const autoscaler = assignments.find((each) => each.identity === scaler)
      starts.set(object, autoscaler && startingShares(object, autoscaler, policy))
    }
    const share = own(starts.get(object), site.name)
    const initial =
      share === undefined ? replicasOf(base.content) : Math.max(share, Math.min(1, replicasOf(object)))
    const scaling = { initial, autoscaled: scaler !== MEMBER, followsZero: policy.mode !== 'Member' }
    return looseCopyOn(site, copies, scaling, intent.generation)
  }
}

function withShares(
  site: Site,
  assignments: readonly Assignment[],
  { owner, scalerOf, loosen }: { owner: Owner; scalerOf: ScalerOf; loosen: Loosen },
): Wanted {
  const { name, goal } = site
  const { wanted } = goal
  if (!assignments.some((each) => each.shares ?? each.limits ?? each.failure ?? scalerOf(each, wanted)))
    return wanted
  const copies = new Map(wanted.copies)
  const failures = new Map(wanted.failures)
  const withdrawn = new Set<string>()
  for (const { identity, failure, shares, limits } of assignments) {
    const share = shares?.byMember.get(name)
    const [whole, limit = Infinity] = [copies.get(identity), limits?.get(name)]
    if (whole && limit < replicasOf(whole.content))
      copies.set(identity, sharedCopyOf(withReplicas(whole.content, limit), owner, whole.ignored))
    else if (share?.copy) copies.set(identity, share.copy)
    else if (share && copies.delete(identity)) withdrawn.add(identity)
    else if (failure && copies.delete(identity)) failures.set(identity, failure)
  }
  for (const assignment of assignments) {
    const { identity } = assignment
    const scaler = scalerOf(assignment, wanted)
    const base = copies.get(identity)
    if (scaler === undefined || base === undefined) continue
    // Without its autoscaler's share, there is no telling whether the workload should run here.
    const failure = failures.get(scaler)
    if (failure === undefined)
      copies.set(identity, loosen(site, assignment, base, withdrawn.has(scaler) ? undefined : scaler))
    else if (copies.delete(identity)) failures.set(identity, failure)
  }
  return extended(wanted, { copies, failures, withdrawn })
}

/** By member, the objects whose shares it has lost. A workload goes with its autoscaler. */
function forfeitsIn(assignments: readonly Assignment[]): Map<string, Set<string>> {
  const forfeits = new Map<string, Set<string>>()
  for (const { identity, object, displaced } of assignments) {
    for (const name of displaced) {
      const lost = [identity, ...autoscalersByTarget([object]).keys()]
      forfeits.set(name, new Set([...(forfeits.get(name) ?? []), ...lost]))
    }
  }
  return forfeits
}

/** Gives each member its share of every scheduled object. `planReplicas` does the arithmetic. */
export function divideReplicas(input: DivisionInput): Schedule {
  const { intent, nowMs } = input
  const looseCopies = new Map<Copy, LooseCopies>()
  if (input.subjects.length === 0)
    return { intent, sites: [], assignments: [], ledger: {}, looseCopies, nowMs }
  const found = sitesOf(intent, input.readings, input.ledger ?? {}, nowMs)
  const scalerOf = scalersIn(input)
  const { assignments, ledger } = assignAll(input, found, scalerOf)
  const loosen = loosenerOf(input, assignments, looseCopies)
  const forfeits = forfeitsIn(assignments)
  const isRescheduled = assignments.some(({ shares, json, before }) => shares && json !== before.json)
  const sites = found.map((site) => {
    const wanted = withShares(site, assignments, { owner: intent.owner, scalerOf, loosen })
    return wanted === site.goal.wanted
      ? site
      : extended(site, { goal: { ...site.goal, wanted, isRescheduled }, forfeited: forfeits.get(site.name) })
  })
  const goals = new Map(sites.map(({ name, goal }) => [name, goal]))
  const outages = sites.flatMap(({ name, outageSince: since }) =>
    since === undefined ? [] : { name, since },
  )
  return {
    intent: { ...intent, goals: intent.goals.map((goal) => goals.get(goal.member.name) ?? goal) },
    sites,
    assignments,
    ledger: { ...ledger, ...(outages.length > 0 && { outages }) },
    looseCopies,
    nowMs,
  }
}

/** When time alone could next change the schedule; Infinity if it cannot. */
export function scheduleExpiryMs({ sites, assignments, nowMs }: Schedule): number {
  const moments = [
    ...sites.map(graceEndMsOf),
    ...sites.flatMap(({ crowding }) => [...(crowding?.values() ?? [])].map(({ recheckAtMs }) => recheckAtMs)),
    ...assignments.flatMap(({ estimates }) => [...estimates.values()].map(expiryMsOf)),
    ...assignments.flatMap(({ refusals }) => [...refusals.values()].map(patienceEndMsOf)),
  ]
  return nextMomentMs(moments, nowMs)
}
