import { describeRef, groupKind } from '../../../../core/objects/object.js'
import type { BuiltInInvariant, Inspection } from '../../invariant.js'
import { kindsHiddenBy } from '../model/hidden-kinds.js'
import { isContainer, isCopyOf, ownerNameOf } from '../model/marks.js'
import { suspends } from '../model/membership.js'
import { holdsFinalizer, isPlacement, leavesCopies, type Placement } from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'

const wasSuspended = (chronicle: Chronicle, placement: Placement, member: string): boolean =>
  chronicle.past.labelStates(member, chronicle.actingSinceMs()).some((labels) => suspends(placement, labels))

/** Longer than a member that has returned goes unnoticed. */
const RETRY_MS = 100_000

/** Less than an Orphan waits for a member, and more than a few retries take. */
const ORPHAN_PATIENCE_MS = 20_000

/** Whether all that has gone wrong is a few failed patches on members, which an Orphan can wait out. */
function isPassingTrouble({ faults, hub }: Inspection): boolean {
  const counts = faults.map(({ fault }) =>
    fault.type === 'failRequests' &&
    fault.cluster !== hub &&
    fault.verb === 'patch' &&
    fault.status === 500 &&
    !fault.from
      ? fault.times
      : Infinity,
  )
  return counts.reduce((sum, count) => sum + count, 0) <= 4
}

/** With no heir to wait for and nothing in its way, an Orphan goes at once. */
const hasLingered = (chronicle: Chronicle, placement: Placement): boolean =>
  chronicle.fleet.faults.length === 0 &&
  chronicle
    .statesOf(ownerNameOf(placement), chronicle.fleet.now() - ORPHAN_PATIENCE_MS)
    .every(
      (state) =>
        !state ||
        (state.metadata.deletionTimestamp && state.spec.whenDeleted === 'Orphan' && !state.spec.suspend),
    ) &&
  chronicle.rivalSeenAtMs < Date.parse(placement.metadata.deletionTimestamp ?? '')

export const deletionLeavesNothing: BuiltInInvariant = placementInvariant(
  'deletion-leaves-nothing',
  (chronicle) =>
    onOurWrites('hub', ({ before, after }) => {
      if (!isPlacement(before) || !holdsFinalizer(before) || holdsFinalizer(after)) return undefined
      const { fleet, past } = chronicle
      const orphans = leavesCopies(before, fleet)
      if (hasLingered(chronicle, before))
        return `${describeRef(before)} orphans its copies, and waited without cause`
      const couldWait =
        isPassingTrouble(fleet) &&
        fleet.now() < Date.parse(before.metadata.deletionTimestamp ?? '') + ORPHAN_PATIENCE_MS
      for (const { name, reachable } of fleet.clusters()) {
        if (name === fleet.hub || past.labelStates(name, chronicle.actingSinceMs()).includes(undefined))
          continue
        if (orphans && wasSuspended(chronicle, before, name)) continue
        // An Orphan takes its marks off the copies that it can reach.
        const isTroubled =
          Math.max(
            chronicle.troubledAtMs.get(name) ?? 0,
            chronicle.troubledAtMs.get(fleet.hub) ?? 0,
            fleet.secondNameAtMs(name),
          ) >
          Date.parse(before.metadata.deletionTimestamp ?? '') - RETRY_MS
        if (
          orphans &&
          ((isTroubled && !(couldWait && chronicle.past.labelStates(name, 0).length === 1)) || !reachable)
        )
          continue
        const left = chronicle
          .copiesIn(name)
          .find(
            (copy) =>
              isCopyOf(before, copy) &&
              !isContainer(copy) &&
              !(
                orphans &&
                (copy.metadata.deletionTimestamp ||
                  chronicle.copyRecord(name, copy).isEdited ||
                  kindsHiddenBy(fleet, name).includes(groupKind(copy)) ||
                  chronicle.webhooksOf(name, copy.kind).length > 0)
              ),
          )
        if (left) return `${describeRef(before)} was let go while ${name} still held ${describeRef(left)}`
      }
      return undefined
    }),
)
