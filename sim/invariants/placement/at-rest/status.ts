import { describeRef } from '../../../../core/objects/object.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { isContainer, isCopyOf } from '../model/marks.js'
import { conditionOf, entryOf, isSchedulable, NOT_TRUE, unless } from '../model/placement.js'
import { isStaged } from '../model/stages.js'
import { mismatchesIn } from './mismatches.js'
import { STATES } from './outlook.js'
import type { FleetMember } from './standing.js'
import { restingInvariant, type Survey } from './survey.js'
import { untrueWorkloads } from './workloads.js'

/** The states that `status.clusters` may give a member. `unlisted` stands for no entry. */
function statesAllowed(survey: Survey, member: FleetMember): readonly string[] {
  const { placement, members, chronicle } = survey
  const { resources, hold } = survey.on(member)
  if (hold) return [hold === 'suspended' ? 'Suspended' : member.reachable ? 'Progressing' : 'Unreachable']
  const isSelected = members.includes(member)
  const outlooks = survey.outlooks.get(member.name)
  if (!outlooks) {
    const holds = chronicle
      .copiesIn(member.name)
      .some((copy) => isCopyOf(placement, copy) && !isContainer(copy))
    // With nothing to place, nobody need have noticed the outage.
    if (isSelected) return resources.size > 0 ? ['Unreachable'] : ['Unreachable', 'Synced']
    return holds ? ['Pending'] : ['Pending', 'unlisted']
  }
  if (!isSelected && outlooks.some(({ fault, states }) => !fault && states[1] === 'Failed'))
    return ['Pending', 'Failed']
  if (!isSelected) return [outlooks.length > 0 ? 'Pending' : 'unlisted']
  const gravest = (bound: 0 | 1): number =>
    outlooks.reduce((worst, { states }) => Math.max(worst, STATES.indexOf(states[bound])), 0)
  return STATES.slice(gravest(0), gravest(1) + 1)
}

function untrueEntry(survey: Survey, member: FleetMember): string | undefined {
  const entry = entryOf(survey.placement, member.name)
  const [state, allowed] = [entry?.state ?? 'unlisted', statesAllowed(survey, member)]
  const outlooks = survey.outlooks.get(member.name) ?? []
  if (!allowed.includes(state)) {
    const cause = outlooks.find(({ states }) => states[0] !== 'Synced' && states[0] === allowed[0])
    return `${member.name} is ${state}, and should be ${allowed.join(' or ')}${cause ? ` over ${describeRef(cause.object)}` : ''}`
  }
  const { revision, hold } = survey.on(member)
  if (hold === 'turn' && member.reachable && entry?.reason !== 'AwaitingTurn')
    return `${member.name} has had no turn, and its reason is ${entry?.reason}`
  if (state === 'Synced' && entry?.revision !== revision?.index)
    return `${member.name} is said to have revision ${entry?.revision}, and has ${revision?.index}`
  const isForeign = ({ object, states }: (typeof outlooks)[number]): boolean => {
    const held = survey.held(member.name, object)
    return states[0] === 'Conflict' && !!held && !isCopyOf(survey.placement, held)
  }
  if (entry?.revision !== undefined && outlooks.length > 0 && outlooks.every(isForeign))
    return `${member.name} is said to have revision ${entry.revision}, and has none of it`
  return undefined
}

function untrueSynced(survey: Survey): string | undefined {
  const { placement, phase, fleet } = survey
  const entries = placement.status?.clusters ?? []
  const stranger = entries.find(({ name }) => !fleet.some((member) => member.name === name))
  if (stranger) return `${stranger.name} is listed, and is not in the fleet`
  const failing = entries.find(({ state }) => ['Failed', 'Conflict', 'Unreachable'].includes(state))
  if (failing) return unless(placement, 'Synced', ['False'], `${failing.name} is ${failing.state}`)
  // A member that is neither selected nor reachable holds up only a deletion.
  const busy = entries.find(
    ({ name, state }) =>
      state === 'Suspended' ||
      (state !== 'Synced' && fleet.some((each) => each.name === name && each.reachable)),
  )
  if (busy) return unless(placement, 'Synced', NOT_TRUE, `${busy.name} is ${busy.state}`)
  if (phase === 'deleting') return unless(placement, 'Synced', NOT_TRUE, 'it is being deleted')
  const behind = survey.members.find((member) => survey.on(member).revision !== survey.revision)
  if (behind) return unless(placement, 'Synced', NOT_TRUE, `${behind.name} awaits its turn`)
  if (isStaged(placement) && placement.status?.rollout?.state === 'RolledBack')
    return unless(placement, 'Synced', NOT_TRUE, 'what the hub holds was rolled back')
  return unless(placement, 'Synced', ['True'], 'every member is synced')
}

function untrueOfHub(survey: Survey): string | undefined {
  const { placement, selection, revision } = survey
  if (placement.status?.revision !== revision?.index)
    return `status.revision is ${placement.status?.revision}, and members should run ${revision?.index}`
  if (!selection) return unless(placement, 'Snapshotted', ['False'], 'no revision can be made')
  const [mismatch] = mismatchesIn({ ...survey, members: survey.matching, resources: survey.aim })
  return (
    unless(placement, 'Snapshotted', ['True'], 'its revisions are in order') ??
    unless(
      placement,
      'Matched',
      [mismatch ? 'False' : 'True'],
      mismatch ? [mismatch.reason, mismatch.name].filter(Boolean).join(': ') : 'all that it names is there',
    )
  )
}

/** What the status reports holds, and what holds is reported. */
export const statusIsTrue: BuiltInInvariant = restingInvariant('status-is-true', (survey) => {
  const { placement, phase, fleet } = survey
  if (phase === 'orphaning' || phase === 'finished') return undefined
  if (placement.status?.observedGeneration !== placement.metadata.generation)
    return 'its status is about an earlier spec'
  if (phase === 'halted') {
    const causes = isSchedulable(placement) ? ['Snapshotted'] : ['Scheduled', 'Snapshotted']
    if (!causes.some((type) => conditionOf(placement, type)?.status === 'False'))
      return `${causes[0]} is not False, although it has nothing to roll out`
    return unless(placement, 'Synced', NOT_TRUE, 'it is halted')
  }
  return (
    fleet.map((member) => untrueEntry(survey, member)).find(Boolean) ??
    untrueSynced(survey) ??
    (phase === 'running' ? (untrueOfHub(survey) ?? untrueWorkloads(survey)) : undefined)
  )
})
