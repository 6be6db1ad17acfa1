import { identityOf } from '../../objects/object.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import { type Estimate, expiryMsOf } from '../../scheduling/capacity.js'
import type { ReplicaPolicy } from '../../scheduling/policy.js'
import { replicaAdapter } from '../../scheduling/replicas.js'
import { autoscalersByTarget, isOneOf } from '../../scheduling/workload.js'
import type { Revision } from '../../snapshots/revision.js'
import type { Copy } from '../../sync/copy.js'
import type { Ledger } from '../api/status.js'
import type { Intent } from '../what-to-hold/intent.js'
import type { Wanted } from '../what-to-hold/wanted.js'
import { assign, type Assignment, failedAssignment, type Subject } from './assignment.js'
import { ledgerOf, memoriesIn } from './ledger.js'
import { type LooseCopies, looseCopiesOf } from './shares.js'
import { graceEndMsOf, type Site, sitesOf, type WorkloadReadings } from './sites.js'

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

/**
 * The objects to schedule, each by the first adapter that names its kind. Where members run several
 * revisions, the placement's own speaks for an object, and else the newest that has it.
 */
export function subjectsOf(intent: Intent, adapters: readonly SchedulingAdapter[]): Subject[] {
  const [own, ...others] = revisionsIn(intent)
  const subjects = new Map<string, Subject>()
  for (const revision of [own, ...others.sort((left, right) => right.index - left.index)]) {
    for (const object of revision?.resources ?? []) {
      const adapter = adapters.find(({ kinds }) => isOneOf(kinds, object))
      const identity = adapter && identityOf(object)
      if (adapter && identity && !subjects.has(identity))
        subjects.set(identity, { identity, object, adapter })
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

/** The assignments, with those failed that the status has no room to store. */
function assignAll(
  input: DivisionInput,
  sites: readonly Site[],
  scalerOf: ScalerOf,
): Pick<Schedule, 'assignments' | 'ledger'> {
  const { intent, policy, nowMs } = input
  const memories = memoriesIn(input.ledger)
  const earlier = new Map(input.earlier?.assignments.map(({ identity, shares }) => [identity, shares]))
  const assignments = input.subjects.map((subject) => {
    const { identity } = subject
    const getsShare = ({ goal: { wanted } }: Site): boolean =>
      (wanted.copies.has(identity) || wanted.failures.has(identity)) && !scalerOf(subject, wanted)
    const before = memories.get(identity) ?? { estimates: new Map<string, Estimate>() }
    const round = { owner: intent.owner, policy, sites: sites.filter(getsShare), before, nowMs }
    return assign(subject, { ...round, earlier: earlier.get(identity) })
  })
  const { ledger, overflowing } = ledgerOf(
    sites.map(({ name }) => name),
    assignments.map(({ object, before, shares, estimates, failure }) => ({
      object,
      before,
      memory: failure ? before : { json: shares?.json, estimates },
    })),
  )
  const fitted = assignments.map((assignment) =>
    overflowing.has(assignment.object) && !assignment.failure
      ? failedAssignment(assignment, 'the status has no room for its schedule; split the placement')
      : assignment,
  )
  return { assignments: fitted, ledger }
}

function withShares(
  { name, goal: { wanted } }: Site,
  assignments: readonly Assignment[],
  scalerOf: ScalerOf,
  loosened: (base: Copy) => LooseCopies,
): Wanted {
  if (!assignments.some((each) => each.shares ?? each.failure ?? scalerOf(each, wanted))) return wanted
  const copies = new Map(wanted.copies)
  const failures = new Map(wanted.failures)
  const withdrawn = new Set<string>()
  for (const { identity, failure, shares } of assignments) {
    const share = shares?.byMember.get(name)
    if (share?.copy) copies.set(identity, share.copy)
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
    const by = scaler === MEMBER ? MEMBER : withdrawn.has(scaler) ? 'nobody' : 'autoscaler'
    if (failure === undefined) copies.set(identity, loosened(base)[by])
    else if (copies.delete(identity)) failures.set(identity, failure)
  }
  return { ...wanted, copies, failures, withdrawn }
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
  const loosened = (base: Copy): LooseCopies => {
    const copies =
      looseCopies.get(base) ?? input.earlier?.looseCopies.get(base) ?? looseCopiesOf(base, intent.owner)
    looseCopies.set(base, copies)
    return copies
  }
  const sites = found.map((site) => {
    const wanted = withShares(site, assignments, scalerOf, loosened)
    return wanted === site.goal.wanted ? site : { ...site, goal: { ...site.goal, wanted } }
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
  ]
  return moments.reduce((next, atMs) => (atMs > nowMs ? Math.min(next, atMs) : next), Infinity)
}
