import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant, OurWrite, Probes } from '../../invariant.js'
import { type Division, flawIn } from '../model/division.js'
import {
  autoscalerOf,
  capacityOf,
  isWorkload,
  type Plan,
  plansOf,
  shareIn,
  sumOf,
  totalOf,
} from '../model/ledger.js'
import { markedOwner } from '../model/marks.js'
import { isPicked, LOST_MS } from '../model/membership.js'
import { divides, entryOf, isPlacement, matches, type Placement, preferenceOf } from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { mayBeClosed, plannedIn } from '../past/closures.js'
import { OwnerRecords } from '../past/owner-records.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { flawAmongClosed, flawInFirstPlan } from './closed-plans.js'
import { hastyRemoval, planInForce } from './running-counts.js'
import type { Step } from '../rollouts/progress-step.js'

/** The 5 minutes of the rule, less the time that it takes to store the start of an outage. */
const GRACE_MS = 295_000

/** A stored plan that gives way to another. */
interface Change {
  readonly resource: KubeObject
  readonly before: Plan
  readonly after: Plan
}

const NO_PLAN: Plan = { shares: {}, capacities: new Map(), refusing: new Set() }

function changesOfPlan(chronicle: Chronicle, before: Placement, after: Placement): Change[] {
  if (after.status?.observedGeneration !== after.metadata.generation) return []
  return [...plansOf(after)].flatMap(([identity, plan]) => {
    const [earlier = NO_PLAN, resource] = [
      plansOf(before).get(identity),
      plannedIn(chronicle, [before, after], identity),
    ]
    const isNew = earlier.shares && plan.shares && !jsonEqual(earlier.shares, plan.shares)
    return isNew && resource ? [{ resource, before: earlier, after: plan }] : []
  })
}

const onPlans = (
  chronicle: Chronicle,
  judge: (change: Change, before: Placement, after: Placement) => string | undefined,
): Probes =>
  onOurWrites('hub', ({ before, after }) => {
    if (!isPlacement(before) || !isPlacement(after)) return undefined
    for (const change of changesOfPlan(chronicle, before, after)) {
      const flaw = judge(change, before, after)
      if (flaw) return `${describeRef(after)} has a new plan for ${describeRef(change.resource)}: ${flaw}`
    }
    return undefined
  })

/** A plan is stored before it is acted on, so that a crash moves no replica. */
function unplannedCount(chronicle: Chronicle, { cluster, request }: OurWrite): string | undefined {
  const copy = request.body as KubeObject
  const owner = request.patchType === 'apply' && isWorkload(copy) ? markedOwner(copy) : undefined
  if (owner === undefined) return undefined
  const identity = identityOf(copy)
  const isUnplanned = (state: Placement | undefined): boolean => {
    const plan = state && plansOf(state).get(identity)
    if (!plan?.shares || !state || !divides(state) || state.spec.ignoreFields || plan.refusing.size > 0)
      return false
    const resources = chronicle.revisionGiven(state, cluster)?.content()?.resources
    if (!resources || autoscalerOf(copy, resources.values()) || !plannedIn(chronicle, [state], identity))
      return false
    return totalOf(copy) !== shareIn(plan.shares, cluster) + shareIn(plan.overflow, cluster)
  }
  return chronicle.statesOf(owner).every(isUnplanned)
    ? `${describeRef(copy)} is given ${totalOf(copy)} replicas in ${cluster}, which no stored plan says`
    : undefined
}

/** Judges a new plan, unless a member in it does not answer, or refuses, and is held at its share. */
const onFreePlans = (
  chronicle: Chronicle,
  judge: (step: Step, division: Division, isFirst: boolean) => string | undefined,
): Probes =>
  onPlans(chronicle, ({ resource, before, after }, old, placement) => {
    const { shares = {}, overflow } = after
    const isHeld = (name: string): boolean =>
      [before, after].some(({ refusing }) => refusing.has(name)) ||
      !!placement.status?.scheduling?.outages?.some((outage) => outage.name === name) ||
      entryOf(placement, name)?.reason === 'DuplicateCluster'
    if (Object.keys(shares).some(isHeld)) return undefined
    // An estimate may expire while the pass runs.
    const flaws = [chronicle.fleet.now(), chronicle.actingSinceMs()].map((atMs) => {
      const capacities = new Map(Object.keys(shares).map((name) => [name, capacityOf(after, name, atMs)]))
      const division = { placement, resource, shares, overflow, capacities, previous: before.shares }
      return judge({ chronicle, before: old, after: placement }, division, before === NO_PLAN)
    })
    return flaws.every(Boolean) ? flaws[0] : undefined
  })

