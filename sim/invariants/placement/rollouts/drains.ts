import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant, OurWrite } from '../../invariant.js'
import { isDraining, takerOf } from '../at-rest/closed-shares.js'
import type { FleetMember } from '../at-rest/standing.js'
import { restingInvariant, type Survey } from '../at-rest/survey.js'
import { dividerOf, isUnschedulable } from '../at-rest/workloads.js'
import { servingIn } from '../model/health.js'
import { autoscalerOf, isWorkload, plansOf, shareIn, sumOf, totalOf } from '../model/ledger.js'
import { isCopyOf, markedOwner } from '../model/marks.js'
import { isLeaving, isPicked, LOST_MS, saysDrain, suspends } from '../model/membership.js'
import {
  conditionOf,
  divides,
  entryOf,
  matches,
  type Placement,
  preferenceOf,
  unless,
} from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { fleetMemberStates, labelsSeen, plannedIn, versionsIn } from '../past/closures.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { spellsOf } from './copy-past.js'
import { saidSinceMs } from './cordons.js'
import { onSteps, type Step } from './progress-step.js'

/** Whether only the drain can be why the member loses replicas of the workload. */
function isDrainAlone(
  chronicle: Chronicle,
  placement: Placement,
  member: string,
  copy: KubeObject,
  count: number,
): boolean {
  const plan = plansOf(placement).get(identityOf(copy))
  const { maxReplicas = Infinity } = preferenceOf(placement, member) ?? { maxReplicas: 0 }
  return (
    divides(placement) &&
    !placement.metadata.deletionTimestamp &&
    !placement.spec.ignoreFields &&
    isPicked(placement, member) &&
    count < maxReplicas &&
    !plan?.refusing.has(member) &&
    !!chronicle.revisionGiven(placement, member)?.content()?.resources.has(identityOf(copy)) &&
    labelsSeen(chronicle, member).every((labels) => labels && matches(placement.spec.clusterSelector, labels))
  )
}

/** The ready replicas that one member has had between two times. */
export const readySince = (
  chronicle: Chronicle,
  member: string,
  copy: KubeObject,
  sinceMs: number,
  untilMs: number = Infinity,
): number[] =>
  spellsOf(chronicle, member, copy, chronicle.sight.sinceMs(member, sinceMs))
    .filter(({ fromMs }, i) => i === 0 || fromMs <= untilMs)
    .map(({ value }) => (value && markedOwner(value) === markedOwner(copy) ? servingIn(value) : 0))

/** The hub's count, or under an autoscaler what has been ready all through the drain. Zero if no version needs any. */
function neededOf(
  chronicle: Chronicle,
  states: readonly Placement[],
  member: string,
  copy: KubeObject,
): number {
  // A pass acts on a new revision before its status names that.
  const totalsOf = (object: KubeObject): number[] =>
    states.flatMap((state) => {
      const given = chronicle.revisionGiven(state, member)?.content()?.resources.get(identityOf(object))
      return [...versionsIn(chronicle, [state], identityOf(object)), ...(given ? [given] : [])].map(totalOf)
    })
  const counts = totalsOf(copy)
  const resources = states.map(
    (state) => chronicle.revisionGiven(state, member)?.content()?.resources.values() ?? [],
  )
  const scalers = resources.map((each) => autoscalerOf(copy, each))
  if (!scalers.some(Boolean)) return Math.min(...counts)
  const drainedAtMs = saidSinceMs(chronicle, member, saysDrain)
  if (drainedAtMs === undefined || counts.includes(0) || !scalers.every(Boolean)) return 0
  // Failover has taken a lost member's autoscaler, as it would without a drain. The write may come much later.
  const { sight, fleet } = chronicle
  if (sight.longestOutageMs(member, drainedAtMs) >= LOST_MS) return 0
  // One whose address leads to another cluster is lost at once.
  if (fleet.secondNameAtMs(member) >= drainedAtMs) return 0
  const maxima = scalers.flatMap((scaler) => (scaler ? totalsOf(scaler) : []))
  // The floor may stem from another member's drain, which began earlier.
  const floors = states.flatMap((state) => [...plansOf(state).values()].flatMap(({ floor }) => floor ?? []))
  // A share that was gone before the autoscaler came is not given back.
  const earlierTotals = chronicle.statesOf(markedOwner(copy) ?? '', drainedAtMs).flatMap((state) => {
    const shares = state && plansOf(state).get(identityOf(copy))?.shares
    return shares && shareIn(shares, member) === 0 ? sumOf(shares) : []
  })
  const steady = (states[0]?.status?.clusters ?? []).reduce((sum, { name }) => {
    const isThere = chronicle.fleet.clusters().some((each) => each.name === name && each.reachable)
    const isRead =
      isThere &&
      chronicle.sight.troubledFromMs(name, drainedAtMs) === Infinity &&
      entryOf(states[0] as Placement, name)?.state !== 'Pending'
    // What this very pass takes away is the loss that is being judged.
    const untilMs = fleetMemberStates(chronicle, name).some(saysDrain) ? chronicle.actingSinceMs() : Infinity
    return (
      sum +
      (isRead || name === member ? Math.min(...readySince(chronicle, name, copy, drainedAtMs, untilMs)) : 0)
    )
  }, 0)
  return Math.min(steady, ...maxima, ...floors, ...earlierTotals)
}

