import { jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf, type ObjectRef } from '../../../../core/objects/object.js'
import { utf8Length } from '../../../../core/objects/text/utf8.js'
import { isWrite } from '../../../../core/programs/wire.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { mismatchesIn } from '../at-rest/mismatches.js'
import { complaintAbout, type Survey } from '../at-rest/survey.js'
import { copiesOf } from '../at-rest/workloads.js'
import { capacityOf, countAt, isWorkload, plansOf, sumOf, totalOf } from '../model/ledger.js'
import { conditionOf, isPlacement, isSchedulable, type Placement } from '../model/placement.js'
import { fitsNowhere } from '../model/shape.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { unexplainedEntry } from './member-causes.js'
import { garbleIn, NOTE_BYTES, numbersIn, unlessExplained, unnamedIn } from './wording.js'

const MAX_NAMED_MISMATCHES = 10

function unexplainedSynced({ placement, revision }: Survey): string | undefined {
  const { status, message = '' } = conditionOf(placement, 'Synced') ?? {}
  const entries = placement.status?.clusters ?? []
  if (status === 'True') {
    const synced = entries.filter(({ state }) => state === 'Synced').length
    const facts = [revision?.index, synced, ...(synced < entries.length ? [entries.length - synced] : [])]
    return jsonEqual(numbersIn(message), facts)
      ? undefined
      : `Synced says "${message}", and the numbers are ${facts.join(', ')}`
  }
  const gravest = ['Failed', 'Conflict', 'Unreachable']
    .map((grave) => entries.filter(({ state }) => state === grave))
    .find((each) => each.length > 0)
  if (!gravest?.[0])
    return status === 'Unknown'
      ? unlessExplained(placement, 'Synced', [revision ? 'Progressing' : 'Deleting'])
      : undefined
  const { name, reason, message: cause = '' } = gravest[0]
  if (!message.startsWith(cause.slice(0, 16)))
    return `Synced does not start with the cause on ${name}: ${message}`
  if (unnamedIn(message) !== gravest.length - 1) return `Synced counts the other members wrongly: ${message}`
  return unlessExplained(placement, 'Synced', [reason], ` ${name}`)
}

function unexplainedMatched(survey: Survey): string | undefined {
  const mismatches = mismatchesIn(survey)
  if (mismatches.some(({ reason }) => reason === undefined)) return undefined
  const named = mismatches.slice(0, MAX_NAMED_MISMATCHES).map(({ name }) => name)
  if (unnamedIn(conditionOf(survey.placement, 'Matched')?.message ?? '') !== mismatches.length - named.length)
    return `Matched does not count its ${mismatches.length} cases`
  return unlessExplained(survey.placement, 'Matched', [mismatches[0]?.reason ?? 'Matched'], ...named)
}

function unexplainedScheduled(survey: Survey): string | undefined {
  const { placement, members, resources, chronicle } = survey
  const { status, message } = conditionOf(placement, 'Scheduled') ?? {}
  if (status === 'True')
    return jsonEqual(numbersIn(message), [members.length])
      ? unlessExplained(placement, 'Scheduled', [members.length > 0 ? 'Scheduled' : 'NoMemberSelected'])
      : `Scheduled says "${message}", and ${members.length} are selected`
  if ([...resources.values()].some((resource) => fitsNowhere(survey, resource)))
    return unlessExplained(placement, 'Scheduled', ['SchedulingFailed'], 'preferences')
  for (const workload of [...resources.values()].filter(isWorkload)) {
    const plan = plansOf(placement).get(identityOf(workload))
    const leftOut = totalOf(workload) - sumOf(plan?.shares ?? {})
    if (!plan || leftOut <= 0) continue
    const isFull = members.some(({ name }) => capacityOf(plan, name, chronicle.fleet.now()) < Infinity)
    const reason = isFull ? 'InsufficientCapacity' : 'ReplicasLeftOut'
    return unlessExplained(placement, 'Scheduled', [reason], describeRef(workload), ` ${leftOut} `)
  }
  return undefined
}

function unexplainedAvailable(survey: Survey): string | undefined {
  const { placement, members, resources } = survey
  const { status, message = '' } = conditionOf(placement, 'Available') ?? {}
  const workloads = [...resources.values()].filter(isWorkload)
  if (status === 'True')
    return unlessExplained(placement, 'Available', [workloads.length > 0 ? 'Available' : 'NoWorkloads'])
  if (status === 'False' || workloads.length === 0) return undefined
  if (members.length === 0) return unlessExplained(placement, 'Available', ['NoMemberSelected'])
  const member = members.find(({ name }) => message.startsWith(`${name}: `))
  const workload = workloads.find((each) => message.includes(describeRef(each)))
  if (!member || !workload) return `Available names no member and workload that it waits for: ${message}`
  const copy = copiesOf(survey, workload).find((each) => each.member === member.name)?.copy
  const hasReported = !!copy && countAt(copy, 'status', 'observedGeneration') === copy.metadata.generation
  const facts = hasReported ? [countAt(copy, 'status', 'readyReplicas'), totalOf(copy)] : []
  const numbers = numbersIn(message)
  const isTrue =
    /cannot be read/.test(message) !== member.reachable && (numbers.length === 0 || jsonEqual(numbers, facts))
  return isTrue && (hasReported || !/updated/.test(message))
    ? undefined
    : `Available says "${message}", which is not so`
}

function unexplained(survey: Survey, refusals: ReadonlyMap<string, string>): string | undefined {
  const { placement, phase, fleet, selection, chronicle } = survey
  if (phase === 'halted' && !isSchedulable(placement))
    return unlessExplained(placement, 'Scheduled', ['InvalidSpec'], 'spec.')
  if ((phase !== 'running' && phase !== 'deleting') || survey.hasOwnAdapters) return undefined
  const ofMembers =
    fleet.map((member) => unexplainedEntry(survey, member, refusals)).find(Boolean) ??
    unexplainedSynced(survey)
  if (ofMembers !== undefined || phase === 'deleting' || !selection) return ofMembers
  const latest = ` ${chronicle.revisionsOf(placement).at(-1)?.index}`
  return (
    unlessExplained(placement, 'Snapshotted', ['Snapshotted'], latest) ??
    unexplainedMatched(survey) ??
    unexplainedScheduled(survey) ??
    unexplainedAvailable(survey)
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

/** Each reason is the one that holds, and each message names what it is about, with a refusal's cause first. */
export const reportsNameCauses: BuiltInInvariant = placementInvariant('reports-name-causes', (chronicle) => {
  const refusals = new Map<string, string>()
  return {
    afterRequest({ actor, cluster, request, response }) {
      const { kind, dryRun, body } = request as MutatedRequest
      if (actor !== 'controllers' || !isWrite(request) || dryRun || kind === 'Event' || !body) return
      const key = `${cluster} ${describeRef(request as ObjectRef)}`
      if (response.status === 422) refusals.set(key, String(valueAt(response.body, 'message')))
      else refusals.delete(key)
    },
    afterWrite: ({ actor, after }) =>
      actor === 'controllers' && isPlacement(after) ? garbledStatus(after) : undefined,
    atRest: () => complaintAbout(chronicle, (survey) => unexplained(survey, refusals)),
  }
})
