import { itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { Write } from '../../../world/served.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { complaintAbout, copiesOf, type Survey } from '../at-rest/survey.js'
import { dividerOf } from '../at-rest/workloads.js'
import { capacityOf, countAt, ESTIMATE_LIFETIME_MS, isWorkload, plansOf, totalOf } from '../model/ledger.js'
import { isCopyOf } from '../model/marks.js'
import { conditionOf, isPlacement, type Placement, unless } from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { spellsOf } from '../rollouts/copy-past.js'
import { fitsNowhere } from '../model/shape.js'
import { numbersIn, unlessExplained } from '../model/wording.js'
import { hasFailedAsJob, hasReported, servingIn } from '../model/health.js'

/** The 60 s of the rule, less the rounding of a condition's time. */
const STUCK_MS = 59_000

function isUnschedulable(pod: KubeObject | undefined): boolean {
  return (
    !pod?.metadata.deletionTimestamp &&
    itemsAt(pod?.status, 'conditions').some((each) => valueAt(each, 'reason') === 'Unschedulable')
  )
}

const readyIn = (copy: KubeObject): number => countAt(copy, 'status', 'readyReplicas')

const isReady = (copy: KubeObject): boolean => hasReported(copy) && readyIn(copy) >= totalOf(copy)

/** What members' pods and workloads have gone through. */
class PodRecords {
  /** The members on which a copy has lost readiness without a change of its spec. */
  readonly losses: Set<string> = new Set()
  /** Those on which a Job has failed. */
  readonly failures: Set<string> = new Set()
  private readonly waits = new Map<string, { cluster: string; sinceMs: number; isOver: boolean }>()

  note({ cluster, before, after }: Write, nowMs: number): void {
    if (
      before &&
      after &&
      isWorkload(after) &&
      readyIn(after) < readyIn(before) &&
      before.metadata.generation === after.metadata.generation
    )
      this.losses.add(cluster)
    if (after && hasFailedAsJob(after)) this.failures.add(cluster)
    if ((after ?? before)?.kind !== 'Pod' || isUnschedulable(before) === isUnschedulable(after)) return
    const key = `${cluster} ${(after ?? before)?.metadata.uid}`
    this.waits.set(key, {
      cluster,
      sinceMs: this.waits.get(key)?.sinceMs ?? nowMs,
      isOver: !isUnschedulable(after),
    })
  }

  /** The members on which a pod was first unschedulable 60 s ago or more. A watch that lags shows it so for longer than it was. */
  everCrowded(nowMs: number): string[] {
    return [...this.waits.values()]
      .filter(({ sinceMs }) => sinceMs + STUCK_MS <= nowMs)
      .map(({ cluster }) => cluster)
  }

  isCrowded(member: string, nowMs: number): boolean {
    return [...this.waits.values()].some(
      ({ cluster, sinceMs, isOver }) => cluster === member && !isOver && sinceMs + STUCK_MS <= nowMs,
    )
  }
}

function groundless(
  before: Placement,
  after: Placement,
  pods: PodRecords,
  nowMs: number,
): string | undefined {
  const crowded = pods.everCrowded(nowMs)
  for (const [identity, { capacities }] of plansOf(after)) {
    const newlyFull = [...capacities.keys()].filter(
      (name) => !plansOf(before).get(identity)?.capacities.has(name),
    )
    const roomy = newlyFull.find((name) => !crowded.includes(name))
    if (roomy !== undefined) return `${roomy} has a capacity on record, although all its pods were scheduled`
    if (newlyFull.length > 0 && conditionOf(after, 'Available')?.status === 'Unknown')
      return `${newlyFull[0]} turns out to be full, and Available does not say so`
  }
  const { status, reason = '', message = '' } = conditionOf(after, 'Available') ?? {}
  if (status !== 'False' || conditionOf(before, 'Available')?.reason === reason) return undefined
  const names = (members: Iterable<string>): boolean =>
    [...members].some((name) => message.startsWith(`${name}: `))
  const [some = 0, all = 0] = numbersIn(message.slice(message.indexOf(': ')))
  const causes: Record<string, boolean> = {
    Unschedulable: some > 0 && (names(crowded) || (crowded.length > 0 && some <= all)),
    ReadinessLost: pods.losses.size > 0 && some < all,
    JobFailed: names(pods.failures),
  }
  return causes[reason] ? undefined : `Available is False with "${reason}: ${message}", which never held`
}

/** A cache may still show a loss that is over, so only the member's own word will do. */
function outdatedLoss(chronicle: Chronicle, before: Placement, after: Placement): string | undefined {
  const { reason, message = '' } = conditionOf(after, 'Available') ?? {}
  if (reason !== 'ReadinessLost' || conditionOf(before, 'Available')?.reason === reason) return undefined
  const member = message.slice(0, message.indexOf(': '))
  const [, all = Infinity] = numbersIn(message.slice(member.length))
  const copy = chronicle
    .copiesIn(member)
    .find((each) => isWorkload(each) && message.includes(describeRef(each)))
  const spells = copy && spellsOf(chronicle, member, copy, chronicle.actingSinceMs())
  return spells?.every(({ value }) => value && isReady(value) && readyIn(value) >= all)
    ? `Available is False with "${message}", which was over before the pass began`
    : undefined
}

/** An estimate that has expired is no proof of room for as long again. Only ready pods are. */
function hastyRecovery(before: Placement, after: Placement, nowMs: number): string | undefined {
  const recovers =
    conditionOf(before, 'Scheduled')?.reason === 'InsufficientCapacity' &&
    conditionOf(after, 'Scheduled')?.status === 'True'
  const isInDoubt = [...plansOf(after).values()].some((plan) =>
    [...plan.capacities.keys()].some(
      (name) => capacityOf(plan, name, nowMs - ESTIMATE_LIFETIME_MS) < Infinity,
    ),
  )
  return recovers && isInDoubt && conditionOf(after, 'Available')?.status !== 'True'
    ? 'Scheduled recovers before the replicas are ready'
    : undefined
}

function unnoticed(
  survey: Survey,
  pods: PodRecords,
  wasReady: ReadonlyMap<string, string>,
): string | undefined {
  const { placement, members, planned, chronicle } = survey
  const workloads = [...planned.values()].filter(isWorkload)
  const [workload] = workloads
  if (
    !workload ||
    workloads.length > 1 ||
    survey.hasOwnAdapters ||
    members.some(({ reachable }) => !reachable)
  )
    return undefined
  const nowMs = chronicle.fleet.now()
  const copies = copiesOf(survey, workload)
  const plan = plansOf(placement).get(identityOf(workload))
  const full = copies.find(
    ({ member, copy }) => pods.isCrowded(member, nowMs) && readyIn(copy) < totalOf(copy),
  )
  // A plan that cannot be made any more stays on record as it was.
  const divider = dividerOf(survey, workload)
  if (full && (!divider || fitsNowhere(divider, workload)))
    return unlessExplained(placement, 'Available', ['Unschedulable'], describeRef(workload))
  if (full && plan && capacityOf(plan, full.member, nowMs) >= totalOf(full.copy))
    return `${full.member} is full, and has no capacity on record`
  const isLost =
    (!plan || copies.reduce((sum, { copy }) => sum + servingIn(copy), 0) < totalOf(workload)) &&
    wasReady.get(placement.metadata.uid ?? '') === stateOf(copies.map(({ copy }) => copy)) &&
    !copies.every(({ copy }) => isReady(copy))
  return isLost && conditionOf(placement, 'Synced')?.status === 'True'
    ? unless(placement, 'Available', ['False'], 'a ready revision has lost readiness')
    : undefined
}

const stateOf = (copies: readonly KubeObject[]): string =>
  copies
    .map(({ metadata }) => `${metadata.uid} ${metadata.generation}`)
    .sort()
    .join()

/** Capacities and `Available=False` follow from what pods did, and what pods do is reported. */
export const readinessIsTrue: BuiltInInvariant = placementInvariant('readiness-is-true', (chronicle) => {
  const pods = new PodRecords()
  /** By placement, its workloads' copies when it was last stored as available. */
  const wasReady = new Map<string, string>()
  return {
    afterWrite(write, fleet) {
      const { cluster, actor, before, after } = write
      if (cluster !== fleet.hub) return pods.note(write, fleet.now())
      if (actor !== 'controllers' || !isPlacement(before) || !isPlacement(after)) return undefined
      if (conditionOf(after, 'Available')?.status === 'True') {
        const copies = fleet.clusters().flatMap(({ name }) => chronicle.copiesIn(name))
        const own = copies.filter((copy) => isWorkload(copy) && isCopyOf(after, copy))
        // The copy of a member that has lost its share is not counted, so it has not been seen ready with the others.
        const isWhole = !after.status?.clusters?.some(({ state }) =>
          ['Unreachable', 'Failed'].includes(state),
        )
        wasReady.set(after.metadata.uid ?? '', isWhole && own.every(isReady) ? stateOf(own) : '')
      }
      const complaint =
        groundless(before, after, pods, fleet.now()) ??
        outdatedLoss(chronicle, before, after) ??
        hastyRecovery(before, after, fleet.now())
      return complaint && `${describeRef(after)}: ${complaint}`
    },
    atRest: () => complaintAbout(chronicle, (survey) => unnoticed(survey, pods, wasReady)),
  }
})
