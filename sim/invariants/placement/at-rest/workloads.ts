import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { hasFailedAsJob, hasReported, isUpdated, servingIn } from '../model/health.js'
import { countAt, isWorkload, plansOf, shareIn, sumOf, totalOf } from '../model/ledger.js'
import { annotationOf, markedOwner, OUR_MANAGER } from '../model/marks.js'
import { conditionOf, divides, entryOf, NOT_TRUE, unless } from '../model/placement.js'
import { fitsNowhere, isDivided, REPLICAS, shapeOf } from '../model/shape.js'
import type { FleetMember, Standing } from './standing.js'
import { copiesOf, type Survey } from './survey.js'
import { isClosed } from './closed-shares.js'

const SUMMED = ['replicas', 'readyReplicas', 'availableReplicas', 'updatedReplicas']

const viewsWith = (survey: Survey, resource: KubeObject): Standing[] =>
  survey.members
    .map((member) => survey.on(member))
    .filter(({ resources }) => resources.has(identityOf(resource)))

/** The view of some member whose revision leaves the object's counts to the plan. */
export const dividerOf = (survey: Survey, resource: KubeObject): Standing | undefined =>
  viewsWith(survey, resource).find((view) => isDivided(view, resource))

/** Whether the preferences leave no place for the object, as some member's revision has it. */
export const isUnschedulable = (survey: Survey, resource: KubeObject): boolean =>
  viewsWith(survey, resource).some((view) =>
    fitsNowhere(view, view.resources.get(identityOf(resource)) ?? resource),
  )

function untrueScheduled(survey: Survey): string | undefined {
  const { placement, planned, members } = survey
  if (members.length < (placement.spec.pick?.count ?? 0)) {
    const { status, reason } = conditionOf(placement, 'Scheduled') ?? {}
    const isTold = status === 'False' && reason === 'NotEnoughMembers'
    return isTold ? undefined : `Scheduled is ${status} for ${reason}, although too few members can be picked`
  }
  const plans = plansOf(placement)
  const unplaced = [...planned.values()].find((resource) => {
    const [shares, divider] = [plans.get(identityOf(resource))?.shares, dividerOf(survey, resource)]
    const isShort = !!shares && isWorkload(resource) && sumOf(shares) < totalOf(resource)
    return divider && (isShort || fitsNowhere(divider, resource))
  })
  if (unplaced)
    return unless(placement, 'Scheduled', ['False'], `replicas of ${describeRef(unplaced)} fit nowhere`)
  // An estimate that has expired is no proof of room.
  const wasCrowded = [...plans.values()].some(({ capacities }) => capacities.size > 0)
  return wasCrowded ? undefined : unless(placement, 'Scheduled', ['True'], 'every replica has a place')
}

const readyOf = (copy: KubeObject): number =>
  countAt(copy, 'status', 'observedGeneration') >= (copy.metadata.generation ?? 0)
    ? Math.min(countAt(copy, 'status', 'readyReplicas'), totalOf(copy))
    : -Infinity

const isRolledOut = (copy: KubeObject): boolean => hasReported(copy) && isUpdated(copy)

/** Whether the others have taken all that a member ran, because it is lost, or refuses and runs nothing. */
function isReplaced(survey: Survey, member: FleetMember, workload: KubeObject): boolean {
  const { placement, members } = survey
  const plan = plansOf(placement).get(identityOf(workload))
  if (!plan?.shares || placement.spec.rollout || placement.spec.overrides || isClosed(survey, member))
    return false
  if (shareIn(plan.shares, member.name) + shareIn(plan.overflow, member.name) > 0) return false
  const copy = copiesOf(survey, workload).find((each) => each.member === member.name)?.copy
  const isIdle = !member.reachable || (plan.refusing.has(member.name) && (!copy || totalOf(copy) === 0))
  return isIdle && members.some(({ name }) => entryOf(placement, name)?.state === 'Synced')
}

