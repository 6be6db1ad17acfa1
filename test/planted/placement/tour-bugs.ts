import type { RecordedBug } from '../harness.js'
import { bug } from './bug.js'

/** Bugs that leave the fleet right in the end, and show only in what was asked and written on the way. */
export const tourBugs: readonly RecordedBug[] = [
  bug(
    'every pass asks the server for the snapshots',
    'no-needless-reads',
    'core/programs/snapshot-store/prune.ts',
    'cached.confirmed && surplusRevisions',
    'false && surplusRevisions',
  ),
  bug(
    'an edit of an ignored value is answered with a write',
    'writes-have-cause',
    'core/sync/ignoring/blend.ts',
    'site.blends.add(value)',
    'void value',
  ),
  bug(
    "a custom resource's map keeps its last entry",
    ['right-between-steps', 'members-converge', 'others-fields-stay'],
    'core/sync/takeover/emptying.ts',
    '!missesWhatIsSent(body, refusal)',
    'true',
  ),
  bug(
    'a Service that could be updated is replaced',
    'writes-have-cause',
    'core/placement/what-to-write/replacement.ts',
    "'clusterIP') === 'None'",
    "'clusterIP') !== undefined",
  ),
  bug(
    'what paused pods need is deleted',
    'deletes-only-unwanted',
    'core/placement/who-owns-a-copy/wide-rivals.ts',
    "valueAt(placement.spec, 'suspend') &&",
    'false &&',
  ),
  bug(
    'a pinned heir is overlooked',
    'deletes-only-unwanted',
    'core/controllers/placement/observe/rivals.ts',
    'isPinned(rival) ||',
    '',
  ),
  bug(
    'a copy that no watch shows is never read again',
    ['right-between-steps', 'members-converge'],
    'core/placement/when-to-retry/next-pass.ts',
    'waits || hasUnwatchedCopy(outcome)',
    'waits',
  ),
  bug(
    'a contest outlasts the writes that a webhook undoes',
    'status-is-true',
    'core/placement/when-to-retry/retries.ts',
    'earlier.repairs, toMake,',
    'earlier.repairs, decision.writes,',
  ),
  bug(
    'an Orphan waits only if every member is in trouble',
    'deletion-leaves-nothing',
    'core/placement/when-to-retry/next-pass.ts',
    'const waits = outcomes.some(',
    'const waits = outcomes.every(',
  ),
  bug(
    'an error about a manifest in a Secret quotes it',
    'secrets-stay-secret',
    'core/placement/what-to-select/wrapped.ts',
    'detail && !isConfidential(wrapper)',
    'detail',
  ),
]
