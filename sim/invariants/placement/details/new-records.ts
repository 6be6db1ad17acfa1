import { guisesOf, type Step } from '../rollouts/progress-step.js'
import { countAt, isWorkload, plansOf } from '../model/ledger.js'
import { isLeaving, isSettledOn, saysDrain } from '../model/membership.js'
import { conditionOf, entryOf, type MemberEntry, type Placement } from '../model/placement.js'
import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { fleetMemberStates, labelsSeen, versionsIn } from '../past/closures.js'
import { isCopyOf, labelOf } from '../model/marks.js'
import { spellsOf } from '../rollouts/copy-past.js'
import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { isStaged, turnsOf } from '../model/stages.js'
import { hasFailedAsJob } from '../model/health.js'
import type { Fault } from '../../../faults/fault.js'

/** A member that was given nothing stays on record with what it had. */
function forgottenEntry({ before, after }: Step): string | undefined {
  for (const { name, state, reason, revision, observedGeneration, mayHoldCopies } of after.status?.clusters ??
    []) {
    const earlier = entryOf(before, name)
    const isHeld = state === 'Suspended' || reason === 'AwaitingTurn'
    const isKept = revision === earlier?.revision && observedGeneration === earlier?.observedGeneration
    if (!isKept && (isHeld || (state === 'Unreachable' && earlier?.state === state)))
      return `the revision on record for ${name} changes, although it is ${state}`
    const isStarting =
      conditionOf(after, 'Synced')?.status !== 'True' && mayHoldCopies && earlier?.state === state
    if (isHeld && !isStarting && !!mayHoldCopies !== isSettledOn(before, name))
      return `the record of copies on ${name} changes, although it is ${state}`
  }
  return undefined
}

/** What must be on the hub before the writes that follow from it. */
const groundworkIn = ({ status }: Placement): unknown => [
  status?.scheduling?.objects,
  status?.rollout?.given,
  status?.picks,
  status?.kinds?.map(({ apiVersion, kind }) => `${apiVersion}/${kind}`).sort(),
  status?.clusters?.filter(({ mayHoldCopies }) => mayHoldCopies).map(({ name }) => name),
]

function needlessAnnouncement({ before, after }: Step): string | undefined {
  const announces = (state: Placement): boolean =>
    /being written$/.test(conditionOf(state, 'Synced')?.message ?? '')
  return announces(after) && !announces(before) && jsonEqual(groundworkIn(before), groundworkIn(after))
    ? 'its status is stored before the writes, although they rest on nothing new'
    : undefined
}

function strayCondition({ chronicle, before, after }: Step): string | undefined {
  const appears = (type: string): boolean => !conditionOf(before, type) && !!conditionOf(after, type)
  const mayBeDrained = ({ name }: MemberEntry): boolean =>
    isLeaving(before, name) || fleetMemberStates(chronicle, name).some(saysDrain)
  if (appears('Drained') && !after.status?.clusters?.some(mayBeDrained))
    return 'it reports a drain, and is on no drained member'
  if (
    appears('StatusMirrored') &&
    !after.spec.mirrorStatus &&
    conditionOf(after, 'StatusMirrored')?.status !== 'False'
  )
    return 'it reports on a mirror that nobody asked for'
  return conditionOf(after, 'Scheduled')?.status === 'Unknown'
    ? 'it does not say whether it is scheduled'
    : undefined
}

/** While a member cannot be read, the sums would dip. One that does not answer at all is left out. */
function dippingSum({ chronicle, before, after }: Step): string | undefined {
  const { scheduling, workloads = [], clusters = [] } = after.status ?? {}
  if (scheduling?.outages || clusters.some(({ name }) => labelsSeen(chronicle, name).length > 1))
    return undefined
  const names = clusters
    .filter(({ name, state }) => state === 'Synced' && entryOf(before, name))
    .map(({ name }) => name)
  for (const sum of workloads.filter(isWorkload)) {
    const earlier = before.status?.workloads?.find((each) => identityOf(each) === identityOf(sum))
    const ready = countAt(sum, 'status', 'readyReplicas')
    if (ready >= countAt(earlier, 'status', 'readyReplicas')) continue
    const [workload] = versionsIn(chronicle, [after], identityOf(sum))
    const least = names.map((name) =>
      Math.min(
        ...(workload
          ? spellsOf(chronicle, name, workload, chronicle.sight.sinceMs(name))
          : [{ value: undefined }]
        ).map(({ value }) =>
          value && isCopyOf(after, value) && labelOf(value, 'placed-by')
            ? countAt(value, 'status', 'readyReplicas')
            : 0,
        ),
      ),
    )
    if (ready < least.reduce((total, count) => total + count, 0))
      return `status.workloads dips to ${ready} ready replicas of ${describeRef(sum)}`
  }
  return undefined
}

/** What has nothing to say is left out, so that a status of many members stays small. */
function emptyRecord({ after: { status } }: Step): string | undefined {
  const { scheduling, workloads, departedClusters, clusters = [] } = status ?? {}
  const { objects, outages, names } = scheduling ?? {}
  const isEmpty =
    [scheduling, objects, outages, names, workloads, departedClusters].some(
      (each) => each && Object.keys(each).length === 0,
    ) ||
    objects?.some(({ capacities }) => capacities === '{}') ||
    clusters.some(({ mayHoldCopies }) => mayHoldCopies === false)
  return isEmpty ? 'its status has an empty record' : undefined
}

