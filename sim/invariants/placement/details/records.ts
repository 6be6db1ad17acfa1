import { describeRef, groupKind, identityOf } from '../../../../core/objects/object.js'
import type { BuiltInInvariant } from '../../invariant.js'
import type { FleetMember } from '../at-rest/standing.js'
import { complaintAbout, copiesOf, type Survey } from '../at-rest/survey.js'
import { dividerOf, isRunByHub } from '../at-rest/workloads.js'
import { countAt, isAutoscaler, isWorkload, plansOf } from '../model/ledger.js'
import { isContainer, isCopyOf } from '../model/marks.js'
import { divides, entryOf, isSenior, NOT_TRUE, unless } from '../model/placement.js'
import { unlessExplained } from '../model/wording.js'
import { hasReported } from '../model/health.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { onSteps } from '../rollouts/progress-step.js'
import { flawInNewRecords } from './new-records.js'

function untrueRecordOf(survey: Survey, member: FleetMember): string | undefined {
  const { chronicle } = survey
  const { placement, revision, resources } = survey.on(member)
  const { name } = member
  const entry = entryOf(placement, name)
  const outlooks = survey.outlooks.get(name)
  if (placement.status?.departedClusters?.includes(name))
    return `${name} is in the fleet, and on record as departed`
  const copies = chronicle.copiesIn(name).filter((copy) => isCopyOf(placement, copy))
  const removable = copies.filter((copy) => !isContainer(copy))
  if (removable.length > 0 && !entry?.mayHoldCopies) return `${name} holds copies, and is not on record`
  const unlisted = removable.find(
    (copy) => !placement.status?.kinds?.some((kind) => groupKind(kind) === groupKind(copy)),
  )
  if (unlisted) return `${name} holds ${describeRef(unlisted)}, whose kind is not on record`
  if (!entry || !outlooks) return undefined
  const isAllConflict = outlooks.every(
    ({ object, states }) => survey.held(name, object) && states.every((state) => state === 'Conflict'),
  )
  if (entry.mayHoldCopies && copies.length === 0 && isAllConflict)
    return `${name} can hold no copy, and a deletion would wait for it`
  const isRolledOut =
    entry.state === 'Synced' ||
    (entry.state === 'Conflict' &&
      removable.length > 0 &&
      outlooks.every(({ states }) => !states.includes('Progressing') && !states.includes('Failed')))
  if (
    isRolledOut &&
    (entry.revision !== revision?.index || entry.observedGeneration !== placement.metadata.generation)
  )
    return `${name} has all that it can get, and is on record with an earlier revision or spec`
  const hasNone =
    resources.size > 0 &&
    copies.length === 0 &&
    survey.members.some((each) => each.name === name) &&
    outlooks.every(({ object, states }) => states[0] === 'Failed' && !survey.held(name, object)) &&
    !placement.spec.overrides &&
    !divides(placement)
  return hasNone && entry.revision !== undefined
    ? `${name} is said to have revision ${entry.revision}, and has none of it`
    : undefined
}

const MAX_UNPACKED_MEMBERS = 32

function staleLedger(survey: Survey): string | undefined {
  const { placement, members, planned: resources, chronicle } = survey
  const idle = [...plansOf(placement).keys()].find((identity) => {
    const resource = resources.get(identity)
    return !resource || !dividerOf(survey, resource)
  })
  if (idle !== undefined) return `a plan is stored for ${idle}, which is not divided`
  const { objects, names } = placement.status?.scheduling ?? {}
  if (objects && !!names !== members.length > MAX_UNPACKED_MEMBERS)
    return `its plans for ${members.length} members are ${names ? '' : 'not '}packed`
  const isScheduled = [...resources.values()].some((each) => isWorkload(each) || isAutoscaler(each))
  const stored = placement.status?.scheduling?.outages?.map(({ name }) => name) ?? []
  const isOut = (member: FleetMember): boolean => isScheduled && !member.reachable && members.includes(member)
  const wrong = survey.fleet.find(
    (member) =>
      isOut(member) !== stored.includes(member.name) &&
      chronicle.fleet.secondNameAtMs(member.name) === -Infinity,
  )
  return wrong && `an outage of ${wrong.name} is ${isOut(wrong) ? 'not' : 'still'} on record`
}