/** Only its digest tells that a copy's status is about the wanted content, and a webhook may have changed that. */
export function hasSpoiltDigest({ chronicle }: Survey, member: string, copy: KubeObject): boolean {
  const { applied } = chronicle.copyRecord(member, copy)
  const [sent, held] = [applied?.body, copy].map((each) => annotationOf(each, 'placed-digest'))
  return !!applied?.mutations.length && sent !== held
}

/** Whether each member that counts has rolled the workload out, and enough of its replicas are ready. */
function isReady(survey: Survey, workload: KubeObject): boolean {
  const counted = survey.members
    .filter((member) => !isReplaced(survey, member, workload))
    .map(({ name }) => name)
  if (!counted.every((name) => entryOf(survey.placement, name)?.state === 'Synced')) return false
  const found = copiesOf(survey, workload).filter(({ member }) => counted.includes(member))
  if (found.some(({ member, copy }) => hasSpoiltDigest(survey, member, copy))) return false
  const copies = found.map(({ copy }) => copy)
  const ready = copies.reduce((sum, copy) => sum + servingIn(copy), 0)
  const hasSurplus = !!dividerOf(survey, workload) && ready >= totalOf(workload)
  return copies.every((copy) => isRolledOut(copy) && (hasSurplus || servingIn(copy) === totalOf(copy)))
}

/** Whether a member has yet to roll the workload out, or cannot be seen to run a count that is its own to set. */
function isUnfinished(survey: Survey, workload: KubeObject): boolean {
  const { placement, members } = survey
  const isUpdating = copiesOf(survey, workload).some(
    ({ member, copy }) => entryOf(placement, member)?.state === 'Synced' && !isRolledOut(copy),
  )
  const isUnseen = members.some((member) => {
    const view = survey.on(member)
    const own = member.reachable ? undefined : view.resources.get(identityOf(workload))
    const shape = own && shapeOf(view, member, own)
    return (
      shape?.is === 'copied' &&
      shape.ownPaths.includes(REPLICAS) &&
      !isDivided(view, workload) &&
      totalOf(shape.content) > 0
    )
  })
  return isUpdating || isUnseen
}

/** Whether a member that is to run replicas of the workload shows no copy of it. One that is to run none lacks none. */
function lacksCopy(survey: Survey, workload: KubeObject): boolean {
  const shown = new Set(copiesOf(survey, workload).map(({ member }) => member))
  return survey.members.some((member) => {
    const view = survey.on(member)
    const own = shown.has(member.name) ? undefined : view.resources.get(identityOf(workload))
    const shape = own && shapeOf(view, member, own)
    return !!shape && (shape.is !== 'copied' || totalOf(shape.content) > 0)
  })
}

