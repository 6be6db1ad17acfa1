import type { RecordedBug } from '../harness.js'

/** Bugs in the status and the events. */
export const reportBugs: readonly RecordedBug[] = [
  {
    name: 'Synced=True over a conflict',
    history: 2,
    shrinks: true,
    invariants: ['status-is-true'],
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
    name: 'Matched=True over a missing object',
    history: 89,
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
    history: 2,
    invariants: ['status-is-true'],
    replacements: [
      { file: 'core/placement/what-to-report/members.ts', from: '!hasNoCopy(outcome) && last', to: 'last' },
    ],
  },
  {
    name: 'no event for a delete or a repair',
    history: 98,
    invariants: ['earned-events-sent'],
    replacements: [
      {
        file: 'core/controllers/placement/execute/pass.ts',
        from: 'if (event === undefined) continue',
        to: 'continue',
      },
    ],
  },
]