function lossBy(chronicle: Chronicle, { cluster, before, after }: OurWrite): string | undefined {
  const owner = before && isWorkload(before) ? markedOwner(before) : undefined
  const left = after && before ? Math.min(servingIn(before), totalOf(after)) : 0
  if (
    !before ||
    !after ||
    !owner ||
    left >= servingIn(before) ||
    !fleetMemberStates(chronicle, cluster).every(saysDrain)
  )
    return undefined
  const states = chronicle.statesOf(owner)
  if (
    !states.every(
      (state): state is Placement =>
        !!state && isDrainAlone(chronicle, state, cluster, before, totalOf(after)),
    )
  )
    return undefined
  const needed = neededOf(chronicle, states, cluster, before)
  const members = chronicle.fleet
    .clusters()
    .filter(({ name }) => name !== cluster && name !== chronicle.fleet.hub)
  const hasLostOne = states.some(({ status }) =>
    status?.clusters?.some(({ name }) => labelsSeen(chronicle, name).includes(undefined)),
  )
  const ready = members.reduce(
    (sum, { name }) => sum + Math.max(...readySince(chronicle, name, before, chronicle.actingSinceMs())),
    left,
  )
  return ready < needed && !hasLostOne
    ? `${describeRef(before)} shrinks to ${totalOf(after)} in the drained ${cluster}, which leaves ${ready} of ${needed} replicas ready`
    : undefined
}

/** Under an autoscaler, what must be ready elsewhere is what was ready when the drain began, up to its maximum. */
function wrongFloor({ chronicle, before, after }: Step): string | undefined {
  for (const [identity, { floor, shares = {} }] of plansOf(after)) {
    const earlier = plansOf(before).get(identity)?.floor
    const autoscaler =
      floor !== undefined && floor !== earlier && plannedIn(chronicle, [before, after], identity)
    if (!autoscaler) continue
    const names = Object.keys(shares)
    const copy = names
      .flatMap((name) => chronicle.copiesIn(name))
      .find((each) => isCopyOf(after, each) && autoscalerOf(each, [autoscaler]))
    if (!copy) continue
    const mayBeDrained = names.filter(
      (name) => isLeaving(after, name) || fleetMemberStates(chronicle, name).some(saysDrain),
    )
    // No floor is stored before the members that it stands in for have been read.
    const isBeingReplaced = (name: string): boolean =>
      shareIn(shares, name) > 0 &&
      (fleetMemberStates(chronicle, name).every(saysDrain) || jsonEqual(mayBeDrained, [name])) &&
      !labelsSeen(chronicle, name).some((labels) => suspends(after, labels))
    const [least, most] = [Math.min, Math.max].map((end) => {
      const ready = names.map((name) => {
        const isTroubled = chronicle.sight.troubledFromMs(name, chronicle.actingSinceMs()) < Infinity
        const unread = isTroubled && !isBeingReplaced(name) ? [0] : []
        return end(...readySince(chronicle, name, copy, chronicle.actingSinceMs()), ...unread)
      })
      return Math.min(earlier ?? ready.reduce((sum, count) => sum + count, 0), totalOf(autoscaler))
    }) as [number, number]
    if (floor < least || floor > most)
      return `${floor} replicas are to replace the ${most} that ran under ${describeRef(autoscaler)}`
  }
  return undefined
}