const hasClosedMember = ({ chronicle, after }: Step, { shares }: Division): boolean =>
  Object.keys(shares).some((name) => mayBeClosed(chronicle, after, name))

/** Each new plan is stored before it is acted on, and among open members follows from the last by the rule. */
export const plansFollowRule: BuiltInInvariant = placementInvariant('plans-follow-rule', (chronicle) => {
  const everPlaced = new Set<string>()
  const onHub = onFreePlans(chronicle, (step, division, isFirst) => {
    const isFromCopies = isFirst && everPlaced.has(identityOf(division.resource))
    const previous = isFromCopies ? planInForce(step, division) : division.previous
    return previous && !hasClosedMember(step, division) ? flawIn({ ...division, previous }) : undefined
  })
  const onMembers = onOurWrites(
    'members',
    (write) => unplannedCount(chronicle, write) ?? hastyRemoval(chronicle, write),
  )
  return {
    afterWrite({ after }) {
      if (after && markedOwner(after) !== undefined) everPlaced.add(identityOf(after))
    },
    ...onHub,
    ...onMembers,
  }
})

/** What suspended, cordoned and drained members leave is divided by the same rule. */
export const plansAroundClosures: BuiltInInvariant = placementInvariant(
  'plans-around-closures',
  (chronicle) =>
    onFreePlans(chronicle, (step, division, isFirst) =>
      hasClosedMember(step, division)
        ? (isFirst ? flawInFirstPlan : flawAmongClosed)(step, division)
        : undefined,
    ),
)

/** Once all members are lost, nobody could take over, so each keeps the share that the count and its maximum allow. */
function lossWithoutTaker(
  { resource, before, after }: Change,
  placement: Placement,
  atMs: number,
): string | undefined {
  const [earlier = {}, later = {}] = [before.shares, after.shares]
  const isLost = (name: string): boolean =>
    !!placement.status?.scheduling?.outages?.some(
      (outage) => outage.name === name && Date.parse(outage.since) + LOST_MS <= atMs,
    )
  if (!Object.keys(later).every(isLost) || sumOf(earlier) > totalOf(resource)) return undefined
  const loser = Object.keys(later).find((name) => {
    const { maxReplicas = Infinity } = preferenceOf(placement, name) ?? { maxReplicas: 0 }
    const limit = Math.min(maxReplicas, capacityOf(after, name, atMs))
    return shareIn(later, name) < Math.min(shareIn(earlier, name), limit)
  })
  return loser && `${loser} loses replicas, although all members are lost`
}