/** Only the member's own answer ends a refusal. */
function forgottenRefusal(step: Step): string | undefined {
  const { chronicle, before, after } = step
  const isUnheard = (name: string): boolean =>
    entryOf(after, name)?.state === 'Unreachable' &&
    labelsSeen(chronicle, name).length === 1 &&
    guisesOf(step, name).length === 1
  for (const [identity, { refusing }] of plansOf(after)) {
    const name = [...(plansOf(before).get(identity)?.refusing ?? [])].find(
      (each) => !refusing.has(each) && isUnheard(each),
    )
    if (name !== undefined) return `the refusal of ${name} is forgotten while it does not answer`
  }
  return undefined
}

/** A read that fails in passing changes nothing about `Available`. */
function flickering({ chronicle, before, after }: Step): string | undefined {
  const [was, is] = [before, after].map((state) => conditionOf(state, 'Available'))
  if (was?.status === is?.status) return undefined
  const aimOf = ({ status }: Placement): unknown => [
    status?.observedGeneration,
    status?.revision,
    status?.rollout?.given,
  ]
  const [name = ''] = (is?.status === 'True' ? was : is)?.message?.split(': ') ?? []
  const { state, revision } = entryOf(before, name) ?? {}
  const isSteady =
    jsonEqual(aimOf(before), aimOf(after)) &&
    state === 'Synced' &&
    entryOf(after, name)?.state === 'Synced' &&
    revision === (isStaged(after) ? turnsOf(after).get(name) : after.status?.revision) &&
    labelsSeen(chronicle, name).length === 1 &&
    chronicle.fleet.secondNameAtMs(name) === -Infinity &&
    !after.status?.scheduling?.outages
  if (!isSteady) return undefined
  if (was?.status === 'True' && /cannot be read/.test(is?.message ?? ''))
    return `Available is lost over one failed read of ${name}`
  const hasKeptFailing = (job: KubeObject): boolean =>
    !!was?.message?.includes(`${describeRef(job)} `) &&
    spellsOf(chronicle, name, job, chronicle.sight.sinceMs(name)).every(
      ({ value }) =>
        value && jsonEqual(value.metadata.annotations, job.metadata.annotations) && hasFailedAsJob(value),
    ) &&
    chronicle.webhooksOf(name, job.kind).length === 0
  const failed = chronicle.copiesIn(name).filter((copy) => hasFailedAsJob(copy) && isCopyOf(after, copy))
  return was?.reason === 'JobFailed' && is?.status === 'True' && failed.some(hasKeptFailing)
    ? `Available recovers, although a Job on ${name} has failed`
    : undefined
}

/** A member that answers, if only with errors of its own, has no outage. */
function groundlessOutage({ chronicle, before, after }: Step): string | undefined {
  const isAnswered = (fault: Fault): boolean =>
    fault.type === 'crash' ||
    fault.type === 'mutate' ||
    (fault.type === 'failRequests' && fault.status === 500 && !fault.from && !fault.after)
  const outagesOf = ({ status }: Placement): readonly { readonly name: string }[] => [
    ...(status?.scheduling?.outages ?? []),
    ...(status?.clusters ?? []).filter(({ state }) => state === 'Unreachable'),
  ]
  const outage = outagesOf(after).find(
    ({ name }) =>
      !outagesOf(before).some((each) => each.name === name) &&
      !labelsSeen(chronicle, name).includes(undefined),
  )
  return outage && chronicle.fleet.faults.every(({ fault }) => isAnswered(fault))
    ? `an outage of ${outage.name} is put on record, although it has always answered`
    : undefined
}

/** A failure that may pass says nothing new of a member that had failed, nor a failed read of one that was settled. */
function unsettledByRetry({ before, after }: Step): string | undefined {
  const unsettled = after.status?.clusters?.find(({ name, state, reason, message = '' }) => {
    const earlier = entryOf(before, name)
    if (reason !== 'Retrying' || state !== 'Progressing') return false
    const isCurrent =
      !after.spec.rollout &&
      earlier?.revision === after.status?.revision &&
      earlier?.observedGeneration === after.status?.observedGeneration
    const wasSettled = earlier?.state === 'Conflict' || (earlier?.state === 'Synced' && isCurrent)
    return earlier?.state === 'Failed' || (wasSettled && message.includes('could not list'))
  })
  return (
    unsettled &&
    `${unsettled.name} ceases to be ${entryOf(before, unsettled.name)?.state} over one failed request`
  )
}

/** A member that leaves the fleet with copies is looked after again if it returns. */
function forgottenLeaver({ chronicle, before, after }: Step): string | undefined {
  const leaver = before.status?.clusters?.find(
    ({ name, mayHoldCopies }) =>
      mayHoldCopies && !isSettledOn(after, name) && labelsSeen(chronicle, name).every((labels) => !labels),
  )
  return leaver && `${leaver.name} has left with copies, and is not on record`
}

/** Judges one write of a status by what it changes. */
export const flawInNewRecords = (step: Step): string | undefined =>
  forgottenEntry(step) ??
  forgottenRefusal(step) ??
  forgottenLeaver(step) ??
  unsettledByRetry(step) ??
  groundlessOutage(step) ??
  needlessAnnouncement(step) ??
  strayCondition(step) ??
  emptyRecord(step) ??
  flickering(step) ??
  dippingSum(step)
