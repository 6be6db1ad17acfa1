import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant, OurWrite } from '../../invariant.js'
import { autoscalerOf, capOf, isAutoscaler, isWorkload, plansOf, shareIn, totalOf } from '../model/ledger.js'
import { isCopyOf, labelOf, markedOwner } from '../model/marks.js'
import { fleetMemberOf, isSettledOn, saysCordon } from '../model/membership.js'
import { divides, type Placement } from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { fleetMemberStates, versionsIn } from '../past/closures.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { MEMORY_MS } from '../past/recent-past.js'
import { spellsOf } from './copy-past.js'
import { onSteps, type Step } from './progress-step.js'

const isCordoned = (chronicle: Chronicle, member: string): boolean =>
  fleetMemberStates(chronicle, member).every(saysCordon)

/** When the FleetMember came to say this. Undefined if that is too long ago. */
export function saidSinceMs(
  { past, fleet }: Chronicle,
  member: string,
  says: typeof saysCordon,
): number | undefined {
  const changes = past.changes(identityOf(fleetMemberOf(member)), fleet.now() - MEMORY_MS)
  return changes.findLast(({ before }) => !says(before as KubeObject | undefined))?.atMs
}

function gainOnRecord({ chronicle, before, after }: Step): string | undefined {
  const entered = after.status?.clusters?.find(
    ({ name, mayHoldCopies }) => mayHoldCopies && !isSettledOn(before, name) && isCordoned(chronicle, name),
  )
  if (entered) return `it is placed on ${entered.name}, which is cordoned`
  for (const [identity, { shares = {} }] of plansOf(after)) {
    const earlier = plansOf(before).get(identity)?.shares ?? {}
    const gainer = Object.keys(earlier).find(
      (name) => shareIn(shares, name) > shareIn(earlier, name) && isCordoned(chronicle, name),
    )
    if (gainer && !isRunning(chronicle, gainer, identity, shareIn(shares, gainer)))
      return `the share of the cordoned ${gainer} in ${identity} grows`
  }
  return undefined
}

/** Where each member runs the hub's count, a cordon takes no replica away. */
function needlessCap({ chronicle, before, after }: Step): string | undefined {
  if (
    divides(after) ||
    chronicle.revisionsOf(after).some((each) => chronicle.withOverridesOf(after, each).spec.overrides)
  )
    return undefined
  for (const entry of after.status?.scheduling?.objects ?? []) {
    const versions = versionsIn(chronicle, [before, after], identityOf(entry))
    const [workload] = versions
    for (const { name } of workload ? (after.status?.clusters ?? []) : []) {
      const [earlier, cap] = [before, after].map((state) => capOf(state, workload as KubeObject, name)) as [
        number,
        number,
      ]
      if (cap >= earlier) continue
      const run = spellsOf(chronicle, name, workload as KubeObject, chronicle.sight.sinceMs(name)).map(
        ({ value }) => (value && isCopyOf(after, value) && labelOf(value, 'placed-by') ? totalOf(value) : 0),
      )
      if (cap < Math.min(...(earlier < Infinity ? [earlier] : run), ...versions.map(totalOf)))
        return `the cordoned ${name} is cut to ${cap} replicas of ${describeRef(entry)}`
    }
  }
  return undefined
}

/** A drained member may keep what it runs, after a shrinking that was planned and has not happened. */
const isRunning = (chronicle: Chronicle, member: string, identity: string, count: number): boolean =>
  [
    ...chronicle.copiesIn(member).filter((copy) => identityOf(copy) === identity),
    ...chronicle.past
      .changes(`${member} ${identity}`, chronicle.sight.sinceMs(member))
      .map(({ before }) => before as KubeObject | undefined),
  ].some((copy) => copy && totalOf(copy) >= count)

/** Whether the placement sets the copy's count, and not an autoscaler or the member. */
function setsCount(
  chronicle: Chronicle,
  placement: Placement | undefined,
  member: string,
  copy: KubeObject,
): boolean {
  const resources = placement && chronicle.revisionGiven(placement, member)?.content()?.resources
  if (
    !placement ||
    !resources ||
    placement.spec.ignoreFields ||
    (plansOf(placement).get(identityOf(copy))?.shares === undefined && divides(placement))
  )
    return false
  if (isAutoscaler(copy)) return divides(placement)
  return placement.spec.replicas?.mode !== 'Member' && !autoscalerOf(copy, resources.values())
}

function furtherReplica(
  chronicle: Chronicle,
  { cluster, before, after, request }: OurWrite,
): string | undefined {
  const owner =
    after && (isWorkload(after) || isAutoscaler(after)) && !request.mutations ? markedOwner(after) : undefined
  if (!after || !owner || totalOf(after) <= (before ? totalOf(before) : 0) || !isCordoned(chronicle, cluster))
    return undefined
  const cordonedAtMs = saidSinceMs(chronicle, cluster, saysCordon)
  if (cordonedAtMs === undefined || chronicle.sight.deniedAtMs >= cordonedAtMs) return undefined
  const sinceMs = chronicle.sight.sinceMs(cluster, cordonedAtMs)
  const states = chronicle.statesOf(owner, sinceMs)
  if (!chronicle.statesOf(owner).every((state) => setsCount(chronicle, state, cluster, after)))
    return undefined
  // A repair restores what the member has run, and a late write what it was due.
  const run = spellsOf(chronicle, cluster, after, sinceMs)
    .slice(0, -1)
    .map(({ value }) => (value ? totalOf(value) : 0))
  const due = states.map((state) => {
    const plan = state && plansOf(state).get(identityOf(after))
    return shareIn(plan?.shares, cluster) + shareIn(plan?.overflow, cluster)
  })
  const most = Math.max(0, ...run, ...due)
  return totalOf(after) > most
    ? `${describeRef(after)} grows to ${totalOf(after)} in ${cluster}, which was cordoned with ${most}`
    : undefined
}

/** A cordoned member gets no new placement and no further replica. */
export const cordonHolds: BuiltInInvariant = placementInvariant('cordon-holds', (chronicle) => {
  const onHub = onSteps(
    chronicle,
    () => true,
    (step) => gainOnRecord(step) ?? needlessCap(step),
  )
  const onMembers = onOurWrites('members', (write) => furtherReplica(chronicle, write))
  return { ...onHub, ...onMembers }
})
