import type { Verdict } from '../api/problems.js'
import type { MemberStatus } from '../api/status.js'
import type { Intent } from '../what-to-hold/intent.js'
import { countMembers } from './conditions.js'

function describeFirst(entries: readonly MemberStatus[]): string {
  const more = entries.length > 1 ? `; see status.clusters for ${countMembers(entries.length - 1)} more` : ''
  return `${entries[0]?.name}: ${entries[0]?.message}${more}`
}

/** The `Synced` condition. */
export function syncedVerdict({ revision }: Intent, clusters: readonly MemberStatus[]): Verdict {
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
