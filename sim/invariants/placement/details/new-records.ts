import type { Step } from '../rollouts/progress-step.js'
import { isLeaving, isSettledOn, saysDrain } from '../model/membership.js'
import { conditionOf, entryOf, type MemberEntry, type Placement } from '../model/placement.js'
import { groupKind } from '../../../../core/objects/object.js'
import { fleetMemberStates, labelsSeen } from '../past/closures.js'
import { kindsHiddenBy } from '../model/hidden-kinds.js'
import { isContainer, isCopyOf, labelOf } from '../model/marks.js'
import { spellsOf } from '../rollouts/copy-past.js'
import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { overreaction } from './passing-failures.js'
import { flawInRefusals } from './refusals.js'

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
  if (appears('Available') && /^(Not|Deleting$)/.test(conditionOf(after, 'Available')?.reason ?? ''))
    return 'it begins to report on its availability, although it does not look at that'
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

/** What has nothing to say is left out, so that a status of many members stays small. */
function emptyRecord({ after: { status } }: Step): string | undefined {
  const { scheduling, workloads, departedClusters, clusters = [] } = status ?? {}
  const { objects, outages, names } = scheduling ?? {}
  const isEmpty =
    [scheduling, objects, outages, names, workloads, departedClusters].some(
      (each) => each && Object.keys(each).length === 0,
    ) ||
    objects?.some(({ capacities }) => capacities === '{}' || capacities?.includes('[0,0]')) ||
    clusters.some(({ mayHoldCopies }) => mayHoldCopies === false)
  return isEmpty ? 'its status has an empty record' : undefined
}

/** Whether a member has had one of the placement's copies in every state that the pass may have seen. */
const showsCopy = ({ chronicle, after }: Step, name: string): boolean =>
  chronicle
    .copiesIn(name)
    .some(
      (copy) =>
        isCopyOf(after, copy) &&
        !isContainer(copy) &&
        !kindsHiddenBy(chronicle.fleet, name).includes(groupKind(copy)) &&
        spellsOf(chronicle, name, copy, chronicle.sight.sinceMs(name)).every(
          ({ value }) => value && isCopyOf(after, value) && labelOf(value, 'placed-by'),
        ),
    )

/** A member keeps its revision on record for as long as it shows some of it. */
function forgottenRevision(step: Step): string | undefined {
  const entry = step.after.status?.clusters?.find(
    ({ name, revision }) =>
      revision === undefined && entryOf(step.before, name)?.revision !== undefined && showsCopy(step, name),
  )
  return entry && `${entry.name} holds copies, and its revision is forgotten`
}

/** A member that leaves the fleet with copies is looked after again if it returns. */
function forgottenLeaver(step: Step): string | undefined {
  const { chronicle, before, after } = step
  const { clusters = [], departedClusters = [] } = before.status ?? {}
  const holders = clusters.filter(({ mayHoldCopies }) => mayHoldCopies).map(({ name }) => name)
  const leaver = [...holders, ...departedClusters].find((name) => {
    if (isSettledOn(after, name)) return false
    const absences = labelsSeen(chronicle, name).map((labels) => !labels)
    // A pass that may have seen it in the fleet may have emptied it.
    return absences.every(Boolean) || (absences.some(Boolean) && showsCopy(step, name))
  })
  return leaver && `${leaver} has left with copies, and is not on record`
}

/** Judges one write of a status by what it changes. */
export const flawInNewRecords = (step: Step): string | undefined =>
  forgottenEntry(step) ??
  forgottenLeaver(step) ??
  forgottenRevision(step) ??
  flawInRefusals(step) ??
  needlessAnnouncement(step) ??
  strayCondition(step) ??
  emptyRecord(step) ??
  overreaction(step)