/** A member that does not answer, or refuses, keeps its share for 5 minutes, and while all are lost. */
export const nothingMovesInGrace: BuiltInInvariant = placementInvariant(
  'nothing-moves-in-grace',
  (chronicle) => {
    /** By member, when it first gave any cause for doubt since the placement last stored that it was synced. */
    const doubts = new OwnerRecords(() => new Map<string, number>())
    const doubt = ({ metadata }: Placement, member: string): number => {
      const since = doubts.of(metadata.uid ?? '')
      if (!since.has(member)) since.set(member, chronicle.actingSinceMs())
      return since.get(member) ?? 0
    }
    /** A second name for another cluster has no share to keep. */
    const isInGrace = (placement: Placement, member: string): boolean => {
      const sinceMs = chronicle.fleet.now() - GRACE_MS
      return doubt(placement, member) > sinceMs && chronicle.fleet.secondNameAtMs(member) < sinceMs
    }
    const wasSelected = ({ spec }: Placement, member: string): boolean =>
      chronicle.past
        .labelStates(member, chronicle.actingSinceMs() - GRACE_MS)
        .every((labels) => labels && matches(spec.clusterSelector, labels))
    return {
      observe(happening, fleet) {
        const member = 'cluster' in happening ? happening.cluster : undefined
        if (member === undefined || chronicle.troubledAtMs.get(member) !== fleet.now()) return
        for (const placement of chronicle.placements.values()) doubt(placement, member)
      },
      afterWrite(write, fleet) {
        doubts.noteWrite(write, fleet.now())
        const { after } = write
        if (!isPlacement(after) || !after.status?.scheduling) return
        const { clusters = [], scheduling } = after.status
        for (const { name, state } of clusters) {
          const isOnRecord =
            scheduling.outages?.some((each) => each.name === name) ||
            [...plansOf(after).values()].some(({ refusing }) => refusing.has(name))
          if (state === 'Synced' && !isOnRecord) doubts.of(after.metadata.uid ?? '').delete(name)
          else doubt(after, name)
        }
      },
      ...onPlans(chronicle, (change, old, placement) => {
        const untaken = lossWithoutTaker(change, placement, chronicle.actingSinceMs())
        if (untaken) return untaken
        const { resource, before, after } = change
        const [earlier = {}, later = {}] = [before.shares, after.shares]
        if (
          old.status?.observedGeneration !== placement.metadata.generation ||
          sumOf(earlier) > totalOf(resource)
        )
          return undefined
        const dropped = Object.keys(earlier).find(
          (name) =>
            shareIn(earlier, name) > 0 &&
            !(name in later) &&
            wasSelected(placement, name) &&
            entryOf(old, name) &&
            isInGrace(placement, name),
        )
        const outage = placement.status?.scheduling?.outages?.find(
          ({ name }) =>
            name in later &&
            shareIn(later, name) < shareIn(earlier, name) &&
            !after.capacities.has(name) &&
            sumOf(earlier) === totalOf(resource) &&
            isInGrace(placement, name),
        )
        const loser = dropped ?? outage?.name
        if (loser && (mayBeClosed(chronicle, placement, loser) || !isPicked(placement, loser)))
          return undefined
        return loser && `${loser} loses replicas within its grace period`
      }),
    }
  },
)

/** Whether a new copy's count is wrong for a placement that leaves it to the member afterwards. */
function startsWrong(
  chronicle: Chronicle,
  placement: Placement | undefined,
  member: string,
  copy: KubeObject,
): boolean {
  const revision = placement && chronicle.revisionGiven(placement, member)
  const resources = revision?.content()?.resources
  const source = resources?.get(identityOf(copy))
  if (!placement || !resources || !source || placement.spec.ignoreFields) return false
  if (
    chronicle.withOverridesOf(placement, revision).spec.overrides ||
    mayBeClosed(chronicle, placement, member)
  )
    return false
  const autoscaler = autoscalerOf(source, resources.values())
  if (!divides(placement)) return totalOf(copy) !== totalOf(source)
  const isPlanned = autoscaler && plannedIn(chronicle, [placement], identityOf(autoscaler))
  const plan = isPlanned ? plansOf(placement).get(identityOf(autoscaler)) : undefined
  if (!plan?.shares || plan.refusing.size > 0) return false
  const [count, total, maximum] = [totalOf(copy), totalOf(source), shareIn(plan.shares, member)]
  if (count > Math.min(maximum, total)) return true
  // Members that have yet to get the revision have no part in its count.
  if (placement.spec.rollout || maximum === 0 || total === 0) return false
  // Each of the others starts with at least 1, and at most its maximum.
  const others = Object.values(plan.shares).filter((share) => share > 0).length - 1
  const least = Math.min(maximum, total - (sumOf(plan.shares) - maximum))
  return count < Math.max(1, least) || count > Math.max(1, total - others)
}

/** A workload starts with the hub's count, or with its share if it is autoscaled under `Divide`. */
export const startsWithItsCount: BuiltInInvariant = placementInvariant('starts-with-its-count', (chronicle) =>
  onOurWrites('members', ({ cluster, before, after, request }) => {
    const owner = after && !before && isWorkload(after) && !request.mutations ? markedOwner(after) : undefined
    if (!after || owner === undefined) return undefined
    // The state in which the pass stored its plan is the latest but for a user's edits.
    const [present, ...earlier] = chronicle.statesOf(owner)
    const states = [present, ...earlier.toReversed()]
    const current = states.some((state) => state?.spec.rollout)
      ? states
      : states.slice(
          0,
          states.findIndex((state) => state?.status?.observedGeneration === state?.metadata.generation) + 1,
        )
    const isWrong =
      current.length > 0 && current.every((state) => startsWrong(chronicle, state, cluster, after))
    return isWrong
      ? `${describeRef(after)} must not start with ${totalOf(after)} replicas in ${cluster}`
      : undefined
  }),
)
