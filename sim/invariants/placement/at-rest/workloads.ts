import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { countAt, isWorkload, plansOf, sumOf, totalOf } from '../model/ledger.js'
import { markedOwner } from '../model/marks.js'
import { conditionOf, divides, NOT_TRUE, unless } from '../model/placement.js'
import { fitsNowhere, isDivided } from '../model/shape.js'
import type { Survey } from './survey.js'

const SUMMED = ['replicas', 'readyReplicas', 'availableReplicas', 'updatedReplicas']

/** The placement's copies of an object on the selected members that answer. */
export const copiesOf = (survey: Survey, resource: KubeObject): { member: string; copy: KubeObject }[] =>
  survey.members.flatMap(({ name, reachable }) => {
    const copy = reachable ? survey.held(name, resource) : undefined
    return copy && markedOwner(copy) === survey.owner ? [{ member: name, copy }] : []
  })

function untrueScheduled(survey: Survey): string | undefined {
  const { placement, resources, members } = survey
  const plans = plansOf(placement)
  const unplaced = [...resources.values()].find((resource) => {
    const shares = plans.get(identityOf(resource))?.shares
    const isShort =
      !!shares && isWorkload(resource) && isDivided(survey, resource) && sumOf(shares) < totalOf(resource)
    return members.length > 0 && (isShort || fitsNowhere(survey, resource))
  })
  if (unplaced)
    return unless(placement, 'Scheduled', ['False'], `replicas of ${describeRef(unplaced)} fit nowhere`)
  // An estimate that has expired is no proof of room.
  const wasCrowded = [...plans.values()].some(({ capacities }) => capacities.size > 0)
  return wasCrowded ? undefined : unless(placement, 'Scheduled', ['True'], 'every replica has a place')
}

const readyOf = (copy: KubeObject): number =>
  countAt(copy, 'status', 'observedGeneration') === copy.metadata.generation
    ? Math.min(countAt(copy, 'status', 'readyReplicas'), totalOf(copy))
    : -Infinity

const isRolledOut = (copy: KubeObject): boolean =>
  readyOf(copy) === totalOf(copy) &&
  (copy.kind === 'ReplicaSet' ||
    countAt(copy, 'status', 'updatedReplicas') === countAt(copy, 'status', 'replicas'))

function untrueAvailable(survey: Survey, workloads: readonly KubeObject[]): string | undefined {
  const { placement, members } = survey
  const isSynced = conditionOf(placement, 'Synced')?.status === 'True'
  if (workloads.length === 0)
    return unless(
      placement,
      'Available',
      isSynced ? ['True'] : NOT_TRUE,
      `Synced is ${isSynced ? '' : 'not '}True`,
    )
  const short = workloads.find((workload) => {
    const copies = copiesOf(survey, workload).map(({ copy }) => copy)
    if (!isDivided(survey, workload))
      return (
        (copies.length < members.length && !divides(placement)) ||
        copies.some((copy) => totalOf(copy) > 0 && readyOf(copy) < totalOf(copy))
      )
    const planned = sumOf(plansOf(placement).get(identityOf(workload))?.shares ?? {})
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

function untrueSum(survey: Survey, workload: KubeObject): string | undefined {
  const { placement, selection } = survey
  const summed = placement.status?.workloads?.find((each) => identityOf(each) === identityOf(workload))
  const source = selection?.get(identityOf(workload))
  const isRunByHub = source?.metadata.managedFields?.some(
    ({ manager, subresource }) => subresource === 'status' && manager !== 'fleetwright',
  )
  const isMirrored =
    placement.spec.mirrorStatus && !isRunByHub && conditionOf(placement, 'StatusMirrored')?.status !== 'False'
  const reports = [
    ...(summed || survey.resources.size < 100 ? [['status.workloads', summed] as const] : []),
    ...(source && isMirrored ? [["the hub's object", source] as const] : []),
  ]
  for (const field of SUMMED) {
    const sum = copiesOf(survey, workload).reduce(
      (total, { copy }) => total + countAt(copy, 'status', field),
      0,
    )
    const wrong = reports.find(([, report]) => countAt(report, 'status', field) !== sum)
    if (wrong)
      return `${wrong[0]} does not show the ${sum} ${field} that members have of ${describeRef(workload)}`
  }
  return undefined
}

/** Judges `Scheduled`, `Available` and the summed status of a placement that is running. */
export function untrueWorkloads(survey: Survey): string | undefined {
  const workloads = [...survey.resources.values()].filter(isWorkload)
  if (survey.hasOwnAdapters) return undefined
  return (
    untrueScheduled(survey) ??
    untrueAvailable(survey, workloads) ??
    workloads.map((workload) => untrueSum(survey, workload)).find(Boolean)
  )
}