function untrueMirror(survey: Survey): string | undefined {
  const { placement, planned: resources, members, chronicle } = survey
  if (!placement.spec.mirrorStatus)
    return unless(placement, 'StatusMirrored', ['unset', 'True'], 'nothing is to be mirrored')
  const sources = [...resources.values()].flatMap(
    (each) => ((isWorkload(each) || isAutoscaler(each)) && chronicle.fleet.get(each)) || [],
  )
  const isTaken = [...chronicle.placements.values()].some(
    (other) =>
      other.spec.mirrorStatus &&
      !other.metadata.deletionTimestamp &&
      isSenior(other, placement) &&
      other.status?.workloads?.some((sum) =>
        sources.some((source) => identityOf(source) === identityOf(sum)),
      ),
  )
  const taken = isTaken ? ['MirroredByAnother'] : []
  if (sources.some(isRunByHub))
    return unlessExplained(placement, 'StatusMirrored', ['HubRunsWorkloads', ...taken])
  // It stays True for as long as the older one writes the very same sums, which `status-is-true` checks.
  if (isTaken) return unlessExplained(placement, 'StatusMirrored', ['StatusMirrored', ...taken])
  const isEverywhere =
    members.length > 0 &&
    placement.spec.revision === undefined &&
    members.every(({ name }) => entryOf(placement, name)?.state === 'Synced') &&
    members.every((member) => survey.on(member).revision === chronicle.revisionsOf(placement).at(-1))
  const behind = sources.find(
    (source) =>
      isEverywhere &&
      isWorkload(source) &&
      countAt(source, 'status', 'observedGeneration') !== source.metadata.generation &&
      copiesOf(survey, source).every(({ copy }) => hasReported(copy)),
  )
  if (behind) return `every member runs ${describeRef(behind)}, and its observedGeneration does not say so`
  return unless(placement, 'StatusMirrored', ['True'], 'the hub runs none of its objects')
}

function untrueTotals(survey: Survey): string | undefined {
  const { placement, members, planned: resources, revision } = survey
  const {
    syncedClusters,
    clusters = [],
    conditions = [],
    kinds = [],
    departedClusters,
    workloads = [],
  } = placement.status ?? {}
  const synced = clusters.filter(
    (entry) => entry.state === 'Synced' && entry.revision === revision?.index,
  ).length
  if (syncedClusters !== `${synced}/${members.length}`)
    return `syncedClusters is ${syncedClusters}, not ${synced}/${members.length}`
  const old = conditions.find(
    ({ observedGeneration }) => observedGeneration !== placement.metadata.generation,
  )
  if (old && survey.selection) return `${old.type} is about an earlier spec`
  const stray = workloads.find((each) => !resources.has(identityOf(each)))
  if (stray) return `status.workloads has ${describeRef(stray)}, which is not placed`
  const former = kinds.find(
    (kind) => ![...resources.values()].some((each) => groupKind(each) === groupKind(kind)),
  )
  if (former && synced === clusters.length && !departedClusters)
    return `${former.kind} is still on record, although no member can hold one`
  return staleLedger(survey) ?? untrueMirror(survey)
}

function untrueRecords(survey: Survey): string | undefined {
  const { placement, phase, fleet } = survey
  if (['halted', 'deleting'].includes(phase) && placement.status?.syncedClusters !== undefined)
    return `it is ${phase}, and counts its synced members`
  if (phase === 'halted' || phase === 'deleting') {
    const complaint = unless(placement, 'Available', NOT_TRUE, `it is ${phase}`)
    if (complaint || phase === 'halted') return complaint
  }
  if (phase === 'orphaning' || phase === 'finished' || survey.hasOwnAdapters) return undefined
  return (
    fleet.map((member) => untrueRecordOf(survey, member)).find(Boolean) ??
    (phase === 'running' ? untrueTotals(survey) : undefined)
  )
}

/** The counts, generations and records in a status are right, and none outlives its use. */
export const recordsAreExact: BuiltInInvariant = placementInvariant('records-are-exact', (chronicle) => ({
  ...onSteps(chronicle, () => true, flawInNewRecords),
  atRest: () => complaintAbout(chronicle, untrueRecords),
}))
