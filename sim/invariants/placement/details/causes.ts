import { valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf, type ObjectRef } from '../../../../core/objects/object.js'
import { utf8Length } from '../../../../core/objects/text/utf8.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { mismatchesIn } from '../at-rest/mismatches.js'
import { complaintAbout, copiesOf, type Survey } from '../at-rest/survey.js'
import { hasSpoiltDigest, isUnschedulable } from '../at-rest/workloads.js'
import { capacityOf, isWorkload, plansOf, sumOf, totalOf } from '../model/ledger.js'
import {
  conditionOf,
  entryOf,
  isPlacement,
  isSchedulable,
  type MemberEntry,
  type Placement,
} from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { unexplainedEntry } from './member-causes.js'
import { garbleIn, NOTE_BYTES, unlessCounted, unlessExplained, unnamedIn } from '../model/wording.js'
import type { FleetMember } from '../at-rest/standing.js'
import { tellsAilment } from './ailments.js'
import { isSettledOn } from '../model/membership.js'
import { cameOutOfSecret } from '../model/unwrapping.js'
import { unexplainedDrained } from './drain-causes.js'

const MAX_NAMED_MISMATCHES = 10

/** A count that a message leaves out if it is zero. */
const unlessZero = (count: number): number[] => (count > 0 ? [count] : [])

/** The message starts with the first entry's, names that member, and counts the others. */
function unlessAbout(
  placement: Placement,
  reason: string | undefined,
  entries: readonly MemberEntry[],
): string | undefined {
  const { message = '' } = conditionOf(placement, 'Synced') ?? {}
  const { name, message: cause = '' } = entries[0] ?? {}
  if (!message.startsWith(cause.slice(0, 16)))
    return `Synced does not start with the cause on ${name}: ${message}`
  if (unnamedIn(message) !== entries.length - 1) return `Synced counts the other members wrongly: ${message}`
  return unlessExplained(placement, 'Synced', [reason], ` ${name}`)
}

function unexplainedWait(survey: Survey): string | undefined {
  const { placement, revision, members } = survey
  const { clusters: entries = [], rollout: progress } = placement.status ?? {}
  if (!revision) return unlessAbout(placement, 'Deleting', entries)
  if (progress?.state === 'RolledBack')
    return unlessCounted(placement, 'Synced', 'RolledBack', [progress.revision, revision.index])
  if (members.some((member) => survey.on(member).revision !== revision)) {
    const reached = entries.filter((entry) => entry.revision === revision.index).length
    const reason = progress?.state === 'Halted' ? 'Halted' : 'RollingOut'
    return unlessCounted(placement, 'Synced', reason, [revision.index, reached, members.length])
  }
  const busy = entries.filter(
    ({ name, state }) => state === 'Suspended' || (state !== 'Synced' && survey.outlooks.has(name)),
  )
  return unlessAbout(
    placement,
    busy.every(({ state }) => state === 'Suspended') ? 'Suspended' : 'Progressing',
    busy,
  )
}

function unexplainedSynced(survey: Survey): string | undefined {
  const { placement, revision } = survey
  const { status } = conditionOf(placement, 'Synced') ?? {}
  const entries = placement.status?.clusters ?? []
  if (status === 'True') {
    const synced = entries.filter(({ state }) => state === 'Synced').length
    return unlessCounted(placement, 'Synced', 'Synced', [
      revision?.index,
      synced,
      ...unlessZero(entries.length - synced),
    ])
  }
  const gravest = ['Failed', 'Conflict', 'Unreachable']
    .map((grave) => entries.filter(({ state }) => state === grave))
    .find((each) => each.length > 0)
  if (gravest) return unlessAbout(placement, gravest[0]?.reason, gravest)
  return status === 'Unknown' ? unexplainedWait(survey) : undefined
}

function unexplainedMatched(survey: Survey): string | undefined {
  const mismatches = mismatchesIn({ ...survey, members: survey.matching, resources: survey.aim })
  if (mismatches.some(({ reason }) => reason === undefined)) return undefined
  const named = mismatches.slice(0, MAX_NAMED_MISMATCHES).map(({ name }) => name)
  if (unnamedIn(conditionOf(survey.placement, 'Matched')?.message ?? '') !== mismatches.length - named.length)
    return `Matched does not count its ${mismatches.length} cases`
  return unlessExplained(survey.placement, 'Matched', [mismatches[0]?.reason ?? 'Matched'], ...named)
}

function unexplainedScheduled(survey: Survey): string | undefined {
  const { placement, members, matching, cordoned, planned, chronicle } = survey
  const barred = matching.filter(({ name }) => cordoned.has(name) && !isSettledOn(placement, name))
  const counts = [members.length, ...unlessZero(barred.length)]
  const asked = placement.spec.pick?.count ?? 0
  if (members.length < asked)
    return unlessCounted(placement, 'Scheduled', 'NotEnoughMembers', [asked, ...counts])
  if (conditionOf(placement, 'Scheduled')?.status === 'True')
    return unlessCounted(
      placement,
      'Scheduled',
      members.length > 0 ? 'Scheduled' : 'NoMemberSelected',
      counts,
    )
  const failing = [...planned.values()].filter((resource) => isUnschedulable(survey, resource))
  const told = failing.some(cameOutOfSecret) ? [] : ['preferences']
  if (failing.length > 0) return unlessExplained(placement, 'Scheduled', ['SchedulingFailed'], ...told)
  for (const workload of [...planned.values()].filter(isWorkload)) {
    const plan = plansOf(placement).get(identityOf(workload))
    const leftOut = totalOf(workload) - sumOf(plan?.shares ?? {})
    if (!plan || leftOut <= 0) continue
    const isFull = members.some(({ name }) => capacityOf(plan, name, chronicle.fleet.now()) < Infinity)
    const reason = isFull ? 'InsufficientCapacity' : 'ReplicasLeftOut'
    return unlessExplained(placement, 'Scheduled', [reason], describeRef(workload), ` ${leftOut} `)
  }
  // Replicas that are being tried again are all that is left to say.
  return conditionOf(placement, 'Available')?.status === 'True'
    ? 'Scheduled is not True, although every replica is ready'
    : unlessExplained(placement, 'Scheduled', ['InsufficientCapacity'])
}

