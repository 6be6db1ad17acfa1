import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { hasFailedAsJob } from '../model/health.js'
import { countAt, isWorkload, plansOf, sumOf, totalOf } from '../model/ledger.js'
import { markedOwner, OUR_MANAGER } from '../model/marks.js'
import { conditionOf, divides, entryOf, NOT_TRUE, unless } from '../model/placement.js'
import { fitsNowhere, isDivided, shapeOf } from '../model/shape.js'
import type { View } from './member-view.js'
import type { Standing } from './standing.js'
import type { Survey } from './survey.js'

const SUMMED = ['replicas', 'readyReplicas', 'availableReplicas', 'updatedReplicas']

/** The placement's copies of an object on the selected members that answer, and whose revision has it. */
export const copiesOf = (
  survey: Survey,
  resource: KubeObject,
): { member: string; copy: KubeObject; view: Standing & View }[] =>
  survey.members.flatMap((member) => {
    const [view, copy] = [survey.on(member), survey.held(member.name, resource)]
    const counts = member.reachable && view.resources.has(identityOf(resource))
    return counts && copy && markedOwner(copy) === survey.owner ? [{ member: member.name, copy, view }] : []
  })

const viewsWith = (survey: Survey, resource: KubeObject): Standing[] =>
  survey.members
    .map((member) => survey.on(member))
    .filter(({ resources }) => resources.has(identityOf(resource)))

/** The view of some member whose revision leaves the object's counts to the plan. */
export const dividerOf = (survey: Survey, resource: KubeObject): Standing | undefined =>
  viewsWith(survey, resource).find((view) => isDivided(view, resource))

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

const isRolledOut = (copy: KubeObject): boolean =>
  readyOf(copy) === totalOf(copy) &&
  (copy.kind === 'ReplicaSet' ||
    countAt(copy, 'status', 'updatedReplicas') === countAt(copy, 'status', 'replicas'))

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
  const isReady =
    isSynced &&
    members.length > 0 &&
    conditionOf(placement, 'Scheduled')?.status === 'True' &&
    workloads.every((workload) => copiesOf(survey, workload).every(({ copy }) => isRolledOut(copy)))
  return isReady ? unless(placement, 'Available', ['True'], 'every replica is ready') : undefined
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
