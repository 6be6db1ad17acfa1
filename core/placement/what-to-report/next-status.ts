import { extended, jsonEqual, valueAt } from '../../objects/json/fields.js'
import { kindKey, type KubeObject } from '../../objects/object.js'
import type { Verdict } from '../api/problems.js'
import type { Progress } from '../api/rollout.js'
import type { PlacementSpec } from '../api/spec.js'
import type { MemberStatus, PlacementStatus } from '../api/status.js'
import type { Schedule } from '../how-many-replicas/divide-replicas.js'
import type { Intent } from '../what-to-hold/intent.js'
import { distinctKinds } from '../what-to-hold/wanted.js'
import type { MemberDecision } from '../what-to-write/decide.js'
import { placesCopy } from '../what-to-write/member-write.js'
import type { MemberOutcome } from '../when-to-retry/retries.js'
import type { MemberSelection } from '../which-members/selection.js'
import type { Availability } from './available.js'
import { withVerdicts } from './conditions.js'
import { MATCHED } from './matched.js'
import { countSynced, memberStatuses } from './members.js'
import { scheduledVerdict } from './scheduled.js'
import { syncedVerdict } from './synced.js'

/** What is no longer looked at must not stay True. */
const unwatched = ({ conditions }: PlacementStatus, verdict: Verdict): Verdict[] =>
  conditions?.some(({ type }) => type === verdict.type) ? [verdict] : []

const DELETING: Verdict = {
  type: 'Available',
  status: 'Unknown',
  reason: 'Deleting',
  message: 'the copies are being removed',
}

/** With nothing sure to roll out, the members are left exactly as they are. */
export function haltedStatus(
  placement: KubeObject,
  status: PlacementStatus,
  cause: Verdict,
  matched: Verdict | undefined,
  nowMs: number,
): PlacementStatus {
  const open = (type: string): Verdict => ({ ...cause, type, status: 'Unknown', reason: `Not${cause.type}` })
  const verdicts = [cause, matched ?? open(MATCHED), open('Synced'), ...unwatched(status, open('Available'))]
  return withVerdicts(
    { ...status, syncedClusters: undefined },
    verdicts,
    placement.metadata.generation,
    nowMs,
  )
}

/** What a pass has decided before any write. */
export interface Decided {
  readonly spec: PlacementSpec
  readonly selection: MemberSelection
  readonly progress?: Progress
  readonly schedule: Schedule
}

/** The status with the revision, the members, the schedule and their conditions. */
export function decidedStatus(
  status: PlacementStatus,
  observed: readonly Verdict[],
  { schedule, selection, progress, spec }: Decided,
  { verdict, readyDigest }: Availability,
): PlacementStatus {
  const { intent, nowMs } = schedule
  const ledger = { ...schedule.ledger, ...(readyDigest && { readyDigest }) }
  const next = extended(status, {
    revision: intent.revision,
    rollout: progress,
    picks: selection.picks,
    scheduling: jsonEqual(ledger, {}) ? undefined : ledger,
  })
  const scheduled = scheduledVerdict({ schedule, selection, spec }, status, verdict?.status === 'True')
  return withVerdicts(next, [...observed, scheduled, ...(verdict ? [verdict] : [])], intent.generation, nowMs)
}

const STARTING: Verdict = {
  type: 'Synced',
  status: 'Unknown',
  reason: 'Progressing',
  message: 'copies are being written',
}

/**
 * What must be stored before the writes: their schedule, turns, members and kinds, so that no crash can lose
 * track of a copy. Undefined if the stored placement has all of that.
 */
export function statusBeforeWrites(
  stored: KubeObject,
  status: PlacementStatus,
  { intent, decisions }: { readonly intent: Intent; readonly decisions: readonly MemberDecision[] },
  nowMs: number,
): PlacementStatus | undefined {
  const writing = decisions.filter(({ writes }) => writes.some(placesCopy)).map(({ goal }) => goal)
  const known = new Set(status.kinds?.map(kindKey))
  const recorded = intent.kinds.every((kind) => known.has(kindKey(kind)))
  const isNew = (...path: string[]): boolean =>
    !jsonEqual(valueAt(stored.status, ...path), valueAt(status, ...path))
  const rescheduled =
    (isNew('scheduling', 'objects') || isNew('rollout', 'given') || isNew('picks')) &&
    decisions.some(({ writes }) => writes.length > 0)
  if (!rescheduled && writing.every(({ previous }) => recorded && previous?.mayHoldCopies)) return undefined
  const clusters = new Map<string, MemberStatus>(status.clusters?.map((entry) => [entry.name, entry]))
  for (const { member, previous } of writing) {
    const state = previous === undefined || previous.state === 'Synced' ? 'Progressing' : previous.state
    clusters.set(member.name, { ...previous, name: member.name, state, mayHoldCopies: true })
  }
  const kinds = distinctKinds([...intent.kinds, ...(status.kinds ?? [])])
  const entries = [...clusters.values()]
  return withVerdicts(
    { ...status, clusters: entries, syncedClusters: countSynced(intent, entries), kinds },
    [STARTING],
    intent.generation,
    nowMs,
  )
}

/** A kind stays on record until no member can hold a copy of it. */
export function statusAfterWrites(
  status: PlacementStatus,
  intent: Intent,
  outcomes: readonly MemberOutcome[],
  nowMs: number,
): PlacementStatus {
  const { departed, kinds } = intent
  const clusters = memberStatuses(intent, outcomes)
  const mayHoldOthers =
    departed.length > 0 ||
    outcomes.some(({ decision }) => decision.goal.mayHoldCopies && decision.hasLeftovers)
  const next = extended(status, {
    clusters,
    syncedClusters: countSynced(intent, clusters),
    kinds: mayHoldOthers ? distinctKinds([...kinds, ...(status.kinds ?? [])]) : kinds,
    departedClusters: departed.length > 0 ? departed : undefined,
  })
  const deleting = intent.revision === undefined ? unwatched(status, DELETING) : []
  return withVerdicts(
    next,
    [syncedVerdict(intent, clusters, outcomes, status.rollout), ...deleting],
    intent.generation,
    nowMs,
  )
}

/**
 * Whether the stored status lacks only the count of synced members. The CRDs of release 0.1.0 prune that,
 * so it is never the sole reason for a write.
 */
export const lacksOnlyCount = ({ status }: KubeObject, next: PlacementStatus): boolean =>
  valueAt(status, 'syncedClusters') === undefined && jsonEqual(status, { ...next, syncedClusters: undefined })
