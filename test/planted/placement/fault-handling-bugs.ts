import type { RecordedBug } from '../harness.js'
import { CONTROLLER } from './subject.js'

/** Bugs that only a fault or a race brings out. */
export const faultHandlingBugs: readonly RecordedBug[] = [
  {
    name: 'a second name for the hub taken for a member',
    invariants: [
      'hub-has-one-name',
      'no-false-alarm',
      'records-are-exact',
      'status-is-true',
      'deletion-leaves-nothing',
      'foreign-untouched',
    ],
    replacements: [
      {
        file: 'core/runtime/requests/identity.ts',
        from: 'if (holder === this) return this.finish(undefined)',
        to: 'return this.finish(undefined)',
      },
    ],
  },
  {
    name: 'a failed list read as empty',
    invariants: ['deletion-leaves-nothing', 'members-converge'],
    replacements: [
      {
        file: `${CONTROLLER}/observe/members.ts`,
        from: "if (error._tag !== 'UnknownKind')",
        to: "if (error.request.startsWith('list')) return undefined; if (error._tag !== 'UnknownKind')",
      },
    ],
  },
  {
    name: 'a delete without uid',
    shrinks: true,
    invariants: ['foreign-untouched', 'deletes-only-unwanted'],
    replacements: [
      {
        file: 'core/programs/client.ts',
        from: 'preconditions: { ...(uid && { uid }), ...(resourceVersion && { resourceVersion }) },',
        to: '',
      },
    ],
  },
  {
    name: 'a create without its guard',
    invariants: ['foreign-untouched'],
    replacements: [{ file: 'core/sync/copy.ts', from: 'resourceVersion: ONLY_IF_ABSENT', to: '' }],
  },
  {
    name: 'the primary part written first',
    shrinks: true,
    invariants: ['whole-revisions'],
    replacements: [
      {
        file: 'core/programs/snapshot-store/write.ts',
        from: 'const primary = yield* create(parts[0] as KubeObject)',
        to: '',
      },
      {
        file: 'core/programs/snapshot-store/write.ts',
        from: 'yield* all([...secrets, ...parts.slice(1)]',
        to: 'const primary = yield* create(parts[0]); yield* all([...secrets, ...parts.slice(1)]',
      },
    ],
  },
  {
    name: 'no clean-up of leftover parts',
    invariants: ['revisions-follow-hub', 'members-converge', 'whole-revisions'],
    replacements: [
      { file: 'core/programs/snapshot-store/write.ts', from: 'yield* sweep(live.leftovers)', to: '' },
    ],
  },
  {
    name: 'a member recorded after its first create',
    invariants: ['recorded-before-create', 'deletion-leaves-nothing'],
    replacements: [
      {
        file: `${CONTROLLER}/execute/pass.ts`,
        from: 'record ? yield* writeStatus(placement, record) : placement',
        to: 'placement',
      },
    ],
  },
  {
    name: 'a finalizer removed early',
    invariants: ['deletion-leaves-nothing'],
    replacements: [
      { file: `${CONTROLLER}/execute/pass.ts`, from: 'if (status.clusters?.length)', to: 'if (false)' },
    ],
  },
  {
    name: 'a status rewritten on every pass',
    invariants: ['status-only-on-change'],
    replacements: [
      {
        file: 'core/programs/status/report-status.ts',
        from: 'jsonEqual(before.status ?? {}, status)',
        to: 'false',
      },
    ],
  },
  {
    name: 'an event before its status write',
    invariants: ['one-event-per-transition', 'events-are-true'],
    replacements: [
      { file: 'core/programs/status/report-status.ts', from: 'yield* announce(write, result.right)', to: '' },
      {
        file: 'core/programs/status/report-status.ts',
        from: 'const traceable = yield* isTraceable(write)',
        to: 'const traceable = false; yield* announce(write, write.sent)',
      },
    ],
  },
  {
    name: 'a note cut by characters',
    invariants: ['valid-events', 'reports-name-causes'],
    replacements: [
      { file: 'core/placement/api/messages.ts', from: 'NOTE_BYTES = 1024', to: 'NOTE_BYTES = 4096' },
      {
        file: 'core/events/note.ts',
        from: "import { truncateUtf8 } from '../objects/text/utf8.js'",
        to: 'const truncateUtf8 = (text, max, end) => (text.length > max ? text.slice(0, max - end.length) + end : text)',
      },
    ],
  },
  {
    name: 'a delete without the confirming read',
    invariants: ['deletes-only-unwanted'],
    replacements: [
      {
        file: 'core/placement/who-owns-a-copy/who-may-delete.ts',
        from: '!hasGivenUp(intent, goal, identity, own)',
        to: 'false',
      },
      {
        file: `${CONTROLLER}/observe/revisions.ts`,
        from: 'const live = yield* readSelection(placement, resourceSelectors, { live: true })',
        to: 'const live = cached',
      },
      // This invariant would see the stale revision, and end the history before any delete.
      {
        file: 'sim/invariants/placement/after-writes/revisions.ts',
        from: 'before || !isPrimary(piece)',
        to: 'true',
      },
    ],
  },
]
