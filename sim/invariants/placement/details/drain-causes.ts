import type { Survey } from '../at-rest/survey.js'
import { isWorkload, plansOf, shareIn, totalOf } from '../model/ledger.js'
import type { FleetMember } from '../at-rest/standing.js'
import { unlessExplained } from '../model/wording.js'
import { identityOf } from '../../../../core/objects/object.js'
import { dividerOf } from '../at-rest/workloads.js'
import { conditionOf } from '../model/placement.js'
import { isCopyOf } from '../model/marks.js'
import { isLeaving } from '../model/membership.js'

/** Words that `Drained` may use of a member, the status that goes with them, and whether they are true. */
function claimsAbout(survey: Survey, member: FleetMember): [RegExp, string, boolean][] {
  const { placement, members, planned } = survey
  const { name, reachable } = member
  if (survey.on(member).hold === 'suspended') return [[/suspended/, 'False', true]]
  if (!members.includes(member)) return [[/removed/, 'Unknown', true]]
  const plans = [...planned.values()].flatMap(
    (each) => (dividerOf(survey, each) && plansOf(placement).get(identityOf(each))) || [],
  )
  const hasShare = plans.some(({ shares }) => shareIn(shares, name) > 0)
  // Only the plan for the oldest revision's counts is stored.
  const mayHaveShare =
    hasShare || (plans.length > 0 && members.some((each) => survey.on(each).revision !== survey.revision))
  const leaves = isLeaving(placement, name)
  const stays = !leaves && (plans.length === 0 || conditionOf(placement, 'Scheduled')?.status === 'False')
  const isEmptied = !hasShare && !leaves && plans.length > 0
  const runs = survey.chronicle
    .copiesIn(name)
    .some((copy) => isCopyOf(placement, copy) && isWorkload(copy) && totalOf(copy) > 0)
  return [
    [/room/, 'False', mayHaveShare],
    [/ready elsewhere/, 'Unknown', mayHaveShare],
    [/replacement/, 'Unknown', leaves],
    [/can be picked/, 'False', stays && !!placement.spec.pick],
    [/neither/, 'False', stays && !placement.spec.pick],
    [/stopped/, 'Unknown', isEmptied && reachable && runs],
    [/cannot be read/, 'Unknown', isEmptied && !reachable],
  ]
}

const REASONS: Readonly<Record<string, string>> = { True: 'Drained', Unknown: 'Moving', False: 'CannotMove' }

/** `Drained` names a drained member, and what is left to do there. */
export function unexplainedDrained(survey: Survey): string | undefined {
  const { placement, fleet, drained } = survey
  const { status, message = '' } = conditionOf(placement, 'Drained') ?? {}
  if (status === undefined) return undefined
  const isTrue = fleet.some(
    (member) =>
      drained.has(member.name) &&
      message.split(/:? /).includes(member.name) &&
      claimsAbout(survey, member).some(
        ([words, due, holds]) => holds && due === status && words.test(message),
      ),
  )
  return isTrue || status === 'True'
    ? unlessExplained(placement, 'Drained', [REASONS[status]])
    : `Drained says "${message}", which is not so`
}
