import { truncateUtf8, utf8Length } from '../../objects/text/utf8.js'
import { countMembers, NOTE_BYTES } from '../api/messages.js'
import { isOutOfReach, type Verdict } from '../api/problems.js'
import type { Progress } from '../api/rollout.js'
import type { MemberStatus } from '../api/status.js'
import type { Intent } from '../what-to-hold/intent.js'
import type { MemberOutcome } from '../when-to-retry/retries.js'
import { hasStopped } from '../which-revision/progress.js'
import { entryOf } from './members.js'

const NAME_BYTES = 253

/** While a rollout has yet to reach some members, or has been taken back, what the hub holds is not in place. */
function stagedVerdict(
  { revision, goals }: Intent,
  clusters: readonly MemberStatus[],
  progress: Progress,
): Verdict | undefined {
  const selected = goals.filter((goal) => goal.selected)
  const isEverywhere = selected.every(({ wanted }) => wanted.revision?.index === revision)
  if (isEverywhere && progress.state !== 'RolledBack') return undefined
  const reached = clusters.filter((entry) => entry.revision === revision).length
  const message =
    progress.state === 'RolledBack'
      ? `revision ${progress.revision} was rolled back to ${progress.completeRevision}`
      : `revision ${revision} is on ${reached} of ${countMembers(selected.length)}`
  return {
    type: 'Synced',
    status: 'Unknown',
    reason: hasStopped(progress) ? progress.state : 'RollingOut',
    message,
  }
}

/** The `Synced` condition. */
export function syncedVerdict(
  intent: Intent,
  clusters: readonly MemberStatus[],
  outcomes: readonly MemberOutcome[],
  progress?: Progress,
): Verdict {
  const { revision } = intent
  const type = 'Synced'
  // The entries' own messages may have been cut to make room for a large fleet.
  const describeFirst = ([first, ...others]: readonly MemberStatus[]): string => {
    const more = others.length > 0 ? `; see status.clusters for ${countMembers(others.length)} more` : ''
    const where = ` on ${truncateUtf8(first?.name ?? '', NAME_BYTES, '...')}${more}`
    const outcome = outcomes.find(({ decision }) => decision.goal.member.name === first?.name)
    const entry = outcome && entryOf(intent, outcome, NOTE_BYTES - utf8Length(where))
    return `${entry?.message ?? 'copies are being removed'}${where}`
  }
  for (const state of ['Failed', 'Conflict', 'Unreachable']) {
    const entries = clusters.filter((entry) => entry.state === state)
    if (entries[0])
      return { type, status: 'False', reason: entries[0].reason ?? state, message: describeFirst(entries) }
  }
  const staged = progress && revision !== undefined && stagedVerdict(intent, clusters, progress)
  if (staged) return staged
  const unfinished = clusters.filter(({ state }) => state !== 'Synced')
  // A member that is neither selected nor reachable may never return, and holds up only a deletion.
  const busy = unfinished.filter((entry) => revision === undefined || !isOutOfReach(entry))
  if (busy.length > 0) {
    const isPaused = busy.every(({ state }) => state === 'Suspended')
    const reason = revision === undefined ? 'Deleting' : isPaused ? 'Suspended' : 'Progressing'
    return { type, status: 'Unknown', reason, message: describeFirst(busy) }
  }
  const pending = unfinished.length > 0 ? `; clean-up is pending on ${countMembers(unfinished.length)}` : ''
  const message = `revision ${revision} is on ${countMembers(clusters.length - unfinished.length)}${pending}`
  return { type, status: 'True', reason: 'Synced', message }
}
