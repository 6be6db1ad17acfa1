import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf, kindKey, type KubeObject } from '../../../../core/objects/object.js'
import { builtInKinds } from '../../../apiserver/schema/built-in.js'
import type { Fault } from '../../../faults/fault.js'
import { hasFailedAsJob } from '../model/health.js'
import { countAt, isWorkload } from '../model/ledger.js'
import { isCopyOf, labelOf, ownerNameOf } from '../model/marks.js'
import { conditionOf, entryOf, type Placement } from '../model/placement.js'
import { isStaged, turnsOf } from '../model/stages.js'
import { labelsSeen, versionsIn } from '../past/closures.js'
import { spellsOf } from '../rollouts/copy-past.js'
import type { Step } from '../rollouts/progress-step.js'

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

const schedulesIn = ({ status }: Placement): unknown =>
  status?.scheduling?.objects?.map(({ schedule }) => schedule)

/** A failure that may pass says nothing new of a member that had failed, nor a failed read of one that was settled. */
function unsettledByRetry({ chronicle, before, after }: Step): string | undefined {
  const keepsSchedules = (): boolean =>
    chronicle
      .statesOf(ownerNameOf(after))
      .every((state) => state && jsonEqual(schedulesIn(state), schedulesIn(after)))
  const unsettled = after.status?.clusters?.find(({ name, state, reason, message = '' }) => {
    const earlier = entryOf(before, name)
    if (reason !== 'Retrying' || state !== 'Progressing') return false
    const isCurrent =
      !after.spec.rollout &&
      keepsSchedules() &&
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

/** A hub that fails a read for a moment has not lost a kind, nor refused anything. */
function groundlessHalt({ after }: Step): string | undefined {
  const { status, reason = '', observedGeneration } = conditionOf(after, 'Snapshotted') ?? {}
  // A deletion leaves the condition as it was, about an earlier spec.
  if (observedGeneration !== after.metadata.generation) return undefined
  const isPlain = after.spec.resourceSelectors.every((each) =>
    builtInKinds.some((kind) => kindKey(kind) === kindKey(each)),
  )
  const isPassing =
    ['Unreachable', 'ServerError', 'Conflict'].includes(reason) ||
    (reason === 'UnknownSelectedKind' && isPlain)
  return status === 'False' && isPassing
    ? `it is halted for ${reason}, over a request that failed in passing`
    : undefined
}

/** What a request that failed in passing must not do to a status. */
export const overreaction = (step: Step): string | undefined =>
  groundlessOutage(step) ??
  unsettledByRetry(step) ??
  groundlessHalt(step) ??
  flickering(step) ??
  dippingSum(step)