function isAwaited(survey: Survey, member: FleetMember, message: string): boolean {
  const view = survey.on(member)
  if (!view.revision) return /no revision/.test(message)
  const workload = [...view.resources.values()].find(
    (each) => isWorkload(each) && message.includes(describeRef(each)),
  )
  if (!workload || /cannot be read/.test(message) === member.reachable) return false
  if (!member.reachable) return true
  const copy = copiesOf(survey, workload).find((each) => each.member === member.name)?.copy
  const mayBeOutdated =
    !copy ||
    entryOf(survey.placement, member.name)?.state !== 'Synced' ||
    hasSpoiltDigest(survey, member.name, copy)
  return (mayBeOutdated && /not reported/.test(message)) || (!!copy && tellsAilment(message, copy))
}

function unexplainedAvailable(survey: Survey): string | undefined {
  const { placement, members, planned } = survey
  const { status, message = '' } = conditionOf(placement, 'Available') ?? {}
  const hasWorkloads = [...planned.values()].some(isWorkload)
  if (status === 'True')
    return unlessExplained(placement, 'Available', [hasWorkloads ? 'Available' : 'NoWorkloads'])
  if (status === 'False' || !hasWorkloads) return undefined
  if (members.length === 0) return unlessExplained(placement, 'Available', ['NoMemberSelected'])
  const member = members.find(({ name }) => message.replace(':', '').startsWith(`${name} `))
  return member && isAwaited(survey, member, message.slice(member.name.length))
    ? unlessExplained(placement, 'Available', ['Progressing'])
    : `Available says "${message}", which is not so`
}

function unexplained(survey: Survey, refusals: ReadonlyMap<string, string>): string | undefined {
  const { placement, phase, fleet, selection, chronicle } = survey
  // What cannot even be decoded gives no revision.
  if (phase === 'halted' && !isSchedulable(placement))
    return (
      unlessExplained(placement, 'Snapshotted', ['InvalidSpec'], 'spec.') &&
      unlessExplained(placement, 'Scheduled', ['InvalidSpec'], 'spec.')
    )
  if ((phase !== 'running' && phase !== 'deleting') || survey.hasOwnAdapters) return undefined
  const ofMembers =
    fleet
      .map((member) => unexplainedEntry({ ...survey, ...survey.on(member) }, member, refusals))
      .find(Boolean) ?? unexplainedSynced(survey)
  if (ofMembers !== undefined || phase === 'deleting' || !selection) return ofMembers
  const latest = ` ${chronicle.revisionsOf(placement).at(-1)?.index}`
  return (
    unlessExplained(placement, 'Snapshotted', ['Snapshotted'], latest) ??
    unexplainedMatched(survey) ??
    unexplainedScheduled(survey) ??
    unexplainedAvailable(survey) ??
    unexplainedDrained(survey)
  )
}

function garbledStatus({ status }: Placement): string | undefined {
  for (const { message = '' } of [...(status?.conditions ?? []), ...(status?.clusters ?? [])]) {
    const garble = garbleIn(message)
    if (garble) return `a message has "${garble}": ${message}`
  }
  const long = status?.clusters?.find(({ message = '' }) => utf8Length(message) > NOTE_BYTES)
  return long && `the message about ${long.name} is longer than ${NOTE_BYTES} bytes`
}

/** An adapter may quote what it was given, so its words about what came out of a Secret are left out. */
function indiscretion(chronicle: Chronicle, placement: Placement): string | undefined {
  const { message = '' } = conditionOf(placement, 'Scheduled') ?? {}
  if (!message.includes('preferences')) return undefined
  const subjects = chronicle
    .revisionsOf(placement)
    .flatMap((revision) => [...(revision.content()?.resources.values() ?? [])])
    .filter((resource) => message.startsWith(`${describeRef(resource)}:`))
  return subjects.length > 0 && subjects.every(cameOutOfSecret)
    ? `Scheduled quotes an adapter about what came out of a Secret: ${message}`
    : undefined
}

/** Each reason is the one that holds, and each message names what it is about, with a refusal's cause first. */
export const reportsNameCauses: BuiltInInvariant = placementInvariant('reports-name-causes', (chronicle) => {
  const refusals = new Map<string, string>()
  return {
    afterRequest({ actor, cluster, request, response }) {
      const { kind, dryRun, body } = request as MutatedRequest
      if (actor !== 'controllers' || dryRun || kind === 'Event' || !body) return
      const key = `${cluster} ${describeRef(request as ObjectRef)}`
      if (response.status === 422) refusals.set(key, String(valueAt(response.body, 'message')))
      else refusals.delete(key)
    },
    afterWrite: ({ actor, after }) =>
      actor === 'controllers' && isPlacement(after)
        ? (garbledStatus(after) ?? indiscretion(chronicle, after))
        : undefined,
    atRest: () => complaintAbout(chronicle, (survey) => unexplained(survey, refusals)),
  }
})
