import type { RecordedBug } from '../harness.js'

const SELECT = 'core/placement/what-to-select'
const OWNERSHIP = 'core/placement/who-owns-a-copy'

/** Bugs in merges, and in what selectors bring in. */
export const selectionBugs: readonly RecordedBug[] = [
  {
    name: 'one member filled in for all',
    invariants: ['members-converge', 'status-is-true'],
    replacements: [
      { file: 'core/placement/what-to-hold/wanted.ts', from: '${fillingsOf(merge, member)}', to: '' },
    ],
  },
  {
    name: "a controller's objects among the contents",
    invariants: ['revisions-follow-hub', 'right-between-steps'],
    replacements: [{ file: `${SELECT}/contents.ts`, from: 'offspring.has(`Endpoints ${name}`) ||', to: '' }],
  },
  {
    name: 'a new kind not noticed',
    invariants: ['revisions-follow-hub'],
    replacements: [
      {
        file: 'core/controllers/placement/select/contents.ts',
        from: 'last.served && isSame',
        to: 'last.served',
      },
    ],
  },
  {
    name: 'what came out of a Secret stored in the open',
    invariants: ['secrets-stay-secret'],
    replacements: [{ file: 'core/snapshots/provenance.ts', from: ' || isFromSecret(object)', to: '' }],
  },
  {
    name: 'a broken manifest taken for none',
    invariants: ['status-is-true', 'deletes-only-unwanted', 'right-between-steps'],
    replacements: [
      {
        file: `${SELECT}/wrapped.ts`,
        from: 'if (E.isLeft(parsed))',
        to: 'if (E.isLeft(parsed)) return E.right([]); if (false)',
      },
    ],
  },
  {
    name: 'a dependency deleted under its sharers',
    invariants: ['deletes-only-unwanted'],
    replacements: [
      {
        file: `${OWNERSHIP}/wide-rivals.ts`,
        from: 'return mayBeDependency(object) &&',
        to: 'return false &&',
      },
    ],
  },
  {
    name: 'a sharer synced over a stale copy',
    invariants: ['status-is-true'],
    replacements: [
      { file: `${OWNERSHIP}/sharing.ts`, from: '? undefined : waiting', to: '? undefined : undefined' },
    ],
  },
]
