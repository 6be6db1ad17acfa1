import { type Condition, setCondition } from '../../conditions/condition.js'
import { distinctKinds, type Intent } from './intent.js'
import { hasNoLeftovers, memberStatuses } from './member-status.js'
import type { Outcome } from './outcome.js'
import type { MemberStatus, PlacementStatus } from './status.js'

/** A condition before it is dated. */
export type Verdict = Required<Pick<Condition, 'type' | 'status' | 'reason' | 'message'>>

export const countMembers = (count: number): string => `${count} member${count === 1 ? '' : 's'}`

function describeFirst(entries: readonly MemberStatus[]): string {
  const more = entries.length > 1 ? `; see status.clusters for ${countMembers(entries.length - 1)} more` : ''
  return `${entries[0]?.name}: ${entries[0]?.message}${more}`
}

function syncedVerdict({ revision }: Intent, clusters: readonly MemberStatus[]): Verdict {
  const type = 'Synced'
  for (const state of ['Failed', 'Conflict', 'Unreachable']) {
    const entries = clusters.filter((entry) => entry.state === state)
    if (entries[0])
      return { type, status: 'False', reason: entries[0].reason ?? state, message: describeFirst(entries) }
  }
  const unfinished = clusters.filter(({ state }) => state !== 'Synced')
  // A member that is neither selected nor reachable may never return, and holds up only a deletion.
  const busy = unfinished.filter(({ reason }) => revision === undefined || reason !== 'Unreachable')
  if (busy.length > 0) {
    const reason = revision === undefined ? 'Deleting' : 'Progressing'
    return { type, status: 'Unknown', reason, message: describeFirst(busy) }
  }
  const pending = unfinished.length > 0 ? `; clean-up is pending on ${countMembers(unfinished.length)}` : ''
  const message = `revision ${revision} is on ${countMembers(clusters.length - unfinished.length)}${pending}`
  return { type, status: 'True', reason: 'Synced', message }
}

/** Sets conditions. One that is False stays as it is until it is True, or False for another reason. */
export function withVerdicts(
  status: PlacementStatus,
  verdicts: readonly Verdict[],
  observedGeneration: number | undefined,
  nowMs: number,
): PlacementStatus {
  let { conditions } = status
  for (const verdict of verdicts) {
    const previous = conditions?.find(({ type }) => type === verdict.type)
    const next = previous?.status === 'False' && verdict.status === 'Unknown' ? previous : verdict
    conditions = setCondition(conditions, { ...next, observedGeneration }, nowMs)
  }
  return { ...status, observedGeneration, conditions }
}

/** The status after a pass. A kind stays on record until no member can hold a copy of it. */
export function summarise(
  status: PlacementStatus,
  intent: Intent,
  outcomes: readonly Outcome[],
  nowMs: number,
): PlacementStatus {
  const { departed, revision } = intent
  const clusters = memberStatuses(intent, outcomes)
  const formerKindsGone =
    departed.length === 0 &&
    outcomes.every(({ observation }) => !observation.goal.mayHoldCopies || hasNoLeftovers(observation))
  const { departedClusters, ...rest } = status
  const next = {
    ...rest,
    ...(revision !== undefined && { revision }),
    clusters,
    kinds: formerKindsGone ? intent.kinds : distinctKinds([...intent.kinds, ...intent.formerKinds]),
    ...(departed.length > 0 && { departedClusters: departed }),
  }
  return withVerdicts(next, [syncedVerdict(intent, clusters)], intent.generation, nowMs)
}
