import { truncateUtf8, utf8Length } from '../../objects/text/utf8.js'
import { NOTE_BYTES } from '../api/messages.js'
import { isOutOfReach, type Verdict } from '../api/problems.js'
import type { MemberStatus } from '../api/status.js'
import type { Intent } from '../what-to-hold/intent.js'
import type { MemberOutcome } from '../when-to-retry/retries.js'
import { countMembers } from './conditions.js'
import { entryOf } from './members.js'

const NAME_BYTES = 253

/** The `Synced` condition. */
export function syncedVerdict(
  intent: Intent,
  clusters: readonly MemberStatus[],
  outcomes: readonly MemberOutcome[],
): Verdict {
  const { revision } = intent
  const type = 'Synced'
  // The entries' own messages may have been cut to make room for a large fleet.
  const describeFirst = ([first, ...others]: readonly MemberStatus[]): string => {
    const more = others.length > 0 ? `; see status.clusters for ${countMembers(others.length)} more` : ''
    const where = ` on ${truncateUtf8(first?.name ?? '', NAME_BYTES, '...')}${more}`
    const outcome = outcomes.find(({ decision }) => decision.goal.member.name === first?.name)
    return `${outcome && entryOf(intent, outcome, NOTE_BYTES - utf8Length(where))?.message}${where}`
  }
  for (const state of ['Failed', 'Conflict', 'Unreachable']) {
    const entries = clusters.filter((entry) => entry.state === state)
    if (entries[0])
      return { type, status: 'False', reason: entries[0].reason ?? state, message: describeFirst(entries) }
  }
  const unfinished = clusters.filter(({ state }) => state !== 'Synced')
  // A member that is neither selected nor reachable may never return, and holds up only a deletion.
  const busy = unfinished.filter((entry) => revision === undefined || !isOutOfReach(entry))
  if (busy.length > 0) {
    const reason = revision === undefined ? 'Deleting' : 'Progressing'
    return { type, status: 'Unknown', reason, message: describeFirst(busy) }
  }
  const pending = unfinished.length > 0 ? `; clean-up is pending on ${countMembers(unfinished.length)}` : ''
  const message = `revision ${revision} is on ${countMembers(clusters.length - unfinished.length)}${pending}`
  return { type, status: 'True', reason: 'Synced', message }
}
