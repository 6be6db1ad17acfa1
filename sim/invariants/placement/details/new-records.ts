import type { Step } from '../rollouts/progress-step.js'
import { countAt, isWorkload } from '../model/ledger.js'
import { isLeaving, isSettledOn, saysDrain } from '../model/membership.js'
import { conditionOf, entryOf, type MemberEntry, type Placement } from '../model/placement.js'
import { describeRef, identityOf } from '../../../../core/objects/object.js'
import { fleetMemberStates, labelsSeen, versionsIn } from '../past/closures.js'
import { isCopyOf, labelOf } from '../model/marks.js'
import { spellsOf } from '../rollouts/copy-past.js'
import { jsonEqual } from '../../../../core/objects/json/fields.js'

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
  return undefined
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

/** Judges one write of a status by what it changes. */
export const flawInNewRecords = (step: Step): string | undefined =>
  forgottenEntry(step) ?? needlessAnnouncement(step) ?? strayCondition(step) ?? dippingSum(step)
