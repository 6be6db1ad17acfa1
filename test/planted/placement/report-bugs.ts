import type { RecordedBug } from '../harness.js'
import { bug } from './bug.js'

/** Bugs in the status and the events. */
export const reportBugs: readonly RecordedBug[] = [
  {
    name: 'a mark that we renew is reported as a repair',
    invariants: ['events-are-true'],
    replacements: [
      {
        file: 'core/sync/difference.ts',
        from: 'present === value || (present !== undefined && valueAt(ours, ...path))',
        to: 'present === value',
      },
    ],
  },
  {
    name: 'Synced=True over a conflict',
    shrinks: true,
    invariants: ['status-is-true', 'no-false-success'],
    replacements: [
      {
        file: 'core/placement/what-to-report/synced.ts',
        from: "['Failed', 'Conflict', 'Unreachable']",
        to: "['Failed', 'Unreachable']",
      },
      {
        file: 'core/placement/what-to-report/synced.ts',
        from: "state !== 'Synced')",
        to: "state !== 'Synced' && state !== 'Conflict')",
      },
    ],
  },
  {
    name: 'two placements mirror a status to one object',
    invariants: ['converges', 'records-are-exact'],
    replacements: [
      {
        file: 'core/placement/what-to-report/summed-status.ts',
        from: 'if (olderMirror) {',
        to: 'if (false) {',
      },
    ],
  },
  {
    name: 'Matched=True over a missing object',
    invariants: ['status-is-true'],
    replacements: [
      {
        file: 'core/placement/what-to-report/matched.ts',
        from: '...namedObjectsAmiss(input).map(',
        to: '...[].map(',
      },
    ],
  },
  {
    name: 'a revision reported for a member that has none of it',
    invariants: ['status-is-true'],
    replacements: [
      {
        file: 'core/placement/what-to-report/members.ts',
        from: '!hasNoCopy(intent, outcome) && last',
        to: 'last',
      },
    ],
  },
  {
    name: 'no event for a delete or a repair',
    invariants: ['earned-events-sent'],
    replacements: [
      {
        file: 'core/controllers/placement/execute/pass.ts',
        from: 'if (event === undefined) continue',
        to: 'continue',
      },
    ],
  },
  {
    name: 'a refusal with its cause last',
    invariants: ['reports-name-causes'],
    replacements: [
      {
        file: 'core/placement/api/messages.ts',
        from: "if (!('status' in failure)) return renderError(failure)",
        to: 'return renderError(failure)',
      },
    ],
  },
  {
    name: 'no log line for a delete or a repair',
    invariants: ['events-are-true'],
    replacements: [
      {
        file: 'core/controllers/placement/execute/pass.ts',
        from: "yield* log('info', `${cluster}: ${event.note}`)",
        to: '',
      },
    ],
  },
  {
    name: 'a wrong count of synced members',
    invariants: ['records-are-exact'],
    replacements: [
      {
        file: 'core/placement/what-to-report/members.ts',
        from: '`${synced.length}/${selected.size}`',
        to: '`${selected.size}/${selected.size}`',
      },
    ],
  },
  {
    name: 'a fight that does not show',
    invariants: ['fights-slow-down', 'right-between-steps'],
    replacements: [
      {
        file: 'core/placement/when-to-retry/retries.ts',
        from: '[...contestsIn(repairs), ...problems]',
        to: 'problems',
      },
    ],
  },
  bug(
    'a member that leaves with copies is forgotten',
    'records-are-exact',
    'core/placement/what-to-report/next-status.ts',
    'departed.length > 0 ? departed : undefined',
    'undefined',
  ),
  bug(
    'a second name for a cluster is reported as an outage',
    'reports-name-causes',
    'core/placement/api/problems.ts',
    'reason: DUPLICATE_CLUSTER, message',
    'message',
  ),
]
