import { identityOf, type KubeObject } from '../../objects/object.js'
import { now, type Program } from '../../programs/program.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import { expiryMsOf } from '../../scheduling/capacity.js'
import type { ReplicaPolicy } from '../../scheduling/policy.js'
import { replicaAdapter } from '../../scheduling/replicas.js'
import { autoscalersByTarget, isOneOf } from '../../scheduling/workload.js'
import type { Owner } from '../../sync/marks.js'
import { assign, type Assignment, type Subject } from './assignment.js'
import { distinctKinds, type Intent } from './intent.js'
import { type Ledger, LedgerWriter, memoriesIn } from './ledger.js'
import { followCopies } from './observe.js'
import { leftTo, type Shares } from './shares.js'
import { graceEndMsOf, type Site, survey } from './survey.js'
import type { Wanted } from './wanted.js'

export interface ScheduleRequest {
  readonly resources: readonly KubeObject[]
  readonly policy: ReplicaPolicy
  /** The first that names a kind schedules it. */
  readonly adapters: readonly SchedulingAdapter[]
  readonly ledger?: Ledger
  /** The last pass's `shares`, which save shaping the same copies again. */
  readonly earlierShares?: ReadonlyMap<string, Shares>
}

/** One view of the fleet, and what was decided from it. */
export interface Scheduled {
  /** With each member's share. */
  readonly intent: Intent
  readonly sites: readonly Site[]
  readonly assignments: readonly Assignment[]
  /** To be stored before the intent is acted on. */
  readonly ledger: Ledger
  readonly shares: ReadonlyMap<string, Shares>
  readonly nowMs: number
}

function subjectsOf(
  { resources, policy, adapters }: ScheduleRequest,
  autoscalers: ReadonlyMap<string, string>,
): Subject[] {
  return resources.flatMap((object) => {
    const adapter = adapters.find(({ kinds }) => isOneOf(kinds, object))
    if (adapter === undefined) return []
    const loose =
      adapter === replicaAdapter && (policy.mode === 'Member' || autoscalers.has(identityOf(object)))
    return { object, adapter, loose }
  })
}

function wantedOn(
  { name, goal: { wanted } }: Site,
  assignments: readonly Assignment[],
  autoscalers: ReadonlyMap<string, string>,
  owner: Owner,
): Wanted {
  const copies = new Map(wanted.copies)
  const failures = new Map(wanted.failures)
  const withdrawn = new Set<string>()
  for (const { identity, failure, copies: shares } of assignments) {
    if (!copies.has(identity) || !(failure ?? shares)) continue
    const share = shares?.get(name)
    if (share) copies.set(identity, share)
    else copies.delete(identity)
    if (failure) failures.set(identity, failure)
    else if (!share) withdrawn.add(identity)
  }
  for (const { identity, loose } of assignments) {
    const base = loose ? copies.get(identity) : undefined
    if (base === undefined) continue
    const autoscaler = autoscalers.get(identity)
    const scaler = autoscaler === undefined ? 'member' : withdrawn.has(autoscaler) ? 'nobody' : 'autoscaler'
    // Without its autoscaler's share, there is no telling whether the workload should run here.
    const failure = autoscaler === undefined ? undefined : failures.get(autoscaler)
    if (failure === undefined) copies.set(identity, leftTo(scaler, base, owner))
    else if (copies.delete(identity)) failures.set(identity, failure)
  }
  return { copies, failures, withdrawn }
}

/** Gives each member its share of an intent. It writes nothing, so a plan can pass the result to `decideChanges`. */
export function* scheduleIntent(intent: Intent, request: ScheduleRequest): Program<Scheduled> {
  const nowMs = yield* now()
  const autoscalers = autoscalersByTarget(request.resources)
  const subjects = subjectsOf(request, autoscalers)
  if (subjects.length === 0)
    return { intent, sites: [], assignments: [], ledger: {}, shares: new Map(), nowMs }
  const kinds = distinctKinds(subjects.map(({ object }) => object))
  yield* followCopies({ ...intent, kinds, formerKinds: [] })
  const found = yield* survey(intent, kinds, request.ledger ?? {}, nowMs)

  const { owner } = intent
  const { policy, earlierShares } = request
  const writer = new LedgerWriter(found.map(({ name }) => name))
  const memories = memoriesIn(request.ledger)
  const round = { owner, policy, sites: found, memories, earlierShares, ledger: writer, nowMs }
  const assignments = subjects.map((subject) => assign(subject, round))

  const shaping = assignments.filter(({ loose, copies, failure }) => loose || (copies ?? failure))
  const withShare = (site: Site): Site => ({
    ...site,
    goal: { ...site.goal, wanted: wantedOn(site, shaping, autoscalers, owner) },
  })
  const sites = shaping.length === 0 ? found : found.map(withShare)
  const goals = new Map(sites.map(({ name, goal }) => [name, goal]))
  const outages = sites.flatMap(({ name, outageSince: since }) =>
    since === undefined ? [] : { name, since },
  )
  return {
    intent: { ...intent, goals: intent.goals.map((goal) => goals.get(goal.member.name) ?? goal) },
    sites,
    assignments,
    ledger: { ...writer.finish(), ...(outages.length > 0 && { outages }) },
    shares: new Map(assignments.flatMap(({ identity, shares }) => (shares ? [[identity, shares]] : []))),
    nowMs,
  }
}

/** How long until time alone could change the schedule; Infinity if it cannot. */
export function scheduleLifetimeMs({ sites, assignments, nowMs }: Scheduled): number {
  const moments = [
    ...sites.map(graceEndMsOf),
    ...sites.flatMap(({ crowding }) => [...(crowding?.values() ?? [])].map(({ recheckAtMs }) => recheckAtMs)),
    ...assignments.flatMap(({ estimates }) => [...estimates.values()].map(expiryMsOf)),
  ]
  return moments.reduce((next, atMs) => (atMs > nowMs ? Math.min(next, atMs) : next), Infinity) - nowMs
}