/** A drained member loses a ready replica only if the fleet really has enough without it. */
export const drainKeepsReady: BuiltInInvariant = placementInvariant('drain-keeps-ready', (chronicle) => {
  const onHub = onSteps(chronicle, divides, wrongFloor)
  const onMembers = onOurWrites('members', (write) => lossBy(chronicle, write))
  return { ...onHub, ...onMembers }
})

/** Whether the members that stay have room for all of a workload. Undefined where its plan does not tell. */
function fitsElsewhere(survey: Survey, resource: KubeObject): boolean | undefined {
  const plan = plansOf(survey.placement).get(identityOf(resource))
  if (!plan?.shares || !isWorkload(resource) || plan.refusing.size > 0) return undefined
  const staying = survey.members.filter((member) => !isDraining(survey, member))
  const placed = staying.reduce((sum, { name }) => sum + shareIn(plan.shares, name), 0)
  return placed >= totalOf(resource) && (takerOf(survey, plan) ? true : undefined)
}

/** What `Drained` may be, as far as one drained member decides it. */
function statusesFor(survey: Survey, member: FleetMember): readonly string[] {
  const { placement, members, planned } = survey
  if (survey.on(member).hold === 'suspended' || !isDraining(survey, member)) return ['False']
  if (!members.includes(member)) return ['Unknown']
  const plans = [...planned].flatMap(
    ([identity, resource]) => (dividerOf(survey, resource) && plansOf(placement).get(identity)) || [],
  )
  const kept = plans.filter(({ shares }) => shareIn(shares, member.name) > 0)
  const isSynced = entryOf(placement, member.name)?.state === 'Synced'
  const [only, ...more] = [...planned.values()].filter((each) => dividerOf(survey, each))
  const fits = only && more.length === 0 && !survey.hasOwnAdapters ? fitsElsewhere(survey, only) : undefined
  if (kept.length > 0 && fits !== undefined && !isUnschedulable(survey, only as KubeObject))
    return [fits ? 'Unknown' : 'False']
  if (kept.length > 0)
    return kept.every((plan) => takerOf(survey, plan)) && isSynced && !survey.placement.spec.rollout
      ? ['Unknown']
      : ['Unknown', 'False']
  if (survey.hasOwnAdapters || !isSynced || survey.on(member).revision !== survey.revision)
    return ['True', 'Unknown', 'False']
  if (isLeaving(placement, member.name)) return ['Unknown']
  if (plans.length === 0) return ['False']
  const isRunning = [...planned.values()].some(
    (x) => isWorkload(x) && totalOf(survey.held(member.name, x) ?? x) > 0,
  )
  return placement.spec.rollout &&
    planned !== survey.resources &&
    placement.status?.rollout?.state !== 'Complete'
    ? ['True', 'Unknown', 'False']
    : [isRunning ? 'Unknown' : 'True']
}

const GRAVITY = ['True', 'Unknown', 'False']

/** The `Drained` condition says whether something is left to move, and whether it can. */
export const drainIsReported: BuiltInInvariant = restingInvariant('drain-is-reported', (survey) => {
  const { placement, phase, fleet, drained } = survey
  const concerned = fleet.filter(({ name }) => drained.has(name) && entryOf(placement, name))
  if (phase !== 'running' || (concerned.length === 0 && !conditionOf(placement, 'Drained'))) return undefined
  const ranks = concerned.map((member) =>
    statusesFor(survey, member).map((status) => GRAVITY.indexOf(status)),
  )
  const [mildest, gravest] = [Math.min, Math.max].map((end) =>
    Math.max(0, ...ranks.map((each) => end(...each))),
  )
  const names = concerned.map(({ name }) => name).join(', ') || 'nobody'
  return unless(
    placement,
    'Drained',
    GRAVITY.slice(mildest, (gravest ?? 0) + 1),
    `what is left on ${names} says otherwise`,
  )
})