function untrueAvailable(survey: Survey, workloads: readonly KubeObject[]): string | undefined {
  const { placement, members } = survey
  const failed = [...survey.planned.values()]
    .flatMap((resource) => (resource.kind === 'Job' ? copiesOf(survey, resource) : []))
    .filter(({ copy }) => hasFailedAsJob(copy))
  const sure = failed.find(({ member }) => entryOf(placement, member)?.state === 'Synced')
  if (sure) return unless(placement, 'Available', ['False'], `${describeRef(sure.copy)} has failed`)
  // The Job may be of an earlier revision, or out of sight.
  const mayHaveFailed = failed.length > 0 || members.some(({ reachable }) => !reachable)
  if (mayHaveFailed && conditionOf(placement, 'Available')?.reason === 'JobFailed') return undefined
  const empty = members.find((member) => !survey.on(member).revision)
  if (empty) return unless(placement, 'Available', NOT_TRUE, `${empty.name} has no revision`)
  // With stages it is about the revision that each member is meant to run now.
  const isSynced =
    conditionOf(placement, 'Synced')?.status === 'True' ||
    (!!placement.spec.rollout && !!placement.status?.clusters?.every(({ state }) => state === 'Synced'))
  if (workloads.length === 0)
    return unless(
      placement,
      'Available',
      isSynced ? ['True'] : NOT_TRUE,
      `Synced is ${isSynced ? '' : 'not '}True`,
    )
  if (members.length === 0) return unless(placement, 'Available', NOT_TRUE, 'no member runs its workloads')
  const short = workloads.find((workload) => {
    const copies = copiesOf(survey, workload).map(({ copy }) => copy)
    const views = viewsWith(survey, workload)
    if (!views.some((view) => isDivided(view, workload)))
      return (
        (!divides(placement) && lacksCopy(survey, workload)) ||
        copies.some((copy) => totalOf(copy) > 0 && readyOf(copy) < totalOf(copy))
      )
    // A drain plans more than the count for a while. Members on other revisions run other shares, or none.
    const isUniform =
      views.length === members.length &&
      views.every(
        (view) =>
          isDivided(view, workload) &&
          totalOf(view.resources.get(identityOf(workload)) ?? workload) === totalOf(workload),
      )
    const asked = isUniform
      ? sumOf(plansOf(placement).get(identityOf(workload))?.shares ?? {})
      : copies.reduce((sum, copy) => sum + totalOf(copy), 0)
    const planned = Math.min(asked, totalOf(workload))
    return copies.reduce((sum, copy) => sum + Math.max(0, readyOf(copy)), 0) < planned
  })
  if (short) return unless(placement, 'Available', NOT_TRUE, `${describeRef(short)} lacks ready replicas`)
  const unfinished = workloads.find((workload) => isUnfinished(survey, workload))
  if (unfinished)
    return unless(placement, 'Available', NOT_TRUE, `${describeRef(unfinished)} is not rolled out everywhere`)
  const hasRoom =
    conditionOf(placement, 'Scheduled')?.status === 'True' ||
    [...plansOf(placement).values()].every(({ capacities }) => capacities.size === 0)
  return hasRoom && workloads.every((workload) => isReady(survey, workload))
    ? unless(placement, 'Available', ['True'], 'every replica is ready')
    : undefined
}

export const isRunByHub = (source: KubeObject | undefined): boolean =>
  !!source?.metadata.managedFields?.some(
    ({ manager, subresource }) => subresource === 'status' && manager !== OUR_MANAGER,
  )

function untrueSum(survey: Survey, workload: KubeObject): string | undefined {
  const { placement, selection } = survey
  const summed = placement.status?.workloads?.find((each) => identityOf(each) === identityOf(workload))
  const source = selection?.get(identityOf(workload))
  const isMirrored =
    placement.spec.mirrorStatus &&
    !isRunByHub(source) &&
    conditionOf(placement, 'StatusMirrored')?.status !== 'False'
  const reports = [
    ...(summed || survey.resources.size < 100 ? [['status.workloads', summed] as const] : []),
    ...(source && isMirrored ? [["the hub's object", source] as const] : []),
  ]
  // A member may hold a copy that its revision lacks, or have no revision yet.
  const running = survey.members
    .map(({ name, reachable }) => (reachable ? survey.held(name, workload) : undefined))
    .filter((copy) => copy && markedOwner(copy) === survey.owner)
  for (const field of SUMMED) {
    const sum = running.reduce((total, copy) => total + countAt(copy, 'status', field), 0)
    const wrong = reports.find(([, report]) => countAt(report, 'status', field) !== sum)
    if (wrong)
      return `${wrong[0]} does not show the ${sum} ${field} that members have of ${describeRef(workload)}`
  }
  return undefined
}

/** Judges `Scheduled`, `Available` and the summed status of a placement that is running. */
export function untrueWorkloads(survey: Survey): string | undefined {
  const workloads = [...survey.planned.values()].filter(isWorkload)
  if (survey.hasOwnAdapters) return undefined
  return (
    untrueScheduled(survey) ??
    untrueAvailable(survey, workloads) ??
    workloads.map((workload) => untrueSum(survey, workload)).find(Boolean)
  )
}
